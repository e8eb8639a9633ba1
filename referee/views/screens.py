"""What each phone and the table screen may see. Everything is cut down to its viewer here."""

from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from referee.core.events import Event, Finished, Noted, Renamed
from referee.core.hooks.forms import Task
from referee.core.state import TABLE, State
from referee.core.steps import Step
from referee.core.text import ordinal
from referee.core.views import Chart, Circuit, Grid, Item, Items, View
from referee.record.history import History, Moment
from referee.views import ending
from referee.views.announcements import Announcements, Notice, announced, as_section, is_announced
from referee.views.changes import as_told, is_correction
from referee.views.own_figures import OwnFigures
from referee.views.record_sheet import record_sheet
from referee.views.standings import PublicRanks, game_and_title
from referee.views.statement import StatementLine, Statements

LATEST_NOTICES = 3
_MOST_PERIODS = 40  # On a phone's Record Sheet.
_NOTHING_PUBLIC = "Nothing that this screen may show."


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


class Glance(View, frozen=True):
    """The latest throw in two lines, on a phone's first screen. The whole last round is further down."""

    item: Item


class Column(View, frozen=True):
    """Sections that share one column of the table screen."""

    views: tuple[View, ...]


class Screen(Struct, frozen=True):
    title: str
    seal: str
    finished: bool
    sections: tuple[View, ...]


class EntryFate(Protocol):
    """What has become of an entry, as the log lists it."""

    @property
    def status(self) -> str: ...

    @property
    def by(self) -> int | None: ...

    @property
    def step(self) -> Step | None: ...


def later(fate: EntryFate) -> str:
    """A replay shows what was known at the time, so it has to say if that was corrected. Empty if it stands."""
    fates = {
        "amended": f"later amended by #{fate.by}",
        "struck": f"later struck by #{fate.by}",
        "reruled": f"later ruled again by #{fate.by}",
        "undone": "later undone",
    }
    return fates.get(fate.status, "")


class _Common(Struct):
    """What all screens share at one moment."""

    moment: Moment
    state: State  # As it may be shown.
    ranking: PublicRanks
    headline: str
    seal: str
    notices: list[Notice]
    news: list[Items]
    reference: list[Folded]
    last_round: list[Items] | None = None  # It is worked out when the first phone needs it.


class Screens:
    """Safe to call from any thread: a moment never changes."""

    def __init__(self, history: History) -> None:
        self._history, self._game = history, history.game
        self.statements = Statements(history)
        self._own_figures = OwnFigures(history.game, self.statements)
        self._announcements = Announcements(history)
        self._common: _Common | None = None

    def now(self, viewer: str, task: Task | None = None) -> Screen:
        """`task` takes the place of the game's own, which knows nothing of the tickets that wait."""
        common = self._in_common()
        state = common.state
        sections: list[View] = [self._banner(common, viewer, task)]
        if viewer == TABLE:
            story = []
            if (latest_throw := self._game.views.latest_throw) and not state.finished:
                story = latest_throw(common.moment.head, lambda event, then: self._tell(event, state, then))
            sections += self._table(common, story)
        elif viewer in state.names:
            sections += self._phone(common, viewer)
        return self._screen(common, sections)

    def past(self, moment: Moment, fate: EntryFate | None = None) -> Screen:
        """The table screen as it was just after an entry, with what that entry did and what has become of it."""
        now = self._history.now
        common = self._gather(moment, _as_replayed(moment.state, now.state))
        common.news = []  # The story needs their room, and tells any that this entry made.
        told = () if is_correction(moment) else self._story(moment.head, common.state)
        if moment.added_by and fate and fate.step:  # The step is in no moment's play until its repair is made.
            told = self._story(fate.step, common.state)
        told = told or tuple(Item(notice.text, "") for notice in common.notices if notice.number == moment.number)
        story = [Items(f"What entry {moment.number} did", told, _NOTHING_PUBLIC, look="story")]
        past = f"Replay: entry {moment.number} of {now.number}"
        if fate and later(fate):
            past = f"{past}, {later(fate)}"
            story.insert(0, self._what_stands(fate, replace(now.state, house=common.state.house)))
        banner = replace(self._banner(common, TABLE), past=past)
        return replace(self._screen(common, [banner, *self._table(common, story)]), finished=False)

    def statement(self, viewer: str) -> Screen:
        common = self._in_common()
        sheets = []
        if viewer in common.state.names:
            sheets.append(record_sheet(self._game, common.moment.head, viewer, as_you=True, most=_MOST_PERIODS))
        statement = self.statements.whole(common.moment, viewer)
        return self._screen(common, [self._banner(common, viewer), *sheets, statement, *as_section(common.notices)])

    def line(self, viewer: str, number: int) -> StatementLine | None:
        """That entry's line on the player's statement, if they had a part in it."""
        return self.statements.line(self._history.now, viewer, number)

    def _screen(self, common: _Common, sections: list[View]) -> Screen:
        return Screen(game_and_title(self._game, common.state), common.seal, common.state.finished, tuple(sections))

    def _in_common(self) -> _Common:
        moment, common = self._history.now, self._common
        if not common or common.moment is not moment:
            common = self._common = self._gather(moment, moment.state)
        return common

    def _gather(self, moment: Moment, state: State) -> _Common:
        views, ranking = self._game.views, PublicRanks(state)
        notices = self._announcements.up_to(moment, state)
        recent = [notice for notice in notices if state.period - notice.period < views.news_lasts][:LATEST_NOTICES]
        reference = [Folded(views.reference(state))] if views.reference else []
        reopened = moment.state.finished and not state.finished
        headline = "The game ended here, and was reopened" if reopened else ranking.headline(self._game)
        return _Common(moment, state, ranking, headline, moment.seal, notices, as_section(recent), reference)

    def _story(self, step: Step, today: State) -> tuple[Item, ...]:
        """A long story turns its pages, so whatever is announced comes first."""
        events = sorted(step.events, key=is_announced, reverse=True)
        return tuple(Item(text, "") for event in events if (text := self._tell(event, today, step.state)))

    def _what_stands(self, fate: EntryFate, today: State) -> Items:
        if fate.step and fate.status in ("amended", "reruled"):
            return Items("What stands now", self._story(fate.step, today), _NOTHING_PUBLIC, loud=True)
        return Items("What stands now", (), "None of it. This entry no longer counts.", loud=True)

    def _tell(self, event: Event, today: State, then: State) -> str:
        """An event as the table screen may tell it."""
        if is_announced(event):
            return announced(event, today, then)
        if isinstance(event, Finished):  # The heading names the winner, where it may.
            return "The game is over."
        if isinstance(event, Renamed):
            return event.tell(then) if event.player in self._history.now.state.names else ""
        if today.house["books"] == "open" and not isinstance(event, Noted):
            return event.tell(as_told(today, then))
        return self._game.views.in_public(event, as_told(today, then))

    def _table(self, common: _Common, story: list[Items]) -> list[View]:
        state, ranks = common.state, common.ranking.for_the_table()
        if state.finished:
            standings, analysis = ending.on_the_table(self._game, _last_step(common), common.ranking)
            return [Column(tuple(standings)), Column((*story, *analysis, *common.news))]
        board = self._game.views.board(state)
        if board and isinstance(circuit := board[0], Circuit):
            columns = [(*story, *common.news), tuple(ranks), circuit.centre]
            return [replace(circuit, centre=tuple(Column(views) for views in columns if views))]
        charts = [block for block in board if isinstance(block, Chart)]
        left = [block for block in board if not isinstance(block, Chart)]
        if story and ranks:  # A replay needs the chart's room.
            charts = []
        right: list[View] = [*story, *ranks]
        if not right and len(left) > 1:  # With no standings to show, the latest news takes their place.
            right.append(left.pop(0))
        return [Column((*left, *common.news)), Column((*right, *charts))]

    def _phone(self, common: _Common, player: str) -> list[View]:
        own, ranks = self._own_figures.of(player, common.moment), common.ranking.for_a_player(player)
        if common.state.finished:
            result = ending.on_a_phone(self._game, _last_step(common), common.ranking, player)
            return [*result, own.balance, *own.holdings, *common.news, *own.more, own.latest_entries]
        # Announcements go below the holdings, so that they never push those off the first screen.
        last_round = self._last_round(common)
        throws = [items for items in last_round if items.look == "round"]
        board = [items for items in last_round if items.look != "round"]
        glance = [Glance(items.items[0]) for items in throws if items.items]
        sections = [*glance, *own.holdings, *throws, *common.news, *board, *own.more, *ranks]
        return [own.balance, *sections, *common.reference, own.latest_entries]

    def _last_round(self, common: _Common) -> list[Items]:
        if common.last_round is None:
            head, today = common.moment.head, common.state
            common.last_round = self._game.views.last_round(head, lambda event, then: self._tell(event, today, then))
        return common.last_round

    def _banner(self, common: _Common, viewer: str, task: Task | None = None) -> Banner:
        state, headline = common.state, common.headline
        game = game_and_title(self._game, state) + (" · invented edition" if state.invented else "")
        if viewer == TABLE:
            return Banner("The table", game, state.when(), headline)
        if viewer not in state.names:
            return Banner("Not seated", game, state.when(), "The host has taken you out of this game")
        name = state.seat_name(viewer)
        if viewer in state.out:
            why = "You have left the game" if state.out[viewer] == "left" else "You are bankrupt, and out of the game"
            return Banner(name, game, state.when(), f"{why}. {headline}")
        if state.finished:
            return Banner(name, game, state.when(), _result(common, viewer))
        task = task or self._game.forms.task(state, viewer) or Task(headline, is_urgent=False)
        return Banner(name, game, state.when(), task.words, task.is_urgent)


def _last_step(common: _Common) -> Step:
    """The last step of play, with its state as it may be shown."""
    head = common.moment.head
    return head if head.state is common.state else replace(head, state=common.state)


def _as_replayed(then: State, today: State) -> State:
    """The past is as private as it was. It is wholly private if a repair has changed that rule since."""
    books = then.house["books"] if then.house["books"] == today.house["books"] else "private"
    # An ending that was undone opens nobody's books, since the game is still being played.
    finished = then.finished and today.finished
    return replace(as_told(today, then), house={**then.house, "books": books}, finished=finished, title=today.title)


def _result(common: _Common, player: str) -> str:
    ranks = common.ranking.ranks
    if ranks[player] == 1:
        return "You win" if list(ranks.values()).count(1) == 1 else "You share the win"
    return f"{common.headline}. You finish {ordinal(ranks[player])} of {len(common.state.names)}"
