"""How each player did, as figures. `comparisons.py` sets them out for a screen or a report."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache
from threading import Lock

from msgspec import Struct
from msgspec.structs import replace

from referee.core.events import DEAL, Seated
from referee.core.game import Game
from referee.core.hooks.results import Earning, Review, Yardstick
from referee.core.state import State
from referee.core.steps import Step
from referee.views.periods import end_of_period

_reviewing = Lock()


class Attendance(Struct, frozen=True, array_like=True):
    """Counts of years or turns."""

    possible: int  # Those in which the player could have taken part.
    took_part: int
    by_referee: int  # Those in which the referee made moves for them.


class Result(Struct, frozen=True):
    player: str
    name: str
    place: int | None  # Ties share one. Whoever is out has none.
    status: str  # "playing", "left" or "bankrupt"
    worth: int
    starting_worth: int  # What the deal gave them.

    @property
    def gain(self) -> int | None:
        """A player who left has no gain: they handed everything back, which is not a loss."""
        return None if self.status == "left" else self.worth - self.starting_worth

    @property
    def return_percent(self) -> Decimal | None:
        if self.gain is None or not self.starting_worth:
            return None
        return Decimal(100 * self.gain) / self.starting_worth


class Results(Struct, frozen=True):
    players: dict[str, Result]  # In rank order.
    yardsticks: list[Yardstick]
    earnings: list[Earning]
    latecomers_yardsticks: dict[str, list[Yardstick]]  # These begin in the year in which that player joined.

    def yardsticks_of(self, player: str | None) -> list[Yardstick]:
        return self.latecomers_yardsticks.get(player or "", self.yardsticks)

    def earned_by(self, player: str) -> list[Earning]:
        return [earning for earning in self.earnings if earning.player == player]


class PeriodEnd(Struct, frozen=True):
    """The last step of a year or a turn."""

    name: str  # Such as "Year 3".
    label: str  # Such as "3".
    step: Step


@lru_cache(maxsize=2)
def results(game: Game[State], head: Step) -> Results:
    """The results are worked out once, however many screens and reports ask."""
    steps, hooks = head.path(), game.results
    players = {result.player: result for result in player_results(game, head)}
    seatings = ((step, event) for step in steps for event in step.events if isinstance(event, Seated))
    joined_in = {event.player: step.state.period for step, event in seatings if step.state.period > 1}
    plans = {period: hooks.yardsticks(game.decide, steps, period) for period in {1, *joined_in.values()}}
    latecomers_plans = {player: plans[period] for player, period in joined_in.items()}
    return Results(players, plans[1], hooks.earnings(steps) if hooks.earnings else [], latecomers_plans)


def review(game: Game[State], head: Step) -> Review | None:
    """There is no review until the game is over, since it would tell the players what to buy."""
    with _reviewing:  # The console and the phones' thread ask at the same moment, and both use one result.
        return _review(game, head)


@lru_cache(maxsize=2)
def _review(game: Game[State], head: Step) -> Review | None:
    return game.results.review(head.path()) if game.results.review and head.state.finished else None


def player_results(game: Game[State], head: Step) -> list[Result]:
    """The richest player comes first, and those who are out come last."""
    state, starts = head.state, _starting_worths(game, head.path())
    places = {place.player: place.rank for place in state.standings()}
    return [
        Result(one, state.name(one), places.get(one), state.out.get(one, "playing"), state.worth(one), starts[one])
        for one in (*places, *state.out_in_order())
    ]


@lru_cache(maxsize=2)
def attendances(game: Game[State], head: Step) -> dict[str, Attendance]:
    expected, own, by_referee = (defaultdict[str, set[int]](set) for _ in range(3))
    for step in head.path():
        before = step.before
        for player in game.results.expected_to_move(step):
            expected[player].add(before.period)
        for player in game.results.movers(step):
            (by_referee if player in before.autoplay else own)[player].add(before.period)
    return {
        one: Attendance(len(expected[one] | own[one] | by_referee[one]), len(own[one]), len(by_referee[one]))
        for one in head.state.names
    }


def _starting_worths(game: Game[State], steps: Sequence[Step]) -> dict[str, int]:
    """The deal can take several entries, as stocks are taught. It is valued at the prices with which play began."""
    dealt: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for event in (event for step in steps for event in step.events if event.rule == DEAL):
        for _, player, asset, amount in event.transfers():
            dealt[player][asset] += amount
    opening = next((step.before for step in steps if _is_play(game, step)), steps[-1].state)
    as_dealt = replace(opening, books={player: dict(books) for player, books in dealt.items()})
    return {player: as_dealt.worth(player) for player in steps[-1].state.names}


def _is_play(game: Game[State], step: Step) -> bool:
    return step.before.period > 0 and any(isinstance(event, game.results.period_event) for event in step.events)


@lru_cache(maxsize=4)
def period_ends(game: Game[State], head: Step, most: int) -> list[PeriodEnd]:
    """A game with more than `most` is sampled evenly, and keeps its last."""
    steps = head.path()
    played = {step.before.period: step.before for step in steps if _is_play(game, step)}
    # A deal that is made before the first throw of the last turn still has to be shown.
    if played and _worths(end_of_period(steps, max(played)).state) != _worths(head.state):
        played[head.before.period] = head.before
    ends = [
        PeriodEnd(state.when(), game.results.period_label(state), end_of_period(steps, period))
        for period, state in played.items()
    ]
    stride = max(len(ends) - 1, 0) // most + 1
    return ends[::-stride][::-1]


def _worths(state: State) -> list[int]:
    return [state.worth(player) for player in state.names]
