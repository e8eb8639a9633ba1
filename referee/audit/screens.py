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
LATEST_LINES, LATEST_NOTICES = 8, 3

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


def _notices(title: str, notices: Sequence[tuple[int, str]]) -> Items:
    return Items(title, tuple(Item(text, f"#{number}") for number, text in sorted(notices, reverse=True)), loud=True)


class Screens:
    """Safe to call from any thread: a moment never changes."""

    def __init__(self, history: History) -> None:
        self._history, self._game = history, history.game
        self._lines: dict[str, _Latest[Step, Line]] = {}
        self._by_hand = _Latest(_by_hand, LATEST_NOTICES)
        self._repairs = _Latest(_repairs, LATEST_NOTICES)
        self._shared: tuple[Moment | None, Any] = None, None

    def now(self, viewer: str) -> Screen:
        moment = self._history.now
        state, (waiting, seal, notices) = moment.state, self._common(moment)
        sections: list[Section] = [self._banner(state, waiting, viewer)]
        if viewer == TABLE:
            books = [standings_list(state)] if state.finished or state.house["books"] == "open" else []
            sections += [*books * state.finished, *self._game.board(state), *books * (not state.finished), *notices]
        elif viewer in state.names:
            if viewer not in self._lines:
                self._lines[viewer] = _Latest(lambda step: statement_line(self._game, step, viewer), LATEST_LINES)
            lines = self._lines[viewer](moment.head)
            balance = Balance(dollars(state.held(viewer, CASH)), dollars(state.worth(viewer)), lines[0])
            sections += [balance, *notices, *([standings_list(state)] if state.finished else [])]
            sections += [*self._game.holdings(state, viewer), Statement("Latest entries", lines)]
        return Screen(self._game.title, seal, state.finished, tuple(sections))

    def statement(self, viewer: str) -> Screen:
        """A player's whole statement, and every announcement."""
        moment = self._history.now
        state, steps = moment.state, moment.head.path()[::-1]
        waiting, seal, _ = self._common(moment)
        lines = tuple(line for step in steps for line in statement_line(self._game, step, viewer))
        notices = [n for step in steps for n in _by_hand(step)] + [
            n for s in moment.standing.stack() for n in _repairs(s)
        ]
        sections = (
            [Statement("Whole statement", lines)] * bool(lines),
            [_notices("Announcements", notices)] * bool(notices),
        )
        return Screen(
            self._game.title, seal, state.finished, (self._banner(state, waiting, viewer), *sections[0], *sections[1])
        )

    def _common(self, moment: Moment) -> tuple[Waiting, str, list[Items]]:
        known, common = self._shared
        if known is not moment:
            notices = sorted((*self._by_hand(moment.head), *self._repairs(moment.standing)))[-LATEST_NOTICES:]
            if isinstance(entry := moment.record.header.entry, Undo | Redo):
                done = "An undo" if isinstance(entry, Undo) else "A redo"
                notices.append((moment.number, f"{done}: entry {moment.standing.number} now stands last."))
            common = (
                self._game.waiting(moment.state),
                moment.seal,
                [_notices("Announcements", notices)] * bool(notices),
            )
            self._shared = moment, common
        return common  # type: ignore[no-any-return]

    def _banner(self, state: Any, waiting: Waiting, viewer: str) -> Banner:
        game = self._game.title + " · invented edition" * state.invented
        if viewer != TABLE and viewer not in state.names:
            return Banner("Not seated", game, state.when(), "This seat has been taken back. `redo` would restore it.")
        headline = waiting.headline
        if winners := state.winners():
            headline = f"{' and '.join(map(state.name, winners))} {'wins' if len(winners) == 1 else 'win'}"
        elif viewer in state.out:
            headline = f"You are out. {headline}"
        return Banner(state.names.get(viewer, "The table"), game, state.when(), headline, viewer in waiting.players)
