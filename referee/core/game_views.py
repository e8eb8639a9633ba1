"""What a game provides for the console, the phones and the table screen."""

from collections.abc import Callable
from typing import Generic

from msgspec import Struct

from referee.core.steps import S
from referee.core.views import Block, Items


class GameViews(Struct, Generic[S], frozen=True, kw_only=True):
    status: Callable[[S], list[list[str]]]
    """The console's panel: rows of short phrases."""
    summary: Callable[[S], list[Block]]
    """The stocks, for `show`."""
    board: Callable[[S], list[Block]]
    """What everyone may see."""
    holdings: Callable[[S, str], list[Items]]
    """What one player may see."""
