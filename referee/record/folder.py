"""The user's data folder: new games, and a note of every game played."""

import os
import sys
from contextlib import suppress
from datetime import date
from hashlib import sha256
from itertools import count
from pathlib import Path

from referee.record.errors import FileTrouble


def data_folder(part: str) -> Path:
    folder = Path(os.environ.get("REFEREE_HOME") or _usual_home(), part).absolute()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise FileTrouble(f"The data folder {folder} cannot be made: {error.strerror}. Set REFEREE_HOME.") from None
    return folder


def _usual_home() -> Path:
    import platformdirs

    usual = Path(platformdirs.user_data_dir("table-referee", appauthor=False))
    return windows_home(usual, Path.home(), sys.base_prefix) if os.name == "nt" else usual


def windows_home(usual: Path, profile: Path, python_folder: str) -> Path:
    """The Microsoft Store's Python keeps a private AppData, which no other program sees and which is removed with it.

    So its games go in the user's own folder, where any later Python finds them too.
    """
    lasting = profile / "table-referee-data"
    if lasting.is_dir():
        return lasting
    if "PythonSoftwareFoundation.Python." not in python_folder:
        return usual
    from shutil import copytree

    with suppress(OSError):  # There may be no earlier games to bring along.
        copytree(usual, lasting)
    return lasting


def fresh_path(game: str) -> Path:
    return unused_path(data_folder("games"), f"{date.today()}-{game}")


def unused_path(folder: Path, stem: str, other_than: Path | None = None) -> Path:
    path, numbers = folder / f"{stem}.game", count(2)
    while os.path.lexists(path) or path == other_than:
        path = folder / f"{stem}-{next(numbers)}.game"
    return path


def key_of(path: Path) -> str:
    return sha256(os.fsencode(os.path.normcase(path.resolve()))).hexdigest()[:32]


def remember(path: Path) -> None:
    """So that a game kept outside the data folder is listed too."""
    with suppress(OSError, FileTrouble):
        (data_folder("known") / key_of(path)).write_bytes(os.fsencode(path.resolve()))


def saved_games() -> list[Path]:
    """Latest first."""
    known = {Path(os.fsdecode(note.read_bytes())) for note in data_folder("known").iterdir()}
    paths = known.union(path.resolve() for path in data_folder("games").glob("*.game"))
    return sorted(filter(os.path.isfile, paths), key=os.path.getmtime, reverse=True)


def is_database(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(13) == b"SQLite format"
