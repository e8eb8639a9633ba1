"""Lets one console play a game at a time, whatever name it opens the file by and wherever its data folder is."""

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, nullcontext
from pathlib import Path

from referee.record.errors import FileTrouble
from referee.record.folder import key_of


def path_locked(path: Path) -> AbstractContextManager[None]:
    """Holds the name, even while a sync tool swaps one file for another under it."""
    return _locked(key_of(path), path)


def file_locked(path: Path, identity: tuple[int, int]) -> AbstractContextManager[None]:
    """Holds the file itself, under any other name that it has or is given."""
    device, inode = identity
    return _locked(f"{device}-{inode}", path) if inode else nullcontext()  # Some network drives number no files.


@contextmanager
def _locked(key: str, path: Path) -> Iterator[None]:
    """The lock is SQLite's own, on an empty file. It works alike on every system, and ends with the process."""
    import sqlite3
    from tempfile import gettempdir

    user = os.getuid() if hasattr(os, "getuid") else ""  # On Windows each user has a temporary folder of their own.
    with ExitStack() as held:
        try:
            folder = Path(gettempdir(), f"table-referee-locks{user}")
            folder.mkdir(mode=0o700, exist_ok=True)
            # With no wait, two that start together could both lose. A ticket's thread may be the one to let go.
            lock = held.enter_context(closing(sqlite3.connect(folder / key, timeout=0.1, check_same_thread=False)))
            lock.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
        except (OSError, sqlite3.Error) as error:
            if isinstance(error, sqlite3.Error) and error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise FileTrouble(f"{path} is open in another console. Use that one, or close it first.") from None
            raise FileTrouble(f"{path} cannot be locked in {gettempdir()}: {error}.") from None
        yield
