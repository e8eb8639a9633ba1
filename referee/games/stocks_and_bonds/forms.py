"""The choices on a player's phone in Stocks & Bonds."""

from referee.core.game_forms import GameForms
from referee.games.stocks_and_bonds.state import Market

FORMS: GameForms[Market] = GameForms()
