"""The verbs of Stocks & Bonds, and its bare answers."""

import re
from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from referee.core import limits
from referee.core.entries import Entry
from referee.core.rules import Refusal
from referee.core.shared import require_playing
from referee.core.state import CASH
from referee.core.text import dollars
from referee.games.stocks_and_bonds.language.cards import part_glued_points, read_card
from referee.games.stocks_and_bonds.rules import trading
from referee.games.stocks_and_bonds.rules.entries import Buy, Lot, Next, Pass, Repay, Sell, Trade
from referee.games.stocks_and_bonds.rules.state import BONDS, DEBT, LABELS, SECURITIES, STOCKS, Market
from referee.games.stocks_and_bonds.rules.year import due, has_the_floor
from referee.language import shared
from referee.language.errors import Unrecognised
from referee.language.grammar import ParseContext, Verb
from referee.language.words import Suggestion, Words


def _lot_offers(state: Market, trade: Trade, quantity: int | str | None) -> Iterator[Suggestion]:
    word = "max" if isinstance(trade, Buy) else "all"
    on_margin = isinstance(quantity, int) and state.house["margin"] == "on"
    for security, label in LABELS.items():
        most = trading.largest(state, trade, security, on_margin)
        count = quantity if isinstance(quantity, int) else most
        if 0 < count <= most:
            at = "" if security == BONDS else f" at ${state.prices[security]}"
            yield Suggestion(
                label if quantity else f"{word} {label}", f"{count:,}{at} = {dollars(count * state.prices[security])}"
            )


def _quantity(words: Words) -> int | str | None:
    quantity = words.skip("max", "all") or words.maybe_number()
    words.skip("shares", "share")
    return quantity


def _lot(words: Words, state: Market, trade: Trade) -> Lot:
    """One lot, after those that `trade` already holds."""
    if words.remaining().casefold().startswith("a $"):
        words.skip("a")
    start, quantity = words.at, _quantity(words)
    words.skip("of", "in")
    words.skip("her", "his", "their")
    words.suggest(lambda: _lot_offers(state, trade, quantity))
    security = words.name(SECURITIES, "a stock or `bonds`" if quantity else "how many, and of what", offered=False)
    if quantity is None and (quantity := _quantity(words)) is None:
        raise words.expected("how many")
    words.skip("shares", "share")
    if security != BONDS and any(word.key.startswith("$") for word in words.items[start : words.at]):
        raise Refusal("Stock is counted in shares, not dollars.", "lots", "Give the number of shares, or `max`.")
    if words.skip("at", "@") and (price := words.number("the price")) != state.prices[security]:
        raise Refusal(
            f"{LABELS[security]} is at ${state.prices[security]}, not ${price}.",
            "posting",
            "Leave the price out.",
            for_anyone=True,
        )
    buying = isinstance(trade, Buy)
    if buying and state.house["margin"] == "on":
        words.suggest(lambda: [Suggestion("margin", "pay half now")])
    on_margin = buying and bool((words.skip("on") and words.need("margin")) or words.skip("margin", "m"))
    whole = isinstance(quantity, str) and quantity == "all" and not buying
    if isinstance(quantity, str):
        # With none to be had, ask for one lot: the rules then say why.
        quantity = trading.largest(state, trade, security, on_margin) or trading.round_lot(security)
    return Lot(security, quantity, on_margin, whole)


def _trade(kind: type[Trade], words: Words, context: ParseContext[Market]) -> Trade:
    part_glued_points(words)
    lots: tuple[Lot, ...] = ()
    while not lots or words.skip(",", "and") or words.peek()[:1].isdigit():
        if len(lots) == limits.ITEMS:
            raise Refusal(
                f"One entry holds up to {limits.ITEMS} lots.", instead="Make it two entries.", for_anyone=True
            )
        words.skip("and")
        lots += (_lot(words, context.state, kind(words.subject, lots)),)
    return kind(words.subject, lots)


def _repay(words: Words, context: ParseContext[Market]) -> Repay:
    state, player = context.state, words.subject
    require_playing(state, player)
    amount = words.maybe_number()
    words.skip("on", "of", "all")
    words.suggest(
        lambda: (Suggestion(label, f"owes {dollars(state.balance(player, key))}") for key, label in LABELS.items())
    )
    owing = [security for security in LABELS if state.balance(player, security)]
    alone = words.done and len(owing) == 1
    security = owing[0] if alone else words.name(SECURITIES, "a stock or `bonds`", offered=False)
    if amount is None:
        amount = words.maybe_number()
    return Repay(player, security, state.balance(player, security) if amount is None else amount)


def _next(words: Words, context: ParseContext[Market]) -> Next:
    if words.skip("year") and context.state.floor == "selling":
        raise Refusal("Buying comes before the year ends.", "floors", "`next` opens it.")
    return Next()


def read_goods(words: Words, context: ParseContext[Market]) -> tuple[str, int]:
    in_dollars, amount = words.peek().startswith("$"), words.number("an amount")
    words.skip("shares")
    words.skip("of")
    if words.skip("cash", "dollars") or words.done or words.peek() == "from":
        return CASH, amount
    return words.name(
        SECURITIES[-1:] if in_dollars else SECURITIES, "`bonds` or `from`" if in_dollars else "a stock or `from`"
    ), amount


def read_answer(words: Words, context: ParseContext[Market]) -> Entry:
    need = due(context.state)
    if shared.looks_like_a_throw(words) and not (need == "card" and words.peek() == "random"):
        return shared.read_roll(words, context)
    part_glued_points(words)
    if signed := _signed_trade(words, context):
        return signed
    names_a_stock = bool(words.candidates(STOCKS)[0])
    has_points = any(word.key[:1] in ("+", "-") for word in words.items if word.key)
    opens_a_card = words.done or words.peek() in ("bull", "bear", "none", "no", "random")
    if (need == "card" and (names_a_stock or opens_a_card)) or (names_a_stock and has_points):
        words.usage = "For example: stryker +17, or growth +10 dividend 2"
        return read_card(words, context)
    return _bare_trade(words, context)


def _signed_trade(words: Words, context: ParseContext[Market]) -> Trade | None:
    """`bob +30 metro` or `bob -30 metro`. It needs the name, because `+30 metro` alone may be a card typed late."""
    players, length = words.candidates(context.players())
    if context.state.floor == "closed" or len(players) != 1 or len(words.items) < words.at + length + 2:
        return None
    at = words.at + length
    quantity = words.items[at]
    if not re.match(r"[+-]\d|-all$|\+max$", quantity.key):
        return None
    words.items = [*words.items[:at], replace(quantity, key=quantity.key[1:]), *words.items[at + 1 :]]
    words.subject, words.at = players[0].id, at
    return _trade(Buy if quantity.key[0] == "+" else Sell, words, context)


def _bare_trade(words: Words, context: ParseContext[Market]) -> Trade:
    """`30 metro` for whoever has the floor, or `bob 30 metro`. The floor says whether it is a sale or a purchase."""
    state = context.state
    if state.floor not in ("selling", "buying") or not context.is_now:
        raise Unrecognised("")
    players, length = words.candidates(context.players())
    if len(players) == 1 and words.peek() not in ("all", "max"):
        words.subject, words.at = players[0].id, words.at + length
    elif waiting_for := has_the_floor(state):
        words.subject = waiting_for
    selling = state.floor == "selling" or bool(words.subject and state.held(words.subject, DEBT))
    if not words.subject or not (words.peek()[:1].isdigit() or words.peek() == ("all" if selling else "max")):
        raise Unrecognised("")
    words.usage = "For example: 30 metro"
    return _trade(Sell if selling else Buy, words, context)


def _can_buy(state: Market, player: str) -> bool:
    return state.floor in ("buying", "open") and not (state.finished or state.held(player, DEBT))


def _can_sell(state: Market, player: str) -> bool:
    return not state.finished and trading.may_sell(state, player) and any(state.held(player, key) for key in LABELS)


EXAMPLES = {
    "amend": ("amend 12 ann buy 30 metro", "amend 12 roll 8 trim", "amend 1 years=5", "make that 20", "that was bob"),
    "insert": ("insert 12 bob sell 10 valley",),
    "log": ("log", "log all", "log ann stryker", "log year 3"),
    "why": ("why 12", "why ann cash", "why ann stryker", "why price stryker"),
    "check": ("check ann cash 1020", "check ann stryker 20", "check price stryker 76", "check year 3"),
    "rules": ("rules", "rules split", "rules margin"),
    "show": ("show", "show ann", "show board", "show cards", "who is winning", "what can ann afford", "price of metro"),
}

VERBS: tuple[Verb[Market], ...] = (
    Verb(
        "buy",
        partial(_trade, Buy),
        "buy shares in tens, or bonds in thousands",
        ("ann buy 30 metro", "a b max m", "ann +30 metro", "ann buy 10 metro, 3k bonds", "ann buy 40 metro margin"),
        _can_buy,
        by_player=True,
        also=("buys", "bought"),
    ),
    Verb(
        "sell",
        partial(_trade, Sell),
        "sell shares or bonds to the Broker",
        ("ann sell 20 stryker", "a s all st", "ann -20 stryker", "ann sell 1000 bonds"),
        _can_sell,
        by_player=True,
        also=("sells", "sold"),
    ),
    Verb(
        "repay",
        _repay,
        "pay off a margin balance, or part of it",
        ("ann repay metro", "ann repay metro 475"),
        lambda state, player: state.floor != "closed" and not state.finished and state.margin(player) > 0,
        by_player=True,
        also=("repays", "repaid"),
    ),
    Verb(
        "pass",
        lambda words, context: Pass(words.subject),
        "say that a player has finished on this floor",
        ("ann pass",),
        lambda state, player: player in state.unfinished(),
        by_player=True,
        also=("passes", "passed"),
        reserved=False,
    ),
    Verb("next", _next, "go from selling to buying, or end the year", ("next", "n"), alone=("n",), mistaken_for="done"),
    Verb(
        "roll",
        shared.read_roll,
        "enter a throw: its total or both dice",
        ("roll 7", "3 4", "roll random"),
        lambda state, _: due(state) in ("market", "calculator"),
        also=("rolled",),
    ),
    Verb(
        "card",
        read_card,
        "enter the Situation Card by its effects",
        ("card stryker +17", "pioneer -8 stryker +8 uranium +5", "growth +10 dividend 2", "none", "card random"),
        lambda state, _: due(state) == "card",
    ),
    Verb("join", shared.read_join, "seat a latecomer with the starting cash", ("join Dee",), mistaken_for="joins add"),
    Verb(
        "teach",
        shared.read_lesson,
        "correct a number where your box differs",
        (
            "teach dividend shady 7",
            "teach calculator bull 5 stryker +56",
            "teach calculator bull stryker -2 -14 +46 +56 -20 +37 -5 +67 -11 -9 +51",
            'teach card bull "Takeover bid": stryker +17',
        ),
    ),
)
