"""Reads the entries that the host types during a repair, as they would have been read at that point of the game."""

from random import Random

from msgspec.structs import replace

from referee.core.conversation import Conversation, Question
from referee.core.entries import Entry
from referee.core.rules import Refusal
from referee.core.state import State
from referee.language.errors import Ambiguous
from referee.language.grammar import ParseContext
from referee.language.guessing.guesser import guess
from referee.language.guessing.offering import offer
from referee.language.speech.order_words import Proposal
from referee.language.words import Words
from referee.repairs.verbs import read_in_the_past


class _NoDice(Random):
    """A repair can be cancelled and tried again, so a throw or draw within it could be repeated until it suited."""

    def getrandbits(self, bits: int, /) -> int:
        raise Refusal("The referee does not throw or draw for a step of a repair.", "repairs", "Type the result.")


class PastEntries:
    def __init__(self, present: ParseContext[State]) -> None:
        self._present = replace(present, chance=_NoDice(), conversation=None, last=None)

    def first_part(self, line: str, state: State, inserting: bool = True) -> tuple[list[Entry], str]:
        """The entries before the line's first `;`, if the first is legal in that state, and the text that follows."""
        entries, rest = read_in_the_past(Words.of(line), self._present, state, inserting)
        self._present.game.decide(state, entries[0])
        return entries, rest

    def drawn(self, line: str, state: State) -> Entry:
        """A draw from a deck that only the referee has. It is the same however often the repair is tried."""
        chance = Random(repr((state.period, state.books)))
        (entry,), _ = read_in_the_past(Words.of(line), replace(self._present, chance=chance), state)
        return entry

    def answer(self, line: str, state: State, conversation: Conversation, inserting: bool = True) -> Entry:
        """One entry. As at the game's own prompt, the box's wording gets its menu, and loose wording a guess."""
        try:
            return self._only(line, state, inserting)
        except Ambiguous:
            raise
        except Refusal as refusal:
            then = replace(self._present, state=state)
            if chosen := then.grammar.interview(line, then, conversation):
                then.game.decide(state, chosen)
                return chosen
            try:
                meant = guess(line, then, refusal) or Proposal(command=line)
                entry, *more = meant.entries or [self._only(meant.command, state, inserting)]
            except Refusal:
                raise refusal from None
            if more or type(entry) not in then.game.rules or not then.game.allows(state, entry):
                raise

        def afresh(answer: str) -> Entry:
            if answer.lower() in ("n", "no"):
                raise Refusal("Type the step afresh.")
            return self._only(answer, state, inserting)

        hint = "Or type the step afresh."
        question = Question(key="guess", label="Is that the step?", takes_text=True, hint=hint)
        return offer(entry.spell(state), question, conversation, afresh) or entry

    def _only(self, line: str, state: State, inserting: bool) -> Entry:
        (entry, *more), rest = self.first_part(line, state, inserting)
        if more or rest:
            raise Refusal("Type one entry at a time here.")
        return entry
