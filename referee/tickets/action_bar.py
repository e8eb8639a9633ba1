"""What a player's phone shows of tickets: the banner's task, the buttons, the receipts and the pads."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from referee.core.hooks.forms import Action, Choices, Pad, Task
from referee.core.hooks.tickets import terms_in_words
from referee.record.history import History
from referee.table.table import Table
from referee.tickets.kinds import Fate, Offer, QuestionTicket, Ticket
from referee.tickets.phone_lines import hindrance, played_ahead
from referee.tickets.queue import TicketQueue
from referee.tickets.receipts import receipt, was_changed

_IDS_KEPT = 5
_HEADINGS = {Fate.WAITING: "Waiting", Fate.SENT_BACK: "Sent back", Fate.ANSWERED: "Answered", Fate.REPAIRED: "Answered"}


class ShownTicket(Struct, frozen=True):
    reference: str
    heading: str
    about: str  # Its line. An offer or a question is in plain words instead.
    told: str
    is_bad_news: bool = False
    hindrance: str = ""  # Why its reader cannot agree to an offer.


class ActionBar(Struct, frozen=True):
    """Every phone on a seat shows the same one."""

    actions: tuple[Action, ...]
    legend: str
    latest: ShownTicket | None  # The last that was entered or cancelled. No later refusal hides it.
    ended: tuple[ShownTicket, ...]  # Each stays until it has been read.
    waiting: tuple[ShownTicket, ...]
    offers: tuple[ShownTicket, ...]
    ids: tuple[str, ...]  # Of the last few that were sent, so that a phone knows when the dock has caught up with it.


def task(table: Table, queue: TicketQueue, player: str) -> Task | None:
    """The game's own task, as it is for a phone with these tickets waiting."""
    state = table.state
    if player not in state.playing or state.finished:
        return None
    asked = table.game.forms.task(state, player)
    if not queue.may_send(player):
        return replace(asked, words=f"{asked.words}. Tell the host") if asked and asked.how else asked
    if asked and queue.store.waiting_verbs(player).intersection(asked.verbs):
        return Task("Wait for the host to accept your ticket", is_urgent=False)
    if asked and asked.how:
        return replace(asked, words=f"{asked.words}. {asked.how}")
    if not (asked and asked.is_urgent):
        for offer in queue.offers_to(player):
            if not hindrance(offer, player, table.history):
                return Task(f"{state.name(offer.player)} offers you a deal. Tap Agree, or Decline")
    return asked


def action_bar(table: Table, queue: TicketQueue, player: str) -> ActionBar:
    history, state, forms = table.history, table.state, table.game.forms
    actions: tuple[Action, ...] = ()
    if may_move := player in state.playing and not state.finished and queue.may_send(player):
        sent = queue.store.waiting_verbs(player)
        actions = tuple(
            replace(action, enabled=False) if sent.intersection(action.verbs) else action
            for action in forms.actions(state, player)
        )
    recent = queue.store.recent(player)
    done = [ticket for ticket in recent if ticket.fate is Fate.ENTERED or _is_cancelled_by(ticket, player)]
    latest = done[-1] if done else queue.store.last_entered.get(player)
    ended = [ticket for ticket in recent if ticket.status == "refused" and not _is_cancelled_by(ticket, player)]
    offers = queue.offers_to(player) if may_move else []
    waiting = [ticket for ticket in queue.waiting() if player in ticket.concerns and ticket not in offers]

    def shown(tickets: Sequence[Ticket]) -> tuple[ShownTicket, ...]:
        return tuple(_shown(ticket, player, history) for ticket in tickets)

    return ActionBar(
        actions,
        legend=forms.legend(state) if actions else "",
        latest=_shown(latest, player, history) if latest and actions else None,
        ended=shown(ended),
        waiting=shown(waiting),
        offers=tuple(
            replace(_shown(one, player, history), hindrance=hindrance(one, player, history)) for one in offers
        ),
        ids=tuple(queue.store.sent.get(player, ())[-_IDS_KEPT:]),
    )


def pad(table: Table, queue: TicketQueue, player: str, name: str, choices: Choices, taps: Sequence[str]) -> Pad:
    """It starts from where the player's waiting tickets would leave them."""
    ahead = played_ahead(queue.store.waiting_from(player), table.grammar, table.history)
    state, draw = ahead.now.state.read_by(player), table.game.forms.pads[name]
    drawn = draw(state, player, choices, "")
    for tap in taps:
        if drawn.takes(tap):
            drawn = draw(state, player, drawn.choices, tap)
    return drawn


def pads_depend_on(table: Table, queue: TicketQueue, player: str) -> object:
    """An open pad is worked out again when this changes."""
    state = table.state
    if player not in state.playing:
        return None
    waiting = [ticket.id for ticket in queue.store.waiting_from(player)]
    return table.game.forms.pads_depend_on(state, player), state.books[player], waiting


def _is_cancelled_by(ticket: Ticket, player: str) -> bool:
    """Nobody needs telling of what they withdrew or declined themselves."""
    return ticket.fate is (Fate.WITHDRAWN if player == ticket.player else Fate.DECLINED)


def _shown(ticket: Ticket, reader: str, history: History) -> ShownTicket:
    state, answer = history.now.state, receipt(ticket, reader, history)
    about, told = ticket.line, answer.told
    if isinstance(ticket, QuestionTicket):
        about = f"your question about entry {ticket.about}"
    elif isinstance(ticket, Offer):
        whose = "your" if reader == ticket.player else f"{state.names.get(ticket.player, 'a player')}'s"
        about = f"{whose} offer of {terms_in_words(state, ticket.terms)}"
        if ticket.fate is Fate.WAITING and not ticket.agreed and reader == ticket.player:
            told = f"{state.name(ticket.terms.other)} has yet to answer."
    is_bad_news = ticket.status == "refused" and ticket.fate not in (Fate.ANSWERED, Fate.REPAIRED)
    reference = "" if ticket.fate is Fate.WAITING and not ticket.may_be_withdrawn else ticket.reference
    return ShownTicket(reference, _heading(ticket, reader, history), about, told, is_bad_news)


def _heading(ticket: Ticket, reader: str, history: History) -> str:
    if _is_cancelled_by(ticket, reader):
        return "Cancelled"
    if ticket.fate is not Fate.ENTERED:
        return _HEADINGS.get(ticket.fate, "Off" if isinstance(ticket, Offer) else "Refused")
    number = ticket.entries[0]
    then = history.at(number - 1).state  # Last year's receipt must not pass for this year's.
    dated = f"#{number} in {then.when()}" if then.period != history.now.state.period else f"#{number}"
    return f"{dated} was changed" if was_changed(ticket, reader, history) else f"Entered as {dated}"
