"""The eventsourcing application, set up so that one SQLite file is always the whole game."""

import os
import sqlite3
from pathlib import Path
from typing import Any

from msgspec import Struct, json

os.environ.pop("TZINFO_TOPIC", None)  # eventsourcing imports whatever this names, as it is itself imported.

from eventsourcing.application import Application
from eventsourcing.persistence import Mapper, PersistenceError, StoredEvent
from eventsourcing.sqlite import SQLiteApplicationRecorder, SQLiteConnection, SQLiteConnectionPool, SQLiteFactory
from eventsourcing.utils import Environment, EnvType

Row = tuple[str, int, str, bytes]
"""Sequence, position, topic, JSON."""

STORAGE_ERRORS = (PersistenceError, sqlite3.Error, OSError)
_encode = json.Encoder().encode


class Envelope(Struct):
    originator_id: str
    originator_version: int
    event: Any

    def row(self) -> Row:
        return (self.originator_id, self.originator_version, self.event.__struct_config__.tag, _encode(self.event))


class _Mapper(Mapper[str]):
    """Stores an event under its tag. The library's own would store, and later import, a module path."""

    def __init__(self) -> None:
        pass

    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        return StoredEvent(*domain_event.row())


class _Pool(SQLiteConnectionPool):
    def _create_connection(self) -> SQLiteConnection:
        # The library's own switches to WAL, which leaves the latest entries in a second file.
        connection = sqlite3.connect(self.db_name, uri=True, isolation_level=None, check_same_thread=False)
        try:
            connection.execute("PRAGMA synchronous=EXTRA")
            connection.execute("PRAGMA fullfsync=ON")
        except sqlite3.Error:
            connection.close()
            raise
        return SQLiteConnection(connection, self.max_age)


class _Recorder(SQLiteApplicationRecorder):
    def select_rows(self) -> list[Row]:
        """Every row, of any sequence, as it is stored: the seal has to cover them all."""
        with self.datastore.transaction(commit=False) as cursor:
            cursor.execute(f"SELECT * FROM {self.events_table_name} ORDER BY rowid")
            rows: list[Row] = cursor.fetchall()
            return rows

    def pragma(self, statement: str) -> Any:
        with self.datastore.transaction(commit="=" in statement) as cursor:
            cursor.execute(f"PRAGMA {statement}")
            return (cursor.fetchone() or [None])[0]


class Store(Application[str]):
    recorder: _Recorder

    def __init__(self, path: Path, *, create: bool = False) -> None:
        uri = f"{path.absolute().as_uri()}?mode={'rwc' if create else 'rw'}"
        super().__init__({"SQLITE_DBNAME": uri, "ORIGINATOR_ID_TYPE": "text"})
        if create:
            self.recorder.create_table()

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        return Environment(name, env)  # Without the process's own, which could redirect or encrypt storage.

    def construct_factory(self, env: Environment) -> Any:
        factory = SQLiteFactory(env)
        factory.datastore.pool = _Pool(db_name=env["SQLITE_DBNAME"])
        return factory

    def construct_mapper(self) -> Mapper[str]:
        return _Mapper()

    def construct_recorder(self) -> _Recorder:
        assert isinstance(self.factory, SQLiteFactory)
        return _Recorder(self.factory.datastore)
