"""The verbs of Bulls and Bears, and its bare answers."""

from referee.core import limits
from referee.core.entries import Entry, Finish, Roll
from referee.core.rules import Refusal
from referee.core.state import BANK, CASH
from referee.games.bulls_and_bears.language import deals
from referee.games.bulls_and_bears.language.box.effects import stocks
from referee.games.bulls_and_bears.language.box.lessons import BOX_VERBS, read_box_answer
from referee.games.bulls_and_bears.rules import bills
from referee.games.bulls_and_bears.rules.entries import (
    Appoint,
    Claim,
    FinishAfterRound,
    HandBill,
    Move,
    SellBack,
    Settle,
    TakeSeat,
    UseWarrant,
)
from referee.games.bulls_and_bears.rules.state import WARRANT, Exchange
from referee.games.bulls_and_bears.rules.waiting import need
from referee.language import names, shared
from referee.language.errors import Unrecognised
from referee.language.grammar import ParseContext, Verb, never
from referee.language.words import Suggestion, Words

_TOLD = ("rolls", "rolled", "throws", "threw")


def _claim(words: Words, context: ParseContext[Exchange]) -> Claim:
    words.skip("from")
    return Claim(words.subject, None if words.done else context.player(words))


def _warrant(words: Words, context: ParseContext[Exchange]) -> UseWarrant:
    stock = words.name(stocks(context.state), "a stock")
    return UseWarrant(words.subject, stock, words.number("the price") if words.take("for") else None)


def _bill(words: Words, context: ParseContext[Exchange]) -> HandBill:
    debtor, amount = context.player(words), words.number("the dollars")
    words.need("to")
    return HandBill(debtor, context.account(words), amount, words.text("the reason", limits.NOTE))


def _move(words: Words, context: ParseContext[Exchange]) -> Move:
    player = context.player(words)
    words.skip("to")
    words.skip("space")
    return Move(player, 0 if words.skip("start") else words.number("a space's number"))


def _roll(words: Words, context: ParseContext[Exchange]) -> Roll:
    is_told = words.at > 0 and words.items[words.at - 1].key in _TOLD
    if is_told and words.remaining() in ("11", "12"):
        raise Refusal("That could be a total, or the two dice.", "move", "Type both dice, as in `5 6`.")
    roll = shared.read_roll(words, context)
    return Roll(divmod(roll.dice[0], 10), random=roll.random) if len(roll.dice) == 1 and roll.dice[0] > 9 else roll


def _finish(words: Words, context: ParseContext[Exchange]) -> Entry:
    if not (words.take("after") or words.peek() in ("this", "the")):
        return Finish()
    words.skip("this", "the")
    words.need("round")
    return FinishAfterRound()


def read_answer(words: Words, context: ParseContext[Exchange]) -> Entry:
    state, now = context.state, need(context.state)
    if about_the_box := read_box_answer(words, context):
        return about_the_box
    if now == "seat" and (answer := words.take("yes", "no") or words.skip("y", "n")):
        return TakeSeat(state.turn) if answer[0] == "y" else Settle()
    if now == "bill":
        sales = (SellBack(debtor, bills.covering_sale(state, debtor)) for debtor in state.bills)
        words.suggest(
            lambda: (Suggestion(sale.spell(state), "covers it, sparing the largest holdings", 0) for sale in sales)
        )
    if shared.looks_like_a_throw(words):
        return _roll(words, context)
    if now == "bill" and _is_the_debtors_sale(words, context):
        words.at, words.subject = words.at + 1, next(iter(state.bills))
        return deals.read_sell(words, context)
    return _named_answer(words, context, now)


def _is_the_debtors_sale(words: Words, context: ParseContext[Exchange]) -> bool:
    """`sell kodak` or `s k` is for the player whom the prompt names, unless it starts or ends with a name."""
    if not context.is_now or words.peek() not in ("s", "sell") or words.candidates(context.players())[0]:
        return False
    last = words.items[-1].text
    return not (names.best(last, context.players()) and (words.peek() == "sell" or len(last) > 2))


def _named_answer(words: Words, context: ParseContext[Exchange], now: str) -> Entry:
    """`ann 6 6`, `ann rolls 6 6`, or a name alone for the Treasurer."""
    found, length = words.candidates(context.players())
    words.at += length
    if len(found) == 1 and now == "opening" and words.ended:
        return Appoint(found[0].id)
    words.skip(*_TOLD)
    if len(found) != 1 or not shared.looks_like_a_throw(words):
        raise Unrecognised("")
    if (thrower := context.state.on_turn()) and thrower != found[0].id:
        raise Refusal(f"It is {context.state.name(thrower)}'s throw.", "move", "`log` shows whether one was missed.")
    return _roll(words, context)


def is_wording(line: str, context: ParseContext[Exchange]) -> bool:
    return need(context.state) in ("space", "card") or line.casefold().split()[0] == "card"


def _trading(state: Exchange, player: str) -> bool:
    return need(state) not in ("over", "space", "stock", "board")


def _has_goods(state: Exchange, player: str) -> bool:
    return _trading(state, player) and any(n for asset, n in state.books[player].items() if asset != CASH)


EXAMPLES = {
    "amend": ("amend 12 roll 3 4", "amend 12 ann sell kodak", "make that 900", "that was bob"),
    "insert": ("insert 12 bob sell steel",),
    "log": ("log", "log all", "log ann kodak", "log turn 12"),
    "why": ("why 12", "why ann cash", "why ann kodak"),
    "check": ("check ann cash 1200", "check ann kodak 200", "check ann space 17", "check turn bob"),
    "rules": ("rules", "rules corner", "rules seat"),
    "show": ("show", "show ann", "show board", "show cards", "show edition", "whose turn is it", "who has a corner"),
}

VERBS: tuple[Verb[Exchange], ...] = (
    Verb(
        "sell",
        deals.read_sell,
        "sell to the Exchange at par, or to a player",
        ("ann sell kodak", "ann sell 200 kodak", "ann sell seat", "ann sell steel to bob for 900", "a s k bob 900"),
        _has_goods,
        by_player=True,
        also=("sells", "sold"),
    ),
    Verb(
        "buy",
        deals.read_buy,
        "buy from another player",
        ("bob buy steel from ann for 900", "ann buy seat"),
        _trading,
        by_player=True,
        also=("buys", "bought"),
    ),
    Verb(
        "trade",
        deals.read_trade,
        "swap, with cash on either side",
        ("ann trade steel to bob for kodak and 200",),
        _has_goods,
        by_player=True,
        also=("trades", "swap", "swaps"),
    ),
    Verb(
        "pay",
        deals.read_pay,
        "give a creditor stock against an open debt",
        ("ann pay bob with kodak for 1500",),
        lambda state, player: player in state.bills and state.bills[player].owed.keys() != {BANK},
        by_player=True,
        also=("pays",),
    ),
    Verb(
        "claim",
        _claim,
        "claim a corner fee before that piece moves on",
        ("bob claim", "bob claim ann"),
        never,
        by_player=True,
        also=("claims",),
    ),
    Verb(
        "warrant",
        _warrant,
        "give up a Warrant to buy one certificate",
        ("ann warrant steel", "ann warrant steel for 300"),
        lambda state, player: _trading(state, player) and state.held(player, WARRANT) > 0,
        by_player=True,
    ),
    Verb(
        "roll",
        _roll,
        "enter a throw: both dice",
        ("roll 3 4", "34", "roll random"),
        lambda state, _: need(state) in ("throw", "opening"),
        also=("rolled",),
    ),
    Verb(
        "settle",
        lambda words, context: Settle(),
        "fill a Sell order at the Exchange, or end a ruling by hand",
        ("settle",),
        everyday=True,
    ),
    Verb(
        "treasurer",
        lambda words, context: Appoint(BANK if words.take("none") else context.player(words)),
        "choose who starts, in place of the opening throws",
        ("treasurer ann", "treasurer none"),
        lambda state, _: not state.under_way,
    ),
    Verb(
        "bill", _bill, "open a bill by hand", ('bill ann 700 to bank "card"',), _trading, reserved=False, everyday=True
    ),
    Verb("move", _move, "put a piece right, with no effects", ("move ann 17",), _trading, everyday=True),
    Verb(
        "join",
        shared.read_join,
        "seat a latecomer, on Start",
        ("join Dee",),
        takes_any_words=True,
        mistaken_for="joins add",
    ),
    Verb(
        "finish",
        _finish,
        "end the game, now or once all have had as many turns, and rank the players",
        ("finish", "finish after round"),
        mistaken_for="end stop",
    ),
    *BOX_VERBS,
)
