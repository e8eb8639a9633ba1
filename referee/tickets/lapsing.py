"""How long each kind of ticket lives, and what the host's own entries do to those that wait."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from msgspec.structs import replace

from referee.core.entries import ByChance, Leave, Repair, Roll, Undo
from referee.core.rules import Refusal
from referee.core.shared import require_playing
from referee.core.state import State
from referee.language.grammar import Grammar
from referee.record.history import History, Moment
from referee.tickets import phone_lines
from referee.tickets.kinds import Fate, MoveTicket, Offer, QuestionTicket, Ticket


def as_entered(ticket: Ticket, moments: Sequence[Moment]) -> Ticket:
    return replace(ticket, fate=Fate.ENTERED, entries=tuple(one.number for one in moments), seal=moments[-1].seal)


def is_in_time(move: MoveTicket, history: History, state: State) -> bool:
    """Whether that state is still the floor or the turn that the move was meant for."""
    tickets, then = history.game.tickets, history.sealed_with(move.seal)
    passing = (verb for verb in move.verbs if verb not in tickets.lasting)
    return then is not None and all(tickets.meant_for(then.state, v) == tickets.meant_for(state, v) for v in passing)


def must_queue(ticket: Ticket, history: History, waiting: Iterable[Ticket]) -> bool:
    """Whether a ticket that is not legal yet may become so by a move that the table has seen and the record lacks."""
    tickets = history.game.tickets
    if not (isinstance(ticket, Offer) or _is_lasting(ticket, history)):
        return False
    return tickets.is_mid_move(history.now.state) or (isinstance(ticket, MoveTicket) and any(map(is_a_throw, waiting)))


def is_queued(ticket: Ticket, grammar: Grammar[State], history: History, waiting: Iterable[Ticket]) -> bool:
    if not must_queue(ticket, history, waiting):
        return False
    with suppress(Refusal):
        phone_lines.rule(ticket, grammar, history)
        return False
    return True


def ending(ticket: Ticket, grammar: Grammar[State], history: History, waiting: Iterable[Ticket]) -> Ticket | None:
    """The ticket as it ends, if it can wait no longer."""
    state = history.now.state
    if ticket.player not in state.names:
        return ticket.ended(Fate.REFUSED, "This seat has been taken back.")
    if isinstance(ticket, QuestionTicket):
        return None
    if not history.contains(ticket.seal):
        return ticket.ended(Fate.NOT_IN_THIS_COPY)
    if state.finished:
        return ticket.ended(Fate.GAME_OVER)
    if isinstance(ticket, MoveTicket) and not is_in_time(ticket, history, state):
        return ticket.ended(Fate.LAPSED)
    try:
        require_playing(state.read_by(ticket.player), *ticket.concerns)
        if _is_lasting(ticket, history) and not must_queue(ticket, history, waiting):
            phone_lines.rule(ticket, grammar, history)
    except Refusal as refusal:
        return ticket.ended(Fate.REFUSED, refusal.told_on_a_phone())
    # The other player's side is tested only when they agree.
    if isinstance(ticket, Offer) and (reason := phone_lines.hindrance(ticket, ticket.player, history)):
        return ticket.ended(Fate.REFUSED, reason)
    return None


def at_risk(waiting: Sequence[Ticket], grammar: Grammar[State], history: History, moment: Moment) -> int:
    """How many tickets could be lost to this entry of the host's. A throw that they type only replaces the phone's."""
    entry, after = moment.record.header.entry, history.followed_by([moment])
    if moment.state.finished and not isinstance(entry, ByChance):
        return sum(not isinstance(ticket, QuestionTicket) for ticket in waiting)
    if isinstance(entry, Leave):
        return sum(ending(ticket, grammar, after, waiting) is not None for ticket in waiting)
    ready = [one for one in waiting if one.lacks_only_the_host and not is_queued(one, grammar, history, waiting)]
    others = [one for one in ready if not (isinstance(entry, Roll) and is_a_throw(one))]
    # What is asked must not depend on how the dice fall, or asking would show them and give a second throw.
    if isinstance(entry, ByChance):
        return len(others)
    left = (one for one in others if not done_by_the_host(one, [moment], grammar, after))
    return sum(ending(ticket, grammar, after, waiting) is not None for ticket in left)


def done_by_the_host(
    ticket: Ticket, typed: Sequence[Moment], grammar: Grammar[State], history: History
) -> Ticket | None:
    """The ticket as it ends, if some of the host's entries have done what it asks."""
    deals = history.game.tickets.deals
    for at, moment in enumerate(typed):
        before, entry = history.at(moment.number - 1), moment.record.header.entry
        if isinstance(ticket, QuestionTicket) and _repairs(before, moment, ticket.about):
            return replace(ticket, fate=Fate.REPAIRED, entries=(moment.number,))
        if isinstance(ticket, Offer) and deals and deals.terms(ticket.player, entry) == ticket.terms:
            return as_entered(ticket, [moment])
        if isinstance(ticket, MoveTicket) and is_in_time(ticket, history, before.state):
            entered = _typed_by_hand(ticket, typed[at:], grammar)
            if entered:
                return entered
    return None


def _typed_by_hand(move: MoveTicket, typed: Sequence[Moment], grammar: Grammar[State]) -> Ticket | None:
    """If the entries begin as the move does, it counts as entered, so that `accept` cannot do the same again."""
    parts, same = phone_lines.parts(move.line, grammar), 0
    while same < min(len(parts), len(typed)) and _does_the_same(parts[same], move.player, typed[same], grammar):
        same += 1
    left_out = "; ".join(f"{part.verb.name} {part.words}".strip() for part in parts[same:])
    return as_entered(replace(move, left_out=left_out), typed[:same]) if same else None


def _does_the_same(part: phone_lines.Part, player: str, moment: Moment, grammar: Grammar[State]) -> bool:
    typed, events, before = moment.record.header.entry, moment.record.events, moment.head.before
    if not any(event.involves(player) for event in events):
        return False
    with suppress(Refusal):
        sent = phone_lines.entry_of(part, player, grammar, before)
        if isinstance(sent, Roll) and isinstance(typed, Roll):
            return sent.random or sorted(sent.dice) == sorted(typed.dice)
        return tuple(grammar.game.decide(before, sent, moment.number).events) == events
    return False


def _repairs(before: Moment, moment: Moment, number: int) -> bool:
    def is_in_force(at: Moment) -> bool:
        return any(entry.number == number for entry in at.last_in_force.stack())

    entry = moment.record.header.entry
    if isinstance(entry, Repair):
        return entry.kind in ("amend", "strike") and entry.target == number
    return isinstance(entry, Undo) and is_in_force(before) and not is_in_force(moment)


def is_a_throw(ticket: Ticket) -> bool:
    return isinstance(ticket, MoveTicket) and ticket.verbs[-1:] == ("roll",)


def _is_lasting(ticket: Ticket, history: History) -> bool:
    return isinstance(ticket, MoveTicket) and all(verb in history.game.tickets.lasting for verb in ticket.verbs)
