"""The verbs of Stocks & Bonds, and its bare answers."""

from functools import partial

from referee.core.entries import Entry
from referee.core.rules import Refusal
from referee.core.state import CASH
from referee.games.stocks_and_bonds.language.cards import part_glued_points, read_card
from referee.games.stocks_and_bonds.language.compensation import read_compensation
from referee.games.stocks_and_bonds.language.trades import read_bare_trade, read_repay, read_signed_trade, read_trade
from referee.games.stocks_and_bonds.rules import trading
from referee.games.stocks_and_bonds.rules.entries import Buy, Next, Pass, Sell
from referee.games.stocks_and_bonds.rules.posting import due
from referee.games.stocks_and_bonds.rules.state import DEBT, LABELS, SECURITIES, STOCKS, Market
from referee.language import shared
from referee.language.grammar import ParseContext, Verb, never
from referee.language.words import Words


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
    if signed := read_signed_trade(words, context):
        return signed
    names_a_stock = bool(words.candidates(STOCKS)[0])
    has_points = any(word.key[:1] in ("+", "-") for word in words.items if word.key)
    opens_a_card = words.done or words.peek() in ("bull", "bear", "none", "no", "random")
    if (need == "card" and (names_a_stock or opens_a_card)) or (names_a_stock and has_points):
        words.usage = "For example: stryker +17, or growth +10 dividend 2"
        return read_card(words, context)
    return read_bare_trade(words, context)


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
        partial(read_trade, Buy),
        "buy shares in tens, or bonds in thousands",
        ("ann buy 30 metro", "a b max m", "ann +30 metro", "ann buy 10 metro, 3k bonds", "ann buy 40 metro margin"),
        _can_buy,
        by_player=True,
        also=("buys", "bought"),
    ),
    Verb(
        "sell",
        partial(read_trade, Sell),
        "sell shares or bonds to the Broker",
        ("ann sell 20 stryker", "a s all st", "ann -20 stryker", "ann sell 1000 bonds"),
        _can_sell,
        by_player=True,
        also=("sells", "sold"),
    ),
    Verb(
        "repay",
        read_repay,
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
    Verb(
        "compensate",
        read_compensation,
        "make up in cash for a wrong throw or card",
        ("amend 9 roll 5 compensate",),
        never,
        reserved=False,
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
