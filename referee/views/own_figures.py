"""The part of a phone's page that shows its player's own figures."""

from msgspec import Struct
from msgspec.structs import replace

from referee.core.game import Game
from referee.core.state import CASH, State
from referee.core.text import dollars
from referee.core.views import Items, View
from referee.record.history import Moment
from referee.views.statement import Line, Statement, Statements

LATEST_LINES = 5


class Balance(View, frozen=True):
    cash: str
    worth: str
    latest: Line


class Figures(Struct, frozen=True):
    balance: Balance
    holdings: list[Items]  # With whatever is urgent enough to go above them.
    more: list[Items]
    latest_entries: Statement


class OwnFigures:
    """Most entries concern one or two players, so each player's figures are kept until their basis changes."""

    def __init__(self, game: Game[State], statements: Statements) -> None:
        self._game, self._statements = game, statements
        self._known: dict[str, tuple[object, Figures]] = {}

    def of(self, player: str, moment: Moment) -> Figures:
        state, lines = moment.state, self._statements.latest(moment, player, LATEST_LINES)
        in_any_game = lines, state.books[player], state.names, state.playing, state.house, state.finished
        basis = in_any_game, self._game.views.basis(state, player)
        known_basis, figures = self._known.get(player, (None, None))
        if not figures or basis != known_basis:
            figures = self._work_out(player, state, lines)
            self._known[player] = basis, figures
        return figures

    def _work_out(self, player: str, state: State, lines: tuple[Line, ...]) -> Figures:
        latest = replace(lines[0], summary=lines[0].in_brief or lines[0].summary)
        balance = Balance(dollars(state.held(player, CASH)), dollars(state.worth(player)), latest)
        own = self._game.views.holdings(state, player)
        fold = next((at + 1 for at, items in enumerate(own) if items.look == "holdings"), 0)
        own = [replace(items, title="Your holdings") if items.look == "holdings" else items for items in own]
        return Figures(balance, own[:fold], own[fold:], Statement("Latest entries", lines))
