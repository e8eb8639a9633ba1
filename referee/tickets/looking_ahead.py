"""Works out where a player will stand once a slow host has accepted what waits, so that nothing is offered twice."""

from contextlib import suppress

from referee.core.rules import Refusal
from referee.record.history import History
from referee.table.table import Table
from referee.tickets import phone_lines
from referee.tickets.kinds import MoveTicket, Offer
from referee.tickets.store import TicketStore


def played_ahead(player: str, table: Table, store: TicketStore) -> History:
    """The history with the player's waiting moves and agreed deals added. Nothing is saved."""
    history, reach_rivals = table.history, set(table.game.tickets.reach_rivals)
    for ticket in store.ready_for(player):
        # A throw or a claim can still be withdrawn, and playing it would show what a rival can pay.
        if not (isinstance(ticket, MoveTicket) and reach_rivals.intersection(ticket.verbs)):
            with suppress(Refusal):
                history = history.followed_by(phone_lines.rule(ticket, table.grammar, history))
    return history


def why_not(offer: Offer, player: str, table: Table, store: TicketStore) -> str:
    """Why this player could not honour their side of an offer, now or after what they have waiting. Else empty."""
    return phone_lines.why_not_now(offer, player, table.history) or phone_lines.why_not_now(
        offer, player, played_ahead(player, table, store)
    )
