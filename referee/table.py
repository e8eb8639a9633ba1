"""The one object that the console, the command line and the mirror talk to."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing
from datetime import datetime
from pathlib import Path
from random import SystemRandom
from typing import Any, Self

from msgspec.structs import replace

from referee.audit import exports, questions, repairs
from referee.audit.narration import narrate, outcome, reversal
from referee.audit.screens import Screens
from referee.audit.verify import load
from referee.core.entries import ByChance, Entry, New, Redo, Repair, Undo
from referee.core.rules import Refusal
from referee.core.views import Block, Document, Text
from referee.language import shared
from referee.language.grammar import Grammar, Question, Reading, Scene, Verb, never
from referee.language.help import HELP
from referee.language.opening import read_game, read_new
from referee.language.reading import read
from referee.language.words import Words
from referee.record import folder
from referee.record.errors import Damaged, FileTrouble
from referee.record.file import GameFile
from referee.record.history import History, Moment, reopen
from referee.record.judge import Conflict, Resolver, judge, refuse, trim

Grammars = Sequence[Grammar[Any]]
_GAMES_SEARCHED_FOR_A_BOARD = 30
_KEPT_BACK = "The referee's own throw or draw."


def _already_started(words: Words, scene: Scene[Any]) -> Reading:
    raise Refusal("One console holds one game.", instead="To start another, `quit` and run `referee`.")


_NEW: Verb[Any] = Verb(
    "new", _already_started, "start a game", ("new stocks-and-bonds Ann Bob margin=on",), never, everyday=True
)


def _verbs(grammar: Grammar[Any], history: History) -> tuple[Verb[Any], ...]:
    return (*grammar.verbs, *repairs.verbs(history), *questions.verbs(history), *shared.VERBS, HELP, _NEW)


def _by_chance(entry: Entry | None) -> bool:
    return isinstance(entry, ByChance) and entry.random


def _clock() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")


class Table:
    def __init__(self, path: Path, grammars: Grammars, *, playing: bool = False) -> None:
        """Only one table plays a game at a time. One that is only looked at may hold part of a damaged game."""
        with ExitStack() as stack:
            if playing:
                stack.enter_context(folder.locked(path))
            self._file = stack.enter_context(closing(GameFile(path, [grammar.game for grammar in grammars])))
            self.path, self.id, self.game = path, self._file.id, self._file.game
            self.history = History(self.game)
            self.damage: Damaged | None = None
            try:
                load(self._file, self.history)
            except Damaged as damage:
                if playing or not self.history.moments:
                    raise
                self.damage = damage
            self.close = stack.pop_all().close
        self.grammar = next(grammar for grammar in grammars if grammar.game is self.game)
        self.verbs = _verbs(self.grammar, self.history)
        self.screens = Screens(self.history)
        self.watchers: list[Callable[[], None]] = []
        self._advice = ""

    @classmethod
    def create(cls, line: str, path: Path | None, grammars: Grammars, verbs: Sequence[Verb[Any]] = ()) -> Self:
        grammar, new = opening(line, grammars, verbs)
        first = judge(History(grammar.game), new, line, _clock())
        path = path or folder.fresh_path(grammar.game.key)
        with folder.locked(path):
            GameFile.create(path, grammar.game, first)
        return cls(path, grammars, playing=True)

    @property
    def state(self) -> Any:
        return self.history.now.state

    def scene(self, at_terminal: bool = False) -> Scene[Any]:
        return Scene(self.grammar, self.state, self.verbs, SystemRandom(), at_terminal)

    def propose(self, entry: Entry, typed: str, resolve: Resolver | None = None) -> Moment:
        """Where the entry would lead. Nothing is changed."""
        resolve = resolve or (trim if isinstance(entry, Repair) and entry.trim else refuse)
        try:
            return self.history.after(judge(self.history, entry, typed, _clock(), resolve))
        except Conflict as conflict:
            fix = repairs.correction(self.history, entry) if isinstance(entry, Repair) else repairs.Correction()
            if fix.lines and not (fix.obstacle and conflict.is_trade):
                lead = "Or leave later entries as they are, and put the slip's own effect right:"
                caveat = [f"That has to wait: {fix.obstacle}"] * bool(fix.obstacle)
                conflict.instead += "\n  ".join([f"\n{lead}", *fix.lines, *caveat])
            raise

    def commit(self, moment: Moment) -> Document:
        """Stores a proposed entry, and only then lets anyone see it."""
        assert moment.number == self.history.now.number + 1
        if fault := moment.state.imbalance():
            raise Refusal(f"The books would not balance: {fault}.", instead="Please report this fault.")
        self._file.append(moment.record)
        self.history.moments.append(moment)
        for watcher in self.watchers:
            watcher()
        return [*narrate(self.history, moment), *self.advice()]

    def enter(self, line: str) -> Document:
        """Reads a line and carries it out, asking nothing."""
        reading = read(line, self.scene())
        return reading.answer() if isinstance(reading, Question) else self.commit(self.propose(reading, line))

    def advice(self) -> list[Block]:
        """The game's advice for this moment, unless it was just given."""
        given, self._advice = self._advice, self.game.waiting(self.state).advice
        return [Text(self._advice, "loud")] if self._advice not in ("", given) else []

    def preview(self, line: str) -> str:
        """What the line would do. Raises what it would be refused with."""
        entry = read(line, self.scene(at_terminal=True))
        if isinstance(entry, Question):
            return entry.about
        if isinstance(entry, Repair):
            base, ((_, old), *later) = reopen(self.history.now.head, entry, 0)
            if entry.entry:
                self.game.decide(base.state, entry.entry)
            if _by_chance(entry.entry):
                return _KEPT_BACK
            change = f"{f'{old.said} → ' if old else ''}{entry.entry.spell(base.state) if entry.entry else 'dropped'}"
            return f"{change}. Enter shows what this changes in {len(later)} later entries, and asks first."
        moment = self.propose(entry, line)
        if _by_chance(entry):
            return _KEPT_BACK
        if isinstance(entry, Undo | Redo):
            return "; ".join(text.text for text in reversal(self.history.now, moment)[:-1]).replace("Took", "Takes")
        return " ".join(text.text for text in outcome(moment.head))


def opening(
    line: str, grammars: Grammars, verbs: Sequence[Verb[Any]], bare: bool = False
) -> tuple[Grammar[Any], New[Entry]]:
    """Reads a `new` line. No player may be called as one of `verbs`. `bare` leaves out the built-in edition."""
    words = Words.of(line)
    words.usage = f"For example: {_NEW.examples[0]}"
    if not words.skip("new"):
        raise Refusal("There is no game yet: the first entry is `new`.", instead=words.usage)
    grammar = read_game(words, grammars)
    reserved = (*_verbs(grammar, History(grammar.game)), *verbs)
    scene = Scene(
        replace(grammar, base_edition=None) if bare else grammar, grammar.game.blank, reserved, SystemRandom()
    )
    return grammar, read_new(words, scene, lambda: learned(grammar, grammars))


def saved_tables(grammars: Grammars) -> Iterator[Table | FileTrouble]:
    """The games played on this computer, latest first."""
    for path in folder.saved_games():
        try:
            with closing(Table(path, grammars)) as table:
                yield table.damage or table
        except FileTrouble as trouble:
            yield trouble


def learned(grammar: Grammar[Any], grammars: Grammars) -> list[str]:
    """The most that any recent game has learned of the table's own box, as teach lines."""
    tables = zip(range(_GAMES_SEARCHED_FOR_A_BOARD), saved_tables(grammars), strict=False)
    states = [t.state for _, t in tables if isinstance(t, Table) and t.grammar is grammar and not t.state.invented]
    return max((exports.edition(grammar.game, state) for state in states), key=len, default=[])
