"""The bottom of a player's page: the buttons, the pads that they open, the last receipt, and the tray of tickets."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from referee.core.hooks.forms import Action, Choices, Pad
from referee.core.hooks.tickets import terms_in_words
from referee.joining.seat_requests import humans
from referee.record.history import History
from referee.table.table import Table
from referee.tickets import looking_ahead, phone_lines, receipts
from referee.tickets.kinds import Fate, Offer, QuestionTicket, Ticket, verbs_of
from referee.tickets.queue import TicketQueue

REMATCH = "rematch"
"""The line that a phone sends for another game. It makes no entry in this one, so it is no ticket."""
_IDS_KEPT = 5
_HEADINGS = {
    Fate.WAITING: "Waiting",
    Fate.SENT_BACK: "Sent back",
    Fate.LAPSED: "Too late",
    Fate.GAME_OVER: "Too late",
    Fate.ANSWERED: "Answered",
    Fate.REPAIRED: "Answered",
}


class ShownTicket(Struct, frozen=True):
    reference: str  # Empty if it waits and cannot be withdrawn.
    heading: str
    about: str  # What the ticket asked for, in plain words.
    told: str  # What has become of it.
    is_bad_news: bool = False
    why_not: str = ""  # Why its reader cannot agree to an offer.


class ActionBar(Struct, frozen=True):
    """Every phone on a seat shows the same one."""

    actions: tuple[Action, ...] = ()
    legend: str = ""  # A line that explains the buttons, or why there are none.
    latest: ShownTicket | None = None  # The last ticket that was entered or cancelled. No later refusal hides it.
    ended: tuple[ShownTicket, ...] = ()  # Those that were not entered, and answered questions.
    waiting: tuple[ShownTicket, ...] = ()
    offers: tuple[ShownTicket, ...] = ()  # Those that wait for this player's answer.
    ids: tuple[str, ...] = ()  # The last few that were sent, by which a phone knows that this bar has caught up.


def action_bar(table: Table, queue: TicketQueue, player: str) -> ActionBar:
    state, store = table.state, queue.store
    if player not in state.names:
        return ActionBar()
    may_move = player in state.playing and not state.finished and queue.may_send(player)
    offers = queue.offers_to(player) if may_move else []
    waiting = [ticket for ticket in queue.waiting() if player in ticket.concerns and ticket not in offers]
    ended = [one for one in store.recent(player) if one.status == "refused" and not _is_cancelled_by(one, player)]
    latest = _latest(table.history, queue, player) if may_move else None
    legend = table.game.forms.legend(state) if may_move else ""
    if player in store.muted and player in state.playing and not state.finished:
        legend = "The host has muted this phone, so it only watches. Tell the host your moves."
    return ActionBar(
        actions=_actions(table, queue, player) if may_move else _play_again(table, queue, player),
        legend=legend,
        latest=_as_the_latest(latest, player, table.history) if latest else None,
        ended=tuple(_shown(ticket, player, table) for ticket in ended),
        waiting=tuple(_shown(ticket, player, table) for ticket in waiting),
        offers=tuple(
            replace(_shown(offer, player, table), why_not=looking_ahead.why_not(offer, player, table, store))
            for offer in offers
        ),
        ids=tuple(store.sent.get(player, ())[-_IDS_KEPT:]),
    )


def may_start_a_rematch(table: Table, queue: TicketQueue, player: str) -> bool:
    """Someone whose rivals are all the referee's has nobody else to ask, once their own game is over."""
    state = table.state
    is_alone = humans(state) == [player] and not state.is_a_class
    return is_alone and (state.finished or player in state.out) and queue.may_send(player)


def pad(table: Table, queue: TicketQueue, player: str, name: str, choices: Choices, taps: Sequence[str]) -> Pad:
    """The pad after these taps. It starts from where the player's waiting tickets would leave them."""
    state = looking_ahead.played_ahead(player, table, queue.store).now.state.read_by(player)
    return table.game.forms.pad_after(name, state, player, choices, taps)


def pads_depend_on(table: Table, queue: TicketQueue, player: str) -> object:
    """An open pad is worked out again when this value changes."""
    state = table.state
    if player not in state.playing:
        return None
    waiting = [ticket.key for ticket in queue.store.ready_for(player)]
    return table.game.forms.pads_depend_on(state, player), state.books[player], waiting


def _actions(table: Table, queue: TicketQueue, player: str) -> tuple[Action, ...]:
    sent = verbs_of(queue.store.ready_for(player))
    actions = table.game.forms.actions(table.state, player)
    return tuple(replace(action, enabled=False) if sent.intersection(action.verbs) else action for action in actions)


def _play_again(table: Table, queue: TicketQueue, player: str) -> tuple[Action, ...]:
    return (Action("Play again", line=REMATCH),) if may_start_a_rematch(table, queue, player) else ()


def _latest(history: History, queue: TicketQueue, player: str) -> Ticket | None:
    done = [one for one in queue.store.recent(player) if one.fate is Fate.ENTERED or _is_cancelled_by(one, player)]
    latest = done[-1] if done else queue.store.last_entered.get(player)
    is_old = latest and latest.entries and _periods_since(latest, history) > history.game.views.news_lasts
    return None if is_old else latest


def _periods_since(entered: Ticket, history: History) -> int:
    return history.now.state.period - history.at(entered.entries[0] - 1).state.period


def _is_cancelled_by(ticket: Ticket, player: str) -> bool:
    """Whether the player withdrew or declined it themselves, and so needs no notice of that."""
    return ticket.fate is (Fate.WITHDRAWN if player == ticket.player else Fate.DECLINED)


def _as_the_latest(ticket: Ticket, reader: str, history: History) -> ShownTicket:
    told = receipts.receipt(ticket, reader, history, in_short=True).told
    if ticket.fate is not Fate.ENTERED:
        return ShownTicket(ticket.reference, "Cancelled", "", told)
    number = f"#{ticket.entries[0]}"
    if _periods_since(ticket, history) >= history.game.views.news_lasts:  # An old receipt must not pass for a new one.
        number += f" in {history.at(ticket.entries[0] - 1).state.when()}"
    heading = f"{number} was changed" if receipts.was_changed(ticket, reader, history) else f"Entered as {number}"
    return ShownTicket(ticket.reference, heading, "", told)


def _shown(ticket: Ticket, reader: str, table: Table) -> ShownTicket:
    """A ticket in the tray, which either waits or has ended without being entered."""
    state, told = table.state, receipts.receipt(ticket, reader, table.history, in_short=True).told
    if isinstance(ticket, Offer) and ticket.may_be_withdrawn and reader == ticket.player:
        told = f"{state.name(ticket.terms.other)} has yet to answer."
    is_bound = ticket.fate is Fate.WAITING and not ticket.may_be_withdrawn
    return ShownTicket(
        reference="" if is_bound else ticket.reference,
        heading=_HEADINGS.get(ticket.fate, "No deal" if isinstance(ticket, Offer) else "Not entered"),
        about=_about(ticket, reader, table),
        told=told,
        is_bad_news=ticket.status == "refused" and ticket.fate not in (Fate.ANSWERED, Fate.REPAIRED),
    )


def _about(ticket: Ticket, reader: str, table: Table) -> str:
    if isinstance(ticket, QuestionTicket):
        return f"your question about entry {ticket.about}"
    if isinstance(ticket, Offer):
        whose = "your" if reader == ticket.player else f"{table.state.names.get(ticket.player, 'a player')}'s"
        return f"{whose} offer of {terms_in_words(table.state, ticket.terms)}"
    return phone_lines.in_words(ticket, table.grammar, table.history)
