"""Reads the entries that the host types during a repair, as they would have been read at that point of the game."""

from random import Random

from msgspec.structs import replace

from referee.core.conversation import Conversation, Question
from referee.core.entries import Entry
from referee.core.rules import Refusal
from referee.core.state import State
from referee.core.views import Text
from referee.language.errors import Ambiguous
from referee.language.grammar import ParseContext
from referee.language.guessing.guesser import guess
from referee.language.words import Words
from referee.repairs.verbs import read_in_the_past


class _NoDice(Random):
    """A repair can be cancelled and tried again, so a throw or draw within it could be repeated until it suited."""

    def getrandbits(self, bits: int, /) -> int:
        raise Refusal("The referee does not throw or draw for a step of a repair.", "repairs", "Type the result.")


class PastEntries:
    def __init__(self, present: ParseContext[State]) -> None:
        self._present = replace(present, chance=_NoDice(), conversation=None, last=None)

    def first(self, line: str, state: State, inserting: bool = True) -> tuple[Entry, str]:
        """The line's first entry, if it is legal in that state, and whatever follows its `;`."""
        entry, rest = read_in_the_past(Words.of(line), self._present, state, inserting)
        self._present.game.decide(state, entry)
        return entry, rest

    def answer(self, line: str, state: State, conversation: Conversation, inserting: bool = True) -> Entry:
        """One entry. As at the game's own prompt, the box's wording gets its menu, and loose wording a guess."""
        try:
            return self._only(line, state, inserting)
        except Ambiguous:
            raise
        except Refusal as refusal:
            then = replace(self._present, state=state)
            if chosen := then.grammar.interview(line, then, conversation):
                return self._only(chosen, state, inserting)
            try:
                entry = self._only(guess(line, then, refusal) or line, state, inserting)
            except Refusal:
                raise refusal from None
        return self._agreed(entry, state, conversation, inserting)

    def _only(self, line: str, state: State, inserting: bool) -> Entry:
        entry, rest = self.first(line, state, inserting)
        if rest:
            raise Refusal("Type one entry at a time here.")
        return entry

    def _agreed(self, guessed: Entry, state: State, conversation: Conversation, inserting: bool) -> Entry:
        meant = guessed.spell(state)
        question = Question(
            key="guess",
            label="Is that the step? [Y/n]",
            intro=(Text(f"Did you mean: {meant}", "loud"),),
            default="y",
            hint="Enter takes it. Or type the step afresh.",
        )

        def read(answer: str) -> Entry:
            if answer.lower() in ("n", "no"):
                raise Refusal("Type the step afresh. Ctrl-C cancels the repair.")
            return guessed if answer.lower() in ("y", "yes") else self._only(answer, state, inserting)

        return conversation.ask(question, read)
