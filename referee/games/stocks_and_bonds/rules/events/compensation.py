"""The events of a compensation for a wrong throw or card."""

from referee.core.events import Event, Moved
from referee.core.text import dollars
from referee.games.stocks_and_bonds.rules.state import LABELS, Market


class CompensationAnnounced(Event, frozen=True, tag="compensation-announced"):
    """What everyone is told. It holds nobody's sum."""

    announced = True

    year: int
    throw: str
    stock: str
    should_be: str
    rule: str = "compensation"

    def tell(self, state: Market) -> str:
        what = {"market": "market throw", "calculator": "Calculator throw", "card": "card"}[self.throw]
        what += f" for {LABELS[self.stock]}" if self.stock else ""
        wrong = f"Year {self.year}'s {what} should have been {self.should_be}."
        return f"{wrong} Prices and trades stand, and the Broker makes up for it in cash."


class Compensated(Moved, frozen=True, tag="compensated"):
    gist = "compensation"

    year: int
    takes_all: bool = False  # It is all that the player could spare, so the slip may have been worth more to them.
    rule: str = "compensation"

    def tell(self, state: Market) -> str:
        pays = f"{state.does(self.source, 'pays', 'pay')} {state.party(self.target)} {dollars(self.amount)}"
        limit = f" That is all that {state.party(self.source)} can spare, so no more is due." if self.takes_all else ""
        return f"{pays}, to make up for the slip in Year {self.year}.{limit}"


EVENTS = (CompensationAnnounced, Compensated)
