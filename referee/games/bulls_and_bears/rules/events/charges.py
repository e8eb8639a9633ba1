"""The events that add to a bill, and those by which a corner fee arises or lapses."""

from collections.abc import Sequence
from typing import Literal

from referee.core.events import Event
from referee.core.text import counted, dollars, stopped
from referee.games.bulls_and_bears.rules.effects import Effect
from referee.games.bulls_and_bears.rules.state import CERTIFICATE, DOUBLE_CORNER, SEAT, Bill, Exchange, Fee


def _fee_sum(state: Exchange, fee: Fee) -> str:
    doubled = " × 2" if fee.certificates >= DOUBLE_CORNER else ""
    stock = state.stocks[fee.stock]
    return f"corner fee on {stock.name}, {fee.certificates} × {dollars(stock.par)}{doubled}"


def rate_sum(state: Exchange, effect: Effect, count: int) -> str:
    if effect.per == "throw":
        return f"the throw of {count} × {dollars(effect.amount)}"
    of = f" of {state.label(effect.stock)}" if effect.stock else ""
    return f"{counted(count, effect.per)}{of} × {dollars(effect.amount)}" if effect.per else ""


class Charged(Event, frozen=True):
    """One item joining a bill."""

    gist = "charges"

    debtor: str
    creditor: str
    amount: int

    def goods(self) -> tuple[str, ...]:
        return ()

    def purpose(self) -> str:
        return self.rule

    def why(self, state: Exchange) -> str:
        raise NotImplementedError

    def apply(self, state: Exchange) -> None:
        bill = state.bills.get(self.debtor) or Bill()
        owed = {**bill.owed, self.creditor: bill.owed.get(self.creditor, 0) + self.amount}
        # Another player's fee, claimed in passing, is no part of this throw.
        holds_turn = bill.holds_turn or self.debtor == state.turn or self.rule != "corner"
        charges = (*bill.charges, (self.creditor, self.purpose()))
        state.bills = {**state.bills, self.debtor: Bill(charges, owed, bill.goods + self.goods(), holds_turn)}

    def parties(self) -> tuple[str, ...]:
        return self.debtor, self.creditor

    def tell(self, state: Exchange) -> str:
        owes = f"{state.does(self.debtor, 'owes', 'owe')} {state.party(self.creditor)} {dollars(self.amount)}"
        return stopped(f"{owes}: {why}") if (why := self.why(state)) else f"{owes}."

    def why_in_short(self, state: Exchange) -> str:
        """`why`, without the sum or anything that the space's name says."""
        return self.why(state)

    def brief(self, state: Exchange, among: Sequence[Event]) -> str | None:
        """A charge that is paid at once leaves its sum to the list of what changes hands."""
        is_open = self.debtor in state.bills and self.creditor in state.bills[self.debtor].owed
        if is_open or self.debtor in state.out or self.announced:
            return None
        cause = self.why_in_short(state)
        return (
            stopped(f"{state.does(self.debtor, 'pays', 'pay')} {state.party(self.creditor)}: {cause}") if cause else ""
        )


class PurchaseOrdered(Charged, frozen=True, tag="purchase-ordered"):
    asset: str
    rule: str

    def goods(self) -> tuple[str, ...]:
        return (self.asset,)

    def subject(self) -> str:
        return self.asset

    def why(self, state: Exchange) -> str:
        rate = self.amount // CERTIFICATE
        return "a seat" if self.asset == SEAT else f"100 shares of {state.label(self.asset)} at the throw's ${rate}"

    def why_in_short(self, state: Exchange) -> str:
        return ""


class DifferenceCharged(Charged, frozen=True, tag="difference-charged"):
    stock: str
    price: int
    rule: str = "sell"

    def subject(self) -> str:
        return self.stock

    def why(self, state: Exchange) -> str:
        gap = f"par {dollars(state.par(self.stock))} and the throw's {dollars(self.price)}"
        return f"no {state.label(self.stock)} to sell, so the difference between {gap}"


class TollCharged(Charged, frozen=True, tag="toll-charged"):
    stock: str
    doubled: bool
    rule: str = "toll"

    def subject(self) -> str:
        return self.stock

    def why(self, state: Exchange) -> str:
        par = dollars(state.par(self.stock))
        return f"toll for the corner in {state.label(self.stock)}, par {par}{' × 2' if self.doubled else ''}"

    def why_in_short(self, state: Exchange) -> str:
        return f"{'double ' if self.doubled else ''}toll for the corner in {state.label(self.stock)}"


class FeeCharged(Charged, frozen=True, tag="fee-charged"):
    fee: Fee
    rule: str = "corner"

    def apply(self, state: Exchange) -> None:
        state.fees = _without(state.fees, self.fee)
        Charged.apply(self, state)

    def subject(self) -> str:
        return self.fee.stock

    def why(self, state: Exchange) -> str:
        return _fee_sum(state, self.fee)


class Fined(Charged, frozen=True, tag="fined"):
    cause: Literal["second double", "third double", "Statistical Service"]
    rule: str

    def why(self, state: Exchange) -> str:
        return self.cause


class Levied(Charged, frozen=True, tag="levied"):
    effect: Effect
    count: int
    label: str
    rule: str

    def purpose(self) -> str:
        return f'"{self.label}"' if self.label else self.rule

    def why(self, state: Exchange) -> str:
        return rate_sum(state, self.effect, self.count)

    def why_in_short(self, state: Exchange) -> str:
        return "" if self.effect.who else self.why(state)


class Billed(Charged, frozen=True, tag="billed"):
    announced = True

    reason: str
    rule: str = "by-hand"

    def why(self, state: Exchange) -> str:
        return self.reason

    def tell(self, state: Exchange) -> str:
        return f"By hand: {Charged.tell(self, state)}"


class FeeArose(Event, frozen=True, tag="fee-arose"):
    """Never told: the holder has to notice."""

    fee: Fee
    rule: str = "corner"

    def apply(self, state: Exchange) -> None:
        state.fees += (self.fee,)


class FeeLapsed(Event, frozen=True, tag="fee-lapsed"):
    fee: Fee
    rule: str = "claim"

    def apply(self, state: Exchange) -> None:
        state.fees = _without(state.fees, self.fee)

    def parties(self) -> tuple[str, ...]:
        return self.fee.debtor, self.fee.holder

    def subject(self) -> str:
        return self.fee.stock

    def tell(self, state: Exchange) -> str:
        # The debtor reads this too, and the amount would give away how many certificates the holder has.
        fee = f"a corner fee on {state.label(self.fee.stock)} from {state.party(self.fee.debtor)}"
        missed = f"{state.subject(self.fee.holder)} did not claim {fee}"
        return f"{stopped(missed)} It has lapsed."


def _without(fees: tuple[Fee, ...], fee: Fee) -> tuple[Fee, ...]:
    at = fees.index(fee) if fee in fees else len(fees)
    return fees[:at] + fees[at + 1 :]


EVENTS = (PurchaseOrdered, DifferenceCharged, TollCharged, FeeCharged, Fined, Levied, Billed, FeeArose, FeeLapsed)
