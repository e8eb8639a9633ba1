"""The part of a phone's page that shows its player's own figures."""

from msgspec import Struct
from msgspec.structs import replace

from referee.core.game import Game
from referee.core.state import CASH, State
from referee.core.text import dollars
from referee.core.views import Items, View
from referee.record.history import Moment
from referee.views.statement import Statement, StatementLine, Statements

LATEST_LINES = 5


class Balance(View, frozen=True):
    cash: str
    worth: str
    latest: StatementLine


class Figures(Struct, frozen=True):
    balance: Balance
    holdings: list[Items]  # With whatever is urgent enough to go above them.
    more: list[Items]
    latest_entries: Statement


class OwnFigures:
    """Most entries concern one or two players, so each player's figures are kept until what they rest on changes."""

    def __init__(self, game: Game[State], statements: Statements) -> None:
        self._game, self._statements = game, statements
        self._known: dict[str, tuple[object, Figures]] = {}

    def of(self, player: str, moment: Moment) -> Figures:
        state, lines = moment.state, self._statements.latest(moment, player, LATEST_LINES, in_brief=True)
        in_any_game = lines, state.books[player], state.names, state.playing, state.house, state.finished
        rests_on = in_any_game, self._game.views.holdings_depend_on(state, player)
        rested_on, figures = self._known.get(player, (None, None))
        if not figures or rests_on != rested_on:
            figures = self._work_out(player, state, lines)
            self._known[player] = rests_on, figures
        return figures

    def _work_out(self, player: str, state: State, lines: tuple[StatementLine, ...]) -> Figures:
        balance = Balance(dollars(state.held(player, CASH)), dollars(state.worth(player)), lines[0])
        own = self._game.views.holdings(state, player)
        fold = next((at + 1 for at, items in enumerate(own) if items.look == "holdings"), 0)
        own = [replace(items, title="Your holdings") if items.look == "holdings" else items for items in own]
        return Figures(balance, own[:fold], own[fold:], Statement("Latest entries", lines))
