"""Says whose step an old step was: a given player's, or only the referee's own seats'."""

from referee.core.entries import Finish, Lesson
from referee.core.game import Game
from referee.core.state import State
from referee.core.steps import Step


def is_a_step_of(player: str, step: Step) -> bool:
    """Whether the step names the player, or is part of their own turn. A lesson about the box is nobody's."""
    if accounts := step.entry.accounts():
        return player in accounts
    if step.before.on_turn() != player or isinstance(step.entry, Lesson | Finish):
        return False
    return any(event.involves(player) for event in step.events)


def is_a_seats_choice(game: Game[State], step: Step) -> bool:
    """Whether only the referee's own seats had a say in it, so that it can be trimmed without asking anyone."""
    seats = step.before.autoplay
    if not seats or not isinstance(step.entry, game.strategy().kinds):
        return False
    return set(step.entry.accounts()) <= seats.keys() and any(is_a_step_of(player, step) for player in seats)
