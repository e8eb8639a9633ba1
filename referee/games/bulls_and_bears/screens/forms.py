"""The choices on a player's phone in Bulls and Bears: the turn, a sale, an offer and the Warrant."""

from collections.abc import Iterable

from referee.core.entries import Entry, Roll
from referee.core.hooks.forms import DEAL, Action, Choices, GameForms, Key, KeyRow, Pad, own_line
from referee.core.hooks.tickets import goods_in_words
from referee.core.rules import THROWS
from referee.core.state import CASH, Goods
from referee.core.text import dollars
from referee.games.bulls_and_bears.rules import bills
from referee.games.bulls_and_bears.rules.entries import Deal, PayInKind, SellBack, TakeSeat, UseWarrant
from referee.games.bulls_and_bears.rules.payments import seats_of
from referee.games.bulls_and_bears.rules.state import CERTIFICATES, SEAT, SEAT_PRICE, WARRANT, Exchange
from referee.games.bulls_and_bears.rules.waiting import need
from referee.games.bulls_and_bears.screens.tasks import is_due_to_throw, task

_FACES = range(1, 7)
_CASH_STEPS = {"pay 500": -500, "pay 100": -100, "get 100": 100, "get 500": 500}


def _asked_of(state: Exchange, player: str) -> str:
    """What the game needs from this player on their own turn, if anything."""
    return need(state) if state.on_turn() == player else ""


def _actions(state: Exchange, player: str) -> tuple[Action, ...]:
    asked = _asked_of(state, player)
    trading = player in state.playing and need(state) not in ("over", "stock", "board") and not state.pause
    turn = {"order": "Settle", "seat": "Seat"}.get(asked, "Throw")
    # Claim is always the same, so that it reminds nobody of a fee.
    claim = [Action("Claim", line="claim")] if state.house["fees"] == "claimed" else []
    has_no_dice = turn == "Throw" and state.house.get(THROWS.name) == "referee"
    pad, line = ("", "roll random") if has_no_dice else ("turn", "")
    may_move = asked in ("throw", "opening", "order", "seat")
    done_by = ("roll",) if turn == "Throw" else ("settle", "buy", DEAL)
    return (
        Action(turn, pad, line, enabled=may_move, verbs=done_by),
        Action("Sell", pad="sell", enabled=trading),
        Action("Offer", pad="offer", enabled=trading),
        Action("Warrant", pad="warrant", enabled=trading and state.held(player, WARRANT) > 0),
        *claim,
    )


def _legend(state: Exchange) -> str:
    return "Claim a fee when a rival lands on a stock you corner." if state.house["fees"] == "claimed" else ""


def _send(state: Exchange, player: str, label: str, entry: Entry | None) -> Action:
    return Action(label, line=own_line(state, player, entry)) if entry else Action(label, enabled=False)


def _turn(state: Exchange, player: str, choices: Choices, tap: str) -> Pad:
    asked = _asked_of(state, player)
    if asked == "order":
        draft = f"{state.subject(player)} must sell 1 {state.label(state.orders[0])}."
        outcome = f"The Exchange pays {dollars(state.throw_price)}. Or close this and offer it to a player."
        return Pad("A Sell order", (), {}, draft, outcome, (Action("Sell to the Exchange", line="settle"),))
    if asked == "seat":
        purchase = TakeSeat(player) if state.worth(player) >= SEAT_PRICE else None
        sends = (Action("No seat", line="settle"), _send(state, player, "Buy the seat", purchase))
        cash = f"{state.does(player, 'has', 'have')} {dollars(state.held(player, CASH))}."
        return Pad("A seat", (), {}, f"{state.subject(player)} may buy a seat for {dollars(SEAT_PRICE)}.", cash, sends)
    return _throw(state, player, choices, tap)


def _throw(state: Exchange, player: str, choices: Choices, tap: str) -> Pad:
    this_throw = f"turn {state.period}, throw {state.doubles + 1}"
    if not choices.get(this_throw):  # Faces left over from a throw that the host typed.
        choices = {}
    dice, rows = {}, []
    for die in ("First", "Second"):
        for face in _FACES:
            if tap == f"{die} {face}" or (choices.get(die) == face and not tap.startswith(die)):
                dice[die] = face
        keys = tuple(Key(str(face), f"{die} {face}", chosen=dice.get(die) == face) for face in _FACES)
        rows.append(KeyRow(f"{die} die", keys, 3))
    may_throw, thrown = is_due_to_throw(state, player), tuple(dice.values())
    draft = f"You threw {thrown[0]} and {thrown[1]}." if len(thrown) == 2 else "Throw the dice, then tap both faces."
    send = _send(state, player, "Send", Roll(thrown) if may_throw and len(thrown) == 2 else None)
    outcome = "" if may_throw else "It is not your throw."
    return Pad("Your throw", tuple(rows), {**dice, this_throw: 1}, draft, outcome, (send,))


def _counts(choices: Choices, tap: str, side: str, most: dict[str, int]) -> dict[str, int]:
    """How many of each asset are on one side of a ticket. A tap adds one, and past the most returns to none."""
    counts = {}
    for asset, limit in most.items():
        count = max(0, min(limit, choices.get(f"{side} {asset}", 0)))
        if tap == f"{side} {asset}":
            count = (count + 1) % (limit + 1)
        if count and tap != "clear":
            counts[asset] = count
    return counts


def _as_choices(side: str, counts: dict[str, int]) -> dict[str, int]:
    return {f"{side} {asset}": count for asset, count in counts.items()}


def _goods(state: Exchange, counts: dict[str, int]) -> Goods:
    return tuple((asset, count * state.unit(asset)) for asset, count in counts.items() if count > 0)


def _label(state: Exchange, asset: str) -> str:
    return "Seat" if asset == SEAT else state.label(asset)


def _held(state: Exchange, player: str, assets: Iterable[str]) -> dict[str, int]:
    return {asset: state.held(player, asset) // state.unit(asset) for asset in assets}


def _sell(state: Exchange, player: str, choices: Choices, tap: str) -> Pad:
    held, in_debt = _held(state, player, (*state.stocks, SEAT)), player in state.bills
    ordered = bills.ordered(state, player)
    held |= dict.fromkeys(ordered, 0)
    may_cover = in_debt and not ordered
    counts = _counts(choices, tap, "sell", held)
    if tap == "cover" and may_cover:
        counts = {asset: amount // state.unit(asset) for asset, amount in bills.covering_sale(state, player)}
    keys = []
    for asset, most in held.items():
        count = counts.get(asset, 0)
        note = f"{f'sell {count} of' if count else 'hold'} {most} at {dollars(state.par(asset))}"
        if asset in ordered:
            note = "under a Sell order"
        keys.append(Key(_label(state, asset), f"sell {asset}", note, enabled=most > 0, chosen=count > 0))
    shortcuts = (Key("Clear", "clear"), Key("Cover my bill", "cover", enabled=may_cover))
    cash = state.held(player, CASH) + sum(count * state.par(asset) for asset, count in counts.items())
    goods = _goods(state, counts)
    bill = f", against a bill of {dollars(bills.owes(state, player))}" if in_debt else ""
    return Pad(
        title="Sell to the Exchange",
        rows=(KeyRow("", tuple(keys), 2), KeyRow("", shortcuts, 2)),
        choices=_as_choices("sell", counts),
        draft=f"Sell {goods_in_words(state, goods)}." if goods else "Tap once for each certificate.",
        outcome=f"{state.subject(player)} would have {dollars(cash)}{bill}.",
        sends=(_send(state, player, "Send", SellBack(player, goods) if goods else None),),
        note=f"The Sell order for {state.label(ordered[0])} goes by Settle, not here." if ordered else "",
    )


def _one_of(choices: Choices, tap: str, options: Iterable[str]) -> str:
    """The option just tapped, or else the one chosen before."""
    options = list(options)
    return tap if tap in options else next((option for option in options if choices.get(option)), "")


def _offer(state: Exchange, player: str, choices: Choices, tap: str) -> Pad:
    """What can be asked for never depends on what the other player holds."""
    others = [other for other in state.names if other != player]
    other = _one_of(choices, tap, others)
    held = _held(state, player, (*state.stocks, SEAT, WARRANT))
    askable = {asset: CERTIFICATES if asset in state.stocks else 1 for asset in held}
    askable[SEAT] = 0 if seats_of(state, player) else 1
    giving, getting = _counts(choices, tap, "give", held), _counts(choices, tap, "get", askable)
    cash = 0 if tap == "clear" else choices.get(CASH, 0) + _CASH_STEPS.get(tap, 0)
    cash = max(cash, -state.held(player, CASH))
    gives, takes = _goods(state, {**giving, CASH: -cash}), _goods(state, {**getting, CASH: cash})

    def side(name: str, counts: dict[str, int], most: dict[str, int]) -> KeyRow:
        keys = []
        for asset, limit in most.items():
            count = counts.get(asset, 0)
            keys.append(Key(_label(state, asset), f"{name} {asset}", str(count or ""), limit > 0, chosen=count > 0))
        return KeyRow(state.does(player, f"{name}s", name), tuple(keys), 5)

    people = tuple(Key(state.name(one), one, enabled=one in state.playing, chosen=one == other) for one in others)
    to_whom = KeyRow("To", people, min(5, len(people)))
    steps = (*(Key(step.capitalize(), step) for step in _CASH_STEPS), Key("Clear", "clear"))
    owed = state.bills[player].owed.get(other, 0) if player in state.bills else 0
    deal = Deal(player, other, gives, takes) if other and gives and takes else None
    payment = PayInKind(player, other, gives, cash) if giving and not getting and 0 < cash <= owed else None
    if not other:
        outcome = "Tap who it is for."
    elif giving.keys() & getting.keys():
        outcome, deal = "The same thing is on both sides.", None
    else:
        outcome = f"It binds nobody until {state.name(other)} agrees." if deal else "Tap something for each side."
    gives_what = f"{state.does(player, 'gives', 'give')} {goods_in_words(state, gives)}"
    return Pad(
        title="Offer a deal",
        rows=(to_whom, side("give", giving, held), side("get", getting, askable), KeyRow("Cash", steps, 5)),
        choices={other: 1, CASH: cash, **_as_choices("give", giving), **_as_choices("get", getting)},
        draft=f"{gives_what}, for {goods_in_words(state, takes)}.",
        outcome=outcome,
        sends=(_send(state, player, "Send the offer", deal), _send(state, player, "Against my debt", payment)),
    )


def _warrant(state: Exchange, player: str, choices: Choices, tap: str) -> Pad:
    stock = _one_of(choices, tap, state.stocks)
    keys = tuple(Key(state.label(one), one, dollars(state.par(one)), chosen=one == stock) for one in state.stocks)
    left = state.held(player, CASH) - state.par(stock)
    ready = stock and left >= 0 and state.held(player, WARRANT)
    return Pad(
        title="Use a Warrant",
        rows=(KeyRow("", keys, 2),),
        choices={stock: 1},
        draft=f"Buy 1 {state.label(stock)} at par." if stock else "Tap the stock to buy.",
        outcome=f"Cash left: {dollars(left)}" if left >= 0 else f"That needs {dollars(-left)} more cash.",
        sends=(_send(state, player, "Send", UseWarrant(player, stock, None) if ready else None),),
    )


def _pads_depend_on(state: Exchange, player: str) -> object:
    orders = bills.ordered(state, player)  # A rival's orders would show what that rival holds.
    return state.period, _asked_of(state, player), state.dice, orders, state.bills.get(player), state.playing


FORMS: GameForms[Exchange] = GameForms(
    task=task,
    actions=_actions,
    pads={"turn": _turn, "sell": _sell, "offer": _offer, "warrant": _warrant},
    legend=_legend,
    pads_depend_on=_pads_depend_on,
)
