"""What a game provides, and `decide`, the pure function that rules on every entry."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, Generic

from msgspec import Struct

from referee.core.entries import Entry, Lesson, MarkInvented, Note, Rename
from referee.core.events import Event
from referee.core.hooks.answers import GameAnswers
from referee.core.hooks.box import GameBox
from referee.core.hooks.forms import GameForms
from referee.core.hooks.repairs import GameRepairs
from referee.core.hooks.results import GameResults
from referee.core.hooks.seats import Strategy, no_strategy
from referee.core.hooks.throws import GameThrows
from referee.core.hooks.tickets import GameTickets
from referee.core.hooks.views import GameViews
from referee.core.rules import SHARED_RULES, HouseRule, Refusal, Rule
from referee.core.state import State
from referee.core.steps import Draft, S
from referee.core.waiting import Waiting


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
    follow_up: Callable[[Draft[S]], None]
    """Whatever follows by itself once an entry's own rule has run."""
    waiting: Callable[[S], Waiting]
    lessons: Callable[[S], list[Lesson]]
    """All that the state knows about the box."""
    trades: tuple[type[Entry], ...] = ()
    """What players do with their own books. These leave the host's next throw or card as it was."""
    repairs: GameRepairs[S] = GameRepairs()
    views: GameViews[S]
    results: GameResults
    tickets: GameTickets[S]
    forms: GameForms[S]
    throws: GameThrows[S] | None = None
    box: GameBox[S] | None = None
    strategy: Callable[[], Strategy[S]] = no_strategy
    """Loads how the referee plays a seat."""
    answers: GameAnswers = GameAnswers()
    class_rules: str = ""
    """The house rules that suit a class, if the game can seat one."""

    def decide(self, state: S, entry: Entry, number: int = 0) -> Draft[S]:
        if state.finished and not isinstance(entry, Note | Rename):
            raise Refusal("The game is over.", "winner", "`undo` reopens it.")
        draft = Draft(state.fork(), number)
        self.rules[type(entry)](draft, entry)
        if not draft.state.finished:
            self.follow_up(draft)
        return draft

    def allows(self, state: S, entry: Entry) -> bool:
        try:
            self.decide(state, entry)
        except Refusal:
            return False
        return True

    def edition(self, state: S) -> list[str]:
        """All that the state knows about the box, as `teach` lines."""
        lessons = [MarkInvented(), *self.lessons(state)] if state.invented else self.lessons(state)
        return [lesson.spell(state) for lesson in lessons]

    def rulebook(self, state: State) -> Mapping[str, Rule]:
        """Every rule by its id, with this table's house rules."""
        return _rulebook(self, tuple(state.house.get(rule.name, rule.default) for rule in self.house_rules))


FindGame = Callable[[str], Game[State] | None]  # By its key.


@lru_cache(maxsize=8)
def _rulebook(game: Game[State], choices: tuple[str, ...]) -> Mapping[str, Rule]:
    house = [
        Rule(f"{rule.name}=", "house", f"{rule.about} This table: {choice}.")
        for rule, choice in zip(game.house_rules, choices, strict=True)
    ]
    return {rule.id: rule for rule in (*game.citations, *SHARED_RULES, *house)}
