"""One game's file: each entry is appended whole and sealed, and checked as it is read."""

import os
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from msgspec import DecodeError, json

from referee.core.game import FindGame, Game
from referee.core.state import State
from referee.record import seal
from referee.record.aggregate import GAME_ID, BrokenRule, RecordedGame
from referee.record.errors import Busy, Damaged, FileTrouble, not_recorded
from referee.record.history import History
from referee.record.rows import Opened, Record
from referee.record.store import STORAGE_ERRORS, Store

APPLICATION_ID = int.from_bytes(b"TRef")
FORMAT = 4  # Every earlier one is read as it is: each format only allows more than the last.
# What adding up or judging entries can raise on a record that someone rewrote and sealed afresh.
_NONSENSE = (LookupError, ValueError, TypeError, AttributeError, ArithmeticError, AssertionError, StopIteration)


class _Stamp(NamedTuple):
    """Changes when the file at a path is written to or replaced."""

    identity: tuple[int, int]
    size: int
    times: tuple[int, int]


def _stamp(path: Path) -> _Stamp | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return _Stamp((status.st_dev, status.st_ino), status.st_size, (status.st_mtime_ns, status.st_ctime_ns))


class GameFile:
    _recorded: RecordedGame  # Once it is loaded.
    is_at_its_path = True  # As the last entry was stored.

    def __init__(self, path: Path, find_game: FindGame) -> None:
        self.path, self._stamp = path, _stamp(path)
        if not self._stamp:
            raise FileTrouble(f"There is no game at {path}.")
        self.identity = self._stamp.identity
        if not path.is_file():
            raise FileTrouble(f"{path} is not a game file.")
        self._store = Store(path)
        try:
            self.format, self._rows = self._read()
            opened = self._opened()
            self.id = opened.id
            self.game = self._game_of(opened, find_game)
        except BaseException:
            self.close()
            raise

    @staticmethod
    def create(path: Path, game: Game[State], first: Record) -> None:
        recorded = RecordedGame(History(game)).opened(Opened(game.key, os.urandom(16).hex())).entered([first])
        with _new_file(path) as store:
            store.events.put(recorded.pending, file_format=FORMAT)

    def load(self, history: History) -> None:
        """Adds the file's entries to an empty history, and raises at the first that is bad."""
        version, fault = seal.check(self._rows, GAME_ID)
        try:
            if version:
                with self._store.events.reading_from(self._rows):
                    self._recorded = self._store.get_game(history, version)
        except BrokenRule as broken:
            raise FileTrouble(f"{self.path}: {self._breach(broken)}. {broken.reason}") from None
        except DecodeError:
            fault = "its events cannot be read"
        except _NONSENSE:
            fault = "its events make no sense"
        if fault:
            raise Damaged(self.path, len(history.moments) + 1, fault)

    def append(self, records: Sequence[Record]) -> None:
        """Stores all of them or none. The same transaction gives an older file the current format."""
        recorded = self._recorded.entered(records)
        try:
            self._store.events.put(recorded.pending, file_format=FORMAT if self.format < FORMAT else None)
        except STORAGE_ERRORS as error:
            raise not_recorded(f"{self.path} cannot be written ({error})") from None
        self._recorded, self.format = recorded.saved(), FORMAT
        self._rows += [event.row() for event in recorded.pending]
        now = _stamp(self.path)
        self.is_at_its_path = bool(now and now.identity == self.identity)
        if self.is_at_its_path:
            self._stamp = now

    def is_untouched(self) -> bool:
        """A quick check that nobody else has written. A file's times can be coarse, so it reads the last seal too."""
        if _stamp(self.path) != self._stamp:
            return False
        try:
            return self._store.recorder.last_row() == self._rows[-1]
        except STORAGE_ERRORS as error:
            if _is_busy(error):
                raise self._unreadable(error) from None
            return False

    def reopened(self, path: Path) -> "GameFile | None":
        """The file that is at that path now, if it holds exactly the same game."""
        try:
            other = GameFile(path, {self.game.key: self.game}.get)
        except Busy:
            raise
        except FileTrouble:
            return None
        if other._rows != self._rows:
            other.close()
            return None
        other._recorded = self._recorded
        return other

    def copy_to(self, path: Path) -> None:
        """Writes the whole game from memory."""
        with _new_file(path) as store:
            store.copy_in(self._rows, self.format)

    def close(self) -> None:
        self._store.close()

    def _read(self) -> tuple[int, list[seal.StoredRow]]:
        recorder = self._store.recorder
        try:
            if recorder.pragma("application_id") != APPLICATION_ID:
                empty = "" if self.path.stat().st_size else ": it is empty"
                raise FileTrouble(f"{self.path} is not a game file{empty}.")
            if not 1 <= (version := recorder.pragma("user_version")) <= FORMAT:
                raise FileTrouble(f"{self.path} is in format {version}. It needs a newer Table Referee than this.")
            # SQLite reads a last page that is partly missing as though it ended in zeros.
            if self.path.stat().st_size % recorder.pragma("page_size"):
                raise FileTrouble(f"{self.path} is damaged: it has been cut short.")
            return version, recorder.scan()
        except STORAGE_ERRORS as error:
            raise self._unreadable(error) from None

    def _unreadable(self, error: Exception) -> FileTrouble:
        if _is_busy(error):
            return Busy(f"{self.path} cannot be read: another program is holding it.")
        causes = {
            "file is not a database": "is not a game file",
            "database disk image is malformed": "is damaged or cut short",
        }
        return FileTrouble(f"{self.path} {causes.get(str(error), f'cannot be read: {error}')}.")

    def _opened(self) -> Opened:
        try:
            _, _, _, first = self._rows[0]
            return json.decode(first, type=Opened)
        except (DecodeError, IndexError, TypeError, ValueError):
            raise Damaged(self.path, 1, "it does not say which game it is") from None

    def _game_of(self, opened: Opened, find_game: FindGame) -> Game[State]:
        if game := find_game(opened.game):
            return game
        raise FileTrouble(f"{self.path} is damaged at entry 1, or is of a game that needs a newer Table Referee.")

    def _breach(self, broken: BrokenRule) -> str:
        header, version = broken.header, self.game.version
        entry = f"entry {header.number} ({header.canonical})"
        if header.rules == version:
            return f"{entry} breaks the rules"
        age = "older" if header.rules < version else "newer"
        return f"{entry} was ruled under {age} rules (version {header.rules}, now {version})"


def _is_busy(error: Exception) -> bool:
    return str(error) == "database is locked"


@contextmanager
def _new_file(path: Path) -> Iterator[Store]:
    """The file appears whole or not at all."""
    draft = path.with_name(f".{os.urandom(16).hex()}.new")
    try:
        with closing(Store(draft, create=True)) as store:
            store.recorder.pragma(f"application_id={APPLICATION_ID}")
            yield store
        if path.exists():
            raise FileTrouble(f"{path} already exists.")
        draft.replace(path)
        with suppress(OSError):  # Windows cannot open a folder, and does not need to.
            folder = os.open(path.parent, os.O_RDONLY)
            os.fsync(folder)
            os.close(folder)
    except STORAGE_ERRORS as error:
        raise FileTrouble(f"{path} cannot be created: {error}. Check the folder and the disk.") from None
    finally:
        with suppress(OSError):
            draft.unlink()
