"""The goods of a loosely worded order: how many of what, and whether each figure agrees with the books."""

from msgspec import Struct
from msgspec.structs import replace

from referee.games.stocks_and_bonds.language.vocabulary import LOTS, MARGIN
from referee.games.stocks_and_bonds.rules.state import BONDS, LABELS, Market
from referee.games.stocks_and_bonds.rules.trading import round_lot
from referee.language.guessing.kinds import Kinds
from referee.language.guessing.said import ASSET, NUMBER, PLAYER, DoesNotFit, Meaning, Said, Term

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
    may_be_dollars: bool = False  # The count follows a verb such as "spends".

    @property
    def has_a_quantity(self) -> bool:
        return self.count is not None or bool(self.amount)


def lots_in(said: Said) -> list[SpokenLot]:
    lots: list[SpokenLot] = []
    for at, token in enumerate(said):
        if token.kind not in (ASSET, NUMBER, MARGIN, *AMOUNTS) or _is_no_amount(said, at):
            continue
        if not lots or _starts_a_lot(lots[-1], said, at):
            lots.append(SpokenLot(may_be_dollars=said.has("spend", "put", "pay")))
        _fill(lots[-1], said, at)
    if said.first(MARGIN) < said.first(ASSET) or said.has_run("both", MARGIN) or said.has_run("all", MARGIN):
        lots = [replace(lot, margin=True) for lot in lots]
    counts = [lot.count for lot in lots if lot.count]
    if said.has("each") and len(counts) == 1:  # "10 each of Metro and Valley"
        return [lot if lot.has_a_quantity or lot.sums else replace(lot, count=counts[0]) for lot in lots]
    return lots


def _is_no_amount(said: Said, at: int) -> bool:
    """As in "Ann and Bob both buy" and "all on margin"."""
    before, kind, after = (said.kind_at(near) for near in (at - 1, at, at + 1))
    return (kind == "both" and PLAYER in (before, after)) or (kind in ("both", "all") and after == MARGIN)


def _starts_a_lot(lot: SpokenLot, said: Said, at: int) -> bool:
    if said.kind_at(at) == ASSET:
        return bool(lot.security)
    if said.kind_at(at) == MARGIN or not lot.security or not _goods_follow(said, at):
        return False
    return said.kind_at(at - 1) == "and" or (lot.has_a_quantity and not _is_a_sum(said, at))


def _goods_follow(said: Said, at: int) -> bool:
    """Whether a security comes before the next comma."""
    ahead = said.part(at + 1)
    return ahead.first(ASSET) < ahead.first("and")


def _is_a_sum(said: Said, at: int) -> bool:
    before, after = said.kind_at(at - 1), said.kind_at(at + 1)
    if said.tokens[at].in_dollars or before in ("at", "price") or after == "per share":
        return True
    if after == "for" and said.kind_at(at + 2) in (NUMBER, "own", *AMOUNTS):  # "Pays 800 for 10 Stryker"
        return not said.part(0, at).has(ASSET)
    return before in ("for", "pay") and said.part(0, at).has(ASSET) and not _goods_follow(said, at)


def _fill(lot: SpokenLot, said: Said, at: int) -> None:
    token = said.tokens[at]
    if token.kind == ASSET:
        lot.security = token
        is_owned = said.kind_at(at - 1) == "own" or (said.kind_at(at - 1) == PLAYER and said.tokens[at - 1].with_s)
        lot.is_theirs = is_owned and not token.text.endswith("bond") and not said.uses("a", "more", "another")
    elif token.kind == MARGIN:
        lot.margin = True
    elif token.kind in AMOUNTS:
        lot.amount = token.kind
    elif _is_a_sum(said, at) or lot.count is not None:
        lot.sums.append(token.number)
        is_a_price = said.kind_at(at + 1) in ("each", "per share")
        lot.sum_is = "price" if is_a_price else "cost" if said.kind_at(at - 1) == "for" else ""
    elif said.kind_at(at + 1) == LOTS:
        if token.number >= 10:
            raise DoesNotFit  # That may be shares, or ten times as many.
        lot.count = token.number * 10
    else:
        lot.count = token.number


def spelt_repayment(lots: list[SpokenLot]) -> Meaning:
    lot = lots[0] if lots else SpokenLot()
    sums = [*lot.sums, *([lot.count] if lot.count else [])]
    if len(lots) > 1 or len(sums) > 1 or lot.amount == "half":
        raise DoesNotFit
    security = [LABELS[lot.security.id]] if lot.security else []
    return Meaning(" ".join([*security, *map(str, sums)]))


def spelt_lots(lots: list[SpokenLot], player: str, verb: str, state: Market) -> Meaning:
    if verb == "sell" and not any(lot.security for lot in lots):
        return _sale_of_what_is_held(lots[0] if lots else SpokenLot(), player, state)
    total = sum((lot.count or 0) * state.prices[lot.security.id] for lot in lots if lot.security)
    if len(lots) > 1 and lots[-1].sums == [total] and lots[-1].count:
        lots = [*lots[:-1], replace(lots[-1], sums=[])]
    spelt = [_spelt_lot(lot, player, verb, state) for lot in lots]
    if not spelt:
        raise DoesNotFit
    margin_may_cover_all = len(lots) > 1 and any(lot.margin for lot in lots)
    certain = all(part.certain for part in spelt) and not margin_may_cover_all
    return Meaning(", ".join(part.line for part in spelt), certain)


def _sale_of_what_is_held(lot: SpokenLot, player: str, state: Market) -> Meaning:
    """No security is named. It is all of them, or the only one."""
    held = [security for security in LABELS if state.held(player, security)]
    is_all = lot.amount in ("all", "everything") or (lot.amount == "both" and len(held) == 2)
    if is_all and held and not (lot.count or lot.sums):
        return Meaning(", ".join(f"all {LABELS[security]}" for security in held), lot.amount == "everything")
    if len(held) != 1:
        raise DoesNotFit
    return Meaning(_spelt_lot(replace(lot, security=Term(ASSET, ids=(held[0],))), player, "sell", state).line)


def _spelt_lot(said: SpokenLot, player: str, verb: str, state: Market) -> Meaning:
    if not said.security:
        raise DoesNotFit
    security = said.security.id
    price, held = state.prices[security], state.held(player, security)
    lot = _in_dollars_of_bonds(said) if security == BONDS else _in_shares(said, price)
    quantity, count = _to_sell(lot, held) if verb == "sell" else _to_buy(lot)
    cost = count * price
    costs = (cost, cost // 2) if lot.margin else (cost,)
    fitting = {"price": (price,), "cost": costs}.get(lot.sum_is, (price, *costs))
    if any(figure not in (price, *costs) for figure in lot.sums) or (lot.sums and lot.sums[-1] not in fitting):
        raise DoesNotFit
    said_outright = [str(said.count), "all" if said.is_theirs and not said.amount else said.amount]
    if security == BONDS and not said.count:
        said_outright += map(str, said.sums)
    margin = " margin" if lot.margin and verb == "buy" else ""
    return Meaning(f"{quantity} {LABELS[security]}{margin}", quantity in said_outright)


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


def _in_shares(lot: SpokenLot, price: int) -> SpokenLot:
    """A sum alone stands for the round lots that cost just that."""
    total = lot.sums[0] if lot.sums and not lot.has_a_quantity else 0
    if lot.may_be_dollars and lot.count and not lot.sums:
        total = lot.count
    return replace(lot, count=total // price) if total and price and total % (10 * price) == 0 else lot


def _to_sell(lot: SpokenLot, held: int) -> tuple[str, int]:
    """The quantity as it is typed, and as a number."""
    if lot.count is not None and not lot.amount:
        return str(lot.count), lot.count
    count = held // 2 if lot.amount == "half" else held
    if lot.count not in (None, count):
        raise DoesNotFit
    return str(count) if lot.amount == "half" else "all", count


def _to_buy(lot: SpokenLot) -> tuple[str, int]:
    if lot.count is not None and not lot.amount:
        return str(lot.count), lot.count
    if lot.count is None and lot.amount in ("max", "all", "everything"):
        return "max", 0
    raise DoesNotFit
