"""A game as eventsourcing sees it: one aggregate, the domain events that it is saved as, and its projector."""

from collections.abc import Iterable, Sequence
from typing import Self, cast

from msgspec import Struct, json

from referee.core.entries import Repair
from referee.core.events import Event
from referee.core.rules import Refusal
from referee.record import seal
from referee.record.history import History
from referee.record.rows import Entered, Marker, Opened, Record, Reruled, Sealed

GAME_ID = "game"  # A file holds one game, so every file's aggregate has the same id.
_encode = json.Encoder().encode


class DomainEvent(Struct, frozen=True, gc=False):
    """An event or a marker, with its place in the game's sequence."""

    originator_id: str
    originator_version: int
    body: Event | Marker

    def row(self) -> seal.Row:
        return (self.originator_id, self.originator_version, str(self.body.__struct_config__.tag), _encode(self.body))


class RecordedGame(Struct, frozen=True):
    """The aggregate. A command gives a new one, so a save that fails leaves the old one as it was."""

    history: History
    version: int = 0
    digest: bytes = seal.START
    pending: tuple[DomainEvent, ...] = ()
    id: str = GAME_ID

    def opened(self, opened: Opened) -> Self:
        return type(self)(self.history, 1, self.digest, (DomainEvent(self.id, 1, opened),))

    def entered(self, records: Sequence[Record]) -> Self:
        """Seals each entry in turn. The first seal also covers the row that opens the file."""
        version, digest, unsealed = self.version, self.digest, list(self.pending)
        sealed: list[DomainEvent] = []
        for record in records:
            unsealed += [DomainEvent(self.id, at, body) for at, body in enumerate(record.rows(), version + 1)]
            record.digest = digest = seal.link(digest, [event.row() for event in unsealed])
            version = unsealed[-1].originator_version + 1
            sealed += [*unsealed, DomainEvent(self.id, version, Sealed(digest.hex()))]
            unsealed = []
        return type(self)(self.history, version, digest, tuple(sealed))

    def collect_events(self) -> Sequence[DomainEvent]:
        return self.pending

    def saved(self) -> Self:
        return type(self)(self.history, self.version, self.digest)


class BrokenRule(Exception):
    """A stored entry is not what the rules give."""

    def __init__(self, record: Record, refusal: Refusal) -> None:
        self.header, self.reason = record.header, refusal.reason


def project(history: History, _: RecordedGame | None, events: Iterable[DomainEvent]) -> RecordedGame | None:
    """Adds each sealed entry to an empty history. If one is bad, the history keeps those before it."""
    version = 0
    bodies: list[Event | Marker] = []
    for event in events:
        body = event.body
        if type(body) is Sealed:
            record = _record(bodies, len(history.moments) + 1, bytes.fromhex(body.hash))
            try:
                history.add(record)
            except Refusal as refusal:
                raise BrokenRule(record, refusal) from None
            version, bodies = event.originator_version, []
        elif event.originator_version > 1:  # The first row only says which game it is.
            bodies.append(body)
    return RecordedGame(history, version, history.now.record.digest) if version else None


def _record(bodies: list[Event | Marker], number: int, digest: bytes) -> Record:
    header = bodies[0]
    if not isinstance(header, Entered) or header.number != number:
        raise ValueError(f"Entry {number} does not begin with its number.")
    if not isinstance(header.entry, Repair):
        return Record(header, _events(bodies[1:]), (), digest)
    markers = [(at, body) for at, body in enumerate(bodies) if isinstance(body, Reruled)]
    ends = [*(at for at, _ in markers[1:]), len(bodies)]
    outcomes = [(marker, _events(bodies[at + 1 : end])) for (at, marker), end in zip(markers, ends, strict=True)]
    return Record(header, (), tuple(outcomes), digest)


def _events(bodies: list[Event | Marker]) -> tuple[Event, ...]:
    return cast("tuple[Event, ...]", tuple(bodies))  # A marker out of place fails as the events are applied.
