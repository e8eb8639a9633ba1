"""What a game lets a player do from their own phone."""

from collections.abc import Callable
from typing import Generic

from msgspec import Struct

from referee.core.entries import Entry
from referee.core.steps import S


class GameTickets(Struct, Generic[S], frozen=True, kw_only=True):
    verbs: tuple[str, ...]
    """The only verbs that a ticket may use."""
    other_party: Callable[[S, str, Entry], str | None]
    """Who else must agree to this player's entry, if anyone. Refuses an entry that is not theirs to make.
    It reads nobody else's books."""
    occasion: Callable[[S, str], object]
    """The floor or the turn that a line with this verb is meant for. A ticket lapses once this has changed."""
    unfinished: Callable[[S], list[str] | None] = lambda state: None
    """Who has yet to say that they are done. None unless this is a time when everyone acts at once."""
