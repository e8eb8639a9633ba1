"""The goods of a loosely worded order: how many of what, and whether each figure agrees with the books."""

from itertools import repeat

from msgspec import Struct
from msgspec.structs import replace

from referee.core import limits
from referee.games.stocks_and_bonds.language.vocabulary import LOTS, MARGIN
from referee.games.stocks_and_bonds.rules.entries import Buy, Lot, Repay, Sell, Trade
from referee.games.stocks_and_bonds.rules.state import BONDS, LABELS, Market
from referee.games.stocks_and_bonds.rules.trading import largest, round_lot
from referee.language.speech.kinds import Kinds
from referee.language.speech.order_words import ASSET, NUMBER, PLAYER, DoesNotFit, OrderWords, Replacement, Term

AMOUNTS: Kinds = ("all", "everything", "both", "half", "max")
_BOND = round_lot(BONDS)


class SpokenLot(Struct):
    security: Term | None = None
    count: int | None = None
    amount: str = ""  # One of `AMOUNTS`.
    sums: list[int] = []  # Each must be the price or the whole cost.
    sum_is: str = ""  # "price" or "cost", if the words around it say which.
    margin: bool = False
    is_theirs: bool = False  # "Her Metro", which with no quantity is all of it.

    @property
    def has_a_quantity(self) -> bool:
        return self.count is not None or bool(self.amount)

    def is_outright(self, is_bought: bool) -> bool:
        """Whether it says of what and how many, with nothing left to be worked out."""
        if not self.security:
            return self.amount == "everything"
        if self.amount:
            return self.amount == ("max" if is_bought else "all")
        if self.security.id == BONDS and (self.count or self.sums):
            return (self.count or self.sums[0]) >= _BOND
        return bool(self.count) or self.is_theirs


def lots_in(words: OrderWords) -> list[SpokenLot]:
    lots: list[SpokenLot] = []
    for at, token in enumerate(words):
        if token.kind not in (ASSET, NUMBER, MARGIN, *AMOUNTS) or _is_no_amount(words, at):
            continue
        if not lots or _starts_a_lot(lots[-1], words, at):
            lots.append(SpokenLot())
        _fill(lots[-1], words, at)
    if words.first(MARGIN) < words.first(ASSET) or words.has_run("both", MARGIN) or words.has_run("all", MARGIN):
        lots = [replace(lot, margin=True) for lot in lots]
    counts = [lot.count for lot in lots if lot.count]
    if words.has("each") and len(counts) == 1:  # "10 each of Metro and Valley"
        return [lot if lot.has_a_quantity or lot.sums else replace(lot, count=counts[0]) for lot in lots]
    return lots


def _is_no_amount(words: OrderWords, at: int) -> bool:
    """As in "Ann and Bob both buy" and "all on margin"."""
    before, kind, after = (words.kind_at(near) for near in (at - 1, at, at + 1))
    return (kind == "both" and PLAYER in (before, after)) or (kind in ("both", "all") and after == MARGIN)


def _starts_a_lot(lot: SpokenLot, words: OrderWords, at: int) -> bool:
    if words.kind_at(at) == ASSET:
        return bool(lot.security)
    if words.kind_at(at) == MARGIN or not lot.security or not _goods_follow(words, at):
        return False
    return words.kind_at(at - 1) == "and" or (lot.has_a_quantity and not _is_a_sum(words, at))


def _goods_follow(words: OrderWords, at: int) -> bool:
    """Whether a security comes before the next comma."""
    ahead = words.part(at + 1)
    return ahead.first(ASSET) < ahead.first("and")


def _is_a_sum(words: OrderWords, at: int) -> bool:
    before, after = words.kind_at(at - 1), words.kind_at(at + 1)
    if words.tokens[at].in_dollars or before in ("at", "price") or after == "per share":
        return True
    if after == "for" and words.kind_at(at + 2) in (NUMBER, "own", *AMOUNTS):  # "Pays 800 for 10 Stryker"
        return not words.part(0, at).has(ASSET)
    return before in ("for", "pay") and words.part(0, at).has(ASSET) and not _goods_follow(words, at)


def _fill(lot: SpokenLot, words: OrderWords, at: int) -> None:
    token = words.tokens[at]
    if token.kind == ASSET:
        lot.security = token
        is_owned = words.kind_at(at - 1) == "own" or (words.kind_at(at - 1) == PLAYER and words.tokens[at - 1].with_s)
        lot.is_theirs = is_owned and not token.text.endswith("bond") and not words.uses("a", "more", "another")
    elif token.kind == MARGIN:
        lot.margin = True
    elif token.kind in AMOUNTS:
        lot.amount = token.kind
    elif _is_a_sum(words, at) or lot.count is not None:
        lot.sums.append(token.number)
        is_a_price = words.kind_at(at + 1) in ("each", "per share")
        lot.sum_is = "price" if is_a_price else "cost" if words.kind_at(at - 1) == "for" else ""
    elif words.kind_at(at + 1) == LOTS:
        if token.number >= 10:
            raise DoesNotFit  # "20 lots" may mean 20 shares or 200.
        lot.count = token.number * 10
    else:
        lot.count = token.number


def repayment(player: str, lots: list[SpokenLot], state: Market) -> Repay:
    lot = lots[0] if lots else SpokenLot()
    sums = [*lot.sums, *([lot.count] if lot.count else [])]
    owing = [lot.security.id] if lot.security else [security for security in LABELS if state.balance(player, security)]
    if len(lots) > 1 or len(sums) > 1 or len(owing) != 1 or lot.amount == "half":
        raise DoesNotFit
    return Repay(player, owing[0], sums[0] if sums else state.balance(player, owing[0]), whole=not sums)


def with_lots(trade: Trade, lots: list[SpokenLot], state: Market) -> Trade:
    if isinstance(trade, Sell) and not any(lot.security for lot in lots):
        lots = _what_is_held(lots[0] if lots else SpokenLot(), trade.player, state)
    if not 0 < len(lots) <= limits.ITEMS:
        raise DoesNotFit
    for lot in lots:
        trade = replace(trade, lots=(*trade.lots, _next_lot(trade, lot, state)))
    return trade


def amended_trade(trade: Trade, change: Replacement, state: Market) -> Trade:
    words, lots = change.new, trade.lots
    goods = change.made_in_goods([(lot.security, lot.quantity) for lot in lots])
    is_a_price = any(term.in_dollars for term in words) and BONDS not in dict(goods)
    if not words.only(ASSET, NUMBER, "buy", "sell", MARGIN, "all", "max") or is_a_price:
        raise DoesNotFit
    if words.has(MARGIN, "all", "max") and len(goods) > 1:
        raise DoesNotFit
    spoken = []
    for (security, count), lot in zip(goods, lots if len(lots) == len(goods) else repeat(Lot("", 0)), strict=False):
        new = SpokenLot(Term(ASSET, ids=(security,)), count, margin=lot.margin or words.has(MARGIN))
        is_whole = words.has("all", "max") or (lot.whole and count == lot.quantity and not words.has("buy"))
        spoken.append(replace(new, count=None, amount="all") if is_whole else new)
    kind = Sell if words.has("sell") else Buy if words.has("buy") else type(trade)
    return with_lots(kind(trade.player, ()), spoken, state)


def _what_is_held(lot: SpokenLot, player: str, state: Market) -> list[SpokenLot]:
    """A sale that names no security is of all that the player holds, or of their only holding."""
    held = [Term(ASSET, ids=(security,)) for security in LABELS if state.held(player, security)]
    is_all = lot.amount in ("all", "everything") or (lot.amount == "both" and len(held) == 2)
    if len(held) != 1 and (not is_all or lot.count or lot.sums):
        raise DoesNotFit
    return [replace(lot, security=security) for security in held]


def _next_lot(trade: Trade, spoken: SpokenLot, state: Market) -> Lot:
    if not spoken.security:
        raise DoesNotFit
    security, is_bought = spoken.security.id, isinstance(trade, Buy)
    spoken = _in_dollars_of_bonds(spoken) if security == BONDS else spoken
    count, margin = spoken.count, spoken.margin and is_bought
    is_counted = count is None or bool(spoken.amount)
    if count is None or spoken.amount:
        if is_bought and spoken.amount not in ("max", "all", "everything"):
            raise DoesNotFit
        # If the largest trade is nothing, one lot is tried, so that the rules refuse it with their reason.
        count = largest(state, trade, security, margin) // (2 if spoken.amount == "half" else 1) or round_lot(security)
    price = state.prices[security]
    costs = (count * price, count * price // 2) if spoken.margin else (count * price,)
    fitting = {"price": (price,), "cost": costs}.get(spoken.sum_is, (price, *costs))
    sums_fit = set(spoken.sums) <= {price, *costs} and set(spoken.sums[-1:]) <= set(fitting)
    if spoken.count not in (None, count) or not sums_fit:
        raise DoesNotFit
    return Lot(security, count, margin, whole=is_counted and not is_bought and spoken.amount != "half")


def _in_dollars_of_bonds(lot: SpokenLot) -> SpokenLot:
    """Bonds may be given as a sum, or as so many certificates."""
    if lot.count is None and lot.sums:
        return replace(lot, count=lot.sums[0], sums=lot.sums[1:])
    if not lot.has_a_quantity and lot.security and lot.security.text.endswith("bond"):
        return replace(lot, count=_BOND)
    if lot.count is None or lot.count >= _BOND // 10:
        return lot
    if lot.sums and lot.sums[0] % _BOND == 0 and lot.sums[0] != lot.count * _BOND:  # "Two $5,000 bonds"
        return replace(lot, count=lot.count * lot.sums[0], sums=lot.sums[1:])
    return replace(lot, count=lot.count * _BOND)
