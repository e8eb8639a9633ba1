"""What every event can do, and the kinds of event that the games build their own on."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from msgspec import Struct

from referee.core.state import Transfer

EDITION = "edition"
DEAL = "deal"
BY_HAND = "by-hand"


class Event(Struct, frozen=True, gc=False, tag_field="type"):
    """A subclass's `tag` is its name in the game file, and never changes."""

    announced: ClassVar[bool] = False  # It is shown on every screen.
    runs_on: ClassVar[bool] = False  # It is told on the same line as the event before it.
    sets_price: ClassVar[bool] = False  # The event sets the price of its `subject`.
    gist: ClassVar[str] = "trades"  # What to call it in a list of several.
    sheet_heading: ClassVar[str] = ""  # A Record Sheet adds up a year's events under it. With none, each has a line.

    if TYPE_CHECKING:  # Every event has `rule` as its last field. Declared here, it would have to come first.

        @property
        def rule(self) -> str: ...

    def transfers(self) -> tuple[Transfer, ...]:
        return ()

    def apply(self, state: Any) -> None:
        for source, target, asset, amount in self.transfers():
            state.post(source, target, asset, amount)

    def changes(self, account: str) -> dict[str, int]:
        """What it adds to each of the account's assets."""
        changes: dict[str, int] = {}
        for source, target, asset, amount in self.transfers():
            if account in (source, target):
                changes[asset] = changes.get(asset, 0) + (amount if account == target else -amount)
        return changes

    def parties(self) -> tuple[str, ...]:
        """The accounts whose statements show this event."""
        return tuple(account for source, target, _, _ in self.transfers() for account in (source, target))

    def actor(self) -> str | None:
        """The player whose throw or piece it is."""
        return None

    def involves(self, player: str) -> bool:
        return player == self.actor() or player in self.parties()

    def subject(self) -> str | None:
        """The stock it is about, where its transfers may not say."""
        return None

    def tell(self, state: Any) -> str:
        """The event in plain words, given the state after its entry. Empty if it passes in silence."""
        return ""

    def brief(self, state: Any, among: "Sequence[Event]") -> str | None:
        """As `tell`, less whatever the entry's other events or its handovers already say. None if they say nothing."""
        return None

    def clause(self, state: Any) -> str:
        """As `tell`, but open at its end, if ", leaves Ann $100" may follow it."""
        return ""

    def particulars(self, state: Any) -> str:
        """What follows its heading on a Record Sheet, such as "20 Stryker at $95"."""
        return ""


class Thrown(Event, frozen=True):
    gist = "the throw"

    dice: tuple[int, ...]
    random: bool

    @property
    def total(self) -> int:
        return sum(self.dice)

    @property
    def shown(self) -> str:
        sum_ = f"{self.dice[0]} + {self.dice[1]} = {self.total}" if len(self.dice) == 2 else str(self.total)
        return f"{sum_} (the referee's dice)" if self.random else sum_


class Moved(Event, frozen=True):
    """One asset passing between two accounts."""

    source: str
    target: str
    asset: str
    amount: int

    def transfers(self) -> tuple[Transfer, ...]:
        return ((self.source, self.target, self.asset, self.amount),)
