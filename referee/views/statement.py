"""A player's statement: their part in each entry."""

from referee.core.game import Game
from referee.core.state import CASH, State
from referee.core.steps import Step
from referee.core.text import listed, sentence, signed_dollars
from referee.core.views import Row, View
from referee.record.history import History, Moment
from referee.views.latest import Latest

MOST_LINES = 500


class Line(View, frozen=True, cache_hash=True):
    """One entry on a player's statement."""

    number: int
    when: str
    summary: str
    amount: str
    workings: Row
    rules: tuple[tuple[str, str], ...]  # Each one's citation and text.


class Statement(View, frozen=True):
    title: str
    lines: tuple[Line, ...]


def statement_line(game: Game[State], step: Step, player: str) -> list[Line]:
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


class Statements:
    """Safe to call from any thread: a moment never changes."""

    def __init__(self, history: History) -> None:
        self._game = history.game
        self._lines: dict[tuple[str, int], Latest[Step, Line]] = {}

    def whole(self, moment: Moment, player: str) -> Statement:
        lines = self.latest(moment, player, MOST_LINES)
        return Statement("Whole statement" if len(lines) < MOST_LINES else f"The latest {MOST_LINES} entries", lines)

    def latest(self, moment: Moment, player: str, most: int) -> tuple[Line, ...]:
        if (player, most) not in self._lines:
            self._lines[player, most] = Latest(lambda step: statement_line(self._game, step, player), most)
        return self._lines[player, most](moment.head)
