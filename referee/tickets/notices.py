"""What the host is told of a ticket."""

from functools import partial

from referee.audit.why import why_for
from referee.core.hooks.tickets import terms_in_words
from referee.core.sight import Sight
from referee.core.state import State
from referee.core.text import listed, quoted
from referee.core.views import Block, Tailored, Text
from referee.record.history import History
from referee.tickets.kinds import Fate, MoveTicket, Offer, QuestionTicket, Ticket
from referee.tickets.phone_lines import question_in_words


def is_hidden(ticket: Ticket, sight: Sight) -> bool:
    """An offer is shown if either side is, since that player may have no phone to read it on."""
    return not isinstance(ticket, QuestionTicket) and sight.hidden.issuperset(ticket.concerns)


def _named(ticket: Ticket, state: State, sight: Sight) -> str:
    sender = state.names.get(ticket.player, "An unseated player")
    if is_hidden(ticket, sight):
        return f"{sender}'s {'offer' if isinstance(ticket, Offer) else 'ticket'}"
    if isinstance(ticket, Offer):
        return f"{sender}'s offer of {terms_in_words(state, ticket.terms)}"
    return f"{sender}'s ticket, `{ticket.line}`,"


def waiting(ticket: Ticket, history: History) -> list[Block]:
    if isinstance(ticket, QuestionTicket):
        return [Tailored(partial(_question, ticket, history.frozen()))]
    return [Tailored(partial(_waiting, ticket, history.now.state))]


def _waiting(ticket: Ticket, state: State, sight: Sight) -> list[Block]:
    if not isinstance(ticket, Offer):
        return [Text(f"{_named(ticket, state, sight)} waits", to_type="for `accept`.")]
    other = state.name(ticket.terms.other)
    terms = "a deal" if is_hidden(ticket, sight) else terms_in_words(state, ticket.terms)
    offered = f"{state.name(ticket.player)} offers {other} {terms}."
    if ticket.agreed:
        return [Text(f"{offered} {other} agrees.", to_type="It waits for `accept`.")]
    by_the_host = f"Or type `accept {quoted(other)}` or `decline {quoted(other)}`."
    may_answer = ticket.player in state.autoplay and not is_hidden(ticket, sight)
    return [Text(f"{offered} It waits for an answer.", to_type=by_the_host if may_answer else "")]


def _question(question: QuestionTicket, history: History, sight: Sight) -> list[Block]:
    """The question comes last, where it cannot scroll off the screen."""
    name = quoted(history.now.state.name(question.player))
    entry: list[Block] = [Text("That entry is not in this copy of the game.", "bad")]
    if history.contains(question.seal) and sight.hides(question.player):
        entry = [Text("", "faint", to_type=f"`why {question.about}` shows the entry, and asks first.")]
    elif history.contains(question.seal):
        entry = [*why_for(history, question.about, question.player)]
    return [
        *entry,
        Text(question_in_words(question, history.now.state), "loud"),
        Text("", to_type=f"`answer {name} your reply` answers it. `accept {name}` notes it in the record."),
    ]


def blocked(ticket: Ticket, state: State) -> Block:
    return Tailored(lambda sight: [Text(f"{_named(ticket, state, sight)} waits until the move before it is entered.")])


def ended(ticket: Ticket, state: State) -> Block:
    return Tailored(lambda sight: [_ended(ticket, state, sight)])


def _ended(ticket: Ticket, state: State, sight: Sight) -> Text:
    named = _named(ticket, state, sight)
    if ticket.fate in (Fate.REFUSED, Fate.UNMET):
        told = ticket.terms.other if isinstance(ticket, Offer) and ticket.fate is Fate.UNMET else ticket.player
        if not sight.shows_cash(state, told):
            return Text(f"{named} goes back. {state.names.get(told, 'Its phone')} is told why.", "bad")
        return Text(f'{named} goes back. {state.names.get(told, "Its phone")} is told: "{ticket.reason}"', "bad")
    if isinstance(ticket, MoveTicket) and ticket.left_out:
        rest = "The rest is not entered." if is_hidden(ticket, sight) else f"Not entered: `{ticket.left_out}`."
        return Text(f"{named} is closed, since you typed the start of it. {rest}", "loud")
    numbers = listed(f"#{number}" for number in ticket.entries)
    endings = {
        Fate.ENTERED: f"is what you typed as {numbers}",
        Fate.REPAIRED: f"is answered by {numbers}",
        Fate.WITHDRAWN: "is withdrawn",
        Fate.DECLINED: "is declined",
        Fate.SENT_BACK: "goes back",
    }
    return Text(f"{named} {endings.get(ticket.fate, 'has lapsed')}.", "faint")
