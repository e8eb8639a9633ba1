"""A note in the data folder of the edition files that have been used, so that set-up can offer them."""

import os
from contextlib import suppress
from itertools import count
from pathlib import Path

from referee.core.paths import is_an_id, path_to_read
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


def keep_box(game: str, name: str) -> None:
    """Remembers a box that was chosen at set-up. An upload does not last, so it is copied to the data folder."""
    path = path_to_read(name)
    with suppress(OSError, FileTrouble):  # The game has its own copy in any case.
        if is_an_id(name):
            content = path.read_bytes()
            if any(known.read_bytes() == content for known in known_boxes(game)):
                return
            path = unused_box_path(path.stem)
            path.write_bytes(content)
        remember_box(game, path)


def unused_box_path(stem: str) -> Path:
    names = (f"{stem}{f'-{number}' if number > 1 else ''}.txt" for number in count(1))
    return next(path for name in names if not (path := data_folder("boxes") / name).exists())


def _note(game: str) -> Path:
    return data_folder("known-boxes") / game
