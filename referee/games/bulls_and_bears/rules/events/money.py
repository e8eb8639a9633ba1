"""The events that pay and trade."""

from collections.abc import Sequence

from referee.core.events import Event, Moved
from referee.core.state import BANK, CASH, Goods, Transfer
from referee.core.text import dollars, listed, stopped
from referee.games.bulls_and_bears.rules.effects import Effect
from referee.games.bulls_and_bears.rules.events.charges import Charged, PurchaseOrdered, rate_sum
from referee.games.bulls_and_bears.rules.state import CERTIFICATE, WARRANT, Bill, Exchange

_CHARGED_FOR = {
    "buy": "a Buy order",
    "sell": "a Sell order",
    "seat": "a seat",
    "toll": "the toll",
    "corner": "a corner fee",
    "doubles": "doubles",
    "clock": "the 3 P.M. clock",
    "pool": "the card",
    "spaces": "the space",
    "by-hand": "a bill made by hand",
}
_NOTHING_OWED = {"sell": "none to sell, and the throw equals par", "gifts": "nothing to give or take here"}


def _goods(state: Exchange, goods: Goods) -> str:
    return listed(state.describe(*good) for good in goods)


class Discharged(Event, frozen=True):
    """Part or all of a debt leaving a bill."""

    runs_on = True
    gist = "payments"

    debtor: str
    creditor: str
    amount: int

    def apply(self, state: Exchange) -> None:
        bill, state.bills = state.bills[self.debtor], state.bills.copy()
        owed = bill.owed.copy()
        owed[self.creditor] -= self.amount
        if not owed[self.creditor]:
            del owed[self.creditor]
        if owed:
            charges = tuple(charge for charge in bill.charges if charge[0] in owed)
            state.bills[self.debtor] = Bill(charges, owed, bill.goods if BANK in owed else (), bill.holds_turn)
        else:
            del state.bills[self.debtor]
        Event.apply(self, state)

    def parties(self) -> tuple[str, ...]:
        return self.debtor, self.creditor


class Paid(Discharged, frozen=True, tag="paid"):
    charges: tuple[str, ...]  # Each one's rule, or the label of its space or card.
    rule: str

    def transfers(self) -> tuple[Transfer, ...]:
        return ((self.debtor, self.creditor, CASH, self.amount),)

    def tell(self, state: Exchange) -> str:
        causes = listed(dict.fromkeys(_CHARGED_FOR.get(rule, rule) for rule in self.charges))
        pays = f"{state.does(self.debtor, 'pays', 'pay')} {state.party(self.creditor)}"
        return stopped(f"{pays} {dollars(self.amount)} for {causes}")

    def brief(self, state: Exchange, among: Sequence[Event]) -> str | None:
        just_charged = any(isinstance(event, Charged) and event.parties() == self.parties() for event in among)
        return "" if just_charged and self.debtor not in state.out else None


class PaidInKind(Discharged, frozen=True, tag="paid-in-kind"):
    goods: Goods
    rule: str

    def transfers(self) -> tuple[Transfer, ...]:
        return tuple((self.debtor, self.creditor, *good) for good in self.goods)

    def tell(self, state: Exchange) -> str:
        takes = f"{state.does(self.creditor, 'takes', 'take')} {_goods(state, self.goods)}"
        return f"{takes} from {state.party(self.debtor)}, for {dollars(self.amount)} of the debt."


class WrittenOff(Discharged, frozen=True, tag="written-off"):
    rule: str = "estate"

    def tell(self, state: Exchange) -> str:
        return f"{dollars(self.amount)} that {state.party(self.debtor)} owed {state.party(self.creditor)} is lost."


class Received(Moved, frozen=True, tag="received"):
    runs_on = True
    gist = "goods received"

    rule: str

    def tell(self, state: Exchange) -> str:
        goods = state.describe(self.asset, self.amount)
        if self.target == BANK:
            return f"{state.does(self.source, 'gives', 'give')} up {goods} to the Exchange."
        giver = "" if self.source == BANK else f" from {state.party(self.source)}"
        return stopped(f"{state.does(self.target, 'receives', 'receive')} {goods}{giver}")

    def brief(self, state: Exchange, among: Sequence[Event]) -> str | None:
        just_ordered = any(isinstance(event, PurchaseOrdered) for event in among)
        return "" if just_ordered or self.rule == "gifts" else None


class Collected(Event, frozen=True, tag="collected"):
    gist = "money collected"

    player: str
    amount: int
    effect: Effect
    count: int
    label: str
    rule: str

    def transfers(self) -> tuple[Transfer, ...]:
        return ((BANK, self.player, CASH, self.amount),)

    def tell(self, state: Exchange) -> str:
        sum_ = rate_sum(state, self.effect, self.count)
        source = f' for "{self.label}"' if self.label else ""
        total = f"{sum_} = {dollars(self.amount)}" if sum_ else dollars(self.amount)
        return f"{state.does(self.player, 'collects', 'collect')} {total}{source}."

    def brief(self, state: Exchange, among: Sequence[Event]) -> str:
        what = "the salary at Start" if self.rule == "salary" else rate_sum(state, self.effect, self.count)
        # When everyone collects, a sum for each would fill the screen.
        return (
            stopped(f"{state.does(self.player, 'collects', 'collect')} {what}") if what and not self.effect.who else ""
        )


class NothingOwed(Event, frozen=True, tag="nothing-owed"):
    player: str
    rule: str

    def parties(self) -> tuple[str, ...]:
        return (self.player,)

    def tell(self, state: Exchange) -> str:
        if self.rule == "neighbours":
            return f"{state.does(self.player, 'is', 'are')} the Treasurer: nothing changes hands."
        lack = _NOTHING_OWED.get(self.rule, "none of those shares")
        return f"{state.does(self.player, 'has', 'have')} {lack}: nothing changes hands."


class SaleOrdered(Event, frozen=True, tag="sale-ordered"):
    player: str
    stock: str
    price: int
    rule: str = "sell"

    def apply(self, state: Exchange) -> None:
        state.orders += (self.stock,)

    def parties(self) -> tuple[str, ...]:
        return (self.player,)

    def subject(self) -> str:
        return self.stock

    def tell(self, state: Exchange) -> str:
        must = f"{state.subject(self.player)} must sell 1 {state.label(self.stock)}"
        return f"{must}: to the Exchange at the throw's {dollars(self.price)}, or to a player."


class OrderFilled(Event, frozen=True, tag="order-filled"):
    stock: str
    rule: str = "sell-order"

    def apply(self, state: Exchange) -> None:
        at = state.orders.index(self.stock)
        state.orders = state.orders[:at] + state.orders[at + 1 :]


class Sold(Event, frozen=True, tag="sold"):
    """To the Exchange."""

    gist = "sales"

    player: str
    asset: str
    quantity: int
    price: int
    rule: str

    def transfers(self) -> tuple[Transfer, ...]:
        return (self.player, BANK, self.asset, self.quantity), (BANK, self.player, CASH, self.price)

    def tell(self, state: Exchange) -> str:
        count = self.quantity // state.unit(self.asset)
        sum_ = f"{count} × {dollars(self.price // count)} = " if count > 1 else ""
        goods = state.describe(self.asset, self.quantity)
        return f"{state.does(self.player, 'sells', 'sell')} {goods} to the Exchange for {sum_}{dollars(self.price)}."


class Traded(Event, frozen=True, tag="traded"):
    player: str
    other: str
    gives: Goods
    takes: Goods
    rule: str = "trading"

    def transfers(self) -> tuple[Transfer, ...]:
        given = ((self.player, self.other, *good) for good in self.gives)
        return (*given, *((self.other, self.player, *good) for good in self.takes))

    def tell(self, state: Exchange) -> str:
        verb = ("sells", "sell") if [asset for asset, _ in self.takes] == [CASH] else ("trades", "trade")
        terms = f"{_goods(state, self.gives)} to {state.party(self.other)} for {_goods(state, self.takes)}"
        return stopped(f"{state.does(self.player, *verb)} {terms}")


class WarrantUsed(Event, frozen=True, tag="warrant-used"):
    player: str
    stock: str
    price: int
    rule: str = "warrant"

    def transfers(self) -> tuple[Transfer, ...]:
        player = self.player
        return ((player, BANK, WARRANT, 1), (player, BANK, CASH, self.price), (BANK, player, self.stock, CERTIFICATE))

    def tell(self, state: Exchange) -> str:
        buys = f"buy 1 {state.label(self.stock)} for {dollars(self.price)}"
        return f"{state.does(self.player, 'gives', 'give')} up a Warrant to {buys}."


class Insolvent(Event, frozen=True, tag="insolvent"):
    player: str
    owes: int
    can_raise: int
    rule: str = "solvency"

    def parties(self) -> tuple[str, ...]:
        return (self.player,)

    def tell(self, state: Exchange) -> str:
        owes = f"{state.does(self.player, 'owes', 'owe')} {dollars(self.owes)}"
        return f"{owes} and can raise {dollars(self.can_raise)}: bankrupt."


EVENTS = (
    *(Paid, PaidInKind, WrittenOff, Received, Collected, NothingOwed, SaleOrdered, OrderFilled),
    *(Sold, Traded, WarrantUsed, Insolvent),
)
