"""A note in the data folder of the edition files that `referee box` has worked on, so that set-up can offer them."""

import os
from contextlib import suppress
from pathlib import Path

from referee.record.errors import FileTrouble
from referee.record.folder import data_folder

_MOST_REMEMBERED = 6


def known_boxes(game: str) -> list[Path]:
    """The game's edition files that are still there, the latest first. `game` is its key."""
    note = _note(game)
    paths = (Path(os.fsdecode(line)) for line in note.read_bytes().splitlines()) if note.exists() else ()
    return [path for path in paths if path.is_file()]


def remember_box(game: str, path: Path) -> None:
    with suppress(OSError, FileTrouble):  # The box itself is saved, and `edition=FILE` still finds it.
        paths = list(dict.fromkeys([path.resolve(), *known_boxes(game)]))
        _note(game).write_bytes(b"\n".join(map(os.fsencode, paths[:_MOST_REMEMBERED])))


def _note(game: str) -> Path:
    return data_folder("known-boxes") / game
