"""A player's Record Sheet: their books by year or turn, as those books now stand.

`sheet_periods` gives the figures, and `record_sheet` words them for the console, a page or a report.
"""

from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from referee.core.events import DEAL, Event
from referee.core.game import Game
from referee.core.state import CASH, State
from referee.core.steps import Step
from referee.core.text import dollars, signed_dollars, stopped
from referee.core.views import Grid, Row
from referee.views.changes import PlayerPart, as_told, parts


class SheetLine(Struct):
    """The events of one year or turn that share a heading, or else one event by itself."""

    heading: str  # Such as "Sold". It is empty for an event by itself.
    amount: int = 0  # What they added to the player's cash.
    happenings: list[tuple[Step, Event]] = []


class SheetPeriod(Struct, frozen=True):
    number: int | None  # Of the year or turn. The opening balance has none.
    name: str  # Such as "Year 3".
    lines: list[SheetLine]
    cash: int  # At its end, or now if it is still being played.
    last_step: Step


class _PeriodOfPlay(Struct, frozen=True):
    steps: list[Step]
    parts: dict[str, PlayerPart]
    is_played: bool  # It is False for a year whose prices are not posted yet.


@lru_cache(maxsize=2)  # Every player's sheet is made from the same periods.
def _periods_of_play(game: Game[State], head: Step) -> list[_PeriodOfPlay]:
    periods = []
    for _, same_period in groupby(head.path(), key=lambda step: step.before.period if step.previous else None):
        steps = list(same_period)
        is_played = any(isinstance(event, game.results.period_event) for step in steps for event in step.events)
        periods.append(_PeriodOfPlay(steps, parts(steps), is_played))
    return periods


def sheet_periods(game: Game[State], head: Step, player: str) -> list[SheetPeriod]:
    """The opening balance, each year or own turn that the player was in, and any other turn that moved their books."""
    dealt: list[tuple[Step, Event]] = []
    periods = []
    for period in _periods_of_play(game, head):
        own = period.parts[player].happenings if player in period.parts else []
        dealt += [(step, event) for step, event in own if event.rule == DEAL]
        lines = _lines([(step, event) for step, event in own if event.rule != DEAL], player)
        last = period.steps[-1]
        then = last.before
        is_their_own = then.period > 0 and player in last.state.playing and then.on_turn() in (None, player)
        if lines or (period.is_played and is_their_own):
            periods.append(SheetPeriod(then.period, then.when(), lines, last.state.held(player, CASH), last))
    deal = SheetLine("", PlayerPart(player, dealt).cash(), dealt)  # It is told by its first event, the seating.
    return [SheetPeriod(None, "Start", [deal], deal.amount, dealt[-1][0]), *periods]


def _lines(happenings: list[tuple[Step, Event]], player: str) -> list[SheetLine]:
    lines: dict[str | int, SheetLine] = {}
    for place, (step, event) in enumerate(happenings):
        if changes := event.changes(player):
            line = lines.setdefault(event.sheet_heading or place, SheetLine(event.sheet_heading))
            line.amount += changes.get(CASH, 0)
            line.happenings.append((step, event))
    return list(lines.values())


class Figure(NamedTuple):
    """A figure as a page shows it, with the entries behind it: each one's number, and what it did."""

    what: str
    amount: str
    entries: tuple[tuple[int, str], ...]


class RecordSheet(Grid, frozen=True, cache_hash=True, kw_only=True):
    """A terminal draws it as the grid that it is. A page draws `periods`, so that each figure can be opened."""

    periods: tuple[tuple[Figure, ...], ...]  # Each one's cash balance comes first, and then its lines.
    is_whole: bool
    has_links: bool = True  # To each entry's own page. A report is a file by itself, and has none.


def record_sheet(
    game: Game[State], head: Step, player: str, *, as_you: bool = False, most: int | None = None
) -> RecordSheet:
    """With `most`, it has only that many of the latest years or turns."""
    today = replace(head.state, reader=player if as_you else "")
    periods = sheet_periods(game, head, player)
    shown = periods[-most:] if most else periods
    figures = tuple(
        (_balance(period, player, today), *(_figure(line, today) for line in period.lines)) for period in shown
    )
    grid = sheet_grid(shown, player, today)
    is_whole = len(shown) == len(periods)
    return RecordSheet(grid.title, grid.columns, grid.rows, grid.align, periods=figures, is_whole=is_whole)


def sheet_grid(periods: list[SheetPeriod], player: str, today: State) -> Grid:
    """Some or all of a player's periods, for a terminal or a report, where nothing can be opened."""
    rows: list[Row] = []
    for period in periods:
        cells = [(_amount(line), f"{_what(line, today)} {_entry_numbers(line)}") for line in period.lines]
        for place, (amount, what) in enumerate(cells or [("", "No change.")]):
            is_last = place >= len(cells) - 1
            rows.append(("" if place else period.name, amount, dollars(period.cash) if is_last else "", what))
    title = "Your Record Sheet" if today.reader else f"{today.seat_name(player)}: Record Sheet"
    return Grid(title, ("When", "Amount", "Cash", "What"), tuple(rows), "<>><")


def _amount(line: SheetLine) -> str:
    return signed_dollars(line.amount) if line.amount else ""


def _what(line: SheetLine, today: State) -> str:
    if not line.heading:
        step, event = line.happenings[0]
        return event.tell(as_told(today, step.state))
    particulars = ", ".join(filter(None, (event.particulars(step.state) for step, event in line.happenings)))
    return f"{line.heading}: {particulars}." if particulars else f"{line.heading}."


def _entry_numbers(line: SheetLine) -> str:
    return " ".join(dict.fromkeys(f"#{step.number}" for step, _ in line.happenings))


def _figure(line: SheetLine, today: State) -> Figure:
    entries = ((step.number, event.tell(as_told(today, step.state))) for step, event in line.happenings)
    return Figure(_what(line, today), _amount(line), tuple((number, text) for number, text in entries if text))


def _balance(period: SheetPeriod, player: str, today: State) -> Figure:
    """It opens to the sum that gives the cash, and to all that the player then had."""
    amounts = [line.amount for line in period.lines if line.amount]
    terms = "".join(f" {'+' if amount > 0 else '-'} {dollars(abs(amount))}" for amount in amounts)
    sum_ = f"{dollars(period.cash - sum(amounts))}{terms} = {dollars(period.cash)}. " if period.number and terms else ""
    state, own_steps = period.last_step.state, [step for line in period.lines for step, _ in line.happenings]
    held = ", ".join(state.describe(asset, amount) for asset, amount in state.books[player].items() if amount)
    had = stopped(f"{today.subject(player)} then had {held or 'nothing'}")
    # The player's own last entry is cited, so that the sheet is not drawn again each time that a rival trades.
    number = max(own_steps, key=lambda step: step.depth).number if own_steps else 0
    return Figure(period.name, dollars(period.cash), ((number, sum_ + had),))
