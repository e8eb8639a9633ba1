"""A player's statement: their part in each entry, in the order in which the entries were made.

A line keeps the figures that it first had. A later undo or repair marks it, and has a line of its own
for the difference. So the amounts always add up to the cash that the player's phone showed.
"""

from bisect import bisect_right
from threading import Lock

from msgspec.structs import replace

from referee.core.entries import Redo, Undo
from referee.core.game import Game
from referee.core.state import State
from referee.core.steps import Step
from referee.core.text import dollars, sentence, signed_dollars, stopped
from referee.core.views import Row, View
from referee.record.history import History, Moment
from referee.views import corrections
from referee.views.corrections import Change, Part, Teller

MOST_LINES = 500


class Line(View, frozen=True, cache_hash=True):
    """One entry on a player's statement."""

    number: int
    when: str
    summary: str
    amount: str
    workings: Row
    rules: tuple[tuple[str, str], ...]  # Each one's citation and text.
    balance: str = ""  # The player's cash just after it.
    holdings: str = ""  # Everything that the player had just after it.
    mark: str = ""  # What became of it, if it no longer stands as it was made.
    now: str = ""  # The player's part in it since a repair.
    is_correction: bool = False
    in_brief: str = ""  # For a correction that changed just one of the player's entries, what that entry now is.


class Statement(View, frozen=True):
    title: str
    lines: tuple[Line, ...]


def _holdings(state: State, player: str) -> str:
    held = state.books.get(player, {})
    return ", ".join(state.describe(asset, amount) for asset, amount in held.items() if amount) or "nothing"


def entry_line(game: Game[State], step: Step, player: str, tell: Teller) -> Line:
    part = Part(player, [step])
    events, cash = part.events(), part.cash()
    workings = (tell(player, event, step.state) for event in step.events if event in events or event.actor() == player)
    rules = game.rulebook(step.state)
    cited = dict.fromkeys(rules[event.rule] for event in events if event.rule in rules)
    return Line(
        step.number,
        step.before.when(),
        part.summary(tell),
        signed_dollars(cash) if cash else "",
        tuple(text for text in workings if text),
        tuple((rule.citation, rule.text) for rule in cited),
        dollars(corrections.cash_of(step.state, player)),
        _holdings(step.state, player),
    )


def correction_line(before: Moment, after: Moment, player: str, changes: list[Change], tell: Teller) -> Line:
    balance = corrections.cash_of(after.state, player)
    cash = balance - corrections.cash_of(before.state, player)
    differences = "; ".join(corrections.differences(before.state, after.state, player))
    summary = corrections.headline(after)
    return Line(
        after.number,
        after.state.when(),
        stopped(f"{summary} {sentence(differences)}") if differences else summary,
        signed_dollars(cash) if cash else "",
        tuple(change.told(tell) for change in changes),
        (),
        dollars(balance),
        _holdings(after.state, player),
        is_correction=True,
        in_brief=changes[0].as_it_stands(tell) if len(changes) == 1 else "",
    )


class Statements:
    """Every player's statement, at any moment of one history. Safe to call from any thread.

    Each entry is read once, for all the players together. A line is written when it is first shown.
    """

    def __init__(self, history: History, tell: Teller = corrections.as_you) -> None:
        self._tell = tell
        self._history = history
        self._lock = Lock()
        self._read = 0
        self._numbers: dict[str, list[int]] = {}  # The entries on each player's statement.
        self._lines: dict[tuple[str, int], Line] = {}
        self._latest: dict[str, tuple[object, tuple[Line, ...]]] = {}  # Each player's last answer, and its basis.
        self._corrections: list[int] = []
        self._changes: dict[int, dict[str, list[Change]]] = {}  # By correction, then by player.
        self._repairs: dict[tuple[str, int], list[tuple[int, Change]]] = {}  # By player and repaired entry.
        self._reversals: dict[int, list[int]] = {}  # An entry's undo, then its redo, and so on in turn.

    def whole(self, moment: Moment, player: str) -> Statement:
        lines = self.latest(moment, player, MOST_LINES)
        return Statement("Whole statement" if len(lines) < MOST_LINES else f"The latest {MOST_LINES} entries", lines)

    def latest(self, moment: Moment, player: str, most: int) -> tuple[Line, ...]:
        """The latest first."""
        with self._lock:
            numbers = self._entries_of(player, moment)
            end = bisect_right(numbers, moment.number)
            basis = most, end, bisect_right(self._corrections, moment.number)
            known_basis, lines = self._latest.get(player, (None, ()))
            if basis != known_basis:
                shown = numbers[max(end - most, 0) : end]
                lines = tuple(self._marked(player, number, moment) for number in reversed(shown))
                self._latest[player] = basis, lines
            return lines

    def line(self, moment: Moment, player: str, number: int) -> Line | None:
        """None if the player had no part in that entry when it was made."""
        with self._lock:
            return self._marked(player, number, moment) if number in self._entries_of(player, moment) else None

    def _entries_of(self, player: str, moment: Moment) -> list[int]:
        while self._read < moment.number:
            self._take_in(self._history.at(self._read + 1))
            self._read += 1
        return self._numbers.get(player, [])

    def _take_in(self, moment: Moment) -> None:
        if corrections.is_correction(moment):
            players = self._take_in_correction(self._history.at(moment.number - 1), moment)
        else:
            players = corrections.parties([moment.head])
        for player in players:
            self._numbers.setdefault(player, []).append(moment.number)

    def _take_in_correction(self, before: Moment, after: Moment) -> set[str]:
        """Returns the players whom it touched."""
        changes = self._changes[after.number] = corrections.changes(before, after)
        self._corrections.append(after.number)
        entry = after.record.header.entry
        if isinstance(entry, Undo | Redo):
            longer, shorter = (before, after) if isinstance(entry, Undo) else (after, before)
            for in_force in longer.last_in_force.stack():
                if in_force is shorter.last_in_force:
                    break
                self._reversals.setdefault(in_force.number, []).append(after.number)
        else:
            for player, own in changes.items():
                for change in own:
                    if change.old.steps:
                        self._repairs.setdefault((player, change.number), []).append((after.number, change))
        moved = {player for player in after.state.names if corrections.differences(before.state, after.state, player)}
        return moved | set(changes)

    def _marked(self, player: str, number: int, moment: Moment) -> Line:
        line = self._as_made(player, number)
        if undo := self._undone_by(number, moment):
            return replace(line, mark=f"Undone by entry {undo}")
        for repair, change in reversed(self._repairs.get((player, number), ())):
            if repair <= moment.number and not self._undone_by(repair, moment):
                return replace(
                    line, mark=f"{sentence(change.verb)} by entry {repair}", now=change.new.with_cash(self._tell)
                )
        return line

    def _undone_by(self, number: int, moment: Moment) -> int | None:
        reversals = self._reversals.get(number, ())
        so_far = bisect_right(reversals, moment.number)
        return reversals[so_far - 1] if so_far % 2 else None

    def _as_made(self, player: str, number: int) -> Line:
        if (player, number) not in self._lines:
            moment = self._history.at(number)
            if number in self._changes:
                changes = self._changes[number].get(player, [])
                line = correction_line(self._history.at(number - 1), moment, player, changes, self._tell)
            else:
                line = entry_line(self._history.game, moment.head, player, self._tell)
            self._lines[player, number] = line
        return self._lines[player, number]
