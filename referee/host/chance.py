"""The referee's own throws and draws. Nobody may see a result before it is saved, or they could throw again."""

from random import SystemRandom

from msgspec.structs import replace

from referee.core import limits
from referee.core.conversation import Cancelled
from referee.core.entries import Entry, Note, Repair
from referee.core.rules import Refusal
from referee.core.state import State
from referee.core.views import Text
from referee.language.grammar import ParseContext
from referee.record.history import History, Moment
from referee.repairs.planning import plan_entry, preview_repair


class Dice(SystemRandom):
    """Knows whether a line has made the referee throw or draw."""

    thrown = False

    def getrandbits(self, bits: int, /) -> int:
        self.thrown = True
        return super().getrandbits(bits)


def repair_by_chance(history: History, repair: Repair[Entry], typed: str, context: ParseContext[State]) -> list[Moment]:
    """The host agrees first, and the result then goes into the record whether or not the repair can be made."""
    preview_repair(history, repair)
    warning = Text("The referee throws or draws once you agree, and the result is recorded.", "loud")
    if context.conversation and not context.conversation.confirm("Make the repair?", warning):
        raise Cancelled
    unasked = replace(context, conversation=None)
    try:
        return plan_entry(history, repair, typed, unasked)
    except Refusal:  # Even "already says that" would tell what was thrown.
        line = repair.spell(history.now.state).replace('"', "'")
        note = Note(f"The referee's result could not go in by itself: {line}"[: limits.NOTE])
        return plan_entry(history, note, typed, unasked)
