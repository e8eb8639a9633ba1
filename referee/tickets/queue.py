"""The ticket queue. Phones, the host and the referee's seats all send and settle tickets through it."""

from collections import deque
from collections.abc import Mapping, Sequence
from functools import cached_property
from time import monotonic, sleep
from typing import Literal, cast, get_args

from msgspec import Struct

from referee.core.rules import Refusal
from referee.core.views import Block, Text
from referee.joining.links import Links
from referee.joining.rates import Rate
from referee.record.errors import FileTrouble
from referee.record.history import History, Moment
from referee.table.table import Table
from referee.tickets import entering, lapsing, notices, phone_lines
from referee.tickets.admission import Admission, as_sent
from referee.tickets.kinds import AnswerTicket, Fate, MoveTicket, Offer, QuestionTicket, Ticket
from referee.tickets.receipts import NOT_SAVED, Receipt, refused, reply_to_the_phone
from referee.tickets.store import MOST_A_MINUTE, TicketStore

_LULL_SECONDS, _LONGEST_WAIT_SECONDS = 0.001, 0.05

Mode = Literal["ask", "auto", "off"]


class _Arrival(Struct):
    """A ticket that has come from a phone, and whose thread is waiting for the table's lock."""

    ticket: Ticket  # As it was sent, and then as it was admitted.
    link: str  # The secret of the link that it came by, if any.


class TicketQueue:
    def __init__(self, table: Table, links: Links) -> None:
        self._table, self._links, self._history = table, links, table.history
        self._store: TicketStore | None = None
        self._arrivals: deque[_Arrival] = deque()
        self._rate = Rate(MOST_A_MINUTE)
        self._may_have_blocked = False  # Whether the last entry left any ticket ready but not entered.
        table.on_saved.append(self._catch_up)
        table.watchers.append(self._enter_the_unblocked)
        links.on_ended.append(
            lambda viewer: self._send_back_all(viewer, "it came from a phone that has been replaced.")
        )

    @property
    def store(self) -> TicketStore:
        if not self._store:
            with self._table.writing():
                self._store = self._store or entering.open_the_store(self._table, self._links.key)
        return self._store

    @cached_property
    def _chosen_mode(self) -> Mode | None:
        stored = self._links.setting("tickets")
        return cast(Mode, stored) if stored in get_args(Mode) else None

    @property
    def mode(self) -> Mode:
        return self._chosen_mode or "ask"

    @property
    def in_use(self) -> bool:
        """False at a table whose phones only watch, where the host is asked nothing about tickets."""
        return self.mode != "off" and bool(self._chosen_mode or self.store.all)

    def may_send(self, player: str) -> bool:
        return self.mode != "off" and player not in self.store.muted and player in self._table.state.names

    def waiting(self) -> list[Ticket]:
        """The tickets that wait, in order of arrival."""
        return list(self.store.waiting.values())

    def questions_about(self, number: int) -> list[str]:
        asked = (ticket for ticket in self.waiting() if isinstance(ticket, QuestionTicket) and ticket.about == number)
        return [phone_lines.question_in_words(question, self._table.state) for question in asked]

    def at_risk(self, history: History, moment: Moment) -> int:
        return lapsing.at_risk(self.waiting(), self._table.grammar, history, moment)

    def send(self, player: str, ticket_id: str, line: str, seal: str = "", link: str = "") -> Receipt:
        """Takes a ticket from any thread, if `link` is still that player's. It answers only once that is stored."""
        try:
            arrival = _Arrival(as_sent(player, ticket_id, line, seal), link)
        except Refusal as refusal:
            return refused(refusal.reason)
        if arrival.ticket.key not in self.store.all:
            if self._rate.has_reached_the_limit(player):
                return refused(f"A link sends up to {MOST_A_MINUTE} tickets a minute. Wait a little.")
            self._rate.count(player)
            self._arrivals.append(arrival)
        with self._table.writing():
            if self._history is not self._table.history:
                return refused("A new game has begun.")
            # The thread that gets the lock takes in every arrival, with one sync and one update of the screens.
            self._wait_for_more_arrivals()
            for _ in range(len(self._arrivals)):
                self._take_in(self._arrivals.popleft())
            self._enter_and_commit()
            return reply_to_the_phone(arrival.ticket, self.store, self._history)

    def offers_to(self, player: str) -> list[Offer]:
        return self.store.offers_to(player)

    def submit(self, ticket: Ticket) -> None:
        """Stores a new or changed ticket for a player who has no phone. The caller holds the table's lock."""
        self._stage_and_tell(ticket)
        self._enter_and_commit()

    def reply(self, offer: Offer, agrees: bool) -> None:
        """Answers an offer on behalf of the player to whom it was made."""
        if offer in self.offers_to(offer.terms.other):
            self.submit(Admission(self._table, self.store).agreed(offer) if agrees else offer.ended(Fate.DECLINED))

    def accept(self, tickets: Sequence[Ticket]) -> list[Block]:
        """Enters the tickets that the host has accepted, and says what came of them."""
        try:
            return list(entering.enter(tickets, self._table, self.store, accepted=True))
        finally:
            self._commit()
            self._table.changed()  # Phones must hear of it even if every ticket went back, and no entry was made.

    def end(self, tickets: Sequence[Ticket], fate: Fate, reason: str = "") -> None:
        """Ends tickets for the host. If that cannot be stored it raises, and they go on waiting."""
        for ticket in tickets:
            self.store.stage(ticket.ended(fate, reason))
        self.store.commit()
        self._table.changed()

    def set_mode(self, mode: Mode) -> list[Block]:
        if mode == "off":
            self.end(self.waiting(), Fate.SENT_BACK, "phones only watch now.")
        self._links.keep_setting("tickets", mode)
        self._chosen_mode = mode
        self._table.changed()
        return self.accept([one for one in self.waiting() if one.is_ready_to_accept]) if mode == "auto" else []

    def mute(self, player: str, is_muted: bool) -> None:
        self.store.set_muted(player, is_muted)
        self._table.changed()
        if is_muted:
            self._send_back_all(player, "that phone only watches now.")

    def inherit(self, old: "TicketQueue", ids: Mapping[str, str]) -> None:
        """Takes over from the last game's queue. `ids` gives each player's id in this rematch, by their old one."""
        self._chosen_mode = old._chosen_mode
        for player in old.store.muted & ids.keys():
            self.store.set_muted(ids[player], True)
        for ticket in old.waiting():
            old.store.stage(ticket.ended(Fate.GAME_OVER))
            if all(
                player in ids for player in ticket.concerns
            ):  # Its players' phones now show this game, so it is told here.
                self._stage_and_tell(ticket.with_players(ids).ended(Fate.GAME_OVER))
        old._commit()
        self._commit()

    def close(self) -> None:
        if self._enter_the_unblocked in self._table.watchers:
            self._table.watchers.remove(self._enter_the_unblocked)
        if self._store:
            self._store.close()

    def _wait_for_more_arrivals(self) -> None:
        """Puts off the slow sync to disk for as long as more tickets keep arriving. A ticket alone never waits."""
        deadline, in_line = monotonic() + _LONGEST_WAIT_SECONDS, 1
        while len(self._arrivals) > in_line and monotonic() < deadline:
            in_line = len(self._arrivals)
            sleep(_LULL_SECONDS)

    def _take_in(self, arrival: _Arrival) -> None:
        sent = arrival.ticket
        if sent.key in self.store.all or (arrival.link and self._links.viewer(arrival.link) != sent.player):
            return  # It was sent twice at once, or its link ended while it stood in line.
        try:
            if not self.may_send(sent.player):
                is_seated = sent.player in self._table.state.names
                raise Refusal("Your phone may only watch. Tell the host." if is_seated else "You are not in this game.")
            assert isinstance(sent, MoveTicket)
            arrival.ticket = Admission(self._table, self.store).admit(sent, self.mode == "ask")
        except Refusal as refusal:
            arrival.ticket = sent.ended(Fate.REFUSED, refusal.told_on_a_phone())
        if arrival.ticket.fate is Fate.WAITING:
            self._stage_and_tell(arrival.ticket)
        else:
            self.store.stage(arrival.ticket)
            self._table.changed()

    def _stage_and_tell(self, ticket: Ticket) -> None:
        """Stages a new or changed ticket, and tells the host unless it is about to be entered by itself."""
        self.store.stage(ticket)
        self._table.changed()
        subject = self.store.all[ticket.subject] if isinstance(ticket, AnswerTicket) else ticket
        if subject.fate is not Fate.WAITING:
            self._table.news.add([notices.ended(subject, self._table.state)])
        elif self.mode != "auto" or not subject.is_ready_to_accept:
            self._table.news.add_for_the_console(notices.waiting(subject, self._history))

    def _enter_and_commit(self) -> None:
        """Under `auto`, enters every ticket that is ready, even one that a crash left waiting. Then stores them all."""
        table = self._table
        if self.mode == "auto" and (ready := [ticket for ticket in self.waiting() if ticket.is_ready_to_accept]):
            try:
                told = entering.enter(ready, table, self.store, accepted=False)
            except (FileTrouble, Refusal) as trouble:
                told = [Text(str(trouble), "bad")]
                for ticket in ready:
                    self.store.stage(ticket.ended(Fate.REFUSED, NOT_SAVED))
            table.news.add(told)
            table.news.add(table.remarks())
            if told:
                table.changed()
        self._commit()

    def _catch_up(self, saved: Sequence[Moment]) -> None:
        self._table.news.add(entering.catch_up(saved, self._table, self.store))
        self._commit()
        self._may_have_blocked = any(ticket.is_ready_to_accept for ticket in self.waiting())

    def _enter_the_unblocked(self) -> None:
        """Under `auto`, a blocked ticket goes in as soon as the move that blocked it has been entered."""
        if self._may_have_blocked:
            with self._table.writing():
                self._may_have_blocked = False
                self._enter_and_commit()

    def _send_back_all(self, player: str, reason: str) -> None:
        """Sends back all the player's waiting tickets, and any offer that their phone has agreed to."""
        for ticket in self.waiting():
            if player == ticket.player or (ticket.is_ready_to_accept and player in ticket.concerns):
                self._stage_and_tell(ticket.ended(Fate.SENT_BACK, reason))
        self._commit()

    def _commit(self) -> None:
        try:
            self.store.commit()
        except FileTrouble as trouble:
            self._table.news.add([Text(str(trouble), "bad", to_type="`tickets` lists those that still wait.")])
            self._table.changed()
