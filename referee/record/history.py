"""Which entries stand after undo, redo and repairs, and the state after each."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from msgspec import Struct

from referee.core import limits
from referee.core.entries import Compensation, Entry, Note, Redo, Repair, Undo
from referee.core.events import Event
from referee.core.game import Game
from referee.core.rules import Refusal
from referee.core.state import State
from referee.core.steps import Step, evolve
from referee.record import seal
from referee.record.reopening import reopen
from referee.record.rows import Outcome, Record


class EntryInForce(Struct, eq=False):
    """An entry that has not been undone, with the last step of play once it was made. They form a stack."""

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

    def cause(self) -> "EntryInForce":
        """This entry or, if it is the referee's own move, the person's entry that it followed from."""
        return next(standing for standing in self.stack() if not standing.record.header.by_referee)


class Moment(Struct, eq=False):
    """The table as it was known just after one entry."""

    record: Record
    last_in_force: EntryInForce
    undone: "Moment | None" = None  # Where `redo` leads.
    class_state: State | None = None  # Stands in for the head's state, if that is from before the game was a class.
    has_been_large: bool = False  # A game that has had too many players for one table stays a class.

    @property
    def number(self) -> int:
        return self.record.header.number

    @property
    def head(self) -> Step:
        return self.last_in_force.head

    @property
    def state(self) -> State:
        return self.class_state or self.last_in_force.head.state

    @property
    def added_by(self) -> int | None:
        """If this entry only gives a number to a step that a repair adds, the number of that repair."""
        entry = self.record.header.entry
        return entry.target if isinstance(entry, Repair) and entry.kind == "step" else None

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

    @property
    def began(self) -> datetime:
        """When entry 1 was made, by the clock of that place."""
        return datetime.fromisoformat(self.moments[0].record.header.at)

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

    def remedies(self) -> dict[int, Step]:
        """For each entry with a slip that was let stand, the standing step that notes it or compensates for it."""
        steps, found = self.now.head.path(), {}
        for remedy in steps:
            if isinstance(remedy.entry, Note) and remedy.entry.about:
                found[remedy.entry.about] = remedy
        for remedy in (step for step in steps if isinstance(step.entry, Compensation)):
            found |= {step.number: remedy for step in steps if self.game.repairs.compensates_for(remedy.entry, step)}
        return found

    def add(self, record: Record) -> None:
        self.moments.append(self.after(record))

    def after(self, record: Record) -> Moment:
        """The moment that this entry would lead to."""
        moment = self._after(record)
        moment.has_been_large = self._has_been_large() or len(moment.state.names) > limits.AT_A_TABLE
        if moment.has_been_large and not moment.state.is_a_class:
            moment.class_state = moment.state.as_a_class()
        return moment

    def _has_been_large(self) -> bool:
        return bool(self.moments) and self.now.has_been_large

    def _after(self, record: Record) -> Moment:
        header, entry = record.header, record.header.entry
        if not self.moments:
            first = self._step(None, 1, entry, header.canonical, record.events)
            return Moment(record, EntryInForce(record, first, None))
        now = self.moments[-1]
        if type(entry) is Undo:
            last = now.last_in_force.cause().number - 1 if entry.to is None else entry.to
            return Moment(record, next(s for s in now.last_in_force.stack() if s.number <= last), now)
        if type(entry) is Redo:
            assert now.undone
            return Moment(record, now.undone.last_in_force, now.undone.undone)
        if type(entry) is not Repair:
            head = self._step(now.last_in_force.head, header.number, entry, header.canonical, record.events)
        elif entry.kind == "step":
            return Moment(record, now.last_in_force)
        else:
            head = self._repaired(now.head, entry, record)
        return Moment(record, EntryInForce(record, head, now.last_in_force))

    def advance(self, state: State, number: int, entry: Entry, events: tuple[Event, ...]) -> State:
        return evolve(state, events)

    def _step(self, head: Step | None, number: int, entry: Entry, canonical: str, events: tuple[Event, ...]) -> Step:
        state = self.advance(head.state if head else self.game.blank, number, entry, events)
        if self._has_been_large() and not state.is_a_class:
            state = state.as_a_class()
        return Step(number, entry, canonical, events, state, head, head.depth + 1 if head else 0)

    def _repaired(self, old_head: Step, repair: Repair[Entry], record: Record) -> Step:
        """Only the outcomes that changed are stored. They are in playing order, and the repair's own is first."""
        reopened = reopen(old_head, repair)
        later = {step.number for step in reopened.later}
        # Outcomes of steps that are new go with the stored outcome before them.
        opening: list[Outcome] = []
        changes: dict[int, list[Outcome]] = {}
        run = opening
        for marker, events in record.outcomes:
            if marker.number in later:
                run = changes[marker.number] = []
            run.append((marker, events))
        head = self._with(reopened.base, opening)
        for old in reopened.later:
            if old.number in changes:
                head = self._with(head, changes[old.number])
            else:
                head = self._step(head, old.number, old.entry, old.canonical, old.events)
        assert head and opening
        return head

    def _with(self, head: Step | None, outcomes: list[Outcome]) -> Step | None:
        for marker, events in outcomes:
            if marker.entry:
                head = self._step(head, marker.number, marker.entry, marker.canonical, events)
        return head


def diverge(old: Step | None, new: Step | None) -> tuple[list[Step], list[Step]]:
    """The steps that only lead to `old`, and those that only lead to `new`, each in playing order."""
    gone, come = [], []
    while old is not new:
        if old and (not new or old.depth >= new.depth):
            gone.append(old)
            old = old.previous
        elif new:
            come.append(new)
            new = new.previous
    return gone[::-1], come[::-1]
