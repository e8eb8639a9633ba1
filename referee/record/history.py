"""Which entries stand after undo, redo and repairs, and the state after each. It folds; it never judges."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from referee.core.entries import Entry, Redo, Repair, Undo
from referee.core.events import Event
from referee.core.game import Game, Step, evolve
from referee.core.rules import Refusal
from referee.record import seal
from referee.record.rows import Record


class Standing(Struct, eq=False):
    """The standing entries are a stack. Each remembers the line of play that it left."""

    record: Record
    head: Step
    previous: "Standing | None"

    @property
    def number(self) -> int:
        return self.record.header.number

    def stack(self) -> "Iterator[Standing]":
        standing: Standing | None = self
        while standing:
            yield standing
            standing = standing.previous


class Moment(Struct, eq=False):
    """The table as it was known just after one entry."""

    record: Record
    standing: Standing
    undone: "Moment | None" = None  # Where `redo` leads.

    @property
    def number(self) -> int:
        return self.record.header.number

    @property
    def head(self) -> Step:
        return self.standing.head

    @property
    def state(self) -> Any:
        return self.standing.head.state

    @property
    def seal(self) -> str:
        return seal.code(self.number, self.record.digest)


class History:
    def __init__(self, game: Game[Any]) -> None:
        self.game = game
        self.moments: list[Moment] = []

    @property
    def now(self) -> Moment:
        return self.moments[-1]

    def frozen(self) -> "History":
        """A copy that later entries do not reach, for another thread to read."""
        copy = History(self.game)
        copy.moments = self.moments.copy()
        return copy

    def at(self, number: int) -> Moment:
        if not 1 <= number <= len(self.moments):
            raise Refusal(f"There is no entry {number}.", instead=f"They run from 1 to {len(self.moments)}.")
        return self.moments[number - 1]

    def contains(self, code: str) -> bool:
        number, standard = seal.parse(code)
        return 1 <= number <= len(self.moments) and self.at(number).seal == standard

    def add(self, record: Record) -> None:
        self.moments.append(self.after(record))

    def after(self, record: Record) -> Moment:
        """The moment that this entry would lead to."""
        header, entry = record.header, record.header.entry
        if not self.moments:
            state = self.advance(self.game.blank, 1, entry, record.events)
            return Moment(record, Standing(record, Step(1, entry, header.said, record.events, state, None, 0), None))
        now = self.moments[-1]
        if isinstance(entry, Undo):
            last = now.standing.number - 1 if entry.to is None else entry.to
            return Moment(record, next(s for s in now.standing.stack() if s.number <= last), now)
        if isinstance(entry, Redo):
            assert now.undone
            return Moment(record, now.undone.standing, now.undone.undone)
        if isinstance(entry, Repair):
            head = self._repaired(now.head, entry, record)
        else:
            head = self._step(now.standing.head, header.number, entry, header.said, record.events)
        return Moment(record, Standing(record, head, now.standing))

    def advance(self, state: Any, number: int, entry: Entry, events: tuple[Event, ...]) -> Any:
        return evolve(state, events)

    def _step(self, head: Step, number: int, entry: Entry, said: str, events: tuple[Event, ...]) -> Step:
        return Step(number, entry, said, events, self.advance(head.state, number, entry, events), head, head.depth + 1)

    def _repaired(self, head: Step, repair: Repair[Entry], record: Record) -> Step:
        outcomes = {marker.number: (marker, events) for marker, events in record.outcomes}
        head, slots = reopen(head, repair, record.header.number)
        for number, old in slots:
            if old and number not in outcomes:
                head = self._step(head, number, old.entry, old.said, old.events)
                continue
            marker, events = outcomes[number]
            if marker.entry:
                head = self._step(head, number, marker.entry, marker.said, events)
        return head


def reopen(head: Step, repair: Repair[Entry], number: int) -> tuple[Step, list[tuple[int, Step | None]]]:
    """The last step that a repair leaves alone, and the places after it. The first is the repair's own."""
    later: list[tuple[int, Step | None]] = []
    step = head
    while step.number != repair.target and step.previous:
        later.append((step.number, step))
        step = step.previous
    if step.number != repair.target:
        raise Refusal(f"Entry {repair.target} is not a standing entry of play.", "repairs", "`log` shows which are.")
    if repair.kind == "insert":
        return step, [(number, None), *reversed(later)]
    if not step.previous:
        raise Refusal("Entry 1 sets up the game, and stays as it is.", "repairs", "`rename` corrects a name.")
    return step.previous, [(step.number, step), *reversed(later)]


def diverge(old: Step, new: Step) -> tuple[list[Step], list[Step]]:
    """The steps that are only on the old line of play, and only on the new, each in playing order."""
    gone, come = [], []
    while old is not new:
        if old.depth >= new.depth:
            gone.append(old)
            old = old.previous or old
        else:
            come.append(new)
            new = new.previous or new
    return gone[::-1], come[::-1]
