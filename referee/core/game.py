"""What a game provides, and the two pure functions everything else is built on: `decide` and `evolve`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic, TypeVar

from msgspec import Struct

from referee.core.entries import Entry, Lesson, Note, Rename
from referee.core.events import Event
from referee.core.rules import SHARED_RULES, HouseRule, Refusal, Rule
from referee.core.state import State
from referee.core.views import Block, Grid, Items, Waiting

S = TypeVar("S", bound=State)


class Draft(Struct, Generic[S]):
    """An entry being ruled on: its events so far, and a private state that reflects them."""

    state: S
    number: int
    events: list[Event] = []

    def emit(self, event: Event) -> None:
        self.events.append(event)
        event.apply(self.state)


class Step(Struct, eq=False):
    """An entry of play, in playing order, with its outcome and the state after it."""

    number: int
    entry: Entry
    said: str
    events: tuple[Event, ...]
    state: Any
    previous: "Step | None"
    depth: int

    @property
    def before(self) -> Any:
        """The state it was made in. Entry 1 has only its own."""
        return (self.previous or self).state

    def path(self) -> "list[Step]":
        """Every step from entry 1 to this one."""
        steps: list[Step] = []
        step: Step | None = self
        while step:
            steps.append(step)
            step = step.previous
        return steps[::-1]


def evolve(state: S, events: Iterable[Event]) -> S:
    state = state.fork()
    for event in events:
        event.apply(state)
    return state


class Game(Struct, Generic[S], kw_only=True, eq=False):
    key: str
    title: str
    version: int  # Goes up whenever a fix changes how some entry is ruled.
    seats: range
    blank: S
    house_rules: tuple[HouseRule, ...]
    citations: tuple[Rule, ...]
    events: tuple[type[Event], ...]
    rules: Mapping[type[Entry], Callable[[Draft[S], Any], None]]
    proceed: Callable[[Draft[S]], None]
    """Whatever follows by itself once an entry's own rule has run."""
    waiting: Callable[[S], Waiting]
    cuts: Callable[[S, Entry], Iterable[Entry] | None]
    """Smaller forms of a trade that has become illegal, largest first. None if it is no trade."""
    lessons: Callable[[S], list[Lesson]]
    """All that the state knows about the box."""
    slip: Callable[[S, S, Sequence[Step], S], tuple[S, S, list[Entry]]]
    """Takes a slip's outcome, the right one, the later steps and the present. Gives both outcomes in
    today's terms, and any entries that mend what transfers cannot."""
    status: Callable[[S], list[list[str]]]
    """The console's panel: rows of short phrases."""
    summary: Callable[[S], list[Block]]
    board: Callable[[S], list[Block]]
    """What everyone may see."""
    holdings: Callable[[S, str], list[Items]]
    """What one player may see."""
    sheet: Callable[[Sequence[Step], str], Grid] | None = None
    """A player's record, where the game has a form of its own for it."""
    crowd_advice: Callable[[int], str] = lambda players: ""

    def decide(self, state: S, entry: Entry, number: int = 0) -> Draft[S]:
        if state.finished and not isinstance(entry, Note | Rename):
            raise Refusal("The game is over.", "winner", "`undo` reopens it.")
        draft = Draft(state.fork(), number)
        self.rules[type(entry)](draft, entry)
        if not draft.state.finished:
            self.proceed(draft)
        return draft

    def allows(self, state: S, entry: Entry) -> bool:
        try:
            self.decide(state, entry)
        except Refusal:
            return False
        return True

    def rulebook(self, state: State) -> dict[str, Rule]:
        """Every rule by its id, with this table's house rules."""
        house = [
            Rule(f"{rule.name}=", "house", f"{rule.about} This table: {state.house.get(rule.name, rule.default)}.")
            for rule in self.house_rules
        ]
        return {rule.id: rule for rule in (*self.citations, *SHARED_RULES, *house)}
