"""What the game is waiting for."""

from referee.core import shared
from referee.core.rules import Refusal
from referee.core.state import CASH
from referee.core.text import counted, dollars, fold, listed, quoted, stopped
from referee.core.waiting import Waiting
from referee.games.bulls_and_bears.rules import bills
from referee.games.bulls_and_bears.rules.entries import TeachSpace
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
    player = state.on_turn() or state.playing[0]
    name, typed = state.name(player), quoted(state.name(player)).lower()
    other = quoted(state.name(state.leftward(player)[0])).lower()
    if state.pause:
        space = state.pause.space
        hint = "Type what the space says, as in `Buy 100 Shares U.S. Steel`, `pay 500` or `X`."
        return Waiting(
            now,
            f"What does space {space} say",
            f"{name} is on a new space, {space}",
            hint,
            _SPACE_EXAMPLES,
            "",
            (player,),
        )
    if now == "order":
        stock, price = state.label(state.orders[0]), dollars(state.throw_price)
        sale = f"{typed} sell {_short_name(state, state.orders[0])} to {other} for 900"
        hint = f"Enter (`settle`) sells it to the Exchange for {price}. Or: `{sale}`."
        return Waiting(
            now, f"{name} must sell {stock}", f"{name} has a Sell order", hint, ("settle", sale), "settle", (player,)
        )
    if now == "bill":
        return _raising_cash(state)
    if now == "manual":
        hint = f"{state.manuals[0] or 'A loop'}: enter any bills, transfers and moves, then `settle`."
        examples = (f'bill {typed} 700 to bank "card"', f"move {typed} 17", "settle")
        return Waiting(now, "By hand, then settle", "The Treasurer is ruling by hand", hint, examples, "", (player,))
    if now == "seat":
        hint = f"`yes` takes the seat for {dollars(SEAT_PRICE)}. `no` or `settle` declines."
        return Waiting(
            now,
            f"Does {name} buy a seat",
            f"{name} may buy a seat",
            hint,
            (f"{typed} buy seat", "settle"),
            "",
            (player,),
        )
    if now == "card":
        hint = "Type what the card says, as in `collect 300`, or Tab for known cards."
        examples = ("collect 300", "tip: if seat collect 1000 else collect 200", "card random")
        default = "card random" if state.invented else ""
        hint = "Enter draws from the invented deck. Or name a card." if default else hint
        card = Waiting(now, f"{name}'s card", f"{name} draws a card", hint, examples, default, (player,))
        return shared.or_by_chance(state, card, "card random") if state.cards else card
    hint, deal = "Type both dice, as in `3 4` or just `34`.", "" if state.under_way else _deal(state)
    if now == "opening":
        hint += " Or just name the Treasurer."
        examples = ("34", f"treasurer {typed}", "treasurer none")
        throws = f"{name} throws for Treasurer"
        opening = Waiting(now, throws, throws, hint, examples, "", (player,), deal)
        return shared.or_by_chance(state, opening, "roll random")
    throws = f"{name} throws{' again' if state.doubles else ''}{' (last round)' if state.last_round else ''}"
    trades = [f"{typed} sell kodak", f"{typed} sell steel to {other} for 900"]
    if state.house["fees"] == "claimed":
        trades.append(f"{other} claim")
    throw = Waiting(now, throws, throws, hint, ("34", *trades), "", (player,), deal)
    return shared.or_by_chance(state, throw, "roll random")


def _short_name(state: Exchange, asset: str) -> str:
    """The last word of its name that no other stock has, and that is more than "Corp"."""
    others = {fold(word) for named in state.assets() if named.id != asset for word in named.name.split()}
    words = [fold(word) for word in state.label(asset).split() if word != "&"]
    telling = [word for word in words if word not in others and word not in COMMON_WORDS | FILLERS]
    return telling[-1] if telling else quoted(state.label(asset)).lower()


def _raising_cash(state: Exchange) -> Waiting:
    debtor = next(iter(state.bills))
    name, typed = state.name(debtor), quoted(state.name(debtor)).lower()
    short = dollars(bills.owes(state, debtor) - state.held(debtor, CASH))
    goods = bills.covering_sale(state, debtor)
    held = _short_name(state, goods[0][0] if goods else SEAT)
    other = quoted(state.name(state.leftward(debtor)[0])).lower()
    examples = (
        f"{typed} sell {held}",
        f"{typed} sell {held} to {other} for 900",
        f"{typed} pay {other} with {held} for 800",
    )
    headline = f"{listed(map(state.name, state.bills))} must raise cash"
    hint = f"{name} must raise {short}, as in `{examples[0]}`. Tab suggests a sale that covers it."
    return Waiting("bill", f"{name} is {short} short", headline, hint, examples, "", tuple(state.bills))


def _setting_up(state: Exchange, now: str) -> Waiting:
    default = advice = ""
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
        default = TeachSpace(state.walk, known_face).spell(state) if known_face else ""
        keep = f"Enter keeps {known_face.title(state)}. " if known_face else ""
        hint = f"{keep}Type what it says, or `done` when you are back at Start."
    elif state.size:
        prompt, examples = "Last corner", ("30",)
        hint = "Type the number of the corner square just before Start. `show board` lists them."
    else:
        prompt, examples = "Spaces, and last corner", ("40 30", "teach board")
        hint = "Type both numbers, as in `40 30`. Or `teach board` reads out every space."
        advice = (
            "Count every space once round, Start and the corners too. Then count on from Start "
            "(Buy U.S. Steel is 1) to the last corner square, the one before the 10 A.M. clock."
        )
    return Waiting(now, prompt, "The referee is learning the box", hint, examples, default, (), advice, True)


def _deal(state: Exchange) -> str:
    cash = int(state.house["cash"])
    # The printed deal keeps $3,500 in small bills. Other sums follow it as far as they go.
    thousands, small = divmod(max(0, cash - 3500), 1000)
    small += min(cash, 3500)
    fives = max(0, small - 1000) // 500
    notes = ((thousands, 1000), (fives, 500), ((small - fives * 500) // 100, 100))
    money = listed(f"{count:,} × {dollars(note)}" for count, note in notes if count)
    invented = " The board and deck are invented, for practice." if state.invented else ""
    salary = "" if state.invented or state.salary else " If Start pays a salary, type it: `teach start salary 200`."
    return (
        f"Deal each player {dollars(cash)} ({money}) and one certificate of each of the eight stocks. "
        f"The Exchange keeps the rest, and {counted(len(state.names) - 1, 'seat')}. All pieces go on Start."
        f"{invented}{salary}"
    )
