"""Reads the host's lines with all the verbs of one table."""

from random import SystemRandom
from typing import TYPE_CHECKING

from referee.core.conversation import Conversation
from referee.core.state import State
from referee.language.completion import complete
from referee.language.grammar import ParseContext
from referee.language.words import Offer
from referee.record.history import History
from referee.table import commands
from referee.table.hearing import Hearing
from referee.table.precautions import Precautions
from referee.table.verbs import verbs

if TYPE_CHECKING:
    from referee.table.table import Table


class Interpreter:
    def __init__(self, table: "Table") -> None:
        self._table, self._commands = table, commands.verbs(table)

    def hearing(self, conversation: Conversation | None, seen: int | None) -> Hearing:
        desk = self._table.desk
        precautions = Precautions(seen, desk.in_use, desk.at_risk)
        return Hearing(self._table.history, self.context, precautions, conversation)

    def complete(self, line: str) -> list[Offer]:
        return complete(line, self.context(self._table.history))

    def context(self, history: History) -> ParseContext[State]:
        table, head = self._table, history.now.head
        every_verb = verbs(table.grammar, history, (*self._commands, *table.more_verbs), self._questions_about)
        return ParseContext(table.grammar, head.state, every_verb, SystemRandom(), last=head)

    def _questions_about(self, number: int) -> list[str]:
        return [ticket.told for ticket in self._table.desk.waiting() if ticket.questions == number]
