"""A game as eventsourcing sees it: one aggregate, the domain events that it is saved as, and its projector."""

from binascii import unhexlify
from collections.abc import Iterable, Sequence
from itertools import islice, pairwise
from typing import Any, Self

from msgspec import Struct, json

from referee.core.entries import Repair
from referee.core.events import Event
from referee.core.rules import Refusal
from referee.record import seal
from referee.record.history import History
from referee.record.rows import Entered, Marker, Opened, Outcome, Record, Reruled, Sealed

GAME_ID = "game"  # A file holds one game, so every file's aggregate has the same id.
_encode = json.Encoder().encode


class DomainEvent(Struct, frozen=True, gc=False):
    """An event or a marker, with its place in the game's sequence."""

    originator_id: str
    originator_version: int
    body: Event | Marker
    as_json: bytes

    @classmethod
    def of(cls, version: int, body: Event | Marker) -> Self:
        return cls(GAME_ID, version, body, _encode(body))

    def row(self) -> seal.StoredRow:
        return (self.originator_id, self.originator_version, str(self.body.__struct_config__.tag), self.as_json)


class RecordedGame(Struct, frozen=True):
    """The aggregate. A command gives a new one, so a save that fails leaves the old one as it was."""

    history: History
    version: int = 0
    digest: bytes = seal.START
    pending: tuple[DomainEvent, ...] = ()
    id: str = GAME_ID

    def opened(self, opened: Opened) -> Self:
        return type(self)(self.history, 1, self.digest, (DomainEvent.of(1, opened),))

    def entered(self, records: Sequence[Record]) -> Self:
        """Seals each entry in turn. The first seal also covers the row that opens the file."""
        version, digest, unsealed = self.version, self.digest, list(self.pending)
        sealed: list[DomainEvent] = []
        for record in records:
            unsealed += [DomainEvent.of(at, body) for at, body in enumerate(record.rows(), version + 1)]
            record.digest = digest = seal.link(digest, [event.row() for event in unsealed])
            version = unsealed[-1].originator_version + 1
            sealed += [*unsealed, DomainEvent.of(version, Sealed(digest.hex()))]
            unsealed = []
        return type(self)(self.history, version, digest, tuple(sealed))

    def saved(self) -> Self:
        return type(self)(self.history, self.version, self.digest)


class BrokenRule(Exception):
    """A stored entry is not what the rules give."""

    def __init__(self, record: Record, refusal: Refusal) -> None:
        self.header, self.reason = record.header, refusal.reason


def project(history: History, _: RecordedGame | None, events: Iterable[DomainEvent]) -> RecordedGame | None:
    """Adds each sealed entry to an empty history. If one is bad, the history keeps those before it."""
    number = version = 0
    rows: list[Any] = []  # An entry's header, events and markers. One that is out of place fails as it is applied.
    for event in islice(events, 1, None):  # The first row only says which game it is.
        body = event.body
        if type(body) is not Sealed:
            rows.append(body)
            continue
        number, version = number + 1, event.originator_version
        header = rows.pop(0)
        if type(header) is not Entered or header.number != number:
            raise ValueError(f"Entry {number} does not begin with its number.")
        if type(header.entry) is Repair:
            record = Record(header, (), _outcomes(rows), unhexlify(body.hash))
        else:
            record = Record(header, tuple(rows), (), unhexlify(body.hash))
        try:
            history.add(record)
        except Refusal as refusal:
            raise BrokenRule(record, refusal) from None
        rows.clear()
    if rows:
        raise ValueError("The last entry is not whole.")
    return RecordedGame(history, version, history.now.record.digest) if version else None


def _outcomes(rows: list[Any]) -> tuple[Outcome, ...]:
    """Splits a repair's rows at each marker."""
    starts = [at for at, row in enumerate(rows) if isinstance(row, Reruled)]
    return tuple((rows[start], tuple(rows[start + 1 : end])) for start, end in pairwise([*starts, len(rows)]))
