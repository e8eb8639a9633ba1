"""Works out where a player will stand once a slow host has accepted what waits, so that nothing is offered twice."""

from contextlib import suppress

from msgspec.structs import replace

from referee.core.rules import Refusal
from referee.core.state import BANK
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
                before = _with_the_other_side_able(ticket, player, history) if isinstance(ticket, Offer) else history
                history = before.followed_by(phone_lines.rule(ticket, table.grammar, before))
    return history


def _with_the_other_side_able(offer: Offer, player: str, history: History) -> History:
    """Supposes that the other player still has what they promised, since whether they do is their own secret."""
    terms, now = offer.terms, history.now
    other, promised = (terms.other, terms.gets) if player == offer.player else (offer.player, terms.gives)
    state = now.head.state.fork()
    for asset, amount in promised:
        state.post(BANK, other, asset, max(0, amount - state.held(other, asset)))
    supposed = history.frozen()
    supposed.moments[-1] = replace(now, last_in_force=replace(now.last_in_force, head=replace(now.head, state=state)))
    return supposed


def why_not(offer: Offer, player: str, table: Table, store: TicketStore) -> str:
    """Why this player could not honour their side of an offer, now or after what they have waiting. Else empty."""
    return phone_lines.why_not_now(offer, player, table.history) or phone_lines.why_not_now(
        offer, player, played_ahead(player, table, store)
    )
