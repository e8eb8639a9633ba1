"""The events of Stocks & Bonds that move a player's cash, securities or debts."""

from referee.core.events import Event
from referee.core.state import BANK, CASH, Transfer
from referee.core.text import dollars
from referee.games.stocks_and_bonds.rules.state import BALANCES, BONDS, DEBT, LABELS, Market


class Holding(Event, frozen=True):
    """Something that happens to one player's holding of one security."""

    player: str
    security: str

    def subject(self) -> str:
        return self.security


class SharesSplit(Holding, frozen=True, tag="shares-split"):
    runs_on = True
    gist = "a split"

    shares: int
    rule: str = "split"

    def transfers(self) -> tuple[Transfer, ...]:
        return ((BANK, self.player, self.security, self.shares),)

    def apply(self, state: Market) -> None:
        cost = state.cost(self.player, self.security)
        Event.apply(self, state)
        state.record_cost(self.player, self.security, cost // 2)

    def tell(self, state: Market) -> str:
        shares = f"{self.shares:,} {LABELS[self.security]} shares"
        return f"{state.whose(self.player)} {shares} become {2 * self.shares:,}."


class SharesLost(Holding, frozen=True, tag="shares-lost"):
    runs_on = True
    gist = "lost shares"

    shares: int
    rule: str = "bankrupt-stock"

    def transfers(self) -> tuple[Transfer, ...]:
        return ((self.player, BANK, self.security, self.shares),)

    def tell(self, state: Market) -> str:
        loses = f"{state.does(self.player, 'loses', 'lose')} {self.shares:,} {LABELS[self.security]}"
        return f"{loses}, and {'are' if self.player == state.reader else 'is'} paid nothing."


class DividendPaid(Holding, frozen=True, tag="dividend-paid"):
    gist = "dividends"
    sheet_heading = "Dividends and interest"

    shares: int
    rate: int
    extra: int
    amount: int
    rule: str = "dividends"

    def transfers(self) -> tuple[Transfer, ...]:
        return ((BANK, self.player, CASH, self.amount),)

    def tell(self, state: Market) -> str:
        rate = f"(${self.rate} + ${self.extra} from the card)" if self.extra else f"${self.rate}"
        shares = f"{self.shares:,} {LABELS[self.security]}"
        return f"{state.does(self.player, 'collects', 'collect')} {shares} × {rate} = {dollars(self.amount)}."


class InterestPaid(Holding, frozen=True, tag="interest-paid"):
    gist = "interest"
    sheet_heading = "Dividends and interest"

    principal: int
    percent: int
    amount: int
    rule: str = "bonds"

    def transfers(self) -> tuple[Transfer, ...]:
        return ((BANK, self.player, CASH, self.amount),)

    def tell(self, state: Market) -> str:
        bonds = state.describe(BONDS, self.principal)
        return f"{state.does(self.player, 'collects', 'collect')} {self.percent}% on {bonds} = {dollars(self.amount)}."


class Dealt(Holding, frozen=True):
    quantity: int
    price: int

    def lot(self, state: Market) -> str:
        lot = state.describe(self.security, self.quantity)
        return lot if self.security == BONDS else f"{lot} at ${self.price}"

    def priced(self, state: Market) -> str:
        lot = self.lot(state)
        return lot if self.security == BONDS else f"{lot} = {dollars(self.quantity * self.price)}"

    def particulars(self, state: Market) -> str:
        return self.lot(state)

    def tell(self, state: Market) -> str:
        return f"{self.clause(state)}."


class Bought(Dealt, frozen=True, tag="bought"):
    gist = "purchases"
    sheet_heading = "Bought"

    borrowed: int
    rule: str = "buying"

    def transfers(self) -> tuple[Transfer, ...]:
        paid = (self.player, BANK, CASH, self.quantity * self.price - self.borrowed)
        loan = ((BANK, self.player, BALANCES[self.security], self.borrowed),) if self.borrowed else ()
        return (paid, (BANK, self.player, self.security, self.quantity), *loan)

    def apply(self, state: Market) -> None:
        if not self.borrowed and self.player not in state.first_cash_purchase:
            state.first_cash_purchase = {**state.first_cash_purchase, self.player: state.period}
        state.traded |= {self.player}
        Event.apply(self, state)

    def clause(self, state: Market) -> str:
        loan = f", {dollars(self.borrowed)} of it on margin" if self.borrowed else ""
        return f"{state.does(self.player, 'buys', 'buy')} {self.priced(state)}{loan}"

    def particulars(self, state: Market) -> str:
        return f"{self.lot(state)} on margin" if self.borrowed else self.lot(state)


class Sold(Dealt, frozen=True, tag="sold"):
    gist = "sales"
    sheet_heading = "Sold"

    rule: str = "selling"

    def transfers(self) -> tuple[Transfer, ...]:
        proceeds = (BANK, self.player, CASH, self.quantity * self.price)
        return ((self.player, BANK, self.security, self.quantity), proceeds)

    def apply(self, state: Market) -> None:
        state.traded |= {self.player}
        Event.apply(self, state)

    def clause(self, state: Market) -> str:
        return f"{state.does(self.player, 'sells', 'sell')} {self.priced(state)}"


class MarginRepaid(Holding, frozen=True, tag="margin-repaid"):
    gist = "margin repaid"
    sheet_heading = "Margin repaid"

    amount: int
    rule: str

    def transfers(self) -> tuple[Transfer, ...]:
        return ((self.player, BANK, CASH, self.amount), (self.player, BANK, BALANCES[self.security], self.amount))

    def tell(self, state: Market) -> str:
        balance = state.describe(BALANCES[self.security], self.amount)
        return f"{state.does(self.player, 'repays', 'repay')} {balance}."

    def particulars(self, state: Market) -> str:
        return LABELS[self.security]


class MarginCalled(Holding, frozen=True, tag="margin-called"):
    gist = "a margin call"

    price: int
    amount: int
    rule: str = "call"

    def transfers(self) -> tuple[Transfer, ...]:
        return ((self.player, BANK, BALANCES[self.security], self.amount), (BANK, self.player, DEBT, self.amount))

    def tell(self, state: Market) -> str:
        due = f"{state.whose(self.player, opening=False)} {dollars(self.amount)} of margin is due now"
        return f"Margin call: {LABELS[self.security]} is at ${self.price}, so {due}."


class MarginCharged(Event, frozen=True, tag="margin-charged"):
    gist = "the margin charge"
    sheet_heading = "Margin charges"

    player: str
    total: int
    amount: int
    unpaid: int  # Only a hand transfer can have taken the reserve.
    rule: str = "charge"

    def transfers(self) -> tuple[Transfer, ...]:
        debt = ((BANK, self.player, DEBT, self.unpaid),) if self.unpaid else ()
        return ((self.player, BANK, CASH, self.amount - self.unpaid), *debt)

    def tell(self, state: Market) -> str:
        owes = "owe" if self.player == state.reader else "owes"
        owed = f", and still {owes} {dollars(self.unpaid)} of it" if self.unpaid else ""
        charge = f"5% on {dollars(self.total)} of margin = {dollars(self.amount)}"
        return f"{state.does(self.player, 'is', 'are')} charged {charge}{owed}."


class DebtPaid(Event, frozen=True, tag="debt-paid"):
    gist = "a called debt paid"

    player: str
    amount: int
    rule: str = "called-debt"

    def transfers(self) -> tuple[Transfer, ...]:
        return ((self.player, BANK, CASH, self.amount), (self.player, BANK, DEBT, self.amount))

    def tell(self, state: Market) -> str:
        return f"{state.does(self.player, 'pays', 'pay')} the called {dollars(self.amount)}."


class Ruined(Event, frozen=True, tag="ruined"):
    player: str
    needs: int
    can_raise: int
    rule: str

    def parties(self) -> tuple[str, ...]:
        return (self.player,)

    def tell(self, state: Market) -> str:
        needs = f"{state.does(self.player, 'needs', 'need')} {dollars(self.needs)}"
        return f"{needs} and can raise {dollars(self.can_raise)}: bankrupt."


EVENTS = (
    *(SharesSplit, SharesLost, DividendPaid, InterestPaid, Bought, Sold),
    *(MarginRepaid, MarginCalled, MarginCharged, DebtPaid, Ruined),
)
