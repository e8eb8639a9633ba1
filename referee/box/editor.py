"""An edition file that is open for teaching. The terminal and the pipe both send their lines here."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from msgspec import Struct

from referee.box import proof, reading
from referee.box.edition import BadLine, Edition
from referee.box.file import read_lines, write_lines
from referee.box.findings import findings
from referee.box.renaming import with_a_stock_renamed
from referee.core.conversation import Conversation
from referee.core.rules import Refusal
from referee.core.spelling import nearest
from referee.core.state import State
from referee.core.text import listed
from referee.core.views import Block, Circuit, Document, Grid, Text
from referee.language.completion import complete
from referee.language.errors import Guessed
from referee.language.grammar import Grammar
from referee.language.words import Suggestion
from referee.setup.boxes import remember_box
from referee.table.replies import Done, Reply, reply_of

_OF_A_NUMBERED_ONE = re.compile(r"(?!teach|forget|go)[a-z]+ (space|card) \d+")  # Such as `remove space 3`.


class _Change(Struct, frozen=True):
    before: Edition
    after: Edition
    spelled: str
    told: list[Text]


class _Command(Struct, frozen=True):
    about: str
    carry_out: Callable[[], Document]


def read_edition(path: Path, grammar: Grammar[State]) -> Edition:
    try:
        return Edition.read(grammar, read_lines(path))
    except BadLine as bad:
        raise Refusal(f"{path}, {bad.reason}", instead=f"{bad.instead} Correct it in a text editor.".strip()) from None


class BoxEditor:
    def __init__(self, path: Path, grammar: Grammar[State], learned: Sequence[str] = ()) -> None:
        """A file that is not there yet is created, with the lines in `learned`."""
        if not path.exists():
            heading = f"# A box of {grammar.game.title}, for Table Referee. A line like this is a comment."
            write_lines(path, [heading, *learned])
        self.path, self.edition = path, read_edition(path, grammar)
        remember_box(grammar.game.key, path)
        self._done: list[_Change] = []
        self._undone: list[_Change] = []
        # A command counts only as a whole line, since a card may well begin "Check" or "Help".
        self._commands = {
            "undo": _Command("takes back the last line", self._undo),
            "redo": _Command("restores it", self._redo),
            "check": _Command("says what is missing or odd", lambda: findings(self.edition)),
            "show": _Command("lists all that is known", lambda: [*self._board(), *self._cards()]),
            "show board": _Command("lists the board", self._board),
            "show cards": _Command("lists the cards", self._cards),
            "help": _Command("says what can be typed", self._help),
            "help teach": _Command("gives every kind of lesson", self._help_with_lessons),
            "quit": _Command("leaves, with everything saved", _leave),
        }

    def submit(self, line: str, conversation: Conversation | None = None) -> Reply:
        """Raises EOFError for `quit`."""
        return reply_of(partial(self._carry_out, line, conversation), self.edition.grammar.game)

    def preview(self, line: str) -> str:
        if command := self._command(line):
            return command.about
        try:
            return " ".join(text.text for text in self._plan(line, None).told)
        except Guessed:
            return "I have a guess at what that means, and will ask if it is right."

    def complete(self, line: str) -> list[Suggestion]:
        commands = [Suggestion(name, one.about, 0) for name, one in self._commands.items() if name.startswith(line)]
        return [*complete(line, self.edition.context()), *commands]

    def _carry_out(self, line: str, conversation: Conversation | None) -> Done:
        self._take_in_outside_edits()
        if command := self._command(line):
            return Done(command.carry_out())
        change = self._plan(line, conversation)
        self._save(change.after)
        self._done, self._undone = [*self._done, change], []
        return Done([Text(change.spelled, "title"), *change.told], entered=len(self._done))

    def _command(self, line: str) -> _Command | None:
        words = line.lower().split()
        if command := self._commands.get({"?": "help", "exit": "quit"}.get(line, " ".join(words))):
            return command
        # Any other line is taken for a card, so a slip such as `undo 3` or `shwo` has to be caught here.
        if line.islower() and 0 < len(words) <= 2 and not any(sign in line for sign in "$:"):
            near = [name for name in nearest(words[0], self._commands) if name[0] == words[0][0]]
            if near and not reading.waiting(self.edition).setting_up:
                forms = listed(f"`{name}`" for name in self._commands if name.startswith(near[0]))
                raise Refusal(f"The box has only {forms}.")
        if _OF_A_NUMBERED_ONE.fullmatch(line):
            raise Refusal("`forget` drops a space or a card, and `teach` corrects it.", instead="`help` has examples.")
        return None

    def _plan(self, line: str, conversation: Conversation | None) -> _Change:
        if line.startswith("rename "):
            renamed, spelled = with_a_stock_renamed(self.edition, line)
            return _Change(self.edition, renamed, spelled, [])
        edition, lessons, told = self.edition, [], []
        while line:
            lesson, line = reading.read_lesson(line, edition, conversation)
            after, events = edition.taught(lesson)
            lessons.append(lesson)
            told += reading.told(events, after.state)
            edition = after if after.lines is edition.lines else after.tidied()
        return _Change(self.edition, edition, "; ".join(lesson.spell(edition.state) for lesson in lessons), told)

    def _take_in_outside_edits(self) -> None:
        """The file may be open in a text editor too, and what is saved there must not be written over."""
        if not self.path.exists() or read_lines(self.path) == self.edition.texts:
            return
        self.edition, self._done, self._undone = read_edition(self.path, self.edition.grammar), [], []
        instead = "Type the line once more, if it still applies."
        raise Refusal(f"{self.path} was changed by another program, and I have read it again.", instead=instead)

    def _save(self, edition: Edition) -> None:
        if edition.lines != self.edition.lines or not self.path.exists():
            write_lines(self.path, edition.texts)
        self.edition = edition

    def _undo(self) -> Document:
        if not self._done:
            instead = "`forget` drops an older card or space, and teaching it again corrects it."
            raise Refusal("Nothing has been taught since the box was opened.", instead=instead)
        self._save(self._done[-1].before)
        self._undone.append(self._done.pop())
        return [Text(f"Took back {self._undone[-1].spelled}")]

    def _redo(self) -> Document:
        if not self._undone:
            raise Refusal("There is nothing to redo.", instead="`redo` follows `undo`, before any other line.")
        self._save(self._undone[-1].after)
        self._done.append(self._undone.pop())
        return [Text(f"Restored {self._done[-1].spelled}")]

    def _board(self) -> list[Block]:
        blocks = self.edition.hooks.board(self.edition.state)
        views = [view for block in blocks for view in (block.centre if isinstance(block, Circuit) else [block])]
        return [_for_a_terminal(view) for view in views if isinstance(view, Grid)]

    def _cards(self) -> list[Block]:
        return [_for_a_terminal(proof.cards(self.edition))]

    def _help(self) -> Document:
        rows = [(verb.examples[0], verb.about) for verb in self.edition.context().verbs]
        rows += [("rename acme Apex Copper", "corrects a stock's name, everywhere")]
        rows += [(name, command.about) for name, command in self._commands.items()]
        return [Text(f"Now: {reading.waiting(self.edition).hint}", "title"), Grid("", (), tuple(rows), "<<")]

    def _help_with_lessons(self) -> Document:
        verbs = self.edition.context().verbs
        examples = [Text(example, indent=2) for verb in verbs for example in verb.examples]
        return [*examples, *(Text(verb.note) for verb in verbs if verb.note)]


def _for_a_terminal(grid: Grid) -> Grid:
    """A terminal wraps only the last column, so a wording and its meaning share it."""
    if not grid.align.endswith("<<"):
        return grid
    rows = tuple((number, " → ".join(filter(None, texts))) for number, *texts in grid.rows)
    return Grid(grid.title, (), rows, "><", grid.note)


def _leave() -> Document:
    raise EOFError
