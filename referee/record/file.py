"""One game's file: each entry is appended whole and sealed, and checked as it is read."""

import os
from binascii import hexlify
from collections.abc import Sequence
from contextlib import closing, suppress
from functools import cache, reduce
from operator import itemgetter, or_
from pathlib import Path
from typing import Any

from msgspec import DecodeError, json

from referee.core.entries import New, Redo, Repair, Undo
from referee.core.events import SHARED_EVENTS
from referee.core.game import Game
from referee.core.state import State
from referee.record import seal
from referee.record.errors import Damaged, FileTrouble
from referee.record.rows import Entered, Marker, Opened, Record, Reruled
from referee.record.store import STORAGE_ERRORS, Envelope, Row, Store

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"TRef")
SEQUENCE = "game"
_GENESIS = b"table-referee %d" % FORMAT


class Sealed(Marker, frozen=True, tag="sealed"):
    """Ends an entry."""

    hash: str


@cache
def _decoder(game: Game[State]) -> json.Decoder[list[Any]]:
    """The closed table of all that a file of this game may hold."""
    play: Any = reduce(or_, (kind for kind in game.rules if kind is not New))
    generic: Any = Entered, Reruled, New, Repair, list
    entered, reruled, new, repair, list_of = generic
    markers = entered[play | new[play] | repair[play] | Undo | Redo] | reruled[play] | Opened
    return json.Decoder(list_of[reduce(or_, (*SHARED_EVENTS, *game.events), markers)])


class GameFile:
    def __init__(self, path: Path, games: Sequence[Game[State]]) -> None:
        self.path, self._position, self._digest = path, 0, _GENESIS
        if not path.is_file():
            raise FileTrouble(f"{path} is not a game file." if path.exists() else f"There is no game at {path}.")
        self._store = Store(path)
        try:
            self._rows = self._checked_rows()
            opened = self._opened()
            self.id = opened.id
            self.game = self._game_of(opened, games)
        except BaseException:
            self.close()
            raise

    @staticmethod
    def create(path: Path, game: Game[State], first: Record) -> None:
        """The file appears whole or not at all."""
        opened = Opened(game.key, os.urandom(16).hex())
        draft = path.with_name(f".{opened.id}.new")
        try:
            with closing(Store(draft, create=True)) as store:
                store.recorder.pragma(f"application_id={APPLICATION_ID}")
                store.recorder.pragma(f"user_version={FORMAT}")
                _put(store, [first], 0, _GENESIS, opened)
            if path.exists():
                raise FileTrouble(f"{path} already exists.")
            draft.replace(path)
            with suppress(OSError):  # Windows cannot open a folder, and does not need to.
                folder = os.open(path.parent, os.O_RDONLY)
                os.fsync(folder)
                os.close(folder)
        except STORAGE_ERRORS as error:
            raise FileTrouble(f"{path} cannot be created: {error}. Check the folder and the disk.") from None
        finally:
            with suppress(OSError):
                draft.unlink()

    @staticmethod
    def is_database(path: Path) -> bool:
        with path.open("rb") as file:
            return file.read(13) == b"SQLite format"

    def records(self) -> tuple[list[Record], Damaged | None]:
        """The entries in order, up to the first that fails its seal, and what is wrong with that one."""
        rows, self._rows = self._rows, []
        decode, digest, start = _decoder(self.game).decode, _GENESIS, 0
        states = list(map(itemgetter(3), rows))
        records: list[Record] = []
        for number, end in enumerate([at for at, row in enumerate(rows) if row[2] == "sealed"], 1):
            digest = seal.link(digest, rows[start:end])
            if rows[end] != (SEQUENCE, end + 1, "sealed", b'{"type":"sealed","hash":"%s"}' % hexlify(digest)):
                return records, Damaged(self.path, number, "its events do not match its seal")
            try:
                records.append(_record(decode(b"[%s]" % b",".join(states[start or 1 : end])), number, digest))
            except (ValueError, TypeError):
                return records, Damaged(self.path, number, "its events cannot be read")
            start = end + 1
        self._position, self._digest = start, digest
        return records, Damaged(self.path, len(records) + 1, "its seal is missing") if start < len(rows) else None

    def append(self, records: Sequence[Record]) -> None:
        """Stores all of them or none."""
        try:
            self._position, self._digest = _put(self._store, records, self._position, self._digest)
        except STORAGE_ERRORS as error:
            raise FileTrouble(
                f"Not recorded: {self.path} cannot be written ({error}). The game is as it was."
            ) from None

    def close(self) -> None:
        self._store.close()

    def _checked_rows(self) -> list[Row]:
        recorder = self._store.recorder
        try:
            if recorder.pragma("application_id") != APPLICATION_ID:
                empty = "" if self.path.stat().st_size else ": it is empty"
                raise FileTrouble(f"{self.path} is not a game file{empty}.")
            if (version := recorder.pragma("user_version")) != FORMAT:
                raise FileTrouble(f"{self.path} is in format {version}. It needs a newer Table Referee than this.")
            # SQLite reads a last page that is partly missing as though it ended in zeros.
            if self.path.stat().st_size % recorder.pragma("page_size"):
                raise FileTrouble(f"{self.path} is damaged: it has been cut short.")
            return recorder.select_rows()
        except STORAGE_ERRORS as error:
            causes = {
                "file is not a database": "is not a game file",
                "database disk image is malformed": "is damaged or cut short",
            }
            raise FileTrouble(f"{self.path} {causes.get(str(error), f'cannot be read: {error}')}.") from None

    def _opened(self) -> Opened:
        try:
            return json.decode(self._rows[0][3], type=Opened)
        except (DecodeError, IndexError, TypeError, UnicodeError):
            raise Damaged(self.path, 1, "it does not say which game it is") from None

    def _game_of(self, opened: Opened, games: Sequence[Game[State]]) -> Game[State]:
        for game in games:
            if game.key == opened.game:
                return game
        raise FileTrouble(f"{self.path} is damaged at entry 1, or is of a game that needs a newer Table Referee.")


def _put(store: Store, records: Sequence[Record], position: int, digest: bytes, *lead: Marker) -> tuple[int, bytes]:
    everything = []
    for record in records:
        envelopes = [Envelope(SEQUENCE, at, event) for at, event in enumerate([*lead, *record.rows()], position + 1)]
        record.digest = digest = seal.link(digest, [envelope.row() for envelope in envelopes])
        position += len(envelopes) + 1
        everything += [*envelopes, Envelope(SEQUENCE, position, Sealed(digest.hex()))]
    store.events.put(everything)
    return position, digest


def _record(rows: list[Any], number: int, digest: bytes) -> Record:
    header = rows[0] if rows else None
    if not isinstance(header, Entered) or header.number != number:
        raise ValueError(number)
    if not isinstance(header.entry, Repair):
        return Record(header, tuple(rows[1:]), (), digest)
    starts = [at for at, row in enumerate(rows) if isinstance(row, Reruled)]
    ends = [*starts[1:], len(rows)]
    return Record(
        header, (), tuple((rows[at], tuple(rows[at + 1 : end])) for at, end in zip(starts, ends, strict=True)), digest
    )
