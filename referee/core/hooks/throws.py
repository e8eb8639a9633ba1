"""What a game provides so that `throws=FILE` can copy another game's throws and cards."""

from collections.abc import Callable, Hashable
from typing import Generic

from msgspec import Struct

from referee.core.steps import S


class GameThrows(Struct, Generic[S], frozen=True, kw_only=True):
    dice_rules: tuple[str, ...]
    """The house rules that decide which throws are made. The two games must agree on them."""
    place: Callable[[S], Hashable]
    """What the throw or card that is now due is for. It is equal in two games that have reached the same place."""
