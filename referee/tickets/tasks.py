"""What the banner of a player's page tells them to do, allowing for the tickets that the host has yet to accept."""

from msgspec.structs import replace

from referee.core.hooks.forms import DEAL, Task
from referee.table.table import Table
from referee.tickets import lapsing, looking_ahead
from referee.tickets.kinds import Offer, verbs_of
from referee.tickets.queue import TicketQueue


def task(table: Table, queue: TicketQueue, player: str) -> Task | None:
    """None leaves the banner to the game's headline."""
    state = table.state
    if player not in state.playing or state.finished:
        return None
    asked = table.game.forms.task(state, player)
    if asked and asked.how:
        return _allowing_for_tickets(asked, table, queue, player)
    if queue.may_send(player) and not (asked and asked.is_urgent):
        for offer in queue.offers_to(player):
            if not looking_ahead.why_not(offer, player, table, queue.store):
                return Task(f"{state.name(offer.player)} offers you a deal. Tap Agree, or Decline")
    return asked


def _allowing_for_tickets(asked: Task, table: Table, queue: TicketQueue, player: str) -> Task:
    if not queue.may_send(player):
        return replace(asked, words=f"{asked.words}. Tell the host")
    ready, waiting = queue.store.ready_for(player), queue.waiting()
    unblocked = [ticket for ticket in ready if not lapsing.is_blocked(ticket, table.grammar, table.history, waiting)]
    if verbs_of(unblocked).intersection(asked.verbs):
        return Task("Wait for the host to accept your ticket", is_urgent=False)
    for offer in queue.store.waiting_from(player):
        # An offer from an earlier turn was not made for this task, and may never be answered.
        if DEAL in asked.verbs and isinstance(offer, Offer) and not offer.agreed and offer.period == table.state.period:
            other = table.state.name(offer.terms.other)
            return Task(f"Wait for {other} to answer your offer, or withdraw it", is_urgent=False)
    return replace(asked, words=f"{asked.words}. {asked.how}")
