"""A note in the data folder of where each game was last played, to tell an old copy from the latest."""

import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from msgspec import DecodeError, Struct, json

from referee.record.folder import data_folder
from referee.record.history import History


class _Place(Struct):
    number: int
    seal: str
    path: bytes


class Bookmark:
    def __init__(self, game_id: str) -> None:
        self._note = data_folder("bookmarks") / sha256(game_id.encode()).hexdigest()[:32]

    def warning(self, path: Path, history: History) -> str:
        """What to tell the host if this file lacks the entry that was last made here."""
        try:
            last = json.decode(self._note.read_bytes().partition(b"\n")[0], type=_Place)
        except (OSError, DecodeError):
            return ""
        if 1 <= last.number <= history.now.number and history.at(last.number).seal == last.seal:
            return ""
        if history.now.number < last.number:
            how = f"is an older copy of this game, or has diverged from it. It ends at entry {history.now.number}"
        else:
            how = f"has diverged from this game as it was last played here. Its entry {last.number} has another seal"
        where = Path(os.fsdecode(last.path))
        return f"{path} {how}. Play here last reached entry {last.number}, seal {last.seal}, in {where}."

    def move(self, path: Path, history: History) -> None:
        place = _Place(history.now.number, history.now.seal, os.fsencode(path.absolute()))
        # It is written over the old line, because emptying a file first makes some disks sync it.
        with suppress(OSError):
            note = os.open(self._note, os.O_WRONLY | os.O_CREAT, 0o600)
            try:
                os.write(note, json.encode(place) + b"\n")
            finally:
                os.close(note)
