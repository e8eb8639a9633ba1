"""The eventsourcing application, set up so that one SQLite file is always the whole game."""

import os
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial
from itertools import count, repeat
from pathlib import Path, PurePath
from typing import Any, Union

from msgspec import json

os.environ.pop("TZINFO_TOPIC", None)  # eventsourcing imports whatever this names, as it is itself imported.

from eventsourcing.application import Application
from eventsourcing.persistence import EventStore, Mapper, PersistenceError, StoredEvent
from eventsourcing.sqlite import SQLiteApplicationRecorder, SQLiteConnection, SQLiteConnectionPool, SQLiteFactory
from eventsourcing.utils import Environment, EnvType

from referee.core.entries import New, Redo, Repair, Undo
from referee.core.events import SHARED_EVENTS, Event
from referee.core.game import Game
from referee.core.state import State
from referee.record.aggregate import GAME_ID, DomainEvent, RecordedGame, project
from referee.record.history import History
from referee.record.rows import Entered, Marker, Opened, Reruled, Sealed
from referee.record.seal import StoredRow

STORAGE_ERRORS = (PersistenceError, sqlite3.Error, OSError)
_SECONDS_TO_WAIT_FOR_A_READER = 5.0


@cache
def _decoder(game: Game[State]) -> json.Decoder[Event | Marker]:
    """Reads all that a file of this game may hold, and nothing else."""
    play: Any = _any_of(kind for kind in game.rules if kind is not New)
    generic: Any = Entered, Reruled, New, Repair  # The type checker cannot follow types that are made as it runs.
    entered, reruled, new, repair = generic
    step = play | new[play]
    markers = entered[step | repair[step] | Undo | Redo] | reruled[step] | Opened | Sealed
    return json.Decoder(_any_of((markers, *SHARED_EVENTS, *game.events)))


def _any_of(kinds: Iterable[object]) -> Any:
    return Union[*kinds]  # Joining them one at a time with `|` takes a few milliseconds of every start.


class _Mapper(Mapper[str]):
    """Stores an event under its tag. The library's own would store, and later import, a module path."""

    def __init__(self) -> None:
        # Only the first row can be read until it has said which game's events follow.
        self.decode: Callable[[bytes], Event | Marker] = json.Decoder(Opened).decode

    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        return StoredEvent(*domain_event.row())

    def to_domain_event(self, stored_event: StoredEvent) -> DomainEvent:
        return DomainEvent(
            GAME_ID, stored_event.originator_version, self.decode(stored_event.state), stored_event.state
        )

    def to_domain_events(self, states: Sequence[bytes]) -> Iterator[DomainEvent]:
        """A whole game's, in order, with no call into Python for each."""
        return map(DomainEvent, repeat(GAME_ID), count(1), map(self.decode, states), states)


class _EventStore(EventStore[str]):
    mapper: _Mapper
    _checked: Sequence[StoredRow] | None = None

    @contextmanager
    def reading_from(self, checked: Sequence[StoredRow]) -> Iterator[None]:
        """Gets from rows whose seals were just checked, since a second reading might find another file."""
        self._checked = checked
        try:
            yield
        finally:
            self._checked = None

    def get(self, originator_id: str, **limits: Any) -> Iterator[Any]:
        if self._checked is None:
            return super().get(originator_id, **limits)
        assert not limits["gt"]  # There are no snapshots, so a game is always read from its start.
        return self.mapper.to_domain_events([state for _, _, _, state in self._checked[: limits["lte"]]])


class _Pool(SQLiteConnectionPool):
    def _create_connection(self) -> SQLiteConnection:
        # The library's own switches to WAL, which leaves the latest entries in a second file.
        connection = sqlite3.connect(
            self.db_name, timeout=_SECONDS_TO_WAIT_FOR_A_READER, uri=True, isolation_level=None, check_same_thread=False
        )
        try:
            connection.execute("PRAGMA synchronous=EXTRA")
            connection.execute("PRAGMA fullfsync=ON")
        except sqlite3.Error:
            connection.close()
            raise
        connection.row_factory = sqlite3.Row
        return SQLiteConnection(connection, self.max_age)


class _Recorder(SQLiteApplicationRecorder):
    def scan(self) -> list[StoredRow]:
        """Every row, of any sequence, as it is stored: the seal has to cover them all."""
        with self.datastore.transaction(commit=False) as cursor:
            cursor.sqlite_cursor.row_factory = None  # The seal is taken over plain tuples.
            cursor.execute(f"SELECT * FROM {self.events_table_name} ORDER BY rowid")
            rows: list[StoredRow] = cursor.fetchall()
            return rows

    def last_row(self) -> StoredRow | None:
        with self.datastore.get_connection(commit=False) as connection:
            cursor = connection.cursor().sqlite_cursor
            cursor.row_factory = None
            # SQLite would trust its cached pages if the file had been swapped for one with as many commits.
            cursor.execute("PRAGMA shrink_memory")
            cursor.execute(f"SELECT * FROM {self.events_table_name} ORDER BY rowid DESC LIMIT 1")
            rows: list[StoredRow] = cursor.fetchall()
        return rows[0] if rows else None

    def insert_events(self, stored_events: Sequence[StoredEvent], *, file_format: int | None = None, **_: Any) -> None:
        """Sets the file's format in the same transaction, if one is given."""
        with self.datastore.get_connection(commit=True) as connection:
            try:
                with connection.transaction(commit=True) as cursor:
                    if file_format:
                        cursor.execute(f"PRAGMA user_version={file_format}")
                    self._insert_events(cursor, stored_events)
            except BaseException:
                connection.rollback()  # The library leaves a failed commit open, and every later one would fail.
                raise

    def pragma(self, statement: str) -> Any:
        with self.datastore.transaction(commit="=" in statement) as cursor:
            cursor.execute(f"PRAGMA {statement}")
            row = cursor.fetchone()
            return row[0] if row else None


class Store(Application[str]):
    recorder: _Recorder
    mapper: _Mapper
    events: _EventStore

    def __init__(self, path: Path, *, create: bool = False) -> None:
        uri = f"{sqlite_uri(path.absolute())}?mode={'rwc' if create else 'rw'}"
        super().__init__({"SQLITE_DBNAME": uri, "ORIGINATOR_ID_TYPE": "text"})
        if create:
            self.recorder.create_table()

    def get_game(self, history: History, version: int | None = None) -> RecordedGame:
        """Rebuilds the game, as it was at that version, in an empty history."""
        self.mapper.decode = _decoder(history.game).decode
        projector: Any = partial(project, history)
        game: RecordedGame = self.repository.get(GAME_ID, version=version, projector_func=projector)
        return game

    def copy_in(self, rows: Sequence[StoredRow], file_format: int) -> None:
        """Stores another file's rows byte for byte, so that every seal stays the same."""
        self.recorder.insert_events([StoredEvent(*row) for row in rows], file_format=file_format)

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        return Environment(name, env)  # Without the process's own, which could redirect or encrypt storage.

    def construct_factory(self, env: Environment) -> Any:
        factory = SQLiteFactory(env)
        # The pool keeps one connection, because a second would open whatever file is at the path by then.
        factory.datastore.pool = _Pool(db_name=env["SQLITE_DBNAME"], pool_size=1, max_overflow=0)
        return factory

    def construct_mapper(self) -> _Mapper:
        return _Mapper()

    def construct_event_store(self) -> _EventStore:
        return _EventStore(self.mapper, self.recorder)

    def construct_recorder(self) -> _Recorder:
        assert isinstance(self.factory, SQLiteFactory)
        return _Recorder(self.factory.datastore)


def sqlite_uri(path: PurePath) -> str:
    """SQLite refuses `file://server/share`, so a network share's server goes in the path instead."""
    rest = path.as_uri().removeprefix("file://")
    return f"file://{rest}" if rest.startswith("/") else f"file:////{rest}"
