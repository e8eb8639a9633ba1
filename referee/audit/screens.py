"""What each phone and the table screen may see. Everything is cut down to its viewer here."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from msgspec import Struct

from referee.audit.standings import standings_list
from referee.core.entries import Redo, Repair, Undo
from referee.core.game import Game, Step
from referee.core.state import CASH
from referee.core.text import dollars, listed, sentence, signed_dollars
from referee.core.views import Balance, Banner, Item, Items, Line, Section, Statement, Waiting
from referee.record.history import History, Moment, Standing

TABLE = "table"
LATEST_LINES, LATEST_NOTICES, MOST_LINES = 8, 3, 500

Node = TypeVar("Node", bound=Step | Standing)
T = TypeVar("T")


class Screen(Struct, frozen=True):
    title: str
    seal: str
    finished: bool
    sections: tuple[Section, ...]


class _Latest(Generic[Node, T]):
    """The last few things found along a chain. It looks only at links added since it was last asked."""

    def __init__(self, find: Callable[[Node], Sequence[T]], most: int) -> None:
        self._find: Callable[[Node], Sequence[T]] = find
        self._most = most
        self._known: tuple[Node | None, tuple[T, ...]] = (None, ())

    def __call__(self, head: Node) -> tuple[T, ...]:
        known_head, known = self._known
        found: list[T] = []
        node: Any = head
        while node and node is not known_head and len(found) < self._most:
            found += self._find(node)
            node = node.previous
        latest = (*found, *(known if node is known_head else ()))[: self._most]
        self._known = head, latest
        return latest


def statement_line(game: Game[Any], step: Step, player: str) -> list[Line]:
    """The player's part in one entry, if they had one."""
    events = [event for event in step.events if player in event.parties()]
    if not events:
        return []
    workings = tuple(text for e in step.events if (e in events or e.actor() == player) and (text := e.tell(step.state)))
    main = [event for event in events if event.changes(player)] or events
    summary = " ".join(event.tell(step.state) for event in main)
    if len(main) > 2:
        summary = sentence(listed(dict.fromkeys(event.gist for event in main))) + "."
    cash = sum(event.changes(player).get(CASH, 0) for event in main)
    rules = game.rulebook(step.state)
    cited = dict.fromkeys(rules[event.rule] for event in events if event.rule in rules)
    citations = tuple((rule.citation, rule.text) for rule in cited)
    return [Line(step.number, step.before.when(), summary, signed_dollars(cash) if cash else "", workings, citations)]


def _by_hand(step: Step) -> list[tuple[int, str]]:
    return [(step.number, event.tell(step.state)) for event in step.events if event.announced]


def _repairs(standing: Standing) -> list[tuple[int, str]]:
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
        self._lines: dict[tuple[str, int], _Latest[Step, Line]] = {}
        self._by_hand = _Latest(_by_hand, MOST_LINES)
        self._repairs = _Latest(_repairs, MOST_LINES)
        self._common: _Common | None = None

    def now(self, viewer: str) -> Screen:
        common = self._in_common()
        state, notices = common.moment.state, _notices(common.notices[:LATEST_NOTICES])
        sections: list[Section] = [self._banner(state, common.waiting, viewer)]
        if viewer == TABLE:
            books = [standings_list(state)] if state.finished or state.house["books"] == "open" else []
            sections += [*books, *self._game.board(state), *notices]
        elif viewer in state.names:
            lines = self._latest_lines(common.moment, viewer, LATEST_LINES)
            balance = Balance(dollars(state.held(viewer, CASH)), dollars(state.worth(viewer)), lines[0])
            sections += [balance, *notices, *([standings_list(state)] if state.finished else [])]
            sections += [*self._game.holdings(state, viewer), Statement("Latest entries", lines)]
        return Screen(self._game.title, common.seal, state.finished, tuple(sections))

    def statement(self, viewer: str) -> Screen:
        common = self._in_common()
        state, lines = common.moment.state, self._latest_lines(common.moment, viewer, MOST_LINES)
        title = "Whole statement" if len(lines) < MOST_LINES else f"The latest {MOST_LINES} entries"
        sections: list[Section] = [self._banner(state, common.waiting, viewer), Statement(title, lines)]
        return Screen(self._game.title, common.seal, state.finished, (*sections, *_notices(common.notices)))

    def _latest_lines(self, moment: Moment, player: str, most: int) -> tuple[Line, ...]:
        if (player, most) not in self._lines:
            self._lines[player, most] = _Latest(lambda step: statement_line(self._game, step, player), most)
        return self._lines[player, most](moment.head)

    def _in_common(self) -> _Common:
        moment, common = self._history.now, self._common
        if not common or common.moment is not moment:
            notices = [*self._by_hand(moment.head), *self._repairs(moment.standing)]
            if isinstance(entry := moment.record.header.entry, Undo | Redo):
                done = "An undo" if isinstance(entry, Undo) else "A redo"
                notices.append((moment.number, f"{done}: entry {moment.standing.number} now stands last."))
            common = _Common(moment, self._game.waiting(moment.state), moment.seal, sorted(notices, reverse=True))
            self._common = common
        return common

    def _banner(self, state: Any, waiting: Waiting, viewer: str) -> Banner:
        game = self._game.title + " · invented edition" * state.invented
        if viewer != TABLE and viewer not in state.names:
            return Banner("Not seated", game, state.when(), "This seat has been taken back. `redo` would restore it.")
        headline = waiting.headline
        if viewer in state.out and not state.finished:
            headline = f"You are out. {headline}"
        return Banner(state.names.get(viewer, "The table"), game, state.when(), headline, viewer in waiting.players)
