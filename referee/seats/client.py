"""Makes the moves of the referee's seats, whenever a new entry leaves the game waiting for one."""

from collections.abc import Callable, Sequence
from threading import Timer

from referee.core import autoplay
from referee.core.entries import Autoplay, ByChance, Entry, Redo, Repair, Undo
from referee.core.hooks.seats import SeatMove, no_strategy
from referee.core.rules import THROWS, Refusal
from referee.core.state import State
from referee.core.text import listed, quoted
from referee.core.views import Block, Text
from referee.language.grammar import ParseContext
from referee.record.errors import FileTrouble
from referee.record.history import History, Moment
from referee.record.judge import judge
from referee.record.rows import Record
from referee.seats import offers
from referee.seats.own_throws import own_step_due
from referee.table.table import Table
from referee.tickets.queue import TicketQueue
from referee.views.narration import narrate_all

SECONDS_BEFORE_A_THROW = 1.5
_GO_ON = "`autoplay` goes on."
MOST_MOVES_IN_A_ROW = 2_000  # A table with no person at it might never end.


class Autoplayer:
    def __init__(
        self, table: Table, queue: Callable[[], TicketQueue], context_of: Callable[[History], ParseContext[State]]
    ) -> None:
        """`queue` gives the present ticket queue, which a rematch replaces."""
        self._table, self._queue, self._context_of = table, queue, context_of
        self.pace = 0.0  # The seconds to wait before each throw or card, so that people can follow.
        self.is_paused = False  # While a transcript is read, which has the seats' moves in it.
        self._answered = table.history.now  # So merely opening a game makes no move.
        self._moves_in_a_row = 0
        self._may_offer = False
        self._begun_by_a_phone: Record | None = None
        self._timer: Timer | None = None
        table.watchers.append(self._watch)

    def answer(self) -> list[Block]:
        """Makes the moves that follow from the latest entry, unless that has been done. The table must be held."""
        history = self._table.history
        if history.now is self._answered:
            return []
        self._answered = history.now
        if self.is_paused or not _has_a_part(history):
            return []
        if not _takes_back(history):
            return self.play()
        if autoplay.next_move(history.game, history.now.state):
            return [Text("The referee has a move to make, and waits for the next entry.", "faint", to_type=_GO_ON)]
        return []

    def play(self) -> list[Block]:
        self._moves_in_a_row = 0
        return self._play(has_waited=False)

    def begin_with_no_host(self) -> list[Block]:
        """After a rematch from a phone, takes the first steps that would otherwise wait for the host."""
        self._begun_by_a_phone = self._table.history.now.last_in_force.cause().record
        return self.play()

    def in_mid_line(self, history: History) -> list[Moment]:
        """The moves before the rest of a line such as `next; next`. They hold no throw: it may yet be refused."""
        if self.is_paused or not history.now.state.autoplay or _takes_back(history):
            return []
        ahead = history.frozen()
        while move := autoplay.next_move(ahead.game, ahead.now.state):
            for entry in move:
                _add(ahead, entry)
        return ahead.moments[history.now.number :]

    def require_consent(self, plan: Sequence[Moment]) -> None:
        """A deal that the host types is an offer to any seat that is party to it."""
        for moment in plan:
            entry, state = moment.record.header.entry, moment.head.before
            if state.autoplay and not self.is_paused:
                for player in autoplay.unwilling(self._table.game, state, entry):
                    instead = f"Try other terms, or take the seat over: `autoplay {quoted(state.name(player))} off`."
                    raise Refusal(f"{state.seat_name(player)} declines that deal.", "autoplay", instead)

    def carry_over(self, last_game: State) -> None:
        """After a rematch, plays the seats of the same names."""
        levels = {last_game.names[player]: level for player, level in last_game.autoplay.items()}
        state, ahead = self._table.state, self._table.history.frozen()
        for player, name in state.names.items():
            if name in levels:
                entry = Autoplay(player, levels[name])
                ahead.moments.append(judge(ahead, entry, entry.spell(state)))
        if moments := ahead.moments[self._table.history.now.number :]:
            self._table.save(moments)

    def stop(self) -> None:
        with self._table.writing():
            self.is_paused = True
            if self._timer:
                self._timer.cancel()

    def _watch(self) -> None:
        table = self._table
        if not _has_a_part(table.history):
            return
        with table.writing():
            deals = None if self.is_paused else table.game.tickets.deals
            if deals:
                offers.answer_offers(table, self._queue())
            self._tell(self.answer())
            if deals and self._may_offer:
                self._may_offer = False
                offers.withdraw_stale_offers(table, self._queue())
                offers.make_offers(table, self._queue(), deals)

    def _go_on(self, waited_at: Moment) -> None:
        with self._table.writing():
            if not self.is_paused and self._table.history.now is waited_at:
                self._tell(self._play(has_waited=True))

    def _tell(self, told: list[Block]) -> None:
        if told:
            self._table.news.add([*told, *self._table.remarks()])
            self._table.changed()

    def _play(self, has_waited: bool) -> list[Block]:
        """Rules on every move that can be made now, and saves them at once."""
        table = self._table
        ahead, first = table.history.frozen(), table.history.now.number
        told: list[Block] = []
        try:
            self._rule_moves(ahead, has_waited)
            if moments := ahead.moments[first:]:
                table.save(moments)
                told += narrate_all(table.history, moments)
        except (FileTrouble, Refusal) as trouble:
            told.append(Text(f"The referee could not move. {trouble}", "bad", to_type="`autoplay` tries again."))
        self._answered, self._may_offer = table.history.now, True
        if self._moves_in_a_row >= MOST_MOVES_IN_A_ROW and (players := autoplay.seats(table.state)):
            names = listed(map(table.state.name, players))
            told.append(Text(f"{names} rest after {MOST_MOVES_IN_A_ROW:,} moves.", "loud", to_type=_GO_ON))
        return told

    def _rule_moves(self, ahead: History, has_waited: bool) -> None:
        while self._moves_in_a_row < MOST_MOVES_IN_A_ROW:
            move = autoplay.next_move(ahead.game, ahead.now.state) or self._own_step(ahead)
            if not move:
                return
            if self.pace and isinstance(move[0], ByChance):
                if not has_waited:
                    self._wait(ahead.now)
                    return
                has_waited = False
            for entry in move:
                _add(ahead, entry)
                self._moves_in_a_row += 1

    def _own_step(self, ahead: History) -> SeatMove:
        cause = ahead.now.last_in_force.cause().record
        is_by_phone = bool(cause.header.ticket) or cause is self._begun_by_a_phone
        return own_step_due(ahead, self._context_of, is_by_phone)

    def _wait(self, at: Moment) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = Timer(self.pace, self._go_on, [at])
        self._timer.daemon = True
        self._timer.start()


def _has_a_part(history: History) -> bool:
    """Whether the referee plays a seat, or may have to draw a card on someone's turn."""
    state = history.now.state
    draws = state.house.get(THROWS.name) == "referee" and history.game.strategy is not no_strategy
    return bool(state.autoplay or (draws and state.on_turn()))


def _add(history: History, entry: Entry) -> None:
    history.moments.append(judge(history, entry, entry.spell(history.now.state), by_referee=True))


def _takes_back(history: History) -> bool:
    """After these a seat keeps still, or it would remake the move, and leave nothing for `redo`."""
    entry = history.now.record.header.entry
    if isinstance(entry, Repair):
        return entry.kind == "strike" and bool(history.at(entry.target).record.header.by_referee)
    return isinstance(entry, Undo | Redo)
