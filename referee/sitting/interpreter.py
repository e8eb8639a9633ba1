"""Reads the host's lines with the verbs of every feature."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import SystemRandom

from msgspec.structs import replace

from referee.audit import verify_verb
from referee.core.conversation import Conversation
from referee.core.state import State
from referee.host.hiding import completions
from referee.host.planner import Planner
from referee.host.seat import HostSeat
from referee.host.unentered import UnenteredLines
from referee.host.verbs import verbs
from referee.joining.seat_requests import SeatRequests
from referee.language.grammar import ParseContext, Verb
from referee.language.words import Suggestion
from referee.papers import verbs as papers
from referee.record.history import History
from referee.seats import verbs as autoplay
from referee.seats.client import Autoplayer
from referee.sitting import rematch
from referee.sitting.timer import Timer
from referee.table.table import Table
from referee.throws.copying import copy_in_place_of
from referee.tickets import verbs as tickets
from referee.tickets.confirmations import Confirmations
from referee.tickets.queue import TicketQueue


class Interpreter:
    def __init__(
        self,
        table: Table,
        queue: TicketQueue,
        seat_requests: SeatRequests,
        timer: Timer,
        host: HostSeat,
        seats: Autoplayer,
        go_on_in: Callable[[Path], None],
        clients_verbs: Callable[[], tuple[Verb[State], ...]],
    ) -> None:
        self._table, self._queue, self._clients_verbs = table, queue, clients_verbs
        self._seats, self._host, self.unentered = seats, host, UnenteredLines()
        self._commands = (
            *tickets.verbs(table, queue, seat_requests, host.answers_for),
            timer.verb(),
            host.verb(),
            autoplay.verb(seats),
            verify_verb.verb(table),
            papers.verb(table),
            rematch.verb(table, queue, go_on_in),
        )

    def planner(self, conversation: Conversation | None, seen: int | None) -> Planner:
        table, queue = self._table, self._queue
        sight = table.sight_of(table.request)
        confirmations = Confirmations(seen, queue.in_use, queue.at_risk, self._host.with_phones, sight)
        planner = Planner(table.history, self.context, confirmations, conversation, sight, self.unentered)
        return replace(planner, seats_moves=self._seats.in_mid_line)

    def complete(self, line: str) -> list[Suggestion]:
        return completions(line, self.context(self._table.history), self._table.sight())

    def context(self, history: History) -> ParseContext[State]:
        grammar, head = self._table.grammar, history.now.head
        every_verb = verbs(grammar, history, (*self._commands, *self._clients_verbs()), self._queue.questions_about)
        copier = partial(copy_in_place_of, history)
        sight = self._table.sight_of(self._table.request)
        return ParseContext(grammar, head.state, every_verb, SystemRandom(), last=head, copier=copier, sight=sight)
