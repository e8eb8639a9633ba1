"""The one writer. Features hand it entries, from any thread, and ask to be told of what it has saved."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from threading import RLock

from referee.core.game import Game
from referee.core.rules import Refusal, unexpected
from referee.core.sight import EVERYTHING, Sight
from referee.core.state import State
from referee.core.views import Block, Text
from referee.language.grammar import Grammar
from referee.language.grammars import Grammars
from referee.record.history import Moment
from referee.record.saved import SavedGame
from referee.table.news import News
from referee.table.requests import Client, Request, Shown

_log = logging.getLogger(__name__)
_log.addHandler(logging.NullHandler())  # With no handler, the log would print over the prompt.


class Table:
    def __init__(self, path: Path, grammars: Grammars, *, playing: bool = False) -> None:
        self.grammars, self._lock, self._changed = grammars, RLock(), False
        self._depth = 0  # How many `writing` blocks are open.
        self._advice = ""
        self.watchers: list[Callable[[], None]] = []
        """Each is called once after a burst of changes, on the thread that made them."""
        self.news = News(self.sight)
        self.request = Request("")
        """The host's line that is being read or carried out, while the table is held for it."""
        self.listed: dict[Client, Shown] = {}
        """What waited when each client last asked for the list of tickets. That reply has shown it to them."""
        self._open(path, playing)

    def _open(self, path: Path, playing: bool) -> None:
        self.saved = SavedGame(path, self.grammars.game, playing=playing)
        self.history = self.saved.history
        self.on_saved: list[Callable[[Sequence[Moment]], None]] = []
        """Each is given this game's entries as soon as they are saved, while the table is still held."""

    @property
    def grammar(self) -> Grammar[State]:
        return self.grammars.of(self.game.key)

    @property
    def game(self) -> Game[State]:
        return self.history.game

    @property
    def state(self) -> State:
        return self.history.now.state

    @property
    def path(self) -> Path:
        return self.saved.path

    def close(self) -> None:
        with self._lock:
            self.saved.close()

    def make_sure_it_is_saved(self) -> None:
        """Returns only if the whole game is in the file at `path`, whatever has been done to the file meanwhile."""
        with self._lock:
            self.saved.make_sure()

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Holds the table for one thread. When the outermost block ends, the watchers hear once of all that it did."""
        changed = False
        try:
            with self._lock:
                self._depth += 1
                try:
                    yield
                finally:
                    self._depth -= 1
                    if not self._depth:
                        changed, self._changed = self._changed, False
        finally:
            if changed:
                self._tell_the_watchers()

    @contextmanager
    def serving(self, request: Request) -> Iterator[None]:
        """As `writing`, for a line of the host's."""
        with self.writing():
            outer, self.request = self.request, request
            try:
                yield
            finally:
                self.request = outer

    def sight(self) -> Sight:
        """What the host's screens may show now."""
        return Sight(is_a_screen=True)

    def sight_of(self, request: Request) -> Sight:
        return self.sight() if request.conversation else EVERYTHING

    def take_news(self) -> list[Block]:
        """The news for the client that is being served. A page shows its news apart from its replies."""
        request = self.request
        return [] if request.client.is_a_page else self.news.take(bool(request.conversation), request.client)

    def _tell_the_watchers(self) -> None:
        """The change is already saved, so one watcher's trouble must reach neither its sender nor the others."""
        for watcher in self.watchers.copy():
            try:
                watcher()
            except Exception as error:
                _log.exception("A screen could not be told of a change.")
                self.news.add([Text(unexpected(error), "bad")])

    def changed(self) -> None:
        """Says that something on the screens is different, although no entry was made."""
        with self.writing():
            self._changed = True

    def save(self, moments: Sequence[Moment]) -> None:
        """Stores entries that were ruled within this same `writing` block, and only then lets anyone see them."""
        assert self._depth and moments[0].number == self.history.now.number + 1
        if fault := moments[-1].state.imbalance():
            raise Refusal(f"The books would not balance: {fault}.", instead="Please report this fault.")
        self.saved.save(moments)
        self._changed = True
        for follower in self.on_saved:
            follower(moments)

    def warn(self, sentence: str) -> None:
        """Tells the host of trouble beside the record. Any thread may call it."""
        self.news.add([Text(sentence, "loud")])

    def notices(self) -> list[Block]:
        """What the host has yet to hear about the file."""
        with self._lock:
            notices, self.saved.notices = self.saved.notices, []
            return [Text(notice, "loud") for notice in notices]

    def repeat_the_advice(self) -> None:
        """For a caller that has entered lines without showing their replies."""
        self._advice = ""

    def remarks(self) -> list[Block]:
        return [*self.notices(), *self.advice()]

    def advice(self) -> list[Block]:
        """The game's advice for this moment, unless it was just given."""
        with self._lock:
            given, self._advice = self._advice, self.game.waiting(self.state).advice
            return [Text(self._advice, "loud")] if self._advice not in ("", given) else []
