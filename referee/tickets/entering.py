"""Enters tickets in the record, and brings those that still wait up to date with it."""

from collections.abc import Iterable, Sequence
from itertools import chain

from referee.core.rules import Refusal
from referee.core.views import Block, Text
from referee.record.errors import FileTrouble
from referee.record.history import History, Moment
from referee.table.table import Table
from referee.tickets import by_hand, lapsing, migration, notices, phone_lines
from referee.tickets.kinds import Fate, MoveTicket, Offer, Ticket, TicketKey
from referee.tickets.store import TicketStore
from referee.views.narration import narrate_all


class Ruling:
    """What would become of some tickets if they were entered now. Nothing is saved.

    `accepted` is True if they go in by the host's `accept`, and False if by `tickets auto`. The record says which.
    """

    def __init__(self, table: Table, store: TicketStore, accepted: bool) -> None:
        self._grammar, self._accepted, self._waiting = table.grammar, accepted, store.waiting.copy()
        self._history = table.history.frozen()
        self.legal: dict[TicketKey, list[Moment]] = {}
        self.sent_back: list[Ticket] = []
        self.blocked: list[Ticket] = []

    def settle_the_first_possible(self) -> bool:
        """Moves one of the `blocked` to `legal` or `sent_back`. Returns False if they must all go on waiting."""
        for ticket in self.blocked:
            if self._settle(ticket):
                self.blocked.remove(ticket)
                return True
        return False

    def _settle(self, ticket: Ticket) -> bool:
        history = self._history
        if history.now.state.finished and ticket.is_ready_to_accept:
            self.sent_back.append(ticket.ended(Fate.GAME_OVER))
        elif went_bankrupt := lapsing.overtaken_by_bankruptcy(ticket, history.now.state):
            self.sent_back.append(went_bankrupt)
        elif isinstance(ticket, MoveTicket) and _has_missed_its_turn(ticket, history):
            self.sent_back.append(ticket.ended(Fate.LAPSED))
        else:
            try:
                self.legal[ticket.key] = phone_lines.rule(ticket, self._grammar, history, self._accepted)
                history.moments += self.legal[ticket.key]
            except Refusal as refusal:
                if lapsing.may_become_legal(ticket, history, self._waiting.values()):
                    return False
                self.sent_back.append(_refused(ticket, refusal, history))
        del self._waiting[ticket.key]
        return True


def rule_in_order(tickets: Sequence[Ticket], table: Table, store: TicketStore, accepted: bool) -> Ruling:
    """Rules each ticket after those before it. A blocked one is tried again whenever another has gone in."""
    ruling = Ruling(table, store, accepted)
    for ticket in tickets:
        ruling.blocked.append(ticket)
        while ruling.settle_the_first_possible():
            pass
    return ruling


def _has_missed_its_turn(move: MoveTicket, history: History) -> bool:
    """Only a move such as a throw can miss its turn here. A sale may follow a throw in the same `accept`."""
    is_for_one_moment = any(verb in history.game.tickets.one_at_a_time for verb in move.verbs)
    return is_for_one_moment and not phone_lines.is_in_time(move, history, history.now.state)


def _refused(ticket: Ticket, refusal: Refusal, history: History) -> Ticket:
    """The ticket as it ends when the rules refuse it."""
    if not isinstance(ticket, Offer):
        return ticket.ended(Fate.REFUSED, refusal.told_on_a_phone())
    # Why a deal fails would tell one player what the other holds, so each hears only of their own side.
    for player, fate in zip(ticket.concerns, (Fate.REFUSED, Fate.UNMET), strict=True):
        if reason := phone_lines.why_not_now(ticket, player, history):
            return ticket.ended(fate, reason)
    return ticket.ended(Fate.UNMET, "One of you cannot meet those terms now.")


def enter(tickets: Sequence[Ticket], table: Table, store: TicketStore, accepted: bool) -> Iterable[Block]:
    """Saves at once all that are legal, and says what the host should hear. `catch_up` marks them as entered.

    The entries are put into words only as the answer is read, so that no phone waits for that.
    """
    ruling = rule_in_order(tickets, table, store, accepted)
    moments = [moment for its_moments in ruling.legal.values() for moment in its_moments]
    for ticket in ruling.sent_back:
        store.stage(ticket)
    if moments:
        table.save(moments)
    ended = [notices.ended(one, table.state) for one in ruling.sent_back if accepted or isinstance(one, Offer)]
    blocked = [notices.blocked(ticket, table.state) for ticket in ruling.blocked if accepted]
    return chain(narrate_all(table.history, moments), ended, blocked) if moments else [*ended, *blocked]


def catch_up(saved: Sequence[Moment], table: Table, store: TicketStore) -> list[Block]:
    """Ends each waiting ticket that these new entries came from, did by hand, or made too late."""
    made: dict[TicketKey, list[Moment]] = {}
    for moment in saved:
        if source := moment.record.header.ticket:
            made.setdefault((source.player, source.id), []).append(moment)
    for key in made.keys() & store.waiting.keys():
        store.stage(by_hand.as_entered(store.all[key], made[key]))
    typed = [moment for moment in saved if not moment.record.header.ticket]
    told: list[Block] = []
    used: set[int] = set()
    for ticket in list(store.waiting.values()):
        if ended := _end_if_due(ticket, typed, used, table, store):
            told.append(notices.ended(ended, table.state))
    return told


def _end_if_due(
    ticket: Ticket, typed: Sequence[Moment], used: set[int], table: Table, store: TicketStore
) -> Ticket | None:
    """Ends the ticket if it can wait no longer. `used` gathers the host's entries that already stand for a ticket."""
    grammar, history = table.grammar, table.history
    unused = [moment for moment in typed if moment.number not in used]
    ended = by_hand.done_by_the_host(ticket, unused, grammar, history)
    if ended := ended or lapsing.ending(ticket, grammar, history, store.waiting.values()):
        store.stage(ended)
        if ended.fate is Fate.ENTERED:
            used.update(ended.entries)
    return ended


def open_the_store(table: Table, game: str) -> TicketStore:
    store = TicketStore(game, table.warn)
    try:
        store.load()
        migration.move_in(store, game, table)
    except FileTrouble as trouble:  # The game goes on without its stored tickets.
        table.news.add([Text(str(trouble), "bad")])
    store.match_the_record(table.history)
    _catch_up_after_a_restart(table, store)
    return store


def _catch_up_after_a_restart(table: Table, store: TicketStore) -> None:
    """A crash can come between the host's entry and the storing of what it did to a ticket."""
    history = table.history
    used = {number for ticket in store.all.values() for number in ticket.entries}
    for ticket in list(store.waiting.values()):
        then = history.sealed_with(ticket.seal) if isinstance(ticket, MoveTicket | Offer) else None
        since = history.moments[then.number :] if then else []
        _end_if_due(ticket, [moment for moment in since if not moment.record.header.ticket], used, table, store)
