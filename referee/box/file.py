"""An edition file, as lines of text. Bytes that are not UTF-8 pass through, so that no comment is ever spoiled."""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path

from referee.core import limits
from referee.core.rules import Refusal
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
    """The lines go to a new file, which then replaces the old one, so a failed write loses nothing."""
    _require_room(path, lines)
    real = path.resolve()
    if real.exists() and not os.access(real, os.W_OK):
        raise FileTrouble(f"{path} is read-only. Work on a copy.")
    new = real.with_name(f".{real.name}.{os.getpid()}")
    try:
        with new.open("w", encoding="utf-8", errors="surrogateescape") as file:
            file.writelines(f"{line}\n" for line in lines)
            file.flush()
            os.fsync(file.fileno())
        if real.exists():
            shutil.copymode(real, new)
        new.replace(real)
    except OSError as error:
        if new.exists():
            new.unlink()
        raise FileTrouble(f"{path} cannot be saved: {error.strerror}. Nothing was changed.") from None


def _require_room(path: Path, lines: Sequence[str]) -> None:
    if len(lines) > limits.EDITION_LINES:
        raise Refusal(f"An edition holds up to {limits.EDITION_LINES:,} lines, and {path} would have more.")
