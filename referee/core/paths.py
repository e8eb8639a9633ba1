"""Turns a name that the host gave into a file's path. Every line or answer that names a file goes through here.

The console and a pipe may name any path. A host's page may not, since a paired phone would then reach all the files of
this computer. It names a file by an id, which only an upload or one of the referee's own lists can have given it.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from hashlib import sha256
from pathlib import Path

from referee.core.rules import Refusal

_ID = "file-"
_files_by_id: ContextVar[dict[str, Path] | None] = ContextVar("files_by_id", default=None)


@contextmanager
def only_by_id(files: dict[str, Path]) -> Iterator[None]:
    """Work that a page asks for runs inside this. `files` is kept by the page's server from one request to the next."""
    before = _files_by_id.set(files)
    try:
        yield
    finally:
        _files_by_id.reset(before)


def is_for_a_page() -> bool:
    return _files_by_id.get() is not None


def may_name_paths() -> bool:
    return not is_for_a_page()


def name_for(path: Path) -> str:
    """What stands for this file in a line or an answer. For a page, that is an id that is good from now on."""
    if (files := _files_by_id.get()) is None:
        return str(path)
    file_id = _ID + sha256(os.fsencode(path)).hexdigest()[:16]
    files[file_id] = path
    return file_id


def shown(path: Path) -> str:
    """The file as a sentence names it. A page is not told which folder it is in."""
    return str(path) if may_name_paths() else path.name


def is_an_id(name: str) -> bool:
    return name in (_files_by_id.get() or ())


def path_to_read(name: str) -> Path:
    if (files := _files_by_id.get()) is None:
        return _expanded(name)
    if name not in files:
        raise Refusal("A page cannot name a file on this computer.", instead="Upload it, or choose it from the list.")
    return files[name]


def path_to_write(name: str) -> Path:
    if not may_name_paths():
        raise Refusal("A page cannot name a file on this computer.", instead="Download it instead.")
    return _expanded(name)


def _expanded(name: str) -> Path:
    """`~/report.html` is in the home folder, but `~report.html` is a file's name."""
    path = Path(name)
    return path.expanduser() if path.parts[:1] == ("~",) else path
