"""Notices when the host has typed what a waiting ticket asks for, so that `accept` cannot do the same again."""

from collections.abc import Sequence

from msgspec.structs import replace

from referee.core.entries import Repair, Roll, Undo
from referee.core.rules import Refusal
from referee.core.state import State
from referee.language.grammar import Grammar
from referee.record.history import History, Moment
from referee.tickets import phone_lines
from referee.tickets.kinds import Fate, MoveTicket, Offer, QuestionTicket, Ticket


def as_entered(ticket: Ticket, moments: Sequence[Moment]) -> Ticket:
    return replace(ticket, fate=Fate.ENTERED, entries=tuple(one.number for one in moments), seal=moments[-1].seal)


def done_by_the_host(
    ticket: Ticket, typed: Sequence[Moment], grammar: Grammar[State], history: History
) -> Ticket | None:
    """Gives the ticket with its fate if some of the host's `typed` entries have done what it asks."""
    deals = history.game.tickets.deals
    for at, moment in enumerate(typed):
        before, entry = history.at(moment.number - 1), moment.record.header.entry
        if isinstance(ticket, QuestionTicket) and _repairs(before, moment, ticket.about):
            return replace(ticket, fate=Fate.REPAIRED, entries=(moment.number,))
        if isinstance(ticket, Offer) and deals and deals.terms(ticket.player, entry) == ticket.terms:
            return as_entered(ticket, [moment])
        if isinstance(ticket, MoveTicket) and phone_lines.is_in_time(ticket, history, before.state):
            entered = _typed_by_hand(ticket, typed[at:], grammar)
            if entered:
                return entered
    return None


def _typed_by_hand(move: MoveTicket, typed: Sequence[Moment], grammar: Grammar[State]) -> Ticket | None:
    """A move counts as entered if the host's entries begin as it does. The rest of its line is left out."""
    parts, same = phone_lines.parts(move.line, grammar), 0
    while same < min(len(parts), len(typed)) and _does_the_same(parts[same], move.player, typed[same], grammar):
        same += 1
    left_out = "; ".join(f"{part.verb.name} {part.words}".strip() for part in parts[same:])
    return as_entered(replace(move, left_out=left_out), typed[:same]) if same else None


def _does_the_same(part: phone_lines.Part, player: str, moment: Moment, grammar: Grammar[State]) -> bool:
    typed, events, before = moment.record.header.entry, moment.record.events, moment.head.before
    if not any(event.involves(player) for event in events):
        return False
    try:
        sent = phone_lines.entry_of(part, player, grammar, before)
        if isinstance(sent, Roll) and isinstance(typed, Roll):
            return sent.random or sorted(sent.dice) == sorted(typed.dice)
        return tuple(grammar.game.decide(before, sent, moment.number).events) == events
    except Refusal:
        return False


def _repairs(before: Moment, moment: Moment, number: int) -> bool:
    """Whether the entry of this `moment` amends, strikes or undoes the entry with that number."""

    def is_in_force(at: Moment) -> bool:
        return any(entry.number == number for entry in at.last_in_force.stack())

    entry = moment.record.header.entry
    if isinstance(entry, Repair):
        return entry.kind in ("amend", "strike") and entry.target == number
    return isinstance(entry, Undo) and is_in_force(before) and not is_in_force(moment)
