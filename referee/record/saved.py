"""A saved game: its file and its history, kept in step whatever other programs do to the file."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from referee.core.game import FindGame, Game
from referee.core.state import State
from referee.record import folder
from referee.record.bookmark import Bookmark
from referee.record.errors import Busy, Damaged, FileTrouble, not_recorded
from referee.record.history import History, Moment
from referee.record.lock import file_locked, path_locked
from referee.record.rows import Record

# eventsourcing is slow to import, and a first game is set up before there is any file.
if TYPE_CHECKING:
    from referee.record.file import GameFile


class SavedGame:
    def __init__(self, path: Path, find_game: FindGame, *, playing: bool = False) -> None:
        """Only one console plays a game at a time. One that is only looked at may hold part of a damaged game."""
        from referee.record.file import GameFile

        self.notices: list[str] = []
        """What the host must be told about the file. Whoever tells them empties the list."""
        self.damage: Damaged | None = None
        self._playing = playing
        with ExitStack() as on_failure:
            self._path_lock = on_failure.enter_context(ExitStack())
            self._file_lock = on_failure.enter_context(ExitStack())
            if playing:
                self._path_lock.enter_context(path_locked(path))
            self._file = GameFile(path, find_game)
            on_failure.callback(self._file.close)
            if playing:
                self._file_lock.enter_context(file_locked(path, self._file.identity))
            self.id, self.history = self._file.id, History(self._file.game)
            try:
                self._file.load(self.history)
            except Damaged as damage:
                if playing or not self.history.moments:
                    raise
                self.damage = damage
            self._bookmark = self._compare_with_bookmark() if playing else None
            on_failure.pop_all()

    @staticmethod
    def create(path: Path, game: Game[State], first: Record) -> None:
        from referee.record.file import GameFile

        with path_locked(path):
            GameFile.create(path, game, first)

    @property
    def path(self) -> Path:
        """Where the game is now. It moves if its file is deleted or replaced."""
        return self._file.path

    def close(self) -> None:
        self._file_lock.close()
        self._file.close()
        self._path_lock.close()

    def save(self, moments: Sequence[Moment]) -> None:
        """Stores all of the entries or none, and only then adds them to the history."""
        try:
            self._keep_in_step()
        except FileTrouble as trouble:
            raise not_recorded(str(trouble)) from None
        self._file.append([moment.record for moment in moments])
        self.history.moments += moments
        if not self._file.is_at_its_path:  # It was taken away during the commit itself.
            try:
                self.make_sure()
            except FileTrouble as trouble:
                self.notices.append(str(trouble))
        if self._bookmark:
            self._bookmark.move(self.path, self.history)

    def make_sure(self) -> None:
        """Returns only if the whole game is in the file at `path`."""
        if self._playing:
            try:
                self._keep_in_step()
            except Busy:
                self._move_to_a_new_file("is held by another program")

    def _keep_in_step(self) -> None:
        if self._file.is_untouched():
            return
        if same_game := self._file.reopened(self.path):
            self._use(same_game)
        elif self.path.exists():
            self._move_to_a_new_file("was changed by something else, and is left as it is")
        else:
            self._move_to_a_new_file("has been deleted or moved")

    def _move_to_a_new_file(self, what_happened: str) -> None:
        old = self.path
        stem = re.sub(r"-continued(-\d+)?$", "", old.stem)[:50] + "-continued"
        with suppress(FileTrouble):
            self._move_to(folder.unused_path(old.parent, stem, other_than=old))
        if self.path == old:
            try:
                self._move_to(folder.unused_path(folder.data_folder("games"), stem, other_than=old))
            except FileTrouble as trouble:
                raise FileTrouble(f"{old} {what_happened}. The game is not saved anywhere else: {trouble}") from None
        folder.remember(self.path)
        if self._bookmark:
            self._bookmark.move(self.path, self.history)
        self.notices.append(f"{old} {what_happened}. The whole game is now saved in {self.path}, and goes on there.")

    def _move_to(self, path: Path) -> None:
        with ExitStack() as lock:
            lock.enter_context(path_locked(path))
            self._file.copy_to(path)
            if not (copy := self._file.reopened(path)):
                raise FileTrouble(f"{path} was changed as soon as it was written.")
            self._use(copy)
            self._path_lock.close()
            self._path_lock = lock.pop_all()

    def _use(self, file: "GameFile") -> None:
        if file.identity != self._file.identity:
            lock = ExitStack()
            try:
                lock.enter_context(file_locked(file.path, file.identity))
            except FileTrouble:
                file.close()
                raise
            self._file_lock.close()
            self._file_lock = lock
        self._file.close()
        self._file = file

    def _compare_with_bookmark(self) -> Bookmark:
        bookmark = Bookmark(self.id)
        if warning := bookmark.warning(self.path, self.history):
            self.notices.append(warning)
        else:
            bookmark.move(self.path, self.history)
        return bookmark


def saved_games(find_game: FindGame, paths: Iterable[Path] | None = None) -> Iterator[SavedGame | FileTrouble]:
    """The games played on this computer, latest first. Or just those at these paths."""
    for path in folder.saved_games() if paths is None else paths:
        try:
            with closing(SavedGame(path, find_game)) as saved:
                yield saved.damage or saved
        except FileTrouble as trouble:
            yield trouble
