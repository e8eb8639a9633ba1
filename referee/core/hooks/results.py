"""What a game provides for its results: the report, the final screens and the spreadsheet."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct

from referee.core.entries import Entry
from referee.core.events import Event
from referee.core.state import State
from referee.core.steps import Draft, Step
from referee.core.views import Block, Grid

Decide = Callable[[Any, Entry], Draft[Any]]
"""The game's own `decide`. Each game has its own kind of state."""


class Plan(Struct, frozen=True):
    """A simple way to play, and what it would have made under the same throws."""

    name: str
    about: str
    worths: tuple[int, ...]  # After each step of the game, in playing order.


class Earning(Struct, frozen=True):
    """What one source brought one player. A cost is negative."""

    player: str
    source: str
    amount: int
    detail: str = ""


class GameResults(Struct, frozen=True, kw_only=True):
    period_event: type[Event]
    """A year or a turn counts as played once it has one of these."""
    income: Callable[[Sequence[Step]], dict[str, int]]
    """What each player has been paid, sales aside."""
    traders: Callable[[Event], tuple[str, ...]]
    """The players for whom this event is a purchase or a sale."""
    lot: Callable[[State, str], int]
    """The smallest amount of an asset that can be traded."""
    earnings_title: str
    earnings: Callable[[Sequence[Step]], list[Earning]]
    earnings_make_the_gain: bool = False
    """Whether a player's earnings add up to their whole gain, from sources that all players share."""
    plans: Callable[[Decide, Sequence[Step]], list[Plan]] = lambda decide, steps: []
    market: Callable[[Sequence[Step]], list[Block]] | None = None
    """The whole game's prices, where they change."""
    sheet: Callable[[Sequence[Step], str], Grid] | None = None
    """A player's record, where the game has a form of its own for it."""
