"""A saved game: its file and its history, kept in step."""

from collections.abc import Sequence
from contextlib import ExitStack, closing
from pathlib import Path

from referee.core.game import Game
from referee.core.rules import Refusal
from referee.core.state import State
from referee.record import folder
from referee.record.errors import Damaged, FileTrouble
from referee.record.file import GameFile
from referee.record.history import History, Moment
from referee.record.rows import Record

# What folding or judging can raise on a record that someone rewrote and sealed afresh.
_NONSENSE = (LookupError, ValueError, TypeError, AttributeError, ArithmeticError, AssertionError, StopIteration)


class SavedGame:
    def __init__(self, path: Path, games: Sequence[Game[State]], *, playing: bool = False) -> None:
        """Only one console plays a game at a time. One that is only looked at may hold part of a damaged game."""
        with ExitStack() as stack:
            if playing:
                stack.enter_context(folder.locked(path))
            self._file = stack.enter_context(closing(GameFile(path, games)))
            self.path, self.id = path, self._file.id
            self.history = History(self._file.game)
            self.damage: Damaged | None = None
            try:
                load(self._file, self.history)
            except Damaged as damage:
                if playing or not self.history.moments:
                    raise
                self.damage = damage
            self.close = stack.pop_all().close
        self.notices: list[str] = []
        """What the host must be told about the file. Whoever tells them empties the list."""

    @staticmethod
    def create(path: Path, game: Game[State], first: Record) -> None:
        with folder.locked(path):
            GameFile.create(path, game, first)

    def save(self, moments: Sequence[Moment]) -> None:
        """Stores all of the entries or none, and only then adds them to the history."""
        self._file.append([moment.record for moment in moments])
        self.history.moments += moments

    def make_sure(self) -> None:
        """Returns only if the whole game is in the file at `path`."""


def load(file: GameFile, history: History) -> None:
    """Adds the file's entries to the history, up to the first that is bad."""
    records, damage = file.records()
    for record in records:
        try:
            history.add(record)
        except Refusal as refusal:
            raise FileTrouble(f"{file.path}: {_breach(record, history)}. {refusal.reason}") from None
        except _NONSENSE:
            raise Damaged(file.path, record.header.number, "its events make no sense") from None
    if damage:
        raise damage


def _breach(record: Record, history: History) -> str:
    header, version = record.header, history.game.version
    if header.rules == version:
        return f"entry {header.number} ({header.canonical}) breaks the rules"
    age = "older" if header.rules < version else "newer"
    versions = f"version {header.rules}, now {version}"
    return f"entry {header.number} ({header.canonical}) was ruled under {age} rules ({versions})"
