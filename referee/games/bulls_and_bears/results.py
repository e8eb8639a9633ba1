"""What the report says of Bulls and Bears."""

from referee.core.game_results import GameResults

RESULTS = GameResults()
