"""What players do between throws: trades, claims, the Warrant, and the Treasurer's rulings by hand."""

from referee.core import shared
from referee.core.entries import HandTransfer
from referee.core.rules import Refusal
from referee.core.state import BANK, CASH, Goods
from referee.core.steps import Draft
from referee.core.text import dollars
from referee.games.bulls_and_bears.rules import bills, edition
from referee.games.bulls_and_bears.rules.entries import (
    Claim,
    Deal,
    HandBill,
    Move,
    PayInKind,
    SellBack,
    TakeSeat,
    UseWarrant,
)
from referee.games.bulls_and_bears.rules.events.charges import Billed, PurchaseOrdered
from referee.games.bulls_and_bears.rules.events.money import OrderFilled, PaidInKind, Sold, Traded, WarrantUsed
from referee.games.bulls_and_bears.rules.events.turns import PiecePlaced, SeatOffered
from referee.games.bulls_and_bears.rules.payments import seats_of
from referee.games.bulls_and_bears.rules.state import SEAT, SEAT_PRICE, WARRANT, Exchange
from referee.games.bulls_and_bears.rules.waiting import not_now


def _require_open(state: Exchange, *accounts: str) -> None:
    shared.require_playing(state, *accounts)
    if state.pause:
        raise not_now(state, "That waits until the space is taught.")


def require_goods(state: Exchange, giver: str, taker: str, goods: Goods, *, fills_order: bool = False) -> None:
    for asset, amount in goods:
        if asset == CASH:
            edition.require_hundreds(amount)
        elif asset not in (SEAT, WARRANT):
            edition.require_stock(state, asset)
        if giver == BANK and asset not in (CASH, WARRANT) and (left := state.count(BANK, asset)) < amount:
            has = state.describe(asset, left) if left else f"no {state.label(asset)}"
            raise Refusal(
                f"The Exchange has {has} left.", "supply", "A player may be willing to sell.", for_anyone=True
            )
        shared.require_holding(state, giver, asset, amount, "trading")
        if asset in bills.ordered(state, giver) and not fills_order:
            reason = f"{state.does(giver, 'is', 'are')} under orders to sell {state.label(asset)}."
            raise Refusal(reason, "sell-order", "`settle` fills the order, and so does a sale to a player.")
        if asset == SEAT and taker != BANK and seats_of(state, taker) + amount > 1:
            raise Refusal(
                f"{state.subject(taker)} may have only one seat.",
                "seat",
                "It can go to someone without one.",
                for_anyone=True,
            ).about(taker)


def everything_held(state: Exchange, player: str) -> Goods:
    """All of the player's that the Exchange will buy."""
    return tuple((asset, amount) for asset, amount in state.books[player].items() if amount and state.par(asset))


def _as_held(state: Exchange, player: str, goods: Goods, whole: tuple[str, ...]) -> Goods:
    """The goods, with each that was named as `all` counted afresh."""
    held = {asset: state.held(player, asset) for asset in whole}
    return tuple((asset, held.get(asset) or amount) for asset, amount in goods)


def sell_back(draft: Draft[Exchange], entry: SellBack) -> None:
    state = draft.state
    _require_open(state, entry.player)
    goods = _as_held(state, entry.player, entry.goods, entry.whole)
    if entry.everything:
        goods = everything_held(state, entry.player) or goods
    require_goods(state, entry.player, BANK, goods)
    for asset, amount in goods:
        if not state.par(asset):
            raise Refusal(
                "The Exchange buys only stock and seats.", "trading", "Add `to bob for 300` to sell to a player."
            )
        price = amount // state.unit(asset) * state.par(asset)
        draft.emit(Sold(entry.player, asset, amount, price, rule="seat" if asset == SEAT else "trading"))


def deal(draft: Draft[Exchange], entry: Deal) -> None:
    state = draft.state
    _require_open(state, entry.player, entry.other)
    if entry.player == entry.other or dict(entry.gives).keys() & dict(entry.takes).keys():
        raise Refusal(
            "A trade is between two players, of different things.",
            "trading",
            "Give only the difference.",
            for_anyone=True,
        )
    gives = _as_held(state, entry.player, entry.gives, entry.whole)
    sides = ((entry.player, entry.other, gives), (entry.other, entry.player, entry.takes))
    for giver, taker, goods in sides:
        require_goods(state, giver, taker, goods, fills_order=True)
    draft.emit(Traded(entry.player, entry.other, gives, entry.takes))
    for giver, _, goods in sides:
        for asset, amount in goods:
            for _ in range(min(bills.ordered(state, giver).count(asset), amount // state.unit(asset))):
                draft.emit(OrderFilled(asset))
    bills.require_solvent(state)


def pay_in_kind(draft: Draft[Exchange], entry: PayInKind) -> None:
    state, debtor, creditor = draft.state, entry.player, entry.creditor
    _require_open(state, debtor, creditor)
    edition.require_hundreds(entry.amount)
    owed = state.bills[debtor].owed.get(creditor, 0) if debtor in state.bills else 0
    if entry.amount > owed:
        owes = f"{state.does(debtor, 'owes', 'owe')} {state.party(creditor)} {dollars(owed) if owed else 'nothing'}."
        raise Refusal(
            owes, "in-kind", "Stock pays part or all of an open debt. Otherwise it is a sale.", for_anyone=True
        )
    if CASH in dict(entry.goods):
        raise Refusal(
            "Cash is paid by itself once it covers the debt.", "bills", "Name only the stock.", for_anyone=True
        )
    require_goods(state, debtor, creditor, entry.goods)
    draft.emit(PaidInKind(debtor, creditor, entry.amount, entry.goods, rule="in-kind"))
    bills.require_solvent(state)


def take_seat(draft: Draft[Exchange], entry: TakeSeat) -> None:
    state = draft.state
    _require_open(state, entry.player)
    if not (state.seat_offered and entry.player == state.turn):
        raise Refusal(
            "The Exchange sells a seat only on the Seat space.", "seat", "Add `from bob for 400` to buy a player's."
        )
    require_goods(state, BANK, entry.player, ((SEAT, 1),))
    draft.emit(SeatOffered(entry.player, False))
    draft.emit(PurchaseOrdered(entry.player, BANK, SEAT_PRICE, SEAT, rule="seat"))
    bills.require_solvent(state)


def use_warrant(draft: Draft[Exchange], entry: UseWarrant) -> None:
    state = draft.state
    _require_open(state, entry.player)
    shared.require_holding(state, entry.player, WARRANT, 1, "warrant")
    require_goods(state, BANK, entry.player, ((entry.stock, state.unit(entry.stock)),))
    price = state.par(entry.stock) if entry.price is None else entry.price
    require_goods(state, entry.player, BANK, ((CASH, price),))
    draft.emit(WarrantUsed(entry.player, entry.stock, price))
    bills.require_solvent(state)


def claim(draft: Draft[Exchange], entry: Claim) -> None:
    state = draft.state
    _require_open(state, entry.player, entry.debtor or BANK)
    fees = [fee for fee in state.fees if fee.holder == entry.player and entry.debtor in (None, fee.debtor)]
    if not fees:
        auto = state.house["fees"] == "auto"
        instead = (
            "Fees go on the bill by themselves." if auto else "A fee lasts until that piece next moves by the dice."
        )
        raise Refusal(
            f"{state.does(entry.player, 'has', 'have')} no such fee to claim.",
            "fees=" if auto else "claim",
            instead,
            for_anyone=True,
        )
    for debtor in dict.fromkeys(fee.debtor for fee in fees):
        for fee in fees:
            if fee.debtor == debtor:
                bills.charge_fee(draft, fee)
        bills.open_bill(draft, debtor)


def hand_transfer(draft: Draft[Exchange], entry: HandTransfer) -> None:
    _require_open(draft.state, entry.source, entry.target)
    require_goods(draft.state, entry.source, entry.target, ((entry.asset, entry.amount),))
    shared.hand_transfer(draft, entry)
    bills.require_solvent(draft.state)


def hand_bill(draft: Draft[Exchange], entry: HandBill) -> None:
    _require_open(draft.state, entry.debtor, entry.creditor)
    edition.require_hundreds(entry.amount)
    if entry.debtor == entry.creditor:
        raise Refusal("Nobody owes themselves.", "bills", "Name another player, or the bank.")
    draft.emit(Billed(entry.debtor, entry.creditor, entry.amount, entry.reason))
    bills.open_bill(draft, entry.debtor)


def move(draft: Draft[Exchange], entry: Move) -> None:
    state = draft.state
    _require_open(state, entry.player)
    if not state.size:
        raise not_now(state, "There is no board yet.")
    edition.require_space(state, entry.space)
    draft.emit(PiecePlaced(entry.player, state.position(entry.player), entry.space, rule="by-hand"))
