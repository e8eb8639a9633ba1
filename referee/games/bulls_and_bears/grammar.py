"""The verbs of Bulls and Bears, and its bare answers."""

from collections import Counter
from collections.abc import Iterator

from referee.core import limits
from referee.core.entries import Entry, Roll
from referee.core.rules import Refusal
from referee.core.state import BANK, CASH
from referee.core.text import dollars, quoted
from referee.games.bulls_and_bears import bills, trading
from referee.games.bulls_and_bears.box_grammar import BOX_VERBS, read_box_answer
from referee.games.bulls_and_bears.effect_grammar import stocks
from referee.games.bulls_and_bears.entries import (
    Appoint,
    Claim,
    Deal,
    Goods,
    HandBill,
    Move,
    PayInKind,
    SellBack,
    Settle,
    TakeSeat,
    UseWarrant,
)
from referee.games.bulls_and_bears.state import CERTIFICATE, CERTIFICATES, SEAT, WARRANT, Exchange
from referee.games.bulls_and_bears.waiting import need
from referee.language import shared
from referee.language.errors import Unrecognised
from referee.language.grammar import BANK_WORDS, ParseContext, Verb, never
from referee.language.words import Offer, Words

_AFTER_CASH = ("to", "from", "for", "and", ",", "+")


def _holdings(state: Exchange, owner: str | None) -> Iterator[Offer]:
    for named in state.assets():
        par = f"par {dollars(state.par(named.id))}" if state.par(named.id) else ""
        if owner is None:
            yield Offer(quoted(named.name), par)
        elif held := state.held(owner, named.id):
            yield Offer(quoted(named.name), f"holds {held // state.unit(named.id)}{par and ', '}{par}")


def read_good(words: Words, context: ParseContext[Exchange], owner: str | None = None) -> tuple[str, int]:
    state = context.state
    everything = bool(owner and words.skip("all"))
    in_dollars = words.peek().startswith("$")
    count = None if everything else words.maybe_number()
    if count is not None and (in_dollars or words.skip("cash", "dollars") or words.peek() in _AFTER_CASH):
        return CASH, count
    unit = words.skip("shares", "certificate", "certificates")
    words.skip("of")
    words.offer(lambda: _holdings(state, owner))
    if count is not None and words.done and not unit:
        return CASH, count
    asset = words.name(state.assets(), "a stock, `seat` or `warrant`", offered=False)
    if everything and owner:
        return asset, state.held(owner, asset) or state.unit(asset)
    if count is None and not words.peek().startswith("$"):
        count = words.maybe_number()
    if count is None:
        return asset, state.unit(asset)
    if 0 < count <= CERTIFICATES and unit != "shares":
        return asset, count * state.unit(asset)
    if asset in state.stocks and count and not count % CERTIFICATE and unit in ("", "shares"):
        return asset, count
    raise Refusal(
        f"{count:,} is no amount of {state.label(asset)}.", "money", "Give 1 to 9 certificates, or hundreds of shares."
    )


def _goods(words: Words, context: ParseContext[Exchange], owner: str | None) -> Goods:
    return _goods_and_wholes(words, context, owner)[0]


def _goods_and_wholes(
    words: Words, context: ParseContext[Exchange], owner: str | None
) -> tuple[Goods, tuple[str, ...]]:
    """The goods, and which of them were named as `all`."""
    goods: Counter[str] = Counter()
    whole: list[str] = []
    while not goods or words.skip("and", ",", "+"):
        words.skip("and")
        as_all = owner is not None and words.peek() == "all"
        asset, amount = read_good(words, context, owner)
        if as_all:
            whole.append(asset)
        goods[asset] += amount
        if owner and asset in whole and goods[asset] > max(amount, context.state.held(owner, asset)):
            raise Refusal(f"{context.state.label(asset)} is named twice.", instead="`all` covers it.")
    return tuple(goods.items()), tuple(whole)


def _terms(words: Words, context: ParseContext[Exchange], toward: str) -> tuple[str, Goods]:
    """`to bob for 900`, or `for 900 to bob`."""
    if words.need(toward, "for") == "for":
        price = _goods(words, context, None)
        words.need(toward, "with")
        return context.player(words), price
    other = context.player(words)
    words.need("for")
    return other, _goods(words, context, other if toward == "to" else words.subject)


def _sell(words: Words, context: ParseContext[Exchange]) -> Entry:
    if words.remaining().casefold() in ("all", "everything") and words.offers is None:
        words.at = len(words.items)
        # With nothing to sell, ask to sell a seat: the rules then say why not.
        held = trading.everything_held(context.state, words.subject) or ((SEAT, 1),)
        return SellBack(words.subject, held, everything=True)
    goods, whole = _goods_and_wholes(words, context, words.subject)
    if [word.key for word in words.items[words.at :] if word.key != "the"] in (["to", bank] for bank in BANK_WORDS):
        words.at = len(words.items)
    if words.done:
        words.offer(lambda: [Offer("to", "sell to a player instead")])
        return SellBack(words.subject, goods, whole)
    other, price = _terms(words, context, "to")
    return Deal(words.subject, other, goods, price, whole)


def _buy(words: Words, context: ParseContext[Exchange]) -> Entry:
    goods = _goods(words, context, None)
    if words.done and goods == ((SEAT, 1),) and context.state.seat_offered:
        return TakeSeat(words.subject)
    words.usage = "The Exchange sells only by order of a space. From a player: bob buy steel from ann for 900"
    other, price = _terms(words, context, "from")
    return Deal(other, words.subject, goods, price)


def _trade(words: Words, context: ParseContext[Exchange]) -> Deal:
    goods, whole = _goods_and_wholes(words, context, words.subject)
    other, price = _terms(words, context, "to")
    return Deal(words.subject, other, goods, price, whole)


def _pay(words: Words, context: ParseContext[Exchange]) -> PayInKind:
    creditor = context.player(words)
    words.need("with")
    goods = _goods(words, context, words.subject)
    words.need("for")
    return PayInKind(words.subject, creditor, goods, words.number("how much of the debt it pays"))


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
    roll = shared.read_roll(words, context)
    return Roll(divmod(roll.dice[0], 10), random=roll.random) if len(roll.dice) == 1 and roll.dice[0] > 9 else roll


def read_answer(words: Words, context: ParseContext[Exchange]) -> Entry:
    state, now = context.state, need(context.state)
    if about_the_box := read_box_answer(words, context):
        return about_the_box
    if now == "seat" and (answer := words.take("yes", "no") or words.skip("y", "n")):
        return TakeSeat(state.turn) if answer[0] == "y" else Settle()
    if now == "bill":
        sales = (SellBack(debtor, bills.covering_sale(state, debtor)) for debtor in state.bills)
        words.offer(lambda: (Offer(sale.spell(state), "covers it, sparing the largest holdings", 0) for sale in sales))
    if shared.looks_like_a_throw(words):
        return _roll(words, context)
    return _named_answer(words, context, now)


def _named_answer(words: Words, context: ParseContext[Exchange], now: str) -> Entry:
    """`ann 6 6`, `ann rolls 6 6`, or a name alone for the Treasurer."""
    found, length = words.candidates(context.players())
    words.at += length
    if len(found) == 1 and now == "opening" and words.ended:
        return Appoint(found[0].id)
    words.skip("rolls", "rolled", "throws", "threw")
    if len(found) != 1 or not shared.looks_like_a_throw(words):
        raise Unrecognised("")
    if (thrower := context.state.on_turn()) and thrower != found[0].id:
        raise Refusal(f"It is {context.state.name(thrower)}'s throw.", "move", "`log` shows whether one was missed.")
    return _roll(words, context)


def is_wording(line: str, context: ParseContext[Exchange]) -> bool:
    return need(context.state) in ("space", "card") or line.casefold().split()[0] in ("card", "teach")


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
        _sell,
        "sell to the Exchange at par, or to a player",
        ("ann sell kodak", "ann sell 200 kodak", "ann sell seat", "ann sell steel to bob for 900"),
        _has_goods,
        by_player=True,
        also=("sells", "sold"),
    ),
    Verb(
        "buy",
        _buy,
        "buy from another player",
        ("bob buy steel from ann for 900", "ann buy seat"),
        _trading,
        by_player=True,
        also=("buys", "bought"),
    ),
    Verb(
        "trade",
        _trade,
        "swap, with cash on either side",
        ("ann trade steel to bob for kodak and 200",),
        _has_goods,
        by_player=True,
        also=("trades", "swap", "swaps"),
    ),
    Verb(
        "pay",
        _pay,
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
        "seat a latecomer, before the first move",
        ("join Dee",),
        lambda state, _: not state.under_way,
        mistaken_for="joins add",
    ),
    *BOX_VERBS,
)
