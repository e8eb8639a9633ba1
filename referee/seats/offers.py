"""A seat's dealings with people. They go through the ticket queue, as a phone's do."""

from contextlib import suppress
from secrets import token_hex

from referee.core import autoplay
from referee.core.hooks.forms import own_line
from referee.core.hooks.tickets import Deals, Terms
from referee.core.rules import Refusal
from referee.core.state import State
from referee.record.history import History
from referee.table.table import Table
from referee.tickets.admission import Admission
from referee.tickets.kinds import Fate, MoveTicket, Offer
from referee.tickets.phone_lines import deal_of
from referee.tickets.queue import TicketQueue

ROUNDS_BETWEEN_OFFERS = 2  # To one person, from all the seats together.


def answer_offers(table: Table, queue: TicketQueue) -> None:
    for player in autoplay.seats(table.state):
        for offer in queue.offers_to(player):
            queue.reply(offer, _suits(player, offer, table.history))


def withdraw_stale_offers(table: Table, queue: TicketQueue) -> None:
    """Withdraws each unanswered offer that has stood for a round, or that the seat would no longer make."""
    for offer in queue.waiting():
        if isinstance(offer, Offer) and offer.may_be_withdrawn and offer.player in autoplay.seats(table.state):
            is_old = _rounds_since(offer, table.history) >= 1
            if offer.key in queue.store.waiting and (is_old or not _suits(offer.player, offer, table.history)):
                queue.submit(offer.ended(Fate.WITHDRAWN))


def make_offers(table: Table, queue: TicketQueue, deals: Deals[State]) -> None:
    for player, deal in autoplay.offers(table.game, table.state):
        if (terms := deals.terms(player, deal)) and _is_welcome(player, terms, queue, table.history):
            sent = MoveTicket(player=player, id=token_hex(8), line=own_line(table.state, player, deal))
            with suppress(Refusal):
                queue.submit(Admission(table, queue.store).offer(sent, terms))


def _suits(player: str, offer: Offer, history: History) -> bool:
    return autoplay.accepts(history.game, history.now.state, player, deal_of(offer, history))


def _is_welcome(player: str, terms: Terms, queue: TicketQueue, history: History) -> bool:
    """A person is left in peace for a while after any offer, and never hears again one that they did not take."""
    state = history.now.state
    if terms.other in state.autoplay:
        return False
    for old in queue.store.all.values():
        if isinstance(old, Offer) and old.player in state.autoplay and old.terms.other == terms.other:
            was_not_taken = (old.player, old.terms) == (player, terms) and old.fate is not Fate.ENTERED
            if was_not_taken or _rounds_since(old, history) < ROUNDS_BETWEEN_OFFERS:
                return False
    return True


def _rounds_since(offer: Offer, history: History) -> float:
    state, then = history.now.state, history.sealed_with(offer.seal) if offer.seal else None
    return (state.period - (then.state.period if then else 0)) / len(state.playing)
