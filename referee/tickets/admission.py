"""Decides what a ticket that has just come is: a move, an offer, a question or an answer, and whether it may wait."""

from contextlib import suppress

from msgspec.structs import replace

from referee.core.hooks.tickets import Terms
from referee.core.rules import Refusal
from referee.core.state import TABLE
from referee.core.text import UNSAFE
from referee.language.splitting import clean
from referee.record import seal as seals
from referee.table.table import Table
from referee.tickets import lapsing, looking_ahead, phone_lines
from referee.tickets.kinds import AnswerTicket, Fate, MoveTicket, Offer, QuestionTicket, Ticket, verbs_of
from referee.tickets.receipts import with_preview
from referee.tickets.store import LONGEST_ID, LONGEST_LINE, MOST_WAITING, TicketStore


def as_sent(player: str, ticket_id: str, line: str, seal: str) -> MoveTicket:
    """Wraps a line as it came from a phone. What this refuses is too malformed to be stored at all."""
    if player == TABLE:
        raise Refusal("The table screen only watches.")
    if not 0 < len(ticket_id) <= LONGEST_ID or UNSAFE.search(ticket_id):
        raise Refusal(f"A ticket needs an id of 1 to {LONGEST_ID} plain characters.")
    if len(line) > LONGEST_LINE:
        raise Refusal(f"A ticket holds up to {LONGEST_LINE} characters.")
    line = line.strip()
    with suppress(Refusal):  # A line that is not plain text is kept as it came, and `admit` refuses it.
        line = clean(line)
    return MoveTicket(player=player, id=ticket_id, line=line, seal=seal[:LONGEST_ID])


class Admission:
    """Each method returns the ticket as it is to be stored, or raises a `Refusal`."""

    def __init__(self, table: Table, store: TicketStore) -> None:
        self._table, self._store, self._grammar, self._history = table, store, table.grammar, table.history

    def admit(self, sent: MoveTicket, waits_for_the_host: bool) -> Ticket:
        history = self._history
        clean(sent.line)  # This refuses a line that is not plain text.
        if sent.player not in history.now.state.names:
            raise Refusal("This seat has been taken back.")
        verb, reference = phone_lines.as_answer(sent.line)
        if verb:
            return self._answer(sent, verb, reference)
        if len(self._store.waiting_from(sent.player)) >= MOST_WAITING:
            raise Refusal(f"A player can have up to {MOST_WAITING} tickets waiting.")
        about, remark = phone_lines.as_question(sent.line)
        if about:
            seal = history.at(about).seal
            return QuestionTicket(player=sent.player, id=sent.id, line=sent.line, seal=seal, about=about, remark=remark)
        parts = phone_lines.parts(sent.line, self._grammar)
        seal = seals.parse(sent.seal)[1] if sent.seal else history.now.seal
        move = replace(sent, seal=seal, verbs=tuple(part.verb.name for part in parts))
        if history.now.state.finished:
            return move.ended(Fate.GAME_OVER)
        if not history.contains(seal):
            return move.ended(Fate.LAPSED)
        if terms := phone_lines.terms_in(parts, sent.player, self._grammar, history.now.state):
            return self.offer(sent, terms)
        if not phone_lines.is_in_time(move, history, history.now.state):
            return move.ended(Fate.LAPSED)
        move = replace(move, seal=history.now.seal)
        return self._previewed(move) if waits_for_the_host else move

    def offer(self, sent: MoveTicket, terms: Terms) -> Ticket:
        now = self._history.now
        offer = Offer(
            player=sent.player, id=sent.id, line=sent.line, seal=now.seal, terms=terms, period=now.state.period
        )
        if reason := looking_ahead.why_not(offer, sent.player, self._table, self._store):
            raise Refusal(reason)
        for theirs in self._store.offers_to(sent.player):
            if (theirs.player, theirs.terms) == (terms.other, Terms(sent.player, terms.gets, terms.gives)):
                return self._as_answer(sent, self.agreed(theirs))  # Both players have offered this same deal.
        for earlier in self._store.waiting_from(sent.player):
            if isinstance(earlier, Offer) and earlier.terms == terms:
                raise Refusal("You have made that offer already, and it still stands.")
        if terms.other in now.state.autoplay and self._has_had_an_offer_this_turn(terms.other, sent.player):
            raise Refusal(f"{now.state.seat_name(terms.other)} considers one offer from you in a turn.")
        return offer

    def _has_had_an_offer_this_turn(self, seat: str, player: str) -> bool:
        """The referee's seats answer at once, so a run of offers could find out what one of them holds."""
        period = self._history.now.state.period
        own = (self._store.all[player, ticket_id] for ticket_id in self._store.sent.get(player, ()))
        return any(isinstance(one, Offer) and (one.terms.other, one.period) == (seat, period) for one in own)

    def agreed(self, offer: Offer) -> Ticket:
        """The offer once its other player has said yes. It ends there if they cannot meet their side."""
        reason = looking_ahead.why_not(offer, offer.terms.other, self._table, self._store)
        return offer.ended(Fate.UNMET, reason) if reason else replace(offer, agreed=True)

    def _previewed(self, move: MoveTicket) -> MoveTicket:
        """Checks a move that is to wait for the host, and adds the words for what it would do."""
        tickets, history = self._history.game.tickets, self._history
        if verbs_of(self._store.ready_for(move.player)).intersection(move.verbs, tickets.one_at_a_time):
            raise Refusal("You have sent that already, and it waits for the host. Withdraw it to send another.")
        if lapsing.is_blocked(move, self._grammar, history, self._store.waiting.values()):
            return move
        ahead = looking_ahead.played_ahead(move.player, self._table, self._store)
        try:  # A purchase may count on a sale that still waits.
            moments = phone_lines.rule(move, self._grammar, ahead)
        except phone_lines.AlreadyDone:
            raise
        except Refusal:  # The player may mean it in place of a ticket that waits.
            moments = phone_lines.rule(move, self._grammar, history)
        told = moments[:-1] if move.verbs[-1] in tickets.reach_rivals else moments
        return with_preview(move, told)

    def _answer(self, sent: MoveTicket, verb: str, about: str | None) -> AnswerTicket:
        """`withdraw ID` names one's own ticket, and `agree ID` or `decline ID` an offer. The ID may be left out."""
        if verb == "withdraw":
            own = [one for one in self._store.waiting_from(sent.player) if about in (None, one.id, one.reference)]
            if not own:
                raise Refusal("That ticket is not waiting.")
            unbound = [one for one in own if one.may_be_withdrawn]
            if not unbound:
                raise Refusal("That deal is agreed, so it binds you both. Only the host can send it back.")
            return self._as_answer(sent, unbound[-1].ended(Fate.WITHDRAWN))
        offers = [one for one in self._store.offers_to(sent.player) if about in (None, one.id, one.reference)]
        if len(offers) != 1:
            raise Refusal("Several offers are waiting. Say which." if offers else "That offer is not waiting.")
        return self._as_answer(sent, self.agreed(offers[0]) if verb == "agree" else offers[0].ended(Fate.DECLINED))

    def _as_answer(self, sent: MoveTicket, changed: Ticket) -> AnswerTicket:
        """Stores the change to the ticket that was answered, and returns the answer itself."""
        self._store.stage(changed)
        return AnswerTicket(player=sent.player, id=sent.id, line=sent.line, subject=changed.key)
