"""What the game is waiting for."""

from msgspec.structs import replace

from referee.core import shared
from referee.core.rules import Refusal
from referee.core.state import CASH
from referee.core.text import counted, dollars, fold, listed, quoted, stopped
from referee.core.waiting import Blank, Key, Keys, Waiting
from referee.games.bulls_and_bears.rules import bills
from referee.games.bulls_and_bears.rules.entries import Appoint, Draw, TeachSpace
from referee.games.bulls_and_bears.rules.state import SEAT, SEAT_PRICE, STOCK_COUNT, Exchange
from referee.games.bulls_and_bears.rules.stock_names import COMMON_WORDS, FILLERS

_SPACE_EXAMPLES = ("Buy 100 Shares U.S. Steel", "pay 500", "X", "Rent: pay 300, back 2", 'manual "anything else"')
_RULES = {"order": "sell-order", "bill": "bills", "card": "pool", "manual": "effects", "seat": "seat="}


def need(state: Exchange) -> str:
    if state.finished:
        return "over"
    if len(state.stocks) < STOCK_COUNT:
        return "stock"
    if state.walk or state.pause:
        return "space"
    if not state.toll:
        return "board"
    if state.orders:
        return "order"
    if state.bills:
        return "bill"
    if not state.throwing:
        return "throw" if state.treasurer else "opening"
    return "manual" if state.manuals else "seat" if state.seat_offered else "card"


def not_now(state: Exchange, reason: str) -> Refusal:
    now = waiting(state)
    rule = _RULES.get(now.need) or ("move" if now.need == "throw" else "edition")
    return Refusal(f"{reason} {stopped(now.headline)}", rule, now.hint)


def waiting(state: Exchange) -> Waiting:
    now = need(state)
    if now == "over":
        return shared.game_over(state)
    if now in ("stock", "board") or state.walk:
        return _setting_up(state, now)
    if now == "bill":
        return _raising_cash(state)
    player = state.on_turn() or state.playing[0]
    steps = {"space": _new_space, "order": _sell_order, "manual": _by_hand, "seat": _seat, "card": _card}
    return replace(steps.get(now, _throw)(state, player), players=(player,))


def _typed(state: Exchange, player: str) -> str:
    return quoted(state.name(player)).lower()


def _neighbour(state: Exchange, player: str) -> str:
    """Another player, as an example would type them."""
    return _typed(state, state.leftward(player)[0])


def _one_key(label: str, line: str) -> tuple[Keys, ...]:
    return (Keys("", (Key(label, line),)),)


def _new_space(state: Exchange, player: str) -> Waiting:
    assert state.pause
    space = state.pause.space
    prompt, headline = f"What does space {space} say", f"{state.name(player)} is on a new space, {space}"
    hint = "Type what the space says, as in `Buy 100 Shares U.S. Steel`, `pay 500` or `X`."
    return Waiting("space", prompt, headline, hint, _SPACE_EXAMPLES, blanks=(Blank(f"{prompt}?"),))


def _sell_order(state: Exchange, player: str) -> Waiting:
    name, stock, price = state.name(player), state.label(state.orders[0]), dollars(state.throw_price)
    sale = f"{_typed(state, player)} sell {_short_name(state, state.orders[0])} to {_neighbour(state, player)} for 900"
    return Waiting(
        "order",
        f"{name} must sell {stock}",
        f"{name} has a Sell order",
        f"`settle` sells it to the Exchange for {price}. Or: `{sale}`.",
        ("settle", sale),
        default="settle",
        default_does="settles",
        keys=_one_key(f"Sell it to the Exchange for {price}", "settle"),
    )


def _by_hand(state: Exchange, player: str) -> Waiting:
    name, typed, what = state.name(player), _typed(state, player), state.manuals[0] or "A loop"
    return Waiting(
        "manual",
        "By hand, then settle",
        "The Treasurer is ruling by hand",
        f"{what}: enter any bills, transfers and moves, then `settle`.",
        (f'bill {typed} 700 to bank "card"', f"move {typed} 17", "settle"),
        keys=_one_key("All done", "settle"),
        blanks=(
            Blank(f"{name} pays the Exchange, in dollars", f"bill {typed} ", ' to bank "by hand"', is_a_number=True),
            Blank(f"{name} collects, in dollars", "transfer ", f' from bank to {typed} "by hand"', is_a_number=True),
            Blank(f"{name} gets shares, such as 200 Kodak", "transfer ", f' from bank to {typed} "by hand"'),
            Blank(f"{name} gives up shares", "transfer ", f' from {typed} to bank "by hand"'),
            Blank(f"{name} moves to the space numbered", f"move {typed} ", is_a_number=True),
        ),
    )


def _seat(state: Exchange, player: str) -> Waiting:
    name, purchase = state.name(player), f"{_typed(state, player)} buy seat"
    hint = f"`yes` takes the seat for {dollars(SEAT_PRICE)}. `no` or `settle` declines."
    keys = Keys("", (Key(f"Yes, for {dollars(SEAT_PRICE)}", purchase), Key("No", "settle")), 2)
    return Waiting(
        "seat", f"Does {name} buy a seat", f"{name} may buy a seat", hint, (purchase, "settle"), keys=(keys,)
    )


def _card(state: Exchange, player: str) -> Waiting:
    name = state.name(player)
    known = (
        Key(face.label or face.meaning(state), Draw(face.label, None if face.label else face).spell(state))
        for face in state.cards.values()
    )
    card = Waiting(
        "card",
        f"{name}'s card",
        f"{name} draws a card",
        "Type what the card says, as in `collect 300`.",
        ("collect 300", "tip: if seat collect 1000 else collect 200", "card random"),
        suggests="the known cards",
        keys=(Keys("Cards seen before", tuple(sorted(known, key=lambda key: fold(key.label)))),),
        blanks=(Blank("What does the card say?"),),
    )
    if state.invented:
        does, keys = "draws from the invented deck", _one_key("Draw from the invented deck", "card random")
        hint = "You may name a card."
        card = replace(card, default="card random", default_does=does, hint=hint, suggests="", keys=keys, blanks=())
    return shared.or_by_chance(state, card, "card random") if state.cards else card


def _throw(state: Exchange, player: str) -> Waiting:
    now, name, typed, other = need(state), state.name(player), _typed(state, player), _neighbour(state, player)
    hint, keys = "Type both dice, as in `3 4` or just `34`.", []
    if now == "opening":
        throws, examples = f"{name} throws for Treasurer", [f"treasurer {typed}", "treasurer none"]
        hint += " Or just name the Treasurer."
        names = tuple(Key(state.name(one), Appoint(one).spell(state)) for one in state.playing)
        keys.append(Keys("Or just choose the Treasurer", names, 3))
    else:
        throws = f"{name} throws{' again' if state.doubles else ''}{' (last round)' if state.last_round else ''}"
        examples = [f"{typed} sell kodak", f"{typed} sell steel to {other} for 900"]
        if state.house["fees"] == "claimed":
            examples.append(f"{other} claim")
    advice = "" if state.under_way else _deal(state)
    throw = Waiting(now, throws, throws, hint, ("34", *examples), advice=advice, keys=tuple(keys), two_dice="roll")
    if not (state.under_way or state.invented or state.salary):
        salary = Blank("The salary that Start pays, if any", "teach start salary ", is_a_number=True)
        throw = replace(throw, hint=f"{hint} A salary is `teach start salary 200`.", blanks=(salary,))
    return shared.or_by_chance(state, throw, "roll random")


def _short_name(state: Exchange, asset: str) -> str:
    """The last word of its name that no other stock has, and that is more than "Corp"."""
    others = {fold(word) for named in state.assets() if named.id != asset for word in named.name.split()}
    words = [fold(word) for word in state.label(asset).split() if word != "&"]
    telling = [word for word in words if word not in others and word not in COMMON_WORDS | FILLERS]
    return telling[-1] if telling else quoted(state.label(asset)).lower()


def _raising_cash(state: Exchange) -> Waiting:
    debtor = next(iter(state.bills))
    name, typed = state.name(debtor), _typed(state, debtor)
    short = dollars(bills.owes(state, debtor) - state.held(debtor, CASH))
    goods = bills.covering_sale(state, debtor)
    held = _short_name(state, goods[0][0] if goods else SEAT)
    other = _neighbour(state, debtor)
    examples = (
        f"{typed} sell {held}",
        f"{typed} sell {held} to {other} for 900",
        f"{typed} pay {other} with {held} for 800",
    )
    headline = f"{listed(map(state.name, state.bills))} must raise cash"
    hint = f"{name} must raise {short}, as in `{examples[0]}`."
    prompt, suggests = f"{name} is {short} short", "a sale that covers it"
    return Waiting("bill", prompt, headline, hint, examples, players=tuple(state.bills), suggests=suggests)


def _setting_up(state: Exchange, now: str) -> Waiting:
    default = default_does = advice = ""
    keys = []
    examples: tuple[str, ...]
    if now == "stock":
        prompt, examples = f"Stock {len(state.stocks) + 1} of {STOCK_COUNT}", ("Acme Copper 300",)
        hint = "Type its name and par value, as in `Acme Copper 300`."
        known = listed(stock.name for stock in list(state.stocks.values())[:5])
        advice = (
            f"I know {known}. Find the other three kinds of certificate in the box. "
            "The par value printed on each is for all 100 shares."
        )
    elif state.walk:
        prompt, examples = f"Space {state.walk}", _SPACE_EXAMPLES
        known_face = state.spaces.get(state.walk)
        if known_face:
            default, default_does = TeachSpace(state.walk, known_face).spell(state), f"keeps {known_face.title(state)}"
            keys.append(Key(f"Keep {known_face.title(state)}", default))
        keys.append(Key("We are back at Start", "teach board done"))
        hint = "Type what it says, or `done` when you are back at Start."
    elif state.size:
        prompt, examples = "Last corner", ("30",)
        hint = "Type the number of the corner square just before Start. `show board` lists them."
    else:
        prompt, examples = "Spaces, and last corner", ("40 30", "teach board")
        hint = "Type both numbers, as in `40 30`. Or `teach board` reads out every space."
        keys.append(Key("Or read out every space", "teach board"))
        advice = (
            "Count every space once round, Start and the corners too. Then count on from Start "
            "(Buy U.S. Steel is 1) to the last corner square, the one before the 10 A.M. clock."
        )
    learning = Waiting(now, prompt, "The referee is learning the box", hint, examples, default, (), advice, True)
    return replace(learning, default_does=default_does, keys=(Keys("", tuple(keys)),), blanks=(Blank(prompt),))


def _deal(state: Exchange) -> str:
    cash = int(state.house["cash"])
    # The printed deal keeps $3,500 in small bills. Other sums follow it as far as they go.
    thousands, small = divmod(max(0, cash - 3500), 1000)
    small += min(cash, 3500)
    fives = max(0, small - 1000) // 500
    notes = ((thousands, 1000), (fives, 500), ((small - fives * 500) // 100, 100))
    money = listed(f"{count:,} × {dollars(note)}" for count, note in notes if count)
    invented = " The board and deck are invented, for practice." if state.invented else ""
    salary = "" if state.invented or state.salary else " If Start pays a salary, give it now."
    return (
        f"Deal each player {dollars(cash)} ({money}) and one certificate of each of the eight stocks. "
        f"The Exchange keeps the rest, and {counted(len(state.names) - 1, 'seat')}. All pieces go on Start."
        f"{invented}{salary}"
    )
