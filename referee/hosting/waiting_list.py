"""What waits for the host, each with the lines that settle it: tickets, questions, and requests for a seat."""

from hashlib import sha256
from time import monotonic

from msgspec import Struct

from referee.core.hooks.tickets import terms_in_words
from referee.core.sight import Sight
from referee.core.state import State
from referee.core.waiting import Blank, Key
from referee.joining.newcomer import Newcomer
from referee.sitting.sitting import Sitting
from referee.table.requests import Shown
from referee.tickets.kinds import Offer, QuestionTicket, Ticket
from referee.tickets.phone_lines import in_words, question_in_words


class Waiter(Struct, frozen=True):
    mark: str  # A page sends it back, to say that this was on its screen.
    told: str
    keys: tuple[Key, ...]
    blank: Blank | None = None
    goes_with_all: bool = False  # Whether a bare `accept` takes it.
    is_to_the_host: bool = False  # It is an offer to the seat that the host plays.
    entry: int = 0  # The entry that it asks about.


def named(state: State, player: str) -> str:
    """The name in quotes, so that it is never taken for one of a verb's own words."""
    return f'"{state.name(player)}"'


def waiting_list(sitting: Sitting) -> list[Waiter]:
    """Those who ask for a seat come first, and then tickets in the order of their arrival."""
    tickets = (ticket for ticket in sitting.queue.waiting() if ticket.player in sitting.state.names)
    sight = sitting.sight()
    return [*map(_request, sitting.seat_requests.asking()), *(_ticket(ticket, sitting, sight) for ticket in tickets)]


def all_shown(sitting: Sitting) -> Shown:
    return Shown(frozenset(sitting.queue.waiting()), monotonic())


def shown_by(marks: list[str], sitting: Sitting) -> Shown:
    tickets = frozenset(ticket for ticket in sitting.queue.waiting() if _mark(ticket) in marks)
    arrivals = [one.arrived for one in sitting.seat_requests.asking() if _mark((one.name, one.arrived)) in marks]
    return Shown(tickets, max(arrivals, default=0))


def _mark(waiting: object) -> str:
    return sha256(ascii(waiting).encode()).hexdigest()[:8]


def _request(newcomer: Newcomer) -> Waiter:
    keys = Key("Let in", f'accept "{newcomer.name}"'), Key("Turn away", f'decline "{newcomer.name}"')
    told = f"A phone asks for {newcomer.name}'s seat." if newcomer.seat else f"{newcomer.name} asks to join."
    return Waiter(_mark((newcomer.name, newcomer.arrived)), told, keys, goes_with_all=not newcomer.must_be_named)


def _ticket(ticket: Ticket, sitting: Sitting, sight: Sight) -> Waiter:
    state, mark, is_hidden = sitting.state, _mark(ticket), sight.hides
    name, sender = state.name(ticket.player), named(state, ticket.player)
    if isinstance(ticket, QuestionTicket):
        keys = (Key("Note it in the record", f"accept {sender}"),)
        reply = Blank(f"Your answer to {name}", f"answer {sender} ")
        return Waiter(mark, question_in_words(ticket, state), keys, reply, entry=ticket.about)
    accept, send_back = Key("Accept", f"accept {sender}"), Key("Send back", f"decline {sender}")
    if not isinstance(ticket, Offer):
        told = (
            f"{name} has sent a move."
            if is_hidden(ticket.player)
            else f"{name}: {in_words(ticket, sitting.grammar, sitting.history)}"
        )
        return Waiter(mark, told, (accept, send_back), goes_with_all=True)
    other = ticket.terms.other
    terms = "a deal" if is_hidden(ticket.player) and is_hidden(other) else terms_in_words(state, ticket.terms)
    told = f"{name} offers {state.name(other)} {terms}."
    if ticket.agreed:
        return Waiter(mark, f"{told} {state.name(other)} agrees.", (accept, send_back), goes_with_all=True)
    if ticket.player in state.autoplay or sitting.host.answers_for(other):
        answers = Key("Agree", f"accept {named(state, other)}"), Key("Decline", f"decline {named(state, other)}")
        return Waiter(mark, told, answers, is_to_the_host=other == sitting.host.player)
    return Waiter(mark, f"{told} It waits for an answer.", (send_back,))
