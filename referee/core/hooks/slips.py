"""What a game provides for finding a slip: the ways in which its trades can be mistyped or missed."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal

from msgspec import Struct

from referee.core.entries import Entry
from referee.core.steps import Step

SlipKind = Literal[
    "twice", "margin", "too many", "player", "quantity", "stock", "missed", "not theirs", "price", "missed deal"
]
"""The likeliest comes first. A "player" slip gave the player's trade to someone else, and "not theirs" the reverse.
Big trades are rare, so "too many" is told from the other slips in a "quantity"."""


class Slip(Struct, frozen=True):
    """One thing that the host may have got wrong, and the entry as it should have been."""

    kind: SlipKind
    step: Step  # The step that is wrong, or the one that a missed entry would follow.
    entry: Entry | None  # None if the step should never have been entered.

    @property
    def is_missed(self) -> bool:
        return self.kind in ("missed", "missed deal")


class SlipOfAnySize(Struct, frozen=True):
    """A slip in a quantity or a price. Its size is counted in lots, or in steps of the price."""

    kind: SlipKind
    step: Step
    about: str  # Tells it from the step's other slips of this kind, as "Ann buys Metro" does.
    asset: str
    step_size: int  # In shares or in dollars.
    entry_for: Callable[[int], Entry]
    typed_size: int = 0  # It is 0 for a trade that was missed.

    @property
    def is_a_price(self) -> bool:
        return self.kind in ("price", "missed deal")

    def at(self, size: int) -> Slip:
        is_too_many = self.kind == "quantity" and size < self.typed_size
        return Slip("too many" if is_too_many else self.kind, self.step, self.entry_for(size))


Slips = Iterable[Slip | SlipOfAnySize]


class GameSlips(Struct, frozen=True, kw_only=True):
    """A doubled trade and the wrong player are alike in every game, and need no hook."""

    mistyped: Callable[[Step], Slips] = lambda step: ()
    """Each way in which this trade's goods or terms could be wrong. Illegal ones may be among them."""
    missed: Callable[[Sequence[Step], str], Slips] = lambda steps, player: ()
    """Each trade of the player's that could be missing after one of these steps, the latest first."""
    other_results: Callable[[Step], Iterable[Entry]] = lambda step: ()
    """What this throw or card could have been."""
    depends_on_holdings: Callable[[Step, str], bool] = lambda step, player: False
    """Whether the step could have changed the player's books differently, had they held more of something."""
    samples: Callable[[Any], dict[str, int]] = lambda state: {}
    """An amount of each asset but cash, large enough to show what it earns or costs."""
    for_one_player: Callable[[Any, str], Any] = lambda state, player: state
    """A state that rules the same for this player, and sooner."""
