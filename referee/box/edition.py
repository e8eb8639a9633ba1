"""An edition as it stands: the lines of its file, and what a game that began with them would know."""

from collections.abc import Iterable
from contextlib import suppress
from random import SystemRandom

from msgspec import Struct
from msgspec.structs import replace

from referee.core.entries import Lesson
from referee.core.events import Event
from referee.core.hooks.box import GameBox
from referee.core.rules import Refusal
from referee.core.state import State
from referee.language.grammar import Grammar, ParseContext
from referee.language.opening import opening_with, read_edition_line, stand_ins


class Line(Struct, frozen=True):
    text: str
    lesson: Lesson | None = None  # None for a comment or a blank line.


class BadLine(Refusal):
    def __init__(self, number: int, refusal: Refusal) -> None:
        super().__init__(f"line {number}: {refusal.reason}", instead=refusal.instead)
        self.number = number


class Edition(Struct, frozen=True):
    """Each change gives a new edition, so `undo` has only to keep the earlier one."""

    grammar: Grammar[State]
    lines: tuple[Line, ...]
    state: State

    @classmethod
    def read(cls, grammar: Grammar[State], texts: Iterable[str]) -> "Edition":
        game = grammar.game
        blank = cls(grammar, (), game.blank).context()
        context = replace(blank, state=game.decide(game.blank, opening_with(stand_ins(game), {}, blank, list)).state)
        lines = []
        for number, text in enumerate(texts, 1):
            if text.strip()[:1] in ("", "#"):
                lines.append(Line(text))
                continue
            try:
                lesson = read_edition_line(text.strip(), context)
                context = replace(context, state=game.decide(context.state, lesson).state)
            except Refusal as refusal:
                raise BadLine(number, refusal) from None
            assert isinstance(lesson, Lesson)
            lines.append(Line(text, lesson))
        return cls(grammar, tuple(lines), context.state)

    @property
    def hooks(self) -> GameBox[State]:
        assert self.grammar.game.box
        return self.grammar.game.box

    @property
    def texts(self) -> list[str]:
        return [line.text for line in self.lines]

    @property
    def known(self) -> tuple[bool, frozenset[Lesson]]:
        """What the edition teaches, whatever the order of its lines."""
        return self.state.invented, frozenset(self.grammar.game.lessons(self.state))

    def context(self) -> ParseContext[State]:
        verbs = tuple(verb for verb in self.grammar.verbs if verb.name in ("teach", "forget"))
        return ParseContext(self.grammar, self.state, verbs, SystemRandom())

    def taught(self, lesson: Lesson) -> "tuple[Edition, list[Event]]":
        """The edition with that lesson, and what followed from it."""
        draft = self.grammar.game.decide(self.state, lesson)
        after = replace(self, state=draft.state)
        if self.hooks.subject(lesson) is not None and after.known != self.known:
            after = replace(after, lines=(*self.lines, Line(lesson.spell(self.state), lesson)))
        return after, draft.events

    def tidied(self) -> "Edition":
        """Lets the last line cancel an earlier one on its subject, or take its place beside any comment on it.

        Lines depend on those above them, so a change is made only if the file then still teaches the same.
        """
        *above, last = self.lines
        subject = last.lesson and self.hooks.subject(last.lesson)
        earlier = [at for at, line in enumerate(above) if line.lesson and self.hooks.subject(line.lesson) == subject]
        if not earlier:
            return self
        others = [line.text for at, line in enumerate(above) if at not in earlier]
        for texts in (others, [*others[: earlier[0]], last.text, *others[earlier[0] :]], [*others, last.text]):
            with suppress(Refusal):
                if (tidy := Edition.read(self.grammar, texts)).known == self.known:
                    return replace(self, lines=tidy.lines)
        return self
