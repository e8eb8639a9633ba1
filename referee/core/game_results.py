"""What a game provides for the report."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from referee.core.steps import Step
from referee.core.views import Grid


class GameResults(Struct, frozen=True, kw_only=True):
    sheet: Callable[[Sequence[Step], str], Grid] | None = None
    """A player's record, where the game has a form of its own for it."""
