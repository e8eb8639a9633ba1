"""Bills: solvency, payment in order of rank, and a bankrupt's estate."""

from referee.core import shared
from referee.core.rules import Refusal
from referee.core.state import BANK, CASH, Goods
from referee.core.steps import Draft
from referee.core.text import dollars
from referee.games.bulls_and_bears.rules.events.charges import FeeCharged
from referee.games.bulls_and_bears.rules.events.money import (
    Insolvent,
    OrderFilled,
    Paid,
    PaidInKind,
    Received,
    Sold,
    WrittenOff,
)
from referee.games.bulls_and_bears.rules.state import CERTIFICATE, SEAT, SEAT_VALUE, WARRANT, Exchange, Fee


def ordered(state: Exchange, player: str) -> tuple[str, ...]:
    return state.orders if player == state.turn else ()


def creditors(state: Exchange, debtor: str) -> list[str]:
    owed = state.bills[debtor].owed
    return list(owed) if len(owed) == 1 else [c for c in (BANK, *state.leftward(debtor)) if c in owed]


def owes(state: Exchange, debtor: str) -> int:
    return sum(state.bills[debtor].owed.values())


def can_raise(state: Exchange, debtor: str) -> int:
    """What is being bought counts only if the Exchange can be paid for it."""
    bill = state.bills[debtor]
    worth = state.worth(debtor) + sum(state.throw_price - state.par(stock) for stock in ordered(state, debtor))
    return worth + sum(map(state.par, bill.goods)) if worth >= bill.owed.get(BANK, 0) else worth


def solvent(state: Exchange, debtor: str) -> bool:
    owed = owes(state, debtor)
    return state.held(debtor, CASH) >= owed or can_raise(state, debtor) >= owed


def require_solvent(state: Exchange) -> None:
    for debtor in state.bills:
        if not solvent(state, debtor):
            left = f"{dollars(can_raise(state, debtor))} against a bill of {dollars(owes(state, debtor))}"
            raise Refusal(
                f"That would leave {state.party(debtor)} with {left}.", "bills", "Try other terms.", for_anyone=True
            ).about(debtor)


def covering_sale(state: Exchange, debtor: str) -> Goods:
    """A sale to the Exchange that covers the bill, or as much as it can, sparing the largest holdings."""
    short = owes(state, debtor) - state.held(debtor, CASH)
    left = {asset: n for asset in (*state.stocks, SEAT) if (n := state.held(debtor, asset) // state.unit(asset))}
    sold: dict[str, int] = {}
    while left and short > 0:
        asset = min(left, key=lambda asset: (asset == SEAT, left[asset], abs(short - state.par(asset))))
        sold[asset] = min(left.pop(asset), -(-short // state.par(asset)))
        short -= sold[asset] * state.par(asset)
    # The last sale may raise so much that some of the earlier ones are not needed after all.
    for asset in reversed(sold):
        kept = min(sold[asset], max(-short, 0) // state.par(asset))
        sold[asset] -= kept
        short += kept * state.par(asset)
    return tuple((asset, count * state.unit(asset)) for asset, count in sold.items() if count)


def charge_fee(draft: Draft[Exchange], fee: Fee) -> None:
    draft.emit(FeeCharged(fee.debtor, fee.holder, fee.amount, fee))


def open_bill(draft: Draft[Exchange], debtor: str) -> None:
    state = draft.state
    if debtor in state.bills:
        if solvent(state, debtor) or len(state.playing) == 1:  # The only player who is left has won already.
            _pay(draft, debtor)
        else:
            _wind_up(draft, debtor)


def pay_all(draft: Draft[Exchange]) -> None:
    """One payment can put its creditor in funds, so this goes round until nothing moves."""
    while any(_pay(draft, debtor) for debtor in draft.state.bills):
        pass


def _pay(draft: Draft[Exchange], debtor: str) -> bool:
    state, before = draft.state, len(draft.events)
    if ordered(state, debtor):
        return False
    bill = state.bills[debtor]
    for creditor in creditors(state, debtor):
        if state.held(debtor, CASH) < bill.owed[creditor]:
            break
        _pay_cash(draft, debtor, creditor, bill.owed[creditor], "bills")
        if creditor == BANK:
            _deliver(draft, debtor, bill.goods)
    return len(draft.events) > before


def _pay_cash(draft: Draft[Exchange], debtor: str, creditor: str, amount: int, rule: str) -> None:
    charges = tuple([why for owed_to, why in draft.state.bills[debtor].charges if owed_to == creditor])
    draft.emit(Paid(debtor, creditor, amount, charges, rule=rule))


def _deliver(draft: Draft[Exchange], debtor: str, goods: tuple[str, ...]) -> None:
    for asset in goods:
        draft.emit(Received(BANK, debtor, asset, draft.state.unit(asset), rule="seat" if asset == SEAT else "buy"))


def fill_order(draft: Draft[Exchange]) -> None:
    state = draft.state
    draft.emit(Sold(state.turn, state.orders[0], CERTIFICATE, state.throw_price, rule="sell"))
    draft.emit(OrderFilled(state.orders[0]))


def _wind_up(draft: Draft[Exchange], debtor: str) -> None:
    state = draft.state
    draft.emit(Insolvent(debtor, owes(state, debtor), can_raise(state, debtor)))
    for fee in state.fees:
        if fee.debtor == debtor:
            charge_fee(draft, fee)
    while ordered(state, debtor):
        fill_order(draft)
    bill, left_short = state.bills[debtor], []
    for creditor in creditors(state, debtor):
        if state.held(debtor, SEAT):
            draft.emit(Sold(debtor, SEAT, 1, SEAT_VALUE, rule="estate"))
        if lost := _pay_from_estate(draft, debtor, creditor, bill.owed[creditor]):
            draft.emit(WrittenOff(debtor, creditor, lost))
            left_short += [creditor] if creditor != BANK else []
        elif creditor == BANK:
            _deliver(draft, debtor, bill.goods)
    if left_short and (warrants := state.held(debtor, WARRANT)):
        draft.emit(Received(debtor, left_short[0], WARRANT, warrants, rule="estate"))
    for other, other_bill in state.bills.items():
        if debtor in other_bill.owed:
            draft.emit(WrittenOff(other, debtor, other_bill.owed[debtor]))
    shared.retire(draft, debtor, "bankrupt", "bankruptcy")


def _pay_from_estate(draft: Draft[Exchange], debtor: str, creditor: str, owed: int) -> int:
    """Returns what is left unpaid."""
    state = draft.state
    by_par = sorted(state.stocks, key=state.par)
    while owed:
        held = [stock for stock in by_par if state.held(debtor, stock)]
        if cash := min(owed, state.held(debtor, CASH)):
            _pay_cash(draft, debtor, creditor, cash, "estate")
            owed -= cash
        elif fitting := [stock for stock in held if state.par(stock) <= owed]:
            par = state.par(fitting[-1])
            draft.emit(PaidInKind(debtor, creditor, par, ((fitting[-1], CERTIFICATE),), rule="estate"))
            owed -= par
        elif held:
            draft.emit(Sold(debtor, held[0], CERTIFICATE, state.par(held[0]), rule="estate"))
        else:
            break
    return owed
