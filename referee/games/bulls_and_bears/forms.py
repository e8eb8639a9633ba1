"""The choices on a player's phone in Bulls and Bears."""

from referee.core.game_forms import GameForms
from referee.games.bulls_and_bears.state import Exchange

FORMS: GameForms[Exchange] = GameForms()
