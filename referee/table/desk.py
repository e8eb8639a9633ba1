"""The ticket desk: takes lines from phones, keeps them waiting or enters them, and says what became of each."""

import re
from collections import deque
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from referee.audit.why import why_entry
from referee.core.rules import Refusal
from referee.core.text import UNSAFE
from referee.core.views import Block, Text
from referee.language.words import clean
from referee.record import seal as seals
from referee.record.errors import FileTrouble
from referee.record.history import Moment
from referee.table import phone_lines
from referee.table.links import Mode
from referee.table.rates import Rate
from referee.table.tickets import LONGEST_ID, LONGEST_LINE, MOST_A_MINUTE, MOST_WAITING, Receipt, Ticket, TicketBook
from referee.views.narration import narrate
from referee.views.screens import TABLE

if TYPE_CHECKING:
    from referee.table.table import Table

_ABOUT_A_TICKET = re.compile(r"(withdraw|agree|decline)(?:\s+(.+))?", re.IGNORECASE)
_QUESTION = re.compile(r"question\s+(?:entry\s+)?#?([0-9]{1,9})\b[\s:,]*(.*)", re.IGNORECASE)
_LAPSED = "Lapsed: the prices or the turn have moved on. Nothing was entered."
_TERMS_NOT_MET = "One of you cannot meet those terms now. Nothing was entered."


class Desk:
    def __init__(self, table: "Table") -> None:
        self._table = table
        self._arrivals: deque[Ticket] = deque()
        self._rate = Rate(MOST_A_MINUTE)

    @cached_property
    def _book(self) -> TicketBook:
        return TicketBook(self._table.links.key, self._table.history)

    @property
    def mode(self) -> Mode:
        return self._table.links.saved.tickets or "ask"

    @property
    def in_use(self) -> bool:
        """A table whose phones only watch is asked nothing about tickets."""
        chosen = self._table.links.saved.tickets
        return chosen != "off" and bool(chosen or self._book.all)

    def waiting(self) -> list[Ticket]:
        """In order of arrival."""
        return list(self._book.waiting.values())

    def sent_by(self, player: str, most: int) -> list[Ticket]:
        """The player's latest tickets, oldest first."""
        return self._book.by_player.get(player, [])[-most:]

    def offers_to(self, player: str) -> list[Ticket]:
        """Those that wait for this player's answer."""
        return [ticket for ticket in self.waiting() if ticket.other == player and not ticket.agreed]

    def receipt(self, ticket: Ticket) -> Receipt:
        """The ticket's present status, for its sender. One that answers another ticket has that one's status."""
        player, history = ticket.player, self._table.history
        if ticket.answers:
            ticket = self._book.all.get(ticket.answers, ticket)
        if ticket.status != "entered":
            return Receipt(ticket.status, None, ticket.told)
        moments = [history.at(number) for number in ticket.entries]
        told = phone_lines.own_part(player, moments) or "It is in the record."
        return Receipt("entered", ticket.entries[0], told)

    def send(self, player: str, ticket_id: str, line: str, seal: str = "") -> Receipt:
        """Takes a ticket from any thread. If the answer is "entered", it is on disk."""
        if player == TABLE:
            return Receipt("refused", None, "The table screen only watches.")
        if not 0 < len(ticket_id) <= LONGEST_ID or UNSAFE.search(ticket_id):
            return Receipt("refused", None, f"A ticket needs an id of 1 to {LONGEST_ID} plain characters.")
        if len(line) > LONGEST_LINE:
            return Receipt("refused", None, f"A ticket holds up to {LONGEST_LINE} characters.")
        ticket = Ticket(player=player, id=ticket_id, line=line.strip(), seal=seal)
        if ticket.key not in self._book.all:
            if self._rate.is_spent(player):
                return Receipt("refused", None, f"A link sends up to {MOST_A_MINUTE} tickets a minute. Wait a little.")
            self._rate.count(player)
            self._arrivals.append(ticket)
        # Whichever thread gets the table serves all who are in line, with one sync and one update of the screens.
        with self._table.writing():
            self._serve([self._arrivals.popleft() for _ in range(len(self._arrivals))])
            if ticket.key not in self._book.all:  # The thread that took it met a fault, or a rematch came between.
                return Receipt("refused", None, "The referee could not take it. Send it again.")
            return self.receipt(self._book.all[ticket.key])

    def accept(self, tickets: Sequence[Ticket]) -> list[Block]:
        """Enters them at the host's word."""
        return self._enter(tickets, accepted=True)

    def decline(self, tickets: Sequence[Ticket], reason: str) -> None:
        for ticket in tickets:
            self._refuse(ticket, f"The host sent it back: {reason}" if reason else "The host sent it back.")

    def set_mode(self, mode: Mode) -> list[Block]:
        with self._table.links.changing() as saved:
            saved.tickets = mode
        self._table.changed()
        if mode == "off":
            self.decline(self.waiting(), "phones only watch now.")
        if mode == "auto":
            return self.accept([ticket for ticket in self.waiting() if ticket.is_ready and not ticket.questions])
        return []

    def review(self, saved: Sequence[Moment] = ()) -> None:
        """After new entries, sends back each ticket whose time has gone, and closes an offer that the host typed."""
        table = self._table
        from_phones = {(source.player, source.id) for moment in saved if (source := moment.record.header.ticket)}
        for ticket in self.waiting():
            if ticket.key in from_phones:
                continue
            if ticket.other and (typed := self._typed_by_the_host(ticket, saved)):
                ticket.status, ticket.entries, ticket.seal = "entered", (typed.number,), typed.seal
                self._book.keep(ticket)
            elif phone_lines.has_lapsed(ticket, table.grammar, table.history):
                self._refuse(ticket, _LAPSED)
                table.news.add([Text(f"{self.describe(ticket)} has lapsed.", "faint")])

    def describe(self, ticket: Ticket) -> str:
        name = self._table.state.names.get(ticket.player, "Someone no longer seated")
        return f"{name}'s ticket, `{ticket.line}`,"

    def _serve(self, arrivals: Sequence[Ticket]) -> None:
        ready = []
        for ticket in arrivals:
            if ticket.key in self._book.all:
                continue
            try:
                subject = self._admit(ticket)
            except Refusal as refusal:
                self._refuse(ticket, phone_lines.for_a_phone(refusal, self._table.history))
                continue
            self._book.keep(ticket)
            self._table.changed()
            if self.mode == "auto" and subject.is_ready and not subject.questions:
                ready.append(subject)
            elif subject.status == "waiting" or ticket.answers:
                self._table.news.add(self._arrival(subject))
        if ready := [ticket for ticket in ready if ticket.status == "waiting"]:
            try:
                told = self._enter(ready, accepted=False)
            except (FileTrouble, Refusal) as trouble:
                told = [Text(str(trouble), "bad")]
                for ticket in ready:
                    self._refuse(ticket, "The referee could not save it. Nothing was entered.")
            self._table.news.add([*told, *self._table.remarks()])

    def _admit(self, ticket: Ticket) -> Ticket:
        """Refuses a ticket that cannot wait. Returns the ticket that it is about: itself, or one that it answers."""
        table, history = self._table, self._table.history
        ticket.line = clean(ticket.line)
        if self.mode == "off":
            raise Refusal("Phones only watch at this table. Tell the host.")
        if ticket.player not in table.state.names:
            raise Refusal("This seat has been taken back.")
        if about := _ABOUT_A_TICKET.fullmatch(ticket.line):
            return self._answer(ticket, about[1].lower(), about[2])
        if sum(other.player == ticket.player for other in self.waiting()) >= MOST_WAITING:
            raise Refusal(f"A player can have up to {MOST_WAITING} tickets waiting.")
        if question := _QUESTION.fullmatch(ticket.line):
            ticket.questions, ticket.seal = history.at(int(question[1])).number, history.now.seal
            remark = f": {question[2]}".replace('"', "'") if question[2] else "."
            ticket.told = f"{table.state.name(ticket.player)} questions entry {ticket.questions}{remark}"
            return ticket
        phone_lines.orders(ticket.line, table.grammar)
        ticket.seal = seals.parse(ticket.seal)[1] if ticket.seal else history.now.seal
        if phone_lines.has_lapsed(ticket, table.grammar, history):
            raise Refusal(_LAPSED)
        if self.mode == "ask" and self._follows_own_tickets(ticket):
            return ticket
        if offer := phone_lines.offer_in(ticket, table.grammar, table.state):
            entry, ticket.other = offer
            for theirs in self.offers_to(ticket.player):
                if self._entry_of(theirs, history.now) == entry:  # Each has proposed the same deal.
                    return self._agree(ticket, theirs)
            ticket.told = f"Offered to {table.state.name(ticket.other)}: {entry.spell(table.state)}."
        elif self.mode == "ask":
            ticket.told = phone_lines.own_part(ticket.player, phone_lines.rule_ticket(ticket, table.grammar, history))
        return ticket

    def _follows_own_tickets(self, ticket: Ticket) -> bool:
        """Whether it would be legal after those that its player has waiting, as a purchase may be after a sale."""
        table, history = self._table, self._table.history
        earlier = [other for other in self.waiting() if other.player == ticket.player and not other.other]
        if not earlier:
            return False
        try:
            for other in earlier:
                history = history.followed_by(phone_lines.rule_ticket(other, table.grammar, history))
            ticket.told = phone_lines.own_part(ticket.player, phone_lines.rule_ticket(ticket, table.grammar, history))
        except Refusal:
            return False
        return True

    def _answer(self, ticket: Ticket, verb: str, about: str | None) -> Ticket:
        """`withdraw ID` names one's own ticket, and `agree ID` or `decline ID` an offer. The ID may be left out."""
        own = [other for other in self.waiting() if other.player == ticket.player]
        open_ones = own if verb == "withdraw" else self.offers_to(ticket.player)
        fitting = [other for other in open_ones if about in (None, other.id, other.reference)]
        if not fitting:
            raise Refusal(f"That {'ticket' if verb == 'withdraw' else 'offer'} is not waiting.")
        if len(fitting) > 1 and verb != "withdraw":
            raise Refusal("Several offers are waiting. Say which.")
        subject = fitting[-1]
        if verb == "agree":
            return self._agree(ticket, subject)
        ticket.answers = subject.key
        name = self._table.state.name(ticket.player)
        self._refuse(subject, f"{name} {'withdrew it' if verb == 'withdraw' else 'declined it'}. Nothing was entered.")
        return subject

    def _agree(self, ticket: Ticket, offer: Ticket) -> Ticket:
        ticket.answers, offer.agreed = offer.key, True
        offer.told += f" {self._table.state.name(ticket.player)} agrees."
        self._book.keep(offer)
        return offer

    def _enter(self, tickets: Sequence[Ticket], accepted: bool) -> list[Block]:
        """Rules each in turn, and saves at once all that are legal."""
        table = self._table
        ruled: list[tuple[Ticket, list[Moment]]] = []
        moments: list[Moment] = []
        sent_back: list[Block] = []
        for ticket in tickets:
            history = table.history.followed_by(moments)
            try:
                if phone_lines.has_lapsed(ticket, table.grammar, history):
                    raise Refusal(_LAPSED)
                ruled.append((ticket, phone_lines.rule_ticket(ticket, table.grammar, history, accepted)))
                moments += ruled[-1][1]
            except Refusal as refusal:
                private = ticket.other and refusal.reason != _LAPSED
                self._refuse(ticket, _TERMS_NOT_MET if private else phone_lines.for_a_phone(refusal, history))
                if accepted or ticket.other:
                    sent_back.append(Text(f"{self.describe(ticket)} goes back. {refusal.reason}", "bad"))
        if moments:
            table.save(moments)
        for ticket, its_moments in ruled:
            ticket.status, ticket.entries = "entered", tuple(moment.number for moment in its_moments)
            ticket.seal = its_moments[-1].seal
            self._book.keep(ticket)
        return [*(block for moment in moments for block in narrate(table.history, moment)), *sent_back]

    def _refuse(self, ticket: Ticket, told: str) -> None:
        ticket.status, ticket.told = "refused", told
        self._book.keep(ticket)
        self._table.changed()

    def _arrival(self, ticket: Ticket) -> list[Block]:
        if ticket.questions and ticket.status == "waiting":
            return [Text(ticket.told, "loud"), *why_entry(self._table.history, ticket.questions)]
        if ticket.status == "refused":
            return [Text(f"{self.describe(ticket)} is off. {ticket.told}", "faint")]
        return [Text(f"{self.describe(ticket)} waits{' for `accept`' if ticket.is_ready else ''}. {ticket.told}")]

    def _typed_by_the_host(self, offer: Ticket, saved: Sequence[Moment]) -> Moment | None:
        for moment in saved:
            header = moment.record.header
            if not header.ticket and header.entry == self._entry_of(offer, self._table.history.at(moment.number - 1)):
                return moment
        return None

    def _entry_of(self, offer: Ticket, moment: Moment) -> object:
        try:
            order = phone_lines.orders(offer.line, self._table.grammar)[0]
            return phone_lines.read_order(order, offer.player, self._table.grammar, moment.state)
        except Refusal:
            return None
