"""Plays from input that is not a terminal. It reads one entry a line, prints plain text, and stops at a refusal."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, suppress
from functools import partial
from itertools import chain, islice
from pathlib import Path
from threading import Event, RLock, Thread, Timer

from referee.console import loaded
from referee.console.draw import say
from referee.console.phones import Phones
from referee.core.rules import Refusal
from referee.core.views import Text
from referee.hosting.codes import Mirror
from referee.hosting.verbs import RESERVED
from referee.language.grammars import Grammars
from referee.language.words import Words
from referee.record import folder
from referee.sitting.sitting import Sitting
from referee.standings.verbs import Standings
from referee.table.replies import Done, Refused, Reply, reply_of
from referee.table.requests import Request
from referee.views.narration import narrate

_SECONDS_BEFORE_A_HINT = 1
_NO_TERMINAL = "Waiting for piped lines, since this is no terminal. In Git Bash, run `winpty referee` instead."


class _NewsPrinter:
    """Prints tickets as they come, on a thread of its own: output that nobody reads must not hold up a phone."""

    def __init__(self, sitting: Sitting, turn_to_print: "RLock") -> None:
        self._sitting, self._turn_to_print, self._wanted = sitting, turn_to_print, Event()
        sitting.watchers.append(self._wake)
        Thread(target=self._run, daemon=True).start()

    def _wake(self) -> None:
        if self._sitting.news.is_waiting():
            self._wanted.set()

    def _run(self) -> None:
        while self._wanted.wait():
            self._wanted.clear()
            with suppress(OSError):
                self.close()

    def close(self) -> None:
        with self._turn_to_print:
            say(self._sitting.news.take())


class Pipe:
    def __init__(
        self,
        path: Path | None,
        grammars: Grammars,
        mirror_for: Callable[[Sitting], Mirror],
        tour: Callable[[Sitting], str] | None = None,
    ) -> None:
        """A game with a `tour` is a scratch copy, and is not remembered."""
        self._path, self._grammars, self._mirror_for, self._tour = path, grammars, mirror_for, tour
        self._sitting: Sitting | None = None
        self._open = ExitStack()
        self._turn_to_print = RLock()

    def play(self, lines: Iterable[tuple[int, str]]) -> None:
        """Without a path, `new` starts a game in the data folder, and anything else goes on with the latest."""
        with self._open, suppress(EOFError):
            if self._path and self._path.exists():
                self._start(Sitting(self._path, self._grammars, playing=True))
            for number, line in lines:
                with self._turn_to_print:
                    if self._sitting and self._sitting.news.is_waiting():  # Its own thread may not have had a turn.
                        say(self._sitting.news.take())
                    reply = self._sitting.submit(Request(line)) if self._sitting else self._first(line)
                    if isinstance(reply, Refused):
                        raise Refusal(f"line {number}: {reply.reason}")
                    assert isinstance(reply, Done)  # Nothing is asked of a pipe.
                    say(reply.told)

    def _first(self, line: str) -> Reply:
        def open_a_game() -> Done:
            if not self._path and Words.of(line).peek() != "new" and (saved := folder.saved_games()):
                self._start(Sitting(saved[0], self._grammars, playing=True))
                return Done([])
            sitting = self._start(Sitting.create(line, self._path, self._grammars, RESERVED))
            return Done([*narrate(sitting.history, sitting.history.now), *sitting.remarks()], entered=1)

        reply = reply_of(open_a_game)
        if self._sitting and isinstance(reply, Done) and not reply.entered:
            return self._sitting.submit(Request(line))
        return reply

    def _start(self, sitting: Sitting) -> Sitting:
        self._sitting = self._open.enter_context(closing(sitting))
        if not self._tour:
            folder.remember(sitting.path)
        self._open.callback(self._save_and_report, sitting)
        self._open.enter_context(closing(_NewsPrinter(sitting, self._turn_to_print)))
        mirror = self._open.enter_context(closing(self._mirror_for(sitting)))
        sitting.more_verbs += Phones(sitting, mirror).verbs()
        Standings(sitting).attach()
        mirror.resume()
        loaded()
        lines = [self._tour(sitting) if self._tour else "", "" if self._path else f"Game file: {sitting.path}"]
        say([*(Text(line) for line in (*lines, mirror.notice) if line), *sitting.notices()])
        return sitting

    def _save_and_report(self, sitting: Sitting) -> None:
        sitting.make_sure_it_is_saved()
        say(sitting.notices())


def with_a_hint(lines: Iterator[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """Git Bash gives a program a pipe, and a person there would otherwise face a blank window."""
    hint = Timer(_SECONDS_BEFORE_A_HINT, partial(print, _NO_TERMINAL, file=sys.stderr, flush=True))
    hint.start()
    try:
        first = list(islice(lines, 1))
    finally:
        hint.cancel()
    yield from chain(first, lines)
