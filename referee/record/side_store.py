"""A small SQLite file in the data folder, for what lives beside the record, such as links and waiting tickets."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from threading import RLock
from typing import Any

from referee.record.errors import FileTrouble
from referee.record.folder import data_folder


class SideStore:
    """Any thread or console may use it. Only its owner can read the file, and every failure is a `FileTrouble`."""

    def __init__(self, name: str, schema: str, *, survives_a_power_cut: bool = True) -> None:
        """`schema` creates the tables unless they exist. Nothing is opened until it is first used."""
        self._name, self._schema, self._synced = name, schema, survives_a_power_cut
        self._lock = RLock()
        self._connection: sqlite3.Connection | None = None

    def read(self, query: str, *values: object) -> list[Any]:
        try:
            with self._lock:
                return self._connected().execute(query, values).fetchall()
        except (sqlite3.Error, OSError) as error:
            raise self._trouble("read", error) from None

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction, which is stored whole or not at all. No other console writes meanwhile."""
        try:
            with self._lock, self._connected() as connection:
                connection.execute("BEGIN IMMEDIATE")
                yield connection
        except (sqlite3.Error, OSError) as error:
            raise self._trouble("saved", error) from None

    def close(self) -> None:
        with self._lock:
            if self._connection:
                self._connection.close()
            self._connection = None

    def _trouble(self, deed: str, error: Exception) -> FileTrouble:
        return FileTrouble(f"The {self._name} cannot be {deed} in {data_folder(self._name)}: {error}.")

    def _connected(self) -> sqlite3.Connection:
        if self._connection:
            return self._connection
        path = data_folder(self._name) / f"{self._name}.sqlite"
        if not path.exists():
            path.touch(mode=0o600)
        connection = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
        try:
            connection.execute("PRAGMA journal_mode=WAL")
            connection.execute(f"PRAGMA synchronous={'FULL' if self._synced else 'NORMAL'}")
            connection.executescript(self._schema)
        except sqlite3.Error:
            connection.close()
            raise
        self._connection = connection
        return connection
