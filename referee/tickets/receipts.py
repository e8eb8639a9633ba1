"""What a phone is told of a ticket. It never holds another player's figures."""

from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct

from referee.core.events import Event
from referee.core.state import State
from referee.core.steps import Step
from referee.core.text import listed
from referee.record.history import History, Moment
from referee.tickets.book import Status, Ticket

ANSWERED = "The host answers:"


class Receipt(Struct, frozen=True):
    status: Status
    entry: int | None
    told: str


def receipt(ticket: Ticket, reader: str, history: History) -> Receipt:
    """The reader is the ticket's sender, or the player who answered it."""
    if ticket.status != "entered":
        return Receipt(ticket.status, None, ticket.told)
    steps = _standing(ticket, history)
    gone = [f"#{number}" for number in ticket.entries if number not in {step.number for step in steps}]
    told = _told_to(reader, steps)
    if was_changed(ticket, reader, history):
        told = f"Now: {told}" if told else "It no longer concerns you."
    if gone:
        told = f"The host has since taken back {listed(gone)}. {told}".strip()
    return Receipt("entered", ticket.entries[0], told or "It is in the record.")


def is_answered(ticket: Ticket) -> bool:
    """A reply ends a question as a refusal ends an order, and so has the same status."""
    return bool(ticket.questions) and ticket.told.startswith(ANSWERED)


def was_changed(ticket: Ticket, reader: str, history: History) -> bool:
    """Whether a repair has altered the reader's part in an entry that the ticket made, and that still stands."""

    def part(events: Iterable[Event]) -> list[Event]:
        return [event for event in events if event.involves(reader)]

    return any(part(step.events) != part(history.at(step.number).record.events) for step in _standing(ticket, history))


def _standing(ticket: Ticket, history: History) -> list[Step]:
    """The ticket's entries as they now stand, in playing order."""
    steps: list[Step] = []
    step: Step | None = history.now.head
    while step and ticket.entries and step.number >= ticket.entries[0]:
        if step.number in ticket.entries:
            steps.append(step)
        step = step.previous
    return steps[::-1]


def _told_to(reader: str, steps: Sequence[Step]) -> str:
    events = ((event, step.state) for step in steps for event in step.events)
    return _told(reader, events, lambda concerned: reader in concerned)


def preview(player: str, moments: Sequence[Moment]) -> str:
    """What a waiting ticket would do. It can be withdrawn, so it must not find out whether another player could pay."""
    events = ((event, moment.state) for moment in moments for event in moment.record.events)
    return _told(player, events, lambda concerned: concerned == {player}) or "It waits for the host."


def _told(player: str, events: Iterable[tuple[Event, State]], may_hear: Callable[[set[str]], bool]) -> str:
    """`may_hear` is asked about each event, with the players whom it concerns."""
    sentences = []
    for event, state in events:
        if may_hear(state.names.keys() & {event.actor(), *event.parties()}):
            sentences.append(event.tell(state.read_by(player)))
    return " ".join(filter(None, sentences))
