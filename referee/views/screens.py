"""What each phone and the table screen may see. Everything is cut down to its viewer here."""

from collections.abc import Sequence

from msgspec import Struct

from referee.core.entries import Redo, Repair, Undo
from referee.core.state import CASH, State
from referee.core.steps import Step
from referee.core.text import dollars
from referee.core.views import Item, Items, View
from referee.core.waiting import Waiting
from referee.record.history import EntryInForce, History, Moment
from referee.views.latest import Latest
from referee.views.standings import standings_list
from referee.views.statement import Line, Statement, Statements

TABLE = "table"
LATEST_LINES, LATEST_NOTICES, MOST_LINES = 8, 3, 500


class Banner(View, frozen=True):
    name: str
    game: str
    when: str
    headline: str
    urgent: bool = False


class Balance(View, frozen=True):
    cash: str
    worth: str
    latest: Line


class Screen(Struct, frozen=True):
    title: str
    seal: str
    finished: bool
    sections: tuple[View, ...]


def _by_hand(step: Step) -> list[tuple[int, str]]:
    return [(step.number, event.tell(step.state)) for event in step.events if event.announced]


def _repairs(standing: EntryInForce) -> list[tuple[int, str]]:
    """A repair's own words would give away someone's holdings."""
    repair = standing.record.header.entry
    if not isinstance(repair, Repair):
        return []
    done = {
        "amend": "Entry {} was amended",
        "strike": "Entry {} was struck",
        "insert": "An entry was inserted after {}",
    }
    return [(standing.number, f"{done[repair.kind].format(repair.target)}, and later entries were ruled again.")]


def _notices(notices: Sequence[tuple[int, str]]) -> list[Items]:
    items = tuple(Item(text, f"#{number}") for number, text in notices)
    return [Items("Announcements", items, loud=True)] if items else []


class _Common(Struct):
    """What all screens share at one moment."""

    moment: Moment
    waiting: Waiting
    seal: str
    notices: list[tuple[int, str]]


class Screens:
    """Safe to call from any thread: a moment never changes."""

    def __init__(self, history: History) -> None:
        self._history, self._game = history, history.game
        self._statements = Statements(history)
        self._by_hand = Latest(_by_hand, MOST_LINES)
        self._repairs = Latest(_repairs, MOST_LINES)
        self._common: _Common | None = None

    def now(self, viewer: str) -> Screen:
        common = self._in_common()
        state, notices = common.moment.state, _notices(common.notices[:LATEST_NOTICES])
        sections: list[View] = [self._banner(state, common.waiting, viewer)]
        if viewer == TABLE:
            books = [standings_list(state)] if state.finished or state.house["books"] == "open" else []
            sections += [*books, *self._game.views.board(state), *notices]
        elif viewer in state.names:
            lines = self._statements.latest(common.moment, viewer, LATEST_LINES)
            balance = Balance(dollars(state.held(viewer, CASH)), dollars(state.worth(viewer)), lines[0])
            sections += [balance, *notices, *([standings_list(state)] if state.finished else [])]
            sections += [*self._game.views.holdings(state, viewer), Statement("Latest entries", lines)]
        return Screen(self._game.title, common.seal, state.finished, tuple(sections))

    def statement(self, viewer: str) -> Screen:
        common = self._in_common()
        state, statement = common.moment.state, self._statements.whole(common.moment, viewer)
        sections: list[View] = [self._banner(state, common.waiting, viewer), statement]
        return Screen(self._game.title, common.seal, state.finished, (*sections, *_notices(common.notices)))

    def _in_common(self) -> _Common:
        moment, common = self._history.now, self._common
        if not common or common.moment is not moment:
            notices = [*self._by_hand(moment.head), *self._repairs(moment.last_in_force)]
            if isinstance(entry := moment.record.header.entry, Undo | Redo):
                done = "An undo" if isinstance(entry, Undo) else "A redo"
                notices.append((moment.number, f"{done}: entry {moment.last_in_force.number} now stands last."))
            common = _Common(moment, self._game.waiting(moment.state), moment.seal, sorted(notices, reverse=True))
            self._common = common
        return common

    def _banner(self, state: State, waiting: Waiting, viewer: str) -> Banner:
        game = self._game.title + " · invented edition" * state.invented
        if viewer != TABLE and viewer not in state.names:
            return Banner("Not seated", game, state.when(), "This seat has been taken back. `redo` would restore it.")
        headline = waiting.headline
        if viewer in state.out and not state.finished:
            headline = f"You are out. {headline}"
        return Banner(state.names.get(viewer, "The table"), game, state.when(), headline, viewer in waiting.players)
