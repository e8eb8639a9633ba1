"""Locks between the referee's own processes. The system frees one if its process dies."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path


@contextmanager
def lock(path: Path, seconds_to_wait: float = 0) -> Iterator[None]:
    """Raises TimeoutError if someone else holds it. It is an empty database, since SQLite can lock on any system."""
    with ExitStack() as held:
        try:
            database = held.enter_context(closing(sqlite3.connect(path, seconds_to_wait, check_same_thread=False)))
            database.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            raise (TimeoutError if error.sqlite_errorcode == sqlite3.SQLITE_BUSY else OSError)(str(error)) from None
        yield
