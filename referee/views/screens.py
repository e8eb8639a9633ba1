"""What each phone and the table screen may see. Everything is cut down to its viewer here."""

from msgspec import Struct
from msgspec.structs import replace

from referee.core.entries import Redo, Repair, Undo
from referee.core.events import Event, Finished, Noted, Renamed
from referee.core.state import State
from referee.core.views import Chart, Circuit, Grid, Item, Items, View
from referee.record.history import History, Moment
from referee.views.announcements import Announcements, Notice, announced, as_section
from referee.views.own_figures import OwnFigures
from referee.views.results import final_blocks
from referee.views.standings import leaderboard, standings_list
from referee.views.statement import Statements

TABLE = "table"
LATEST_NOTICES = 3
MOST_WITH_HOLDINGS = 6  # The final standings give only rank and worth at a larger table.


class Banner(View, frozen=True):
    name: str
    game: str
    when: str
    headline: str
    urgent: bool = False
    past: str = ""  # Which past moment is shown, during a replay.


class Folded(View, frozen=True):
    """A table that stays shut until it is tapped."""

    grid: Grid


class Column(View, frozen=True):
    """Sections that share one column of the table screen."""

    views: tuple[View, ...]


class Screen(Struct, frozen=True):
    title: str
    seal: str
    finished: bool
    sections: tuple[View, ...]


class _Common(Struct):
    """What all screens share at one moment."""

    moment: Moment
    headline: str
    seal: str
    notices: list[Notice]
    news: list[Items]
    reference: list[Folded]


class Screens:
    """Safe to call from any thread: a moment never changes."""

    def __init__(self, history: History) -> None:
        self._history, self._game = history, history.game
        self._statements = Statements(history)
        self._own_figures = OwnFigures(history.game, self._statements)
        self._announcements = Announcements()
        self._common: _Common | None = None

    def now(self, viewer: str) -> Screen:
        common = self._in_common()
        state = common.moment.state
        sections: list[View] = [self._banner(common, viewer)]
        if viewer == TABLE:
            books, story = state.house["books"], []
            if (latest_throw := self._game.views.latest_throw) and not state.finished:
                story = latest_throw(common.moment.head, lambda event, then: self._tell(event, then, books))
            sections += self._table(common, books, story)
        elif viewer in state.names:
            sections += self._phone(common, viewer)
        return Screen(self._game.title, common.seal, state.finished, tuple(sections))

    def past(self, moment: Moment) -> Screen:
        """The table screen as it was just after an entry, with what that entry did."""
        common = self._gather(moment)
        # A repair may have changed the house rule since. Then the past shows no books at all.
        books = moment.state.house["books"]
        if books != self._history.now.state.house["books"]:
            books = "private"
        told = []
        if not isinstance(moment.record.header.entry, Undo | Redo | Repair):
            told = [self._tell(event, moment.state, books) for event in moment.head.events]
        told = [text for text in told if text] or [n.text for n in common.notices if n.number == moment.number]
        items = tuple(Item(text, "") for text in told)
        story = Items(f"What entry {moment.number} did", items, "Nothing that this screen may show.", look="story")
        past = f"Replay: entry {moment.number} of {self._history.now.number}"
        banner = replace(self._banner(common, TABLE), past=past)
        return Screen(self._game.title, common.seal, False, (banner, *self._table(common, books, [story])))

    def statement(self, viewer: str) -> Screen:
        common = self._in_common()
        statement = self._statements.whole(common.moment, viewer)
        sections = (self._banner(common, viewer), statement, *as_section(common.notices))
        return Screen(self._game.title, common.seal, common.moment.state.finished, sections)

    def _in_common(self) -> _Common:
        moment, common = self._history.now, self._common
        if not common or common.moment is not moment:
            common = self._common = self._gather(moment)
        return common

    def _gather(self, moment: Moment) -> _Common:
        state, views = moment.state, self._game.views
        notices = self._announcements.up_to(moment)
        recent = [notice for notice in notices[:LATEST_NOTICES] if state.period - notice.period < views.news_lasts]
        reference = [Folded(views.reference(state))] if views.reference else []
        headline = self._game.waiting(state).headline
        return _Common(moment, headline, moment.seal, notices, as_section(recent), reference)

    def _tell(self, event: Event, state: State, books: str) -> str:
        """An event as the table screen may tell it."""
        if text := announced(event, state):
            return text
        if isinstance(event, Finished | Renamed) or (books == "open" and not isinstance(event, Noted)):
            return event.tell(state)
        return self._game.views.in_public(event, state)

    def _table(self, common: _Common, books: str, story: list[Items]) -> list[View]:
        state = common.moment.state
        ranks: list[View] = []
        if state.finished:
            ranks.append(_final_standings(state))
        elif books == "open":
            ranks.append(standings_list(state))
        elif books == "leaderboard":
            ranks.append(leaderboard(state))
        ending = final_blocks(self._game, common.moment.head, None) if state.finished else ()
        board = self._game.views.board(state)
        if isinstance(circuit := board[0], Circuit):
            columns = [(*story, *ending, *common.news), tuple(ranks), circuit.centre]
            return [replace(circuit, centre=tuple(Column(views) for views in columns if views))]
        if state.finished:
            return [Column((*story, *ranks, *ending, *common.news)), Column(tuple(board))]
        charts = [block for block in board if isinstance(block, Chart)]
        left = [*story, *(block for block in board if not isinstance(block, Chart))]
        right = ranks or [left.pop(0)]  # With no standings to show, the latest news takes their place.
        return [Column((*left, *common.news)), Column((*right, *charts))]

    def _phone(self, common: _Common, player: str) -> list[View]:
        state = common.moment.state
        own = self._own_figures.of(player, common.moment)
        sections: list[View] = [own.balance]
        if state.finished:
            ending = final_blocks(self._game, common.moment.head, player)
            if len(state.names) <= MOST_WITH_HOLDINGS:
                sections += [_final_standings(state), *ending]
            else:  # A long list would bury the player's own result.
                sections += [*ending, _final_standings(state)]
        # Announcements go below the holdings, so that they never push those off the first screen.
        return [*sections, *own.holdings, *common.news, *own.more, *common.reference, own.latest_entries]

    def _banner(self, common: _Common, viewer: str) -> Banner:
        state, headline = common.moment.state, common.headline
        game = f"{self._game.title} · invented edition" if state.invented else self._game.title
        if viewer == TABLE:
            return Banner("The table", game, state.when(), headline)
        if viewer not in state.names:
            return Banner("Not seated", game, state.when(), "This seat has been taken back. `redo` would restore it.")
        name = state.name(viewer)
        if viewer in state.out:
            why = "You have left the game" if state.out[viewer] == "left" else "You are bankrupt, and out of the game"
            return Banner(name, game, state.when(), f"{why}. {headline}")
        if state.finished:
            return Banner(name, game, state.when(), _result(state, viewer, headline))
        task = self._game.views.task(state, viewer)
        return Banner(name, game, state.when(), task or headline, urgent=bool(task))


def _final_standings(state: State) -> Items:
    return standings_list(state) if len(state.names) <= MOST_WITH_HOLDINGS else leaderboard(state)


def _result(state: State, player: str, headline: str) -> str:
    winners = state.winners()
    if player in winners:
        return "You win" if len(winners) == 1 else "You share the win"
    rank = next(place.rank for place in state.standings() if place.player == player)
    return f"{headline}. You finish number {rank} of {len(state.names)}"
