"""Reads goods, and the sales, swaps and payments that move them."""

from collections import Counter
from collections.abc import Iterator

from referee.core.entries import Entry
from referee.core.rules import Refusal
from referee.core.state import CASH, Goods
from referee.core.text import dollars, quoted
from referee.games.bulls_and_bears.rules import trading
from referee.games.bulls_and_bears.rules.entries import Deal, PayInKind, SellBack, TakeSeat
from referee.games.bulls_and_bears.rules.state import CERTIFICATE, CERTIFICATES, SEAT, Exchange
from referee.language.grammar import BANK_WORDS, ParseContext
from referee.language.words import Suggestion, Words

_AFTER_CASH = ("to", "from", "for", "and", ",", "+")


def _holdings(state: Exchange, owner: str | None) -> Iterator[Suggestion]:
    for named in state.assets():
        par = f"par {dollars(state.par(named.id))}" if state.par(named.id) else ""
        if owner is None:
            yield Suggestion(quoted(named.name), par)
        elif held := state.held(owner, named.id):
            yield Suggestion(quoted(named.name), f"holds {held // state.unit(named.id)}{par and ', '}{par}")


def read_good(words: Words, context: ParseContext[Exchange], owner: str | None = None) -> tuple[str, int]:
    state = context.state
    everything = bool(owner and words.skip("all"))
    in_dollars = words.peek().startswith("$")
    count = None if everything else words.maybe_number()
    if count is not None and (in_dollars or words.skip("cash", "dollars") or words.peek() in _AFTER_CASH):
        return CASH, count
    unit = words.skip("shares", "certificate", "certificates")
    words.skip("of")
    words.suggest(lambda: _holdings(state, owner))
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
        f"{count:,} is no amount of {state.label(asset)}.",
        "money",
        "Give 1 to 9 certificates, or hundreds of shares.",
        for_anyone=True,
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


def _is_a_player_and_a_price(words: Words, context: ParseContext[Exchange]) -> bool:
    """A word that could also be a stock is not enough: `steel b 100` may be a list with no comma."""
    players, length = words.candidates(context.players())
    if not players or words.peek() in ("to", "from", "for") or words.candidates(context.state.assets())[0]:
        return False
    return words.is_a_last_number(ahead=length)


def _terms(words: Words, context: ParseContext[Exchange], toward: str) -> tuple[str, Goods]:
    """`to bob for 900`, `for 900 to bob`, or just `bob 900`."""
    if _is_a_player_and_a_price(words, context):
        return context.player(words), ((CASH, words.number("the price")),)
    if words.need(toward, "for") == "for":
        price = _goods(words, context, None)
        words.need(toward, "with")
        return context.player(words), price
    other = context.player(words)
    if words.is_a_last_number():
        return other, ((CASH, words.number("the price")),)
    words.need("for")
    return other, _goods(words, context, other if toward == "to" else words.subject)


def read_sell(words: Words, context: ParseContext[Exchange]) -> Entry:
    if words.remaining().casefold() in ("all", "everything") and words.suggestions is None:
        words.at = len(words.items)
        # With nothing to sell, ask to sell a seat: the rules then say why not.
        held = trading.everything_held(context.state, words.subject) or ((SEAT, 1),)
        return SellBack(words.subject, held, everything=True)
    goods, whole = _goods_and_wholes(words, context, words.subject)
    if [word.key for word in words.items[words.at :] if word.key != "the"] in (["to", bank] for bank in BANK_WORDS):
        words.at = len(words.items)
    if words.done:
        words.suggest(lambda: [Suggestion("to", "sell to a player instead")])
        return SellBack(words.subject, goods, whole)
    other, price = _terms(words, context, "to")
    return Deal(words.subject, other, goods, price, whole)


def read_buy(words: Words, context: ParseContext[Exchange]) -> Entry:
    goods = _goods(words, context, None)
    if words.done and goods == ((SEAT, 1),) and context.state.seat_offered:
        return TakeSeat(words.subject)
    words.usage = "The Exchange sells only by order of a space. From a player: bob buy steel from ann for 900"
    other, price = _terms(words, context, "from")
    return Deal(other, words.subject, goods, price)


def read_trade(words: Words, context: ParseContext[Exchange]) -> Deal:
    goods, whole = _goods_and_wholes(words, context, words.subject)
    other, price = _terms(words, context, "to")
    return Deal(words.subject, other, goods, price, whole)


def read_pay(words: Words, context: ParseContext[Exchange]) -> PayInKind:
    creditor = context.player(words)
    words.need("with")
    goods = _goods(words, context, words.subject)
    words.need("for")
    return PayInKind(words.subject, creditor, goods, words.number("how much of the debt it pays"))
