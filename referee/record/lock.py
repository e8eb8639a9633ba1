"""Lets one console work on a file at a time, whatever name it opens the file by and wherever its data folder is."""

import os
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress
from pathlib import Path

from referee.record.errors import FileTrouble
from referee.record.folder import data_folder, key_of


def path_locked(path: Path) -> AbstractContextManager[None]:
    """Holds the name, even while a sync tool swaps one file for another under it."""
    return _locked(key_of(path), path)


def file_locked(path: Path, identity: tuple[int, int]) -> AbstractContextManager[None]:
    """Holds the file itself, under any other name that it has or is given."""
    device, inode = identity
    return _locked(f"{device}-{inode}", path) if inode else nullcontext()  # Some network drives number no files.


@contextmanager
def _locked(key: str, path: Path) -> Iterator[None]:
    """Takes the lock in two folders.

    The data folder is never cleaned, but another console may have been given a different one. The system's temporary
    folder is the same for both consoles, but it may be cleaned at any time.
    """
    from filelock import FileLock, Timeout

    with ExitStack() as held:
        for folder in (data_folder("locks"), *_temporary_folder()):
            try:
                # With no wait, two that start together could both lose. A ticket's thread may be the one to let go.
                held.enter_context(FileLock(folder / key, timeout=0.1, thread_local=False))
            except Timeout:
                raise FileTrouble(f"{path} is open in another console. Use that one, or close it first.") from None
            except OSError as error:
                raise FileTrouble(f"{path} cannot be locked in {folder}: {error.strerror}.") from None
        yield


def _temporary_folder() -> Iterator[Path]:
    """Gives the user's folder of locks, if it can be written. TMPDIR is not asked, since each terminal may set it."""
    with suppress(OSError):
        if sys.platform == "win32":
            folder = Path.home() / "AppData" / "Local" / "Temp" / "table-referee-locks"
        else:
            folder = Path("/tmp", f"table-referee-locks{os.getuid()}")
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if os.access(folder, os.W_OK):
            yield folder
