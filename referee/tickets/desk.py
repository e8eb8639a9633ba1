"""The ticket desk: takes lines from phones, keeps them waiting or enters them, and tells the host of each."""

from collections import deque
from collections.abc import Sequence
from functools import cached_property
from typing import Literal, cast

from referee.audit.why import why_for
from referee.core.entries import ByChance
from referee.core.rules import Refusal
from referee.core.text import UNSAFE, quoted
from referee.core.views import Block, Text
from referee.joining.links import Links
from referee.joining.rates import Rate
from referee.language.splitting import clean
from referee.record.errors import FileTrouble
from referee.record.history import History, Moment
from referee.table.table import Table
from referee.tickets import phone_lines
from referee.tickets.admission import Admission
from referee.tickets.book import LONGEST_ID, LONGEST_LINE, MOST_A_MINUTE, Ticket, TicketBook
from referee.tickets.receipts import ANSWERED, Receipt, receipt
from referee.views.narration import narrate
from referee.views.screens import TABLE

Mode = Literal["ask", "auto", "off"]
_TERMS_NOT_MET = "One of you cannot meet those terms now. Nothing was entered."


class Desk:
    def __init__(self, table: Table, links: Links) -> None:
        self._table, self._links = table, links
        table.on_saved.append(self._review)
        self._arrivals: deque[Ticket] = deque()
        self._rate = Rate(MOST_A_MINUTE)

    @cached_property
    def book(self) -> TicketBook:
        return TicketBook(self._links.key, self._table.history)

    @property
    def mode(self) -> Mode:
        return cast(Mode, self._links.setting("tickets") or "ask")

    @property
    def in_use(self) -> bool:
        """A table whose phones only watch is asked nothing about tickets."""
        chosen = self._links.setting("tickets")
        return chosen != "off" and bool(chosen or self.book.all)

    def may_send(self, player: str) -> bool:
        return self.mode != "off"

    def waiting(self) -> list[Ticket]:
        """In order of arrival."""
        return list(self.book.waiting.values())

    def ready_moves(self) -> list[Ticket]:
        """Those that lack only the host's word, and would lapse without it."""
        return [ticket for ticket in self.waiting() if ticket.is_ready and not ticket.questions]

    def at_risk(self, history: History, moment: Moment) -> int:
        """How many ready moves could be lost to this entry. A throw that the host types only replaces the phone's."""
        grammar, header = self._table.grammar, moment.record.header
        its_verb = header.canonical.partition(" ")[0]
        others = [ticket for ticket in self.ready_moves() if phone_lines.verbs_of(ticket, grammar) != {its_verb}]
        # What is asked must not depend on how the dice fall, or asking would show them and give a second throw.
        if not others or isinstance(header.entry, ByChance):
            return len(others)
        after = history.followed_by([moment])
        return sum(phone_lines.has_lapsed(ticket, grammar, after) for ticket in others)

    def send(self, player: str, ticket_id: str, line: str, seal: str = "") -> Receipt:
        """Takes a ticket from any thread. If the answer is "entered", it is on disk."""
        if player == TABLE:
            return Receipt("refused", None, "The table screen only watches.")
        if not 0 < len(ticket_id) <= LONGEST_ID or UNSAFE.search(ticket_id):
            return Receipt("refused", None, f"A ticket needs an id of 1 to {LONGEST_ID} plain characters.")
        ticket = Ticket(player=player, id=ticket_id, line=line.strip(), seal=seal[:LONGEST_ID])
        if ticket.key not in self.book.all:
            if len(line) > LONGEST_LINE:
                return Receipt("refused", None, f"A ticket holds up to {LONGEST_LINE} characters.")
            if self._rate.is_spent(player):
                return Receipt("refused", None, f"A link sends up to {MOST_A_MINUTE} tickets a minute. Wait a little.")
            self._rate.count(player)
            self._arrivals.append(ticket)
        # Whichever thread gets the table serves all who are in line, with one sync and one update of the screens.
        with self._table.writing():
            for _ in range(len(self._arrivals)):
                self._take_in(self._arrivals.popleft())
            if self.mode == "auto":
                self._enter_unasked()
            if not (known := self.book.all.get(ticket.key)):  # Its thread met a fault, or a rematch came between.
                return Receipt("refused", None, "The referee could not take it. Send it again.")
            return receipt(self.book.subject_of(known), player, self._table.history)

    def accept(self, tickets: Sequence[Ticket]) -> list[Block]:
        """Enters them at the host's word."""
        return self._enter(tickets, accepted=True)

    def decline(self, tickets: Sequence[Ticket], reason: str) -> None:
        for ticket in tickets:
            if ticket.questions and reason:
                self._refuse(ticket, f"{ANSWERED} {reason}")
            else:
                self._refuse(ticket, f"The host sent it back: {reason}" if reason else "The host sent it back.")

    def question(self, ticket: Ticket) -> list[Block]:
        """The question comes last, where it cannot scroll off the screen."""
        name = quoted(self._table.state.names.get(ticket.player, "all"))
        return [
            *why_for(self._table.history, ticket.questions, ticket.player),
            Text(ticket.told, "loud"),
            Text(f"`decline {name} your answer` replies. `accept {name}` notes it in the record."),
        ]

    def set_mode(self, mode: Mode) -> list[Block]:
        self._links.keep_setting("tickets", mode)
        self._table.changed()
        if mode == "off":
            for ticket in self.waiting():
                self._refuse(ticket, "The host sent it back: phones only watch now.")
        return self.accept(self.ready_moves()) if mode == "auto" else []

    def _review(self, saved: Sequence[Moment]) -> None:
        """After new entries, sends back each ticket whose time has gone, and closes an offer that the host typed."""
        table = self._table
        from_phones = {(source.player, source.id) for moment in saved if (source := moment.record.header.ticket)}
        for ticket in self.waiting():
            if ticket.key in from_phones:
                continue
            if ticket.other and (typed := self._typed_by_the_host(ticket, saved)):
                self.book.note_entered(ticket, [typed])
            elif phone_lines.has_lapsed(ticket, table.grammar, table.history):
                self._refuse(ticket, phone_lines.LAPSED)
                table.news.add([Text(f"{self._describe(ticket)} has lapsed.", "faint")])

    def _typed_by_the_host(self, offer: Ticket, saved: Sequence[Moment]) -> Moment | None:
        for moment in saved:
            header, before = moment.record.header, self._table.history.at(moment.number - 1).state
            if not header.ticket and phone_lines.is_the_deal_offered(header.entry, offer, self._table.grammar, before):
                return moment
        return None

    def _take_in(self, ticket: Ticket) -> None:
        table, mode = self._table, self.mode
        if ticket.key in self.book.all:  # It was sent twice at once.
            return
        try:
            if mode == "off":
                raise Refusal("Phones only watch at this table. Tell the host.")
            ticket.line = clean(ticket.line)
            subject = Admission(self.book, table.grammar, table.history).admit(ticket, mode == "ask")
        except Refusal as refusal:
            self._refuse(ticket, refusal.told_on_a_phone())
            return
        self.book.keep(ticket)
        table.changed()
        if mode == "ask" or subject.questions or not subject.is_ready:
            table.news.add(self._arrival(subject))

    def _arrival(self, ticket: Ticket) -> list[Block]:
        if ticket.status == "refused":
            return [Text(f"{self._describe(ticket)} is off. {ticket.told}", "faint")]
        if ticket.questions:
            return self.question(ticket)
        if ticket.other:
            return [Text(f"{ticket.told} It waits for {'`accept`' if ticket.agreed else 'an answer'}.")]
        return [Text(f"{self._describe(ticket)} waits for `accept`.")]

    def _enter_unasked(self) -> None:
        """This includes any ticket that a crash left between its arrival and the record."""
        if not (ready := self.ready_moves()):
            return
        try:
            told = self._enter(ready, accepted=False)
        except (FileTrouble, Refusal) as trouble:
            told = [Text(str(trouble), "bad")]
            for ticket in self.ready_moves():
                self._refuse(ticket, "The referee could not save it. Nothing was entered.")
        self._table.news.add([*told, *self._table.remarks()])

    def _enter(self, tickets: Sequence[Ticket], accepted: bool) -> list[Block]:
        """Rules each in turn, and saves at once all that are legal."""
        table = self._table
        ruled: list[tuple[Ticket, list[Moment]]] = []
        moments: list[Moment] = []
        sent_back: list[Block] = []
        for ticket in tickets:
            history = table.history.followed_by(moments)
            try:
                phone_lines.require_in_time(ticket, table.grammar, history)
                its_moments = phone_lines.rule_ticket(ticket, table.grammar, history, accepted)
            except Refusal as refusal:
                # Why a deal fails would tell one player what the other holds.
                private = ticket.other and refusal.reason != phone_lines.LAPSED
                self._refuse(ticket, _TERMS_NOT_MET if private else refusal.told_on_a_phone())
                if accepted or ticket.other:
                    sent_back.append(Text(f"{self._describe(ticket)} goes back. {refusal.reason}", "bad"))
            else:
                ruled.append((ticket, its_moments))
                moments += its_moments
        if moments:
            table.save(moments)
        for ticket, its_moments in ruled:
            self.book.note_entered(ticket, its_moments)
        return [*(block for moment in moments for block in narrate(table.history, moment)), *sent_back]

    def _refuse(self, ticket: Ticket, told: str) -> None:
        self.book.refuse(ticket, told)
        self._table.changed()

    def _describe(self, ticket: Ticket) -> str:
        name = self._table.state.names.get(ticket.player, "Someone no longer seated")
        return f"{name}'s ticket, `{ticket.line}`,"
