"""The one writer. Every client hands it a line, from any thread, and it rules each against the present state."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, partial
from pathlib import Path
from threading import RLock
from typing import TYPE_CHECKING, Self

from msgspec import Struct

from referee.core.conversation import Conversation
from referee.core.game import Game
from referee.core.rules import Refusal
from referee.core.state import State
from referee.core.views import Block, Document, Text
from referee.language.grammar import Grammar, ParseContext, Query, Verb
from referee.language.grammars import Grammars
from referee.language.words import Offer
from referee.record import folder
from referee.record.history import History, Moment
from referee.record.saved import SavedGame
from referee.table.desk import Desk
from referee.table.door import Door
from referee.table.links import Links
from referee.table.news import News
from referee.table.replies import Done, Reply, reply_of
from referee.views.narration import narrate
from referee.views.screens import Screens

if TYPE_CHECKING:
    from referee.table.interpreter import Interpreter


class Request(Struct, frozen=True):
    """A line from the host. A line from a phone goes to `Table.desk`."""

    line: str
    conversation: Conversation | None = None  # None from a pipe, where nothing can be asked.
    seen: int | None = None  # The last entry that the host had in front of them. None means the latest.


class Table:
    def __init__(self, path: Path, grammars: Grammars, *, playing: bool = False) -> None:
        self.grammars, self._lock, self._changed = grammars, RLock(), False
        self._depth = 0  # How many `writing` blocks are open.
        self._advice = ""
        self.more_verbs: tuple[Verb[State], ...] = ()  # The console's own.
        self.watchers: list[Callable[[], None]] = []
        """Each is called once after a burst of changes, on the thread that made them."""
        self.news = News()
        self.timer_ends: float | None = None  # On the monotonic clock.
        self.replaying: Moment | None = None  # The past moment that the table screen shows.
        self._open(path, playing)

    @classmethod
    def create(cls, line: str, path: Path | None, grammars: Grammars, reserved: Sequence[Verb[State]] = ()) -> Self:
        from referee.table import starting

        grammar, new = starting.opening(line, grammars, reserved)
        return cls(starting.create(grammar, new, line, path), grammars, playing=True)

    def _open(self, path: Path, playing: bool) -> None:
        self.saved = SavedGame(path, self.grammars.game, playing=playing)
        self.history, self.screens = self.saved.history, Screens(self.saved.history)
        self.door = Door(self)
        self.desk = Desk(self)
        self.links = Links(self.saved.id, self.history)

    @cached_property
    def grammar(self) -> Grammar[State]:
        return self.grammars.of(self.game.key)

    @cached_property
    def _interpreter(self) -> "Interpreter":
        from referee.table.interpreter import Interpreter  # A game opens, and is shown, without it.

        return Interpreter(self)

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

    def submit(self, request: Request) -> Reply:
        """Reads, rules and saves the host's line. The console and the pipe both call this."""
        return reply_of(partial(self._carry_out, request), self.game)

    def enter(self, line: str) -> Document:
        """As `submit`, for a program: it asks nothing, and a refusal is raised."""
        return self._carry_out(Request(line)).told

    def _carry_out(self, request: Request) -> Done:
        with self.writing():
            plan = self._interpreter.hearing(request.conversation, request.seen).plan(request.line)
            if isinstance(plan, Query):
                return Done([*plan.answer(), *self.remarks()])
            self.replaying = None
            earlier = self.news.take(has_a_panel=bool(request.conversation))  # Entries are told in their order.
            try:
                self.save(plan)
            except BaseException:
                self.news.add(earlier)
                raise
        # Told only now, so that the phones have not waited for the wording.
        told = [block for moment in plan if not moment.added_by for block in narrate(self.history, moment)]
        return Done([*earlier, *told, *self.remarks()], entered=plan[-1].number)

    def preview(self, line: str, seen: int | None = None) -> str:
        """What the line would do. Raises what it would be refused with."""
        with self._lock:
            return self._interpreter.hearing(Conversation(), seen).preview(line)

    def complete(self, line: str) -> list[Offer]:
        with self._lock:
            return self._interpreter.complete(line)

    def context(self, history: History | None = None) -> ParseContext[State]:
        """For reading a line now, or after some entries that are not saved yet."""
        return self._interpreter.context(history or self.history)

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
                for watcher in self.watchers.copy():
                    watcher()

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
        self.door.close_if_play_starts(moments)
        self.desk.review(moments)

    def notices(self) -> list[Block]:
        """What the host has yet to hear about the file."""
        with self._lock:
            notices, self.saved.notices = self.saved.notices, []
            return [Text(notice, "loud") for notice in notices]

    def remarks(self) -> list[Block]:
        """The notices, and the game's advice for this moment unless it was just given."""
        with self._lock:
            given, self._advice = self._advice, self.game.waiting(self.state).advice
            return [*self.notices(), *([Text(self._advice, "loud")] if self._advice not in ("", given) else [])]

    def show_the_past(self, number: int | None) -> None:
        """Puts the game as it stood after that entry on the table screen. None returns it to the present."""
        self.replaying = self.history.at(number) if number else None
        self.changed()

    def rematch(self) -> None:
        """Goes on in a new file with the same players, whose phones follow."""
        from referee.table import starting

        with self.writing():
            self.saved.make_sure()
            finished, links, names = self.saved, self.links, self.state.names
            self._open(starting.create(self.grammar, starting.rematch_of(self.history), "rematch", None), playing=True)
            finished.close()
            folder.remember(self.path)
            seats = {name: player for player, name in self.state.names.items()}
            self.links.inherit(links, {player: seats[name] for player, name in names.items() if name in seats})
            self.timer_ends = self.replaying = None
            self._changed = True
