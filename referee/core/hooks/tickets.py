"""What a game lets a player do from their own phone."""

from collections.abc import Callable
from typing import Generic

from msgspec import Struct

from referee.core.entries import Entry
from referee.core.steps import S


class Terms(Struct, frozen=True):
    """A deal as one of its two players sees it. The same deal has the same terms, however it was typed."""

    other: str  # The player who must agree.
    words: str  # What is given, and for what. It reads on from "Ann offers Bob".


class GameTickets(Struct, Generic[S], frozen=True, kw_only=True):
    """None of these reads another player's books."""

    verbs: tuple[str, ...]
    """The only verbs that a ticket may use."""
    occasion: Callable[[S, str], object]
    """The floor or the turn that a line with this verb is meant for. A ticket lapses once this has changed."""
    require_own_move: Callable[[S, str, Entry], None] = lambda state, player, entry: None
    """Refuses an entry that is not this player's to make, or an offer that they could not honour."""
    terms: Callable[[S, str, Entry], Terms | None] = lambda state, player, entry: None
    """None unless the entry is a deal between this player and another."""
    unfinished: Callable[[S], list[str] | None] = lambda state: None
    """Who has yet to say that they are done. None unless this is a time when everyone acts at once.
    At such a time the game's status ends with a row about them, and a table that uses tickets has its own instead."""
