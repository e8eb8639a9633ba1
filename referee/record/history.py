"""Which entries stand after undo, redo and repairs, and the state after each."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct

from referee.core.entries import Entry, Redo, Repair, Undo
from referee.core.events import Event
from referee.core.game import Game
from referee.core.rules import Refusal
from referee.core.state import State
from referee.core.steps import Step, evolve
from referee.record import seal
from referee.record.rows import Record


class EntryInForce(Struct, eq=False):
    """The standing entries are a stack. Each remembers the line of play that it left."""

    record: Record
    head: Step
    previous: "EntryInForce | None"

    @property
    def number(self) -> int:
        return self.record.header.number

    def stack(self) -> "Iterator[EntryInForce]":
        standing: EntryInForce | None = self
        while standing:
            yield standing
            standing = standing.previous


class Moment(Struct, eq=False):
    """The table as it was known just after one entry."""

    record: Record
    last_in_force: EntryInForce
    undone: "Moment | None" = None  # Where `redo` leads.

    @property
    def number(self) -> int:
        return self.record.header.number

    @property
    def head(self) -> Step:
        return self.last_in_force.head

    @property
    def state(self) -> State:
        return self.last_in_force.head.state

    @property
    def seal(self) -> str:
        return seal.code(self.number, self.record.digest)


class History:
    def __init__(self, game: Game[State]) -> None:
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

    def up_to(self, number: int) -> "History":
        """The history as it was just after that entry."""
        earlier = History(self.game)
        earlier.moments = self.moments[:number]
        return earlier

    def followed_by(self, moments: Sequence[Moment]) -> "History":
        """The history as it would be, were these entries saved."""
        if not moments:
            return self
        longer = self.frozen()
        longer.moments += moments
        return longer

    def at(self, number: int) -> Moment:
        if not 1 <= number <= len(self.moments):
            raise Refusal(f"There is no entry {number}.", instead=f"They run from 1 to {len(self.moments)}.")
        return self.moments[number - 1]

    def sealed_with(self, code: str) -> Moment | None:
        number, standard = seal.parse(code)
        if 1 <= number <= len(self.moments) and self.at(number).seal == standard:
            return self.at(number)
        return None

    def contains(self, code: str) -> bool:
        return self.sealed_with(code) is not None

    def add(self, record: Record) -> None:
        self.moments.append(self.after(record))

    def after(self, record: Record) -> Moment:
        """The moment that this entry would lead to."""
        header, entry = record.header, record.header.entry
        if not self.moments:
            state = self.advance(self.game.blank, 1, entry, record.events)
            return Moment(
                record, EntryInForce(record, Step(1, entry, header.canonical, record.events, state, None, 0), None)
            )
        now = self.moments[-1]
        if isinstance(entry, Undo):
            last = now.last_in_force.number - 1 if entry.to is None else entry.to
            return Moment(record, next(s for s in now.last_in_force.stack() if s.number <= last), now)
        if isinstance(entry, Redo):
            assert now.undone
            return Moment(record, now.undone.last_in_force, now.undone.undone)
        if isinstance(entry, Repair):
            head = self._repaired(now.head, entry, record)
        else:
            head = self._step(now.last_in_force.head, header.number, entry, header.canonical, record.events)
        return Moment(record, EntryInForce(record, head, now.last_in_force))

    def advance(self, state: State, number: int, entry: Entry, events: tuple[Event, ...]) -> Any:
        return evolve(state, events)

    def _step(self, head: Step, number: int, entry: Entry, canonical: str, events: tuple[Event, ...]) -> Step:
        return Step(
            number, entry, canonical, events, self.advance(head.state, number, entry, events), head, head.depth + 1
        )

    def _repaired(self, head: Step, repair: Repair[Entry], record: Record) -> Step:
        outcomes = {marker.number: (marker, events) for marker, events in record.outcomes}
        head, slots = reopen(head, repair, record.header.number)
        for number, old in slots:
            if old and number not in outcomes:
                head = self._step(head, number, old.entry, old.canonical, old.events)
                continue
            marker, events = outcomes[number]
            if marker.entry:
                head = self._step(head, number, marker.entry, marker.canonical, events)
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
