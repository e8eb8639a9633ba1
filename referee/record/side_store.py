"""A small SQLite file in the data folder, for what lives beside the record, such as links and waiting tickets."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from threading import RLock
from typing import Any

from referee.record.errors import FileTrouble
from referee.record.folder import data_folder

Warn = Callable[[str], None]  # Takes a sentence for the host.

_SECONDS_TO_WAIT = 5
_BAD_BYTE = "\N{REPLACEMENT CHARACTER}"


class SideStore:
    """Any thread or console may use it. Only its owner can read the file, and every failure is a `FileTrouble`.

    A damaged file is set aside, and a new one starts with whatever could still be read from it.
    """

    def __init__(self, name: str, schema: str, warn: Warn = lambda sentence: None, *, is_small: bool = False) -> None:
        """`schema` creates the tables unless they exist. Nothing is opened until it is first used.

        A small store is checked whole as it opens, which finds a spoiled byte in any indexed column.
        """
        self._name, self._schema, self._warn, self._is_small = name, schema, warn, is_small
        self._lock = RLock()
        self._connection: sqlite3.Connection | None = None

    def read(self, query: str, *values: object) -> list[Any]:
        def fetch() -> list[Any]:
            with self._using("read") as connection:
                return connection.execute(query, values).fetchall()

        try:
            return fetch()
        except _SetAside:
            return fetch()

    @contextmanager
    def writing(self, *, survives_a_power_cut: bool = True) -> Iterator[sqlite3.Connection]:
        """One transaction, which is stored whole or not at all. No other console writes meanwhile."""
        with self._using("saved") as connection, connection:
            connection.execute(f"PRAGMA synchronous={'FULL' if survives_a_power_cut else 'NORMAL'}")
            connection.execute("BEGIN IMMEDIATE")
            yield connection

    def close(self) -> None:
        with self._lock:
            if self._connection:
                self._connection.close()
            self._connection = None

    @contextmanager
    def _using(self, purpose: str) -> Iterator[sqlite3.Connection]:
        try:
            with self._lock:
                self._connection = self._connection or self._open()
                try:
                    yield self._connection
                except (sqlite3.Error, UnicodeDecodeError) as error:
                    if not _is_damage(error):
                        raise
                    self.close()
                    self._connection = self._open(is_damaged=True)
                    raise _SetAside(f"The {self._name} were damaged, and have been mended. Try that again.") from None
        except (sqlite3.Error, OSError) as error:
            raise FileTrouble(f"The {self._name} cannot be {purpose} in {data_folder(self._name)}: {error}.") from None

    def _open(self, is_damaged: bool = False) -> sqlite3.Connection:
        from filelock import FileLock

        path = data_folder(self._name) / f"{self._name}.sqlite"
        # SQLite does not wait for another process while it switches a new file to WAL.
        with FileLock(data_folder("locks") / self._name, timeout=_SECONDS_TO_WAIT):
            if not is_damaged:
                try:
                    with ExitStack() as unless_sound:  # Windows cannot set a file aside while it is open.
                        connection = unless_sound.enter_context(closing(self._connect(path)))
                        if not self._is_small or connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]:
                            unless_sound.pop_all()
                            return connection
                except (sqlite3.Error, UnicodeDecodeError) as error:
                    if not _is_damage(error):
                        raise
            return self._start_afresh(path)

    def _connect(self, path: Path) -> sqlite3.Connection:
        if not path.exists():
            path.touch(mode=0o600)
        connection = sqlite3.connect(path, timeout=_SECONDS_TO_WAIT, isolation_level=None, check_same_thread=False)
        connection.text_factory = _marking_bad_bytes
        try:
            connection.execute("PRAGMA journal_mode=WAL")
            connection.execute("PRAGMA fullfsync=ON")
            connection.executescript(self._schema)
        except BaseException:
            connection.close()
            raise
        return connection

    def _start_afresh(self, path: Path) -> sqlite3.Connection:
        aside = path.with_stem(f"damaged-{datetime.now():%Y-%m-%d-%H%M%S-%f}")
        for ending in ("", "-wal", "-shm"):
            with suppress(FileNotFoundError):
                Path(f"{path}{ending}").replace(f"{aside}{ending}")
        connection = self._connect(path)
        _copy_what_can_be_read(aside, connection)
        self._warn(f"The file of {self._name} was damaged, so some may be lost. It is set aside as {aside}.")
        return connection


class _SetAside(FileTrouble):
    """The work met damage, and can now be done again."""


def _is_damage(error: Exception) -> bool:
    """Our statements are fixed, so a plain SQLITE_ERROR, such as an unknown column, means a spoiled schema."""
    if isinstance(error, UnicodeDecodeError):  # SQLite's own message has quoted the spoiled bytes.
        return True
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF  # The low byte is the kind of error.
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


def _marking_bad_bytes(stored: bytes) -> str:
    """By default SQLite's module raises, and one spoiled row would hide all the others."""
    return stored.decode(errors="replace")


def _copy_what_can_be_read(damaged: Path, new: sqlite3.Connection) -> None:
    tables = new.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
    with closing(sqlite3.connect(damaged)) as old, new:
        old.text_factory = _marking_bad_bytes
        new.execute("BEGIN IMMEDIATE")
        for (table,) in tables:
            with suppress(sqlite3.Error, UnicodeDecodeError):
                for row in old.execute(f"SELECT * FROM {table} ORDER BY rowid"):
                    if not any(isinstance(value, str) and _BAD_BYTE in value for value in row):
                        new.execute(f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * len(row))})", row)
