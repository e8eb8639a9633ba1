"""A player's statement: their part in each entry, in the order in which the entries were made.

A line keeps the figures that it first had. A later undo or repair marks it, and has a line of its own
for the difference. So the amounts always add up to the cash that the player's phone showed.
"""

from bisect import bisect_right
from functools import lru_cache
from threading import Lock

from msgspec import Struct
from msgspec.structs import replace

from referee.core.entries import Redo, Undo
from referee.core.game import Game
from referee.core.state import CASH, State
from referee.core.steps import Step
from referee.core.text import dollars, sentence, signed_dollars, stopped
from referee.core.views import Row, View
from referee.record.history import History, Moment
from referee.views.changes import (
    Change,
    PlayerPart,
    as_told,
    changes,
    differences,
    headline,
    is_correction,
    parts,
    reversed_by,
)

MOST_LINES = 500
_MOST_CHANGES_IN_BRIEF = 2


class StatementLine(View, frozen=True, cache_hash=True):
    """One entry on a player's statement."""

    number: int
    when: str
    summary: str
    change: int  # In the player's cash.
    workings: Row
    rules: tuple[tuple[str, str], ...]  # Each one's citation and text.
    balance: str = ""  # The player's cash just after it.
    holdings: str = ""  # Everything that the player had just after it.
    mark: str = ""  # What became of it, if it no longer stands as it was made.
    now: str = ""  # The player's part in it since a repair.
    is_correction: bool = False
    takes_questions: bool = True
    questions: Row = ()  # What the player asked about it, each with the host's answer.

    @property
    def amount(self) -> str:
        return signed_dollars(self.change) if self.change else ""


class Statement(View, frozen=True):
    title: str
    lines: tuple[StatementLine, ...]
    takes_questions: bool = True

    def is_headed_as(self, other: "Statement") -> bool:
        return (self.title, self.takes_questions) == (other.title, other.takes_questions)

    def without_questions(self) -> "Statement":
        """For a phone that only watches."""
        return Statement(self.title, tuple(replace(line, takes_questions=False) for line in self.lines), False)


class _Correction(Struct, frozen=True):
    """What an undo, a redo or a repair did to one player."""

    changes: list[Change]
    figures: list[str]


def _cash(state: State, player: str) -> int:
    """Nothing, if the player's seat has been taken back."""
    return state.books.get(player, {}).get(CASH, 0)


def _holdings(state: State, player: str) -> str:
    held = state.books.get(player, {})
    return ", ".join(state.describe(asset, amount) for asset, amount in held.items() if amount) or "nothing"


@lru_cache(maxsize=256)  # A class's dividends make hundreds of events, and every player asks about the same step.
def _actors(step: Step) -> set[str | None]:
    return {event.actor() for event in step.events}


def _entry_line(game: Game[State], part: PlayerPart, today: State) -> StatementLine:
    step, _ = part.happenings[0]
    player, events, cash = part.player, part.events(), part.cash()
    state = as_told(today, step.state)
    with_throws = [event for event in step.events if event.involves(player)] if player in _actors(step) else events
    workings = (event.tell(state) for event in with_throws)
    rules = game.rulebook(state)
    cited = dict.fromkeys(rules[event.rule] for event in events if event.rule in rules)
    return StatementLine(
        step.number,
        step.before.when(),
        part.summary(today),
        cash,
        tuple(text for text in workings if text),
        tuple((rule.citation, rule.text) for rule in cited),
        dollars(_cash(state, player)),
        _holdings(state, player),
    )


def _correction_line(
    before: Moment, after: Moment, player: str, figures: list[str], workings: list[str]
) -> StatementLine:
    balance = _cash(after.state, player)
    cash = balance - _cash(before.state, player)
    return StatementLine(
        after.number,
        after.state.when(),
        " ".join(stopped(text) for text in (headline(after), sentence("; ".join(figures))) if text),
        cash,
        tuple(workings),
        (),
        dollars(balance),
        _holdings(after.state, player),
        is_correction=True,
    )


class Statements:
    """Every player's statement, at any moment of one history. Safe to call from any thread.

    Each entry is read once, for all the players together. A line is written when it is first shown.
    """

    def __init__(self, history: History, *, as_you: bool = True) -> None:
        self._history, self._as_you = history, as_you
        self._lock = Lock()
        self._read = 0
        self._entries: dict[str, dict[int, PlayerPart | _Correction]] = {}  # By player, then by number.
        self._numbers: dict[str, list[int]] = {}  # The same numbers, in order.
        self._corrections: list[int] = []
        self._repairs: dict[tuple[str, int], list[Change]] = {}  # By player and repaired entry.
        self._reversals: dict[int, list[int]] = {}  # An entry's undo, then its redo, and so on in turn.
        self._names: dict[str, str] = {}  # Those in the lines that have been written.
        self._lines: dict[tuple[str, int, bool], StatementLine] = {}  # By player, number and whether in brief.
        # Each player's last, after what it rested on.
        self._answers: dict[str, tuple[object, tuple[StatementLine, ...]]] = {}

    def whole(self, moment: Moment, player: str) -> Statement:
        lines = self.latest(moment, player, MOST_LINES)
        return Statement("Whole statement" if len(lines) < MOST_LINES else f"The latest {MOST_LINES} entries", lines)

    def latest(self, moment: Moment, player: str, most: int, *, in_brief: bool = False) -> tuple[StatementLine, ...]:
        """The latest first. In brief, a correction tells only the first few of the entries that it changed."""
        with self._lock:
            self._catch_up(moment)
            numbers = self._numbers.get(player, [])
            end = bisect_right(numbers, moment.number)
            rests_on = most, in_brief, end, bisect_right(self._corrections, moment.number)
            rested_on, lines = self._answers.get(player, (None, ()))
            if rests_on != rested_on:
                shown = numbers[max(end - most, 0) : end]
                lines = tuple(self._marked(player, number, moment, in_brief) for number in reversed(shown))
                self._answers[player] = rests_on, lines
            return lines

    def line(self, moment: Moment, player: str, number: int) -> StatementLine | None:
        """None if the player had no part in that entry when it was made."""
        with self._lock:
            self._catch_up(moment)
            return self._marked(player, number, moment, False) if number in self._entries.get(player, ()) else None

    def _catch_up(self, moment: Moment) -> None:
        if moment.state.names is not self._names and moment.state.names != self._names:
            self._names, self._lines, self._answers = moment.state.names, {}, {}
        while self._read < moment.number:
            unread = self._history.at(self._read + 1)
            explained = self._history.game.answers.explained
            entries = self._take_in_correction(unread) if is_correction(unread) else parts([explained(unread.head)])
            for player, entry in entries.items():
                self._entries.setdefault(player, {})[unread.number] = entry
                self._numbers.setdefault(player, []).append(unread.number)
            self._read += 1

    def _take_in_correction(self, after: Moment) -> dict[str, _Correction]:
        """Returns what it did to each player whom it touched."""
        before, entry = self._history.at(after.number - 1), after.record.header.entry
        changed = changes(before, after, self._history.game.answers.explained)
        self._corrections.append(after.number)
        if isinstance(entry, Undo | Redo):
            for in_force in reversed_by(before, after):
                self._reversals.setdefault(in_force.number, []).append(after.number)
        else:
            for player, own in changed.items():
                for change in own:
                    if change.revision.old:
                        self._repairs.setdefault((player, change.revision.number), []).append(change)
        figures = {one.player: one.in_figures(self._history.game) for one in differences(before.state, after.state)}
        touched = {player for player in figures if figures[player]} | set(changed)
        return {player: _Correction(changed.get(player, []), figures.get(player, [])) for player in touched}

    def _marked(self, player: str, number: int, moment: Moment, in_brief: bool) -> StatementLine:
        if not (line := self._lines.get((player, number, in_brief))):
            line = self._as_made(player, number, self._today(moment, player), in_brief)
            self._lines[player, number, in_brief] = line
        if undo := self._undone_by(number, moment):
            return replace(line, mark=f"Undone by entry {undo}")
        for change in reversed(self._repairs.get((player, number), ())):
            repair = change.revision.correction.number
            if repair <= moment.number and not self._undone_by(repair, moment):
                now = (
                    change.new.in_full(self._today(moment, player)) if change.new.happenings else "This did not happen."
                )
                return replace(line, mark=f"{sentence(change.verb)} by entry {repair}", now=now)
        return line

    def _today(self, moment: Moment, player: str) -> State:
        return replace(moment.state, reader=player if self._as_you else "")

    def _undone_by(self, number: int, moment: Moment) -> int | None:
        reversals = self._reversals.get(number, ())
        so_far = bisect_right(reversals, moment.number)
        return reversals[so_far - 1] if so_far % 2 else None

    def _as_made(self, player: str, number: int, today: State, in_brief: bool) -> StatementLine:
        moment, entry = self._history.at(number), self._entries[player][number]
        if isinstance(entry, _Correction):
            told = entry.changes[:_MOST_CHANGES_IN_BRIEF] if in_brief else entry.changes
            workings = [change.told(today) for change in told]
            if untold := len(entry.changes) - len(told):
                workings.append(f"Your whole statement has the other {untold}.")
            return _correction_line(self._history.at(number - 1), moment, player, entry.figures, workings)
        return _entry_line(self._history.game, entry, today)
