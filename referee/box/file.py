"""An edition file, as lines of text. Bytes that are not UTF-8 pass through, so that no comment is ever spoiled."""

import os
from collections.abc import Sequence
from pathlib import Path

from referee.core import limits
from referee.core.rules import Refusal
from referee.papers.files import replace_whole
from referee.record import folder
from referee.record.errors import FileTrouble


def read_lines(path: Path) -> list[str]:
    """A file that does not exist yet has no lines."""
    if not path.exists():
        return []
    try:
        if folder.is_database(path):
            instead = f"`referee export {path} --format edition -o our-box.txt` writes the box that it has learned."
            raise Refusal(f"{path} is a game, not an edition.", instead=instead)
        with path.open(encoding="utf-8-sig", errors="surrogateescape") as file:
            text = file.read((limits.LINE + 1) * limits.EDITION_LINES + 1)
    except OSError as error:
        raise FileTrouble(f"{path} cannot be read: {error.strerror}.") from None
    lines = text.removesuffix("\n").split("\n") if text else []
    _require_room(path, lines)
    if any(len(line) > limits.LINE for line in lines):
        raise Refusal(f"{path} has a line of more than {limits.LINE:,} characters.")
    return lines


def write_lines(path: Path, lines: Sequence[str]) -> None:
    """A failed write loses nothing."""
    _require_room(path, lines)
    if path.exists() and not os.access(path, os.W_OK):
        raise FileTrouble(f"{path} is read-only. Work on a copy.")
    try:
        replace_whole(path, "".join(line + os.linesep for line in lines).encode(errors="surrogateescape"))
    except OSError as error:
        raise FileTrouble(f"{path} cannot be saved: {error.strerror}. Nothing was changed.") from None


def _require_room(path: Path, lines: Sequence[str]) -> None:
    if len(lines) > limits.EDITION_LINES:
        raise Refusal(f"An edition holds up to {limits.EDITION_LINES:,} lines, and {path} would have more.")
