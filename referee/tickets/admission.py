"""Decides whether a ticket that has just come may wait, and what it is: a move, an offer, a question or an answer."""

import re

from referee.core.entries import Entry
from referee.core.hooks.tickets import Terms
from referee.core.rules import Refusal
from referee.core.state import State
from referee.language.grammar import Grammar
from referee.record import seal as seals
from referee.record.history import History
from referee.tickets import phone_lines
from referee.tickets.book import MOST_WAITING, Ticket, TicketBook
from referee.tickets.receipts import preview

_ANSWER = re.compile(r"(withdraw|agree|decline)(?:\s+(.+))?", re.IGNORECASE)
_QUESTION = re.compile(r"question\s+(?:entry\s+)?#?([0-9]{1,9})\b[\s:,]*(.*)", re.IGNORECASE)


class Admission:
    def __init__(self, book: TicketBook, grammar: Grammar[State], history: History) -> None:
        self._book, self._grammar, self._history = book, grammar, history
        self._state = history.now.state

    def admit(self, ticket: Ticket, waits_for_the_host: bool) -> Ticket:
        """Refuses a ticket that cannot wait. Returns the ticket that it is about: itself, or one that it answers."""
        if ticket.player not in self._state.names:
            raise Refusal("This seat has been taken back.")
        if answer := _ANSWER.fullmatch(ticket.line):
            return self._answer(ticket, answer[1].lower(), answer[2])
        earlier = self._book.waiting_from(ticket.player)
        if len(earlier) >= MOST_WAITING:
            raise Refusal(f"A player can have up to {MOST_WAITING} tickets waiting.")
        if question := _QUESTION.fullmatch(ticket.line):
            return self._question(ticket, int(question[1]), question[2])
        phone_lines.orders(ticket.line, self._grammar)  # What no link may do is refused before any books are read.
        ticket.seal = seals.parse(ticket.seal)[1] if ticket.seal else self._history.now.seal
        phone_lines.require_in_time(ticket, self._grammar, self._history)
        ahead = phone_lines.played_ahead(earlier, self._grammar, self._history)
        if offer := phone_lines.offer_in(ticket, self._grammar, ahead.now.state):
            return self._offer(ticket, *offer)
        if waits_for_the_host:
            ticket.told = self._effect(ticket, ahead)
        return ticket

    def _effect(self, ticket: Ticket, ahead: History) -> str:
        """A purchase may count on a sale that still waits. Or it may be meant in place of an earlier ticket."""
        try:
            moments = phone_lines.rule_ticket(ticket, self._grammar, ahead)
        except Refusal:
            moments = phone_lines.rule_ticket(ticket, self._grammar, self._history)
        return preview(ticket.player, moments)

    def _question(self, ticket: Ticket, number: int, remark: str) -> Ticket:
        ticket.questions, ticket.seal = self._history.at(number).number, self._history.now.seal
        ending = f": {remark}".replace('"', "'") if remark else "."
        ticket.told = f"{self._state.name(ticket.player)} questions entry {number}{ending}"
        return ticket

    def _offer(self, ticket: Ticket, entry: Entry, terms: Terms) -> Ticket:
        for theirs in self._book.offers_to(ticket.player):
            if phone_lines.is_the_deal_offered(entry, theirs, self._grammar, self._state):  # Each has proposed it.
                return self._agree(ticket, theirs)
        ticket.other, ticket.terms = terms.other, terms.words
        ticket.told = f"{self._state.name(ticket.player)} offers {self._state.name(terms.other)} {terms.words}."
        return ticket

    def _answer(self, ticket: Ticket, verb: str, about: str | None) -> Ticket:
        """`withdraw ID` names one's own ticket, and `agree ID` or `decline ID` an offer. The ID may be left out."""
        withdrawing = verb == "withdraw"
        open_ones = self._book.waiting_from(ticket.player) if withdrawing else self._book.offers_to(ticket.player)
        fitting = [other for other in open_ones if about in (None, other.id, other.reference)]
        if not fitting:
            raise Refusal(f"That {'ticket' if withdrawing else 'offer'} is not waiting.")
        if len(fitting) > 1 and not withdrawing:
            raise Refusal("Several offers are waiting. Say which.")
        subject = fitting[-1]
        if verb == "agree":
            return self._agree(ticket, subject)
        ticket.answers, subject.ended_by = subject.key, ticket.player
        deed = "withdrew" if withdrawing else "declined"
        self._book.refuse(subject, f"{self._state.name(ticket.player)} {deed} it. Nothing was entered.")
        return subject

    def _agree(self, ticket: Ticket, offer: Ticket) -> Ticket:
        ticket.answers, offer.agreed = offer.key, True
        offer.told += f" {self._state.name(ticket.player)} agrees."
        self._book.keep(offer)
        return offer
