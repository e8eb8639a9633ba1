"""A figure from the table, to be held against the books."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from referee.core.game import Game
from referee.core.rules import Mismatch, Refusal
from referee.core.state import CASH, State
from referee.core.steps import Step
from referee.core.text import counted, dollars, quoted
from referee.views.periods import end_of_period
from referee.views.record_sheet import sheet_periods


class Count(Struct, frozen=True):
    account: str
    what: str  # An asset, or one of the state's totals, such as "margin".
    amount: int
    period: int | None = None  # The year or turn at whose end it was made. None means now.
    line: int | None = None  # The year or turn of the paper's line that it comes from, if it comes from a paper.

    def step(self, steps: Sequence[Step]) -> Step:
        """The last step before it was made, among all the steps from entry 1 on."""
        return steps[-1] if self.period is None else end_of_period(steps, self.period)

    def when(self, steps: Sequence[Step]) -> str:
        """The name of the paper's line, such as "Year 3"."""
        return replace(steps[-1].state, period=self.line or 0).when()

    def assets(self, state: State) -> tuple[str, ...]:
        return state.totals().get(self.what, (self.what,))

    def in_the_books(self, steps: Sequence[Step]) -> int:
        state = self.step(steps).state
        return sum(state.count(self.account, asset) for asset in self.assets(state))

    def gap(self, steps: Sequence[Step]) -> int:
        """How much more was counted than the books have."""
        return self.amount - self.in_the_books(steps)

    def shown(self, amount: int, state: State) -> str:
        return dollars(amount) if self.what in state.totals() else f"{amount:,}"

    def spell(self, state: State) -> str:
        return f"{quoted(state.label(self.what))} {self.amount}"


def first_that_differs(counts: Sequence[Count], steps: Sequence[Step]) -> Count | None:
    return next((count for count in counts if count.gap(steps)), None)


def gap_begins_there(counts: Sequence[Count], steps: Sequence[Step]) -> bool:
    """Whether a paper's first wrong figure shows where the gap began. It does not if the lines before are not given."""
    first = first_that_differs(counts, steps)
    if not first or first.line is None:
        return False
    return first != counts[0] or first.line <= _first_period(steps, first.account)


def _first_period(steps: Sequence[Step], player: str) -> int:
    return max(1, next(step for step in steps if player in step.state.names).state.period)


def steps_in_doubt(counts: Sequence[Count], steps: Sequence[Step]) -> Sequence[Step]:
    """From the last earlier count that agrees, or else from entry 1, to the first count that differs."""
    first = first_that_differs(counts, steps)
    assert first
    end = first.step(steps).depth
    agreed = [depth for count in counts if (depth := count.step(steps).depth) < end]
    return steps[max(agreed, default=0) : end + 1]


def sheet_counts(game: Game[State], head: Step, player: str, figures: Sequence[int]) -> list[Count]:
    """A paper Record Sheet's cash at the end of each year or turn. The last figure is the cash now."""
    steps, state = head.path(), head.state
    calendars = _calendars(game, head, player, figures[0])
    long_enough = [periods for periods in calendars if len(periods) >= len(figures)]
    if not long_enough:
        most = counted(len(calendars[0]), state.period_name)
        reason = f"That is {len(figures)} figures, and {state.whose(player)} sheet has {most}."
        raise Refusal(reason, instead=f"Give the cash at the end of each {state.period_name}, the last being now.")

    def counts_on(periods: list[int]) -> list[Count]:
        *earlier, last = (
            Count(player, CASH, figure, one, one) for figure, one in zip(figures, periods[-len(figures) :], strict=True)
        )
        # If the cash has moved since the paper's last line, the cash now must not be given that line's name.
        has_moved = last.in_the_books(steps) != state.held(player, CASH)
        return [*earlier, replace(last, period=None, line=None if has_moved else last.line)]

    def how_well_it_fits(periods: list[int]) -> tuple[bool, int]:
        agreeing = sum(not count.gap(steps) for count in counts_on(periods) if count.line != 0)
        return len(periods) == len(figures), agreeing

    return counts_on(max(long_enough, key=how_well_it_fits))


def require_written_up(game: Game[State], head: Step, counts: Sequence[Count]) -> None:
    """A paper that is right as far as it goes must not be searched for a slip."""
    if len(counts) < 2 or counts[0].line is None or not first_that_differs(counts, head.path()):
        return
    sheet = [period for period in sheet_periods(game, head, counts[0].account) if period.number]
    figures = [count.amount for count in counts]
    if len(figures) < len(sheet) and [period.cash for period in sheet[: len(figures)]] == figures:
        reason = f"Those figures agree with the books up to the end of {sheet[len(figures) - 1].name}."
        raise Mismatch(f"Check failed. {reason}", instead="Give the later ones too, the last being the cash now.")


def _calendars(game: Game[State], head: Step, player: str, first_figure: int) -> list[list[int]]:
    """The years or turns that a paper may have a line for, the likeliest first."""
    steps, (opening, *sheet) = head.path(), sheet_periods(game, head, player)
    as_shown = [period.number for period in sheet if period.number]
    own_turns = [period.number for period in sheet if period.number and period.last_step.before.on_turn() == player]
    calendars = []
    for periods in (as_shown, list(range(_first_period(steps, player), head.state.period + 1))):
        calendars.append(periods)
        # A paper may lack the latest period, such as Closing, if that has not moved the cash.
        if periods[1:] and end_of_period(steps, periods[-2]).state.held(player, CASH) == head.state.held(player, CASH):
            calendars.append(periods[:-1])
    calendars.append(own_turns)
    if first_figure == opening.cash and player in end_of_period(steps, 0).state.names:
        calendars.append([0, *as_shown])
    return calendars
