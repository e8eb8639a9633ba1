"""The user's data folder: new games, a note of every game played, and the locks."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date
from hashlib import sha256
from itertools import count
from pathlib import Path

from referee.record.errors import FileTrouble


def data_folder(part: str) -> Path:
    if not (home := os.environ.get("REFEREE_HOME")):
        import platformdirs

        home = platformdirs.user_data_dir("table-referee", appauthor=False)
    folder = Path(home, part).absolute()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise FileTrouble(f"The data folder {folder} cannot be made: {error.strerror}. Set REFEREE_HOME.") from None
    return folder


def fresh_path(game: str) -> Path:
    stem = data_folder("games") / f"{date.today()}-{game}"
    paths = (Path(f"{stem}{f'-{n}' if n > 1 else ''}.game") for n in count(1))
    return next(path for path in paths if not path.exists())


def _key(path: Path) -> str:
    return sha256(os.fsencode(os.path.normcase(path.resolve()))).hexdigest()[:32]


@contextmanager
def locked(path: Path) -> Iterator[None]:
    from filelock import FileLock, Timeout

    lock = FileLock(data_folder("locks") / _key(path), blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise FileTrouble(f"{path} is open in another console. Use that one, or close it first.") from None
    except OSError as error:
        raise FileTrouble(f"{path} cannot be locked: {error}.") from None
    try:
        yield
    finally:
        lock.release()


def remember(path: Path) -> None:
    """So that a game kept outside the data folder is listed too."""
    with suppress(OSError):
        (data_folder("known") / _key(path)).write_bytes(os.fsencode(path.resolve()))


def saved_games() -> list[Path]:
    """Latest first."""
    known = {Path(os.fsdecode(note.read_bytes())) for note in data_folder("known").iterdir()}
    paths = known.union(path.resolve() for path in data_folder("games").glob("*.game"))
    return sorted(filter(os.path.isfile, paths), key=os.path.getmtime, reverse=True)
