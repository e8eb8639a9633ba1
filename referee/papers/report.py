"""The game's reports: the host's, which keeps everyone, and each player's own, which opens with one sheet."""

from collections.abc import Sequence
from functools import cached_property
from threading import Lock

from msgspec import Struct
from msgspec.structs import replace

from referee.audit.log import Filter, log
from referee.core.events import Renamed
from referee.core.state import CASH, State
from referee.core.text import counted, dollars, listed, signed_dollars, stopped
from referee.core.views import Block, Chart, Grid, Item, Items, Movement, Text
from referee.papers.documents import document
from referee.record.history import History
from referee.views.comparisons import final_blocks, holdings_by_period, luck_blocks, result_grids, worth_chart
from referee.views.record_sheet import record_sheet, sheet_grid, sheet_periods
from referee.views.results import Attendance, attendances, results
from referee.views.standings import PublicRanks, game_and_title, names_everyone, standings, standings_list
from referee.views.statement import Statements


class Sheet(Struct, frozen=True):
    """One player's result, to fit one side of A4 or Letter."""

    name: str
    result: Items
    verdict: list[Items]
    charts: list[Chart]
    standings: list[Items]
    comparisons: Sequence[Items]
    holdings: list[Grid]


class Reports:
    """Every report of a game as it stands. What they have in common is worked out once."""

    def __init__(self, history: History, statements: Statements | None = None) -> None:
        """`statements` are the phones', if there are any. Those have already gone through every entry and repair."""
        self._history = history.frozen()
        self.moment = self._history.now
        self._game, self._head, self._state = history.game, self.moment.head, self.moment.state
        self._ranking = PublicRanks(self._state)
        self._statements = statements or Statements(self._history)

    def for_the_host(self, *, with_log: bool = True, with_notes: bool = True) -> str:
        game, head, state = self._game, self._head, self._state
        blocks = [standings(state), *self._referees_share(), *result_grids(game, head)]
        blocks += [*worth_chart(self._game, self._head, list(state.names)), *self._market]
        records = [replace(record_sheet(game, head, player), has_links=False) for player in state.names]
        entries = [*self._old_names(), *log(self._history, Filter(), with_notes=with_notes)] if with_log else []
        return self._page(game.waiting(state).headline, blocks=blocks, records=records, log=entries)

    def for_a_player(self, player: str, *, prints_whole: bool = False) -> str:
        """A player's sheet and Record Sheet. It has no log, since that would show other players' entries."""
        state = self._state
        blocks: list[Block] = [self._own_holdings(player)]
        if state.finished and names_everyone(state):
            blocks.append(standings_list(state))
        if state.finished or self._game.results.market:
            blocks += self._market
        blocks += [self._record_sheet(player), self._statements.as_a_grid(self.moment, player)]
        return self._page(sheets=[self._sheet(player)], blocks=blocks, prints_whole=prints_whole)

    def all_sheets(self) -> str:
        """The sheets are in seating order, so that a pile of them does not show who came last."""
        return self._page(sheets=[self._sheet(player) for player in self._state.names])

    def for_the_room(self) -> str:
        """What the table screen's link opens, once the game is over."""
        if names_everyone(self._state):  # Only the host's own log keeps the name of a player who was removed.
            unseated = any(moment.state.names.keys() - self._state.names for moment in self._history.moments)
            return self.for_the_host(with_log=not unseated, with_notes=False)
        blocks = [*self._ranking.for_the_table(), *final_blocks(self._game, self._head, None)]
        return self._page(blocks=[*blocks, *worth_chart(self._game, self._head, self._ranking.named()), *self._market])

    def _page(self, stands: str = "", **contents: object) -> str:
        title = game_and_title(self._game, self._state)
        return document(
            "report.html",
            title=f"{title} (invented edition)" if self._state.invented else title,
            date=self._history.at(1).record.header.at[:10],
            stands=stands or self._headline,
            when="Final result" if self._state.finished else f"Unfinished, at {self._state.when()}",
            seal=self.moment.seal,
            **contents,
        )

    def _sheet(self, player: str) -> Sheet:
        game, head, state, ranking = self._game, self._head, self._state, self._ranking
        result = results(game, head).players[player]
        tiles = [Item("Worth", dollars(result.worth))]
        if result.gain is not None:
            percent = (
                None if result.return_percent is None else Movement(result.gain, f"{result.return_percent:+,.1f}%")
            )
            tiles.append(Item(f"Gain on {dollars(result.starting_worth)}", signed_dollars(result.gain), change=percent))
        if (attendance := attendances(game, head)[player]).by_referee:
            tiles.append(Item("Played by the referee", _by_referee(attendance, state)))
        ranks = []
        if state.is_a_class and ranking.is_public:
            tiles += [ranking.own_place(player), ranking.middle]
            ranks = [ranking.top_five]
        elif state.finished or player in state.out:
            tiles.append(ranking.own_place(player))
            ranks = [ranking.leaderboard] if state.finished else []
        verdict = luck_blocks(game, head, player)
        return Sheet(
            state.seat_name(player),
            Items("Result", tuple(tiles), look="tiles"),
            verdict,
            worth_chart(self._game, self._head, [player], called="You"),
            ranks,
            [block for block in final_blocks(game, head, player, own_only=True) if block not in verdict],
            holdings_by_period(game, head, player),
        )

    @cached_property
    def _headline(self) -> str:
        return self._ranking.headline(self._game)

    @cached_property
    def _market(self) -> list[Block]:
        market = self._game.results.market
        return market(self._head.path()) if market else self._game.views.summary(self._state)

    def _referees_share(self) -> list[Block]:
        items = tuple(
            Item(self._state.name(player), _by_referee(attendance, self._state))
            for player, attendance in attendances(self._game, self._head).items()
            if attendance.by_referee
        )
        return [Items("Played by the referee", items)] if items else []

    def _old_names(self) -> list[Text]:
        """The log is as it was typed, so it needs a key to the names that have changed."""
        names, steps = self._state.names, self._head.path()
        renamings = [(step.number, event) for step in steps for event in step.events if isinstance(event, Renamed)]
        keys = [f"before #{number}, {event.was} is today's {names[event.player]}" for number, event in renamings]
        return [Text(stopped(f"The log has the names of its time: {listed(keys)}"), "loud")] if keys else []

    def _own_holdings(self, player: str) -> Items:
        state = self._state
        items = (
            Item("Cash" if asset == CASH else state.describe(asset, state.held(player, asset)), dollars(value))
            for asset, value in state.values(player).items()
        )
        return Items(f"{state.name(player)}: {state.out.get(player, 'holdings')}", tuple(items))

    def _record_sheet(self, player: str) -> Grid:
        return sheet_grid(sheet_periods(self._game, self._head, player), player, self._state)


def _by_referee(attendance: Attendance, state: State) -> str:
    return f"{attendance.by_referee} of {counted(attendance.possible, state.period_name)}"


class LinkedReports:
    """The reports that links open. A whole class asks at once, so requests wait in turn and reuse the same figures."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._reports: Reports | None = None
        self._pages: dict[str | None, str] = {}

    def page(self, history: History, viewer: str, statements: Statements | None = None) -> str:
        """A pupil's link opens their own report. Any other opens the room's."""
        with self._lock:
            if not self._reports or self._reports.moment is not history.now:
                self._reports, self._pages = Reports(history, statements), {}
            reports, state = self._reports, self._reports.moment.state
            pupil = viewer if state.is_a_class and viewer in state.names else None
            if pupil not in self._pages:
                self._pages[pupil] = reports.for_a_player(pupil) if pupil else reports.for_the_room()
            return self._pages[pupil]
