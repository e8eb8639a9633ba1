"""What a game provides for the console, the phones and the table screen."""

from collections.abc import Callable
from typing import Generic

from msgspec import Struct

from referee.core.events import Event
from referee.core.steps import S, Step
from referee.core.views import Block, Grid, Items


class GameViews(Struct, Generic[S], frozen=True, kw_only=True):
    status: Callable[[S], list[list[str]]]
    """The console's panel: rows of short phrases."""
    summary: Callable[[S], list[Block]]
    """The stocks, for `show`."""
    board: Callable[[S], list[Block]]
    """What everyone may see."""
    holdings: Callable[[S, str], list[Items]]
    """What one player may see."""
    basis: Callable[[S, str], object]
    """All that a player's holdings and worth depend on, besides their own books, the seating and the house rules."""
    task: Callable[[S, str], str]
    """What one player must do now, said to them. Empty if nothing waits on them."""
    in_public: Callable[[Event, S], str]
    """An event as it may be told while the books are private. Empty if it may not be told."""
    news_lasts: int
    """For how many periods an announcement stays on the screens."""
    not_done: Callable[[S], list[str]] = lambda state: []
    """One more row of the panel, for a table that sends no tickets."""
    reference: Callable[[S], Grid] | None = None
    """A card that every player may consult."""
    latest_throw: Callable[[Step, Callable[[Event, S], str]], list[Items]] | None = None
    """What the latest throw did, where the board does not show it. The function tells an event as the books allow."""
