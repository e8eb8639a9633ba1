"""What a phone is told of a ticket. It speaks to its reader, and never holds another player's figures."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from referee.core.entries import ByChance, Roll
from referee.core.events import Event
from referee.core.hooks.tickets import GameTickets, terms_in_words
from referee.core.state import CASH, State
from referee.core.steps import Step
from referee.core.text import listed, signed_dollars, stopped
from referee.record.history import History, Moment
from referee.tickets.kinds import AnswerTicket, Fate, MoveTicket, Offer, Status, Ticket
from referee.tickets.lapsing import must_wait
from referee.tickets.store import TicketStore

_NOTHING = "Nothing was entered."
_BLOCKED = "It is kept, and goes in as soon as play can go on."
NOT_SAVED = f"The referee could not save it. {_NOTHING} Tell the host."


class Receipt(Struct, frozen=True):
    status: Status
    entry: int | None
    told: str


def refused(told: str) -> Receipt:
    return Receipt("refused", None, told)


def reply_to_the_phone(sent: Ticket, store: TicketStore, history: History) -> Receipt:
    """The reply follows what is stored, since storing the ticket may have failed, or its id may have been used."""
    known = store.all.get(sent.key)
    if known and sent.line not in ("", known.line):
        return refused("That id belongs to an earlier ticket, so this one was not taken. Send it again.")
    if isinstance(ticket := known or sent, AnswerTicket):
        subject = store.all.get(ticket.subject)
        if subject and not known and subject.fate is Fate.WAITING:
            return Receipt("waiting", None, "The referee could not save that, so it still waits. Tell the host.")
        known = subject
    return receipt(known, sent.player, history) if known else refused(NOT_SAVED)


def receipt(ticket: Ticket, reader: str, history: History, in_short: bool = False) -> Receipt:
    """The reader is the ticket's sender, or the player to whom it was offered."""
    state = history.now.state.read_by(reader)
    if ticket.fate is Fate.ENTERED:
        return Receipt("entered", ticket.entries[0], _entered(ticket, reader, history, in_short))
    if ticket.fate is Fate.WAITING:
        return Receipt("waiting", None, _BLOCKED if must_wait(ticket, history) else _waiting(ticket, state, in_short))
    if isinstance(ticket, Offer) and (told := _offer_ended(ticket, state)):
        return refused(f"{told} {_NOTHING}")
    return refused(_ended(ticket))


def _waiting(ticket: Ticket, state: State, in_short: bool) -> str:
    if isinstance(ticket, Offer) and not ticket.agreed:
        offered = f"{state.does(ticket.player, 'offers', 'offer')} {state.party(ticket.terms.other)}"
        return stopped(f"{offered} {terms_in_words(state, ticket.terms)}")
    if isinstance(ticket, MoveTicket) and in_short and ticket.cash_change:
        return f"Cash {signed_dollars(ticket.cash_change)}, once the host accepts."
    return (isinstance(ticket, MoveTicket) and not in_short and ticket.preview) or "It waits for the host."


def _offer_ended(offer: Offer, state: State) -> str:
    """Each player hears the same whether the other would not or could not, since that would tell what they hold."""
    if state.reader != offer.player and offer.fate in (Fate.WITHDRAWN, Fate.REFUSED):
        return "It no longer stands."
    if state.reader == offer.player and offer.fate in (Fate.DECLINED, Fate.UNMET):
        return f"{state.names.get(offer.terms.other, 'The other player')} declined it, or it could not be met."
    return {Fate.DECLINED: "You declined it.", Fate.UNMET: offer.reason}.get(offer.fate, "")


def _ended(ticket: Ticket) -> str:
    match ticket.fate:
        case Fate.SENT_BACK:
            return f"The host sent it back: {ticket.reason}" if ticket.reason else "The host sent it back."
        case Fate.WITHDRAWN:
            return f"You withdrew it. {_NOTHING}"
        case Fate.LAPSED:
            return ticket.reason or "Lapsed: the prices or the turn have moved on, so this ticket was not entered."
        case Fate.GAME_OVER:
            return "Lapsed: the game is over, so this ticket was not entered."
        case Fate.NOT_IN_THIS_COPY:
            return "It is not in this copy of the game."
        case Fate.ANSWERED:
            return f"The host answers: {ticket.reason}"
        case Fate.REPAIRED:
            return f"The host has corrected it, by entry {ticket.entries[0]}."
    return ticket.reason


def _entered(ticket: Ticket, reader: str, history: History, in_short: bool) -> str:
    steps = _standing(ticket, history)
    gone = [f"#{number}" for number in ticket.entries if number not in {step.number for step in steps}]
    tickets = history.game.tickets
    current = tuple(step for step in steps if not tickets.is_outdated(history.now.state, step))
    told = _told_to(reader, current, tickets, in_short)
    if _any_changed(steps, reader, history):
        told = f"Now: {told}" if told else "It no longer concerns you."
    if gone:
        told = f"The host has since taken back {listed(gone)}. {told}".strip()
    if isinstance(ticket, MoveTicket) and ticket.left_out:
        told += " The host typed only that much, so send the rest again."
    return told or "It is in the record."


@lru_cache(maxsize=256)  # Every page shows its last receipt again whenever anything changes.
def _told_to(reader: str, steps: tuple[Step, ...], tickets: GameTickets[State], in_short: bool) -> str:
    sentences = []
    for step in steps:
        state = step.state.read_by(reader)
        for event in step.events:
            if event.involves(reader) and not tickets.is_repeated(event, step.events):
                sentences.append(tickets.in_short(event, state) if in_short else event.tell(state))
    return " ".join(filter(None, sentences))


def was_changed(ticket: Ticket, reader: str, history: History) -> bool:
    """Whether a repair has altered the reader's part in an entry that the ticket made, and that still stands."""
    return _any_changed(_standing(ticket, history), reader, history)


def _any_changed(steps: Sequence[Step], reader: str, history: History) -> bool:
    """Whether the reader's events in any of these steps differ from those that the step first had."""

    def part(events: Iterable[Event]) -> list[Event]:
        return [event for event in events if event.involves(reader)]

    outcomes = ((step.events, history.at(step.number).record.events) for step in steps)
    return any(now != first and part(now) != part(first) for now, first in outcomes)


def _standing(ticket: Ticket, history: History) -> list[Step]:
    """The ticket's entries as they now stand, in playing order, and then any cards that they called for."""
    own: list[Step] = []
    later: list[Step] = []
    step: Step | None = history.now.head
    while step and ticket.entries and step.number >= ticket.entries[0]:
        if step.number in ticket.entries:
            own.append(step)
        elif not own:
            later.append(step)
        step = step.previous
    return [*reversed(own), *_cards_for(ticket.player, reversed(later))] if own else []


def _cards_for(player: str, steps: Iterable[Step]) -> Iterator[Step]:
    """The cards that the player drew in these steps, up to the next throw."""
    for step in steps:
        if step.before.on_turn() != player or isinstance(step.entry, Roll):
            return
        if isinstance(step.entry, ByChance):
            yield step


def with_preview(move: MoveTicket, moments: Sequence[Moment]) -> MoveTicket:
    """Adds what the move would do to its sender alone. It can be withdrawn, so this must tell nothing of a rival."""
    player, sentences, cash = move.player, [], 0
    for moment in moments:
        for event in moment.record.events:
            if {who for who in (event.actor(), *event.parties()) if who in moment.state.names} == {player}:
                sentences.append(event.tell(moment.state.read_by(player)))
                cash += event.changes(player).get(CASH, 0)
    return replace(move, preview=" ".join(filter(None, sentences)), cash_change=cash)


def questions_and_answers(player: str, store: TicketStore, history: History) -> dict[int, tuple[str, ...]]:
    """By the number of each entry that the player has questioned: what they asked, and what has come of it."""
    told: dict[int, tuple[str, ...]] = {}
    for question in store.questions_from(player):
        # A question that a rematch carried over, or that the player withdrew, is about nothing in this game.
        if question.fate not in (Fate.WITHDRAWN, Fate.GAME_OVER) and history.contains(question.seal):
            asked = stopped(f"You asked: {question.remark}") if question.remark else "You questioned this."
            outcome = receipt(question, player, history).told
            told[question.about] = (*told.get(question.about, ()), f"{asked} {outcome}")
    return told
