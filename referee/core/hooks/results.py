"""What a game provides for its results: the report, the final screens and the spreadsheet."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Protocol

from msgspec import Struct

from referee.core.entries import Entry
from referee.core.events import Event, Thrown
from referee.core.state import State
from referee.core.steps import Draft, Step
from referee.core.views import Block, Grid, Items

Decide = Callable[[Any, Entry], Draft[Any]]
"""The game's own `decide`. Each game has its own kind of state."""


class Yardstick(Struct, frozen=True):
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


class Review(Protocol):
    """How well each player chose, apart from how the dice fell."""

    def for_a_player(self, player: str) -> Items: ...
    def for_the_table(self, players: Sequence[str]) -> Items: ...
    def for_the_host(self, players: Sequence[str]) -> Grid: ...
    def columns(self, player: str) -> dict[str, int | str]:
        """For the results spreadsheet."""


def _throwers(step: Step) -> list[str]:
    throws = (event for event in step.events if isinstance(event, Thrown) and step.before.period)
    return [player for throw in throws if (player := throw.actor())]


class GameResults(Struct, frozen=True, kw_only=True):
    """A game gives only those that it has a use for."""

    period_event: type[Event] = Thrown
    """A year or a turn counts as played once it has one of these."""
    period_label: Callable[[Any], str] = lambda state: str(state.period)
    """A state's year or turn, in the few letters that fit over a column."""
    income: Callable[[Sequence[Step]], dict[str, int]] = lambda steps: {}
    """What each player has been paid, sales aside."""
    traders: Callable[[Event], tuple[str, ...]] = lambda event: ()
    """The players for whom this event is a purchase or a sale."""
    movers: Callable[[Step], Iterable[str]] = _throwers
    """The players who take part in their year or turn by this step."""
    expected_to_move: Callable[[Step], Iterable[str]] = lambda step: ()
    """If this step ends a time in which players could take part, those who could."""
    lot: Callable[[State, str], int] = lambda state, asset: 1
    """The smallest amount of an asset that can be traded."""
    earnings: Callable[[Sequence[Step]], list[Earning]] | None = None
    earnings_title: str = "Earnings"
    earnings_make_the_gain: bool = False
    """Whether a player's earnings add up to their whole gain, from sources that all players share."""
    yardsticks: Callable[[Decide, Sequence[Step], int], list[Yardstick]] = lambda decide, steps, first_period: []
    """The plans keep their cash idle until the given year or turn, as a latecomer had to."""
    review: Callable[[Sequence[Step]], Review] | None = None
    """It is asked for only once the game is over."""
    market: Callable[[Sequence[Step]], list[Block]] | None = None
    """The whole game's prices, where they change."""
