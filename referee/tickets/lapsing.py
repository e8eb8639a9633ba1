"""Decides how long each kind of ticket may wait, and when one is blocked: unable to go in until another move has."""

from collections.abc import Iterable, Sequence

from referee.core.entries import ByChance, Leave, Roll
from referee.core.rules import Refusal
from referee.core.shared import require_playing
from referee.core.state import State
from referee.language.grammar import Grammar
from referee.record.history import History, Moment
from referee.tickets import phone_lines
from referee.tickets.by_hand import done_by_the_host
from referee.tickets.kinds import Fate, MoveTicket, Offer, QuestionTicket, Ticket


def may_become_legal(ticket: Ticket, history: History, waiting: Iterable[Ticket]) -> bool:
    """Whether a ticket that the rules refuse now must go on waiting, because an earlier move may unblock it."""
    is_mid_move = history.game.tickets.is_mid_move(history.now.state)
    if isinstance(ticket, Offer):
        return is_mid_move
    if _is_lasting(ticket, history):  # A claim can come before the throw that it follows has been accepted.
        return is_mid_move or any(map(is_a_throw, waiting))
    return must_wait(ticket, history)


def must_wait(ticket: Ticket, history: History) -> bool:
    """Whether it is a move that is due, such as a throw, and that must wait for something such as a rival's bill."""
    must_wait, state = history.game.tickets.must_wait, history.now.state
    return isinstance(ticket, MoveTicket) and all(must_wait(state, ticket.player, verb) for verb in ticket.verbs)


def is_blocked(ticket: Ticket, grammar: Grammar[State], history: History, waiting: Iterable[Ticket]) -> bool:
    """Whether the ticket would go on waiting even if the host accepted it now."""
    if not may_become_legal(ticket, history, waiting):
        return False
    try:
        phone_lines.rule(ticket, grammar, history)
    except Refusal:
        return True
    return False


def ending(ticket: Ticket, grammar: Grammar[State], history: History, waiting: Iterable[Ticket]) -> Ticket | None:
    """Gives the ticket with its fate if it can wait no longer, and otherwise None."""
    state = history.now.state
    if ticket.player not in state.names:
        return ticket.ended(Fate.REFUSED, "This seat has been taken back.")
    if isinstance(ticket, QuestionTicket):
        return None
    if not history.contains(ticket.seal):
        return ticket.ended(Fate.NOT_IN_THIS_COPY)
    if state.finished:
        return ticket.ended(Fate.GAME_OVER)
    if went_bankrupt := overtaken_by_bankruptcy(ticket, state):
        return went_bankrupt
    if isinstance(ticket, MoveTicket) and not phone_lines.is_in_time(ticket, history, state):
        return ticket.ended(Fate.LAPSED)
    try:
        require_playing(state.read_by(ticket.player), *ticket.concerns)
        if _is_lasting(ticket, history) and not may_become_legal(ticket, history, waiting):
            phone_lines.rule(ticket, grammar, history)
    except Refusal as refusal:
        return ticket.ended(Fate.REFUSED, refusal.told_on_a_phone())
    # Only the sender's side of an offer is tested here. The other player's is tested when they agree.
    if isinstance(ticket, Offer) and (reason := phone_lines.why_not_now(ticket, ticket.player, history)):
        return ticket.ended(Fate.REFUSED, reason)
    return None


def overtaken_by_bankruptcy(ticket: Ticket, state: State) -> Ticket | None:
    """Gives a move with its fate if its sender has gone bankrupt while it waited, such as by a rival's claim."""
    if isinstance(ticket, MoveTicket) and state.out.get(ticket.player) == "bankrupt":
        return ticket.ended(Fate.LAPSED, "You went bankrupt before it could go in, so it was not entered.")
    return None


def at_risk(waiting: Sequence[Ticket], grammar: Grammar[State], history: History, moment: Moment) -> int:
    """How many tickets could be lost if the host made this entry."""
    entry, after = moment.record.header.entry, history.followed_by([moment])
    if moment.state.finished and not isinstance(entry, ByChance):
        return sum(not isinstance(ticket, QuestionTicket) for ticket in waiting)
    if isinstance(entry, Leave):
        return sum(ending(ticket, grammar, after, waiting) is not None for ticket in waiting)
    ready = [one for one in waiting if one.is_ready_to_accept and not is_blocked(one, grammar, history, waiting)]
    if isinstance(entry, Roll):  # A throw that the host types only takes the place of the phone's.
        ready = [ticket for ticket in ready if not is_a_throw(ticket)]
    # The count must not depend on how the dice fall, or the question would show them and allow a second throw.
    if isinstance(entry, ByChance):
        return len(ready)
    left = (ticket for ticket in ready if not done_by_the_host(ticket, [moment], grammar, after))
    return sum(ending(ticket, grammar, after, waiting) is not None for ticket in left)


def is_a_throw(ticket: Ticket) -> bool:
    return isinstance(ticket, MoveTicket) and ticket.verbs[-1:] == ("roll",)


def _is_lasting(ticket: Ticket, history: History) -> bool:
    return isinstance(ticket, MoveTicket) and all(verb in history.game.tickets.lasting for verb in ticket.verbs)
