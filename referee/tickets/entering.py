"""Enters tickets in the record, and brings those that still wait up to date with it."""

from collections.abc import Iterable, Sequence
from itertools import chain

from referee.core.rules import Refusal
from referee.core.views import Block, Text
from referee.record.errors import FileTrouble
from referee.record.history import History, Moment
from referee.table.table import Table
from referee.tickets import lapsing, migration, notices, phone_lines
from referee.tickets.kinds import Fate, MoveTicket, Offer, Ticket, TicketKey
from referee.tickets.store import TicketStore
from referee.views.narration import narrate_all


class Ruling:
    """What would become of some tickets. Nothing is changed."""

    def __init__(self, table: Table, store: TicketStore, accepted: bool) -> None:
        self._grammar, self._accepted, self._waiting = table.grammar, accepted, store.waiting.copy()
        self._history = table.history.frozen()
        self.legal: dict[TicketKey, list[Moment]] = {}
        self.sent_back: list[Ticket] = []
        self.queued: list[Ticket] = []

    def settles(self, ticket: Ticket) -> bool:
        """False if it has to go on waiting."""
        history = self._history
        if history.now.state.finished and ticket.lacks_only_the_host:
            self.sent_back.append(ticket.ended(Fate.GAME_OVER))
        elif isinstance(ticket, MoveTicket) and _has_missed_its_turn(ticket, history):
            self.sent_back.append(ticket.ended(Fate.LAPSED))
        else:
            try:
                self.legal[ticket.key] = phone_lines.rule(ticket, self._grammar, history, self._accepted)
                history.moments += self.legal[ticket.key]
            except Refusal as refusal:
                if lapsing.must_queue(ticket, history, self._waiting.values()):
                    return False
                self.sent_back.append(_refused(ticket, refusal, history))
        del self._waiting[ticket.key]
        return True


def in_turn(tickets: Sequence[Ticket], table: Table, store: TicketStore, accepted: bool) -> Ruling:
    """Rules each after those before it. One that queues behind a later throw has a second try after that."""
    ruling = Ruling(table, store, accepted)
    for ticket in [ticket for ticket in tickets if not ruling.settles(ticket)]:
        if not ruling.settles(ticket):
            ruling.queued.append(ticket)
    return ruling


def _has_missed_its_turn(move: MoveTicket, history: History) -> bool:
    """A sale does not lapse for coming just behind a throw that the host accepts together with it."""
    is_for_one_moment = any(verb in history.game.tickets.one_at_a_time for verb in move.verbs)
    return is_for_one_moment and not lapsing.is_in_time(move, history, history.now.state)


def _refused(ticket: Ticket, refusal: Refusal, history: History) -> Ticket:
    if not isinstance(ticket, Offer):
        return ticket.ended(Fate.REFUSED, refusal.told_on_a_phone())
    # Why a deal fails would tell one player what the other holds, so each hears only of their own side.
    for player, fate in zip(ticket.concerns, (Fate.REFUSED, Fate.UNMET), strict=True):
        if reason := phone_lines.hindrance(ticket, player, history):
            return ticket.ended(fate, reason)
    return ticket.ended(Fate.UNMET, "One of you cannot meet those terms now.")


def enter(tickets: Sequence[Ticket], table: Table, store: TicketStore, accepted: bool) -> Iterable[Block]:
    """Saves at once all that are legal, and says what the host should hear. `catch_up` marks them as entered.

    The entries are put into words only as the answer is read, so that no phone waits for that.
    """
    ruling = in_turn(tickets, table, store, accepted)
    moments = [moment for its_moments in ruling.legal.values() for moment in its_moments]
    for ticket in ruling.sent_back:
        store.keep(ticket)
    if moments:
        table.save(moments)
    ended = [notices.ended(one, table.state) for one in ruling.sent_back if accepted or isinstance(one, Offer)]
    queued = [notices.queued(ticket, table.state) for ticket in ruling.queued if accepted]
    return chain(narrate_all(table.history, moments), ended, queued) if moments else [*ended, *queued]


def catch_up(saved: Sequence[Moment], table: Table, store: TicketStore) -> list[Block]:
    """After new entries, ends each ticket that they entered, did by hand or left behind."""
    made: dict[TicketKey, list[Moment]] = {}
    for moment in saved:
        if source := moment.record.header.ticket:
            made.setdefault((source.player, source.id), []).append(moment)
    for key in made.keys() & store.waiting.keys():
        store.keep(lapsing.as_entered(store.all[key], made[key]))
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
    """One entry of the host's stands for one ticket, so it joins those that are `used`."""
    grammar, history = table.grammar, table.history
    unused = [moment for moment in typed if moment.number not in used]
    ended = lapsing.done_by_the_host(ticket, unused, grammar, history)
    if ended := ended or lapsing.ending(ticket, grammar, history, store.waiting.values()):
        store.keep(ended)
        if ended.fate is Fate.ENTERED:
            used.update(ended.entries)
    return ended


def open_the_store(table: Table, game: str) -> TicketStore:
    store = TicketStore(game, table.warn)
    try:
        store.load()
        migration.move_in(store, game, table)
    except FileTrouble as trouble:  # The game goes on without them.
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
