"""What a game provides for repairs."""

from collections.abc import Callable, Iterable, Sequence
from typing import Generic

from msgspec import Struct

from referee.core.entries import Entry
from referee.core.steps import S, Step


class GameRepairs(Struct, Generic[S], frozen=True, kw_only=True):
    smaller_trades: Callable[[S, Entry], Iterable[Entry] | None]
    """Smaller forms of a trade that has become illegal, largest first. None if it is no trade."""
    slip: Callable[[S, S, Sequence[Step], S], tuple[S, S, list[Entry]]]
    """Takes a slip's outcome, the right one, the later steps and the present. Gives both outcomes in
    today's terms, and any entries that mend what transfers cannot."""
