"""Puts each player's statement together, and keeps the lines that have been worded."""

from functools import partial
from itertools import islice, takewhile
from threading import Lock

from msgspec.structs import replace

from referee.core import limits
from referee.core.state import State
from referee.core.steps import Step
from referee.core.views import Grid, View
from referee.record.history import History, Moment
from referee.views.changes import Change, PlayerPart, changes
from referee.views.corrections.cuts import cuts
from referee.views.statement.index import Index
from referee.views.statement.lines import (
    Mark,
    StatementLine,
    correction_line,
    entry_line,
    no_longer_counting,
    with_first_balance,
    with_first_outcome,
)

MOST_LINES = 500
_EVERY_LINE = 2 * limits.ENTRIES  # An `insert` has two lines.
_MOST_CHANGES_IN_BRIEF = 2


class Statement(View, frozen=True):
    title: str
    lines: tuple[StatementLine, ...]
    takes_questions: bool = True

    def is_headed_as(self, other: "Statement") -> bool:
        return (self.title, self.takes_questions) == (other.title, other.takes_questions)

    def without_questions(self) -> "Statement":
        """For a phone that only watches."""
        return Statement(self.title, tuple(replace(line, takes_questions=False) for line in self.lines), False)


class Statements:
    """Every player's statement. Safe to call from any thread. A line is worded when it is first shown."""

    def __init__(self, history: History) -> None:
        self._history = history
        self._lock, self._index = Lock(), Index(history)
        self._today = history.game.blank  # Its names are those in the lines that have been worded.
        self._lines: dict[tuple[str, Step], StatementLine] = {}  # By their reader and their step.
        self._changes: dict[int, dict[str, list[Change]]] = {}  # By correction, and then by player.
        self._answers: dict[str, tuple[object, tuple[StatementLine, ...]]] = {}  # Each after what it rested on.

    def whole(self, moment: Moment, player: str) -> Statement:
        lines = self.latest(moment, player, MOST_LINES)
        return Statement("Whole statement" if len(lines) < MOST_LINES else f"The latest {MOST_LINES} entries", lines)

    def latest(self, moment: Moment, player: str, most: int, *, in_brief: bool = False) -> tuple[StatementLine, ...]:
        """The latest first. In brief, a correction tells only the first few of the entries that it changed."""
        with self._lock:
            self._catch_up(moment)
            rests_on = most, in_brief, len(self._index.first.get(player, ())), self._index.last_correction
            rested_on, lines = self._answers.get(player, (None, ()))
            if rests_on != rested_on:
                told = _MOST_CHANGES_IN_BRIEF if in_brief else MOST_LINES
                worded = self._latest(player, most, replace(self._today, reader=player))
                lines = tuple(self._with_changes(line, player, told) for line in worded)
                self._answers[player] = rests_on, lines
            return lines

    def line(self, moment: Moment, player: str, number: int) -> StatementLine | None:
        """None if the player has never had a part in that entry."""
        lines = self.latest(moment, player, _EVERY_LINE)
        return next((line for line in reversed(lines) if line.number == number), None)

    def as_a_grid(self, moment: Moment, player: str) -> Grid:
        """All of it from the start, for a report. That is read by others too, so it calls the player by name."""
        with self._lock:
            self._catch_up(moment)
            lines = self._latest(player, _EVERY_LINE, self._today)
        rows = []
        for line in reversed(lines):
            words = [line.summary] if line.is_correction else [*line.workings]
            if line.mark:
                words.append(f"[{line.mark} {line.remarks}]" if line.remarks else f"[{line.mark}]")
            figures = _beside(line.amount, line.old_amount), _beside(line.balance, line.old_balance)
            rows.append((str(line.number), line.when, " ".join(words), *figures))
        title = f"{moment.state.seat_name(player)}: Statement"
        return Grid(title, ("Entry", "When", "What", "Change", "Cash"), tuple(rows), ">><")

    def _catch_up(self, moment: Moment) -> None:
        self._index.catch_up(moment)
        assert self._index.moment
        today, was = self._index.moment.state, self._today
        if today.names is not was.names and today.names != was.names:
            self._lines, self._answers = {}, {}
        self._today = today

    def _latest(self, player: str, most: int, today: State) -> list[StatementLine]:
        index = self._index
        standing, first = index.standing.get(player, {}), index.first.get(player, {})
        corrections = index.corrections.get(player, {})
        shown = islice(reversed(standing.values()), most)
        # Each line is first only given its place, since wording is slow and most may find no room.
        lines = [(index.place(part.step), partial(self._standing_line, part, today)) for part in shown]
        oldest = lines[-1][0][0] if len(lines) == most else 0  # No line from before this entry has room.
        for number in takewhile(lambda number: number >= oldest, reversed(first)):
            if number not in standing:
                lines.append(((number, -1), partial(self._gone_line, first[number], today)))
        for number in takewhile(lambda number: number >= oldest, reversed(corrections)):
            lines.append(((number, 0), partial(self._correction_line, number, corrections[number])))
        return [word() for _, word in sorted(lines, key=lambda placed: placed[0], reverse=True)[:most]]

    def _gone_line(self, first: PlayerPart, today: State) -> StatementLine:
        return no_longer_counting(entry_line(self._history.game, first, today), self._mark(first, None, today))

    def _correction_line(self, number: int, figures: list[str]) -> StatementLine:
        line, undo = correction_line(self._history.at(number), figures), self._index.undone_by.get(number)
        return no_longer_counting(line, Mark(f"Undone by entry {undo}.")) if undo else line

    def _standing_line(self, part: PlayerPart, today: State) -> StatementLine:
        if not today.reader:
            return self._word_standing_line(part, today)  # A report is kept whole, so its lines need not be.
        key = today.reader, part.step
        if key not in self._lines:
            self._lines[key] = self._word_standing_line(part, today)
        return self._lines[key]

    def _word_standing_line(self, part: PlayerPart, today: State) -> StatementLine:
        player, step = part.player, part.step
        line, first = entry_line(self._history.game, part, today), self._index.first.get(player, {}).get(step.number)
        if not first:
            line = replace(line, mark=self._mark(None, part, today).text)
        elif first is not part:
            line = with_first_balance(line, first)
            if first.events() != part.events():
                line = with_first_outcome(line, part, first, self._mark(first, part, today), today)
        if repair := self._index.added_by.get(step.number):
            line = replace(line, mark=line.mark or f"Added by entry {repair}.", is_added=True)
        return line

    def _mark(self, first: PlayerPart | None, now: PlayerPart | None, today: State) -> Mark:
        """What became of the player's part in an entry. They had one at first, or have one now, or both."""
        index, part = self._index, first or now
        assert part
        number = part.step.number
        if undo := index.undone_by.get(index.added_by.get(number, number)):
            return Mark(f"Undone by entry {undo}.")
        fate = index.fates.get(number)  # There is none if all that changed is what did not happen, such as a dividend.
        if not fate or fate.entry == index.as_made[number]:
            repair = fate.last_by if fate else index.last_to_rule_again(number)
            return Mark(f"Ruled again by entry {repair}.{'' if now else ' This did not happen.'}")
        game, repair = self._history.game, fate.reworded_by
        if not (cut := cuts(self._history.at(repair - 1), self._history.at(repair)).get(number)):
            return Mark(f"{'Amended' if fate.entry else 'Struck'} by entry {repair}.")
        is_smaller = first and now and now.goods() < first.goods()
        verb = "Dropped" if not fate.entry else "Trimmed" if is_smaller else "Amended"
        return Mark(f"{verb} by entry {repair}.", cut.reason(game, today, part.player))

    def _with_changes(self, line: StatementLine, player: str, most: int) -> StatementLine:
        """A correction's line, with what it did to each of the player's entries."""
        if not line.is_correction:
            return line
        if line.number not in self._changes:
            before, after = self._history.at(line.number - 1), self._history.at(line.number)
            self._changes[line.number] = changes(before, after, self._history.game.answers.explained)
        own, today = self._changes[line.number].get(player, []), replace(self._today, reader=player)
        workings = [change.told(today) for change in own[:most]]
        if len(own) > most:
            workings.append(f"Your whole statement has the other {len(own) - most}.")
        return replace(line, workings=tuple(workings))


def _beside(figure: str, old: str) -> str:
    return f"{figure} (was {old})".strip() if old else figure
