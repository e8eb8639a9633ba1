"""The choices that a game puts on a player's phone."""

from typing import Generic

from msgspec import Struct

from referee.core.steps import S


class GameForms(Struct, Generic[S], frozen=True, kw_only=True):
    pass
