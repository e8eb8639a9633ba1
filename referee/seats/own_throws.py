"""The throws, cards and steps that the referee takes unasked, when the dice are its own."""

from collections.abc import Callable

from referee.core.autoplay import people
from referee.core.entries import Entry
from referee.core.hooks.seats import OwnStep, SeatMove
from referee.core.rules import THROWS, Refusal
from referee.core.state import State
from referee.language.grammar import ParseContext
from referee.language.reading import read
from referee.record.history import History


def own_step_due(history: History, context_of: Callable[[History], ParseContext[State]], is_by_phone: bool) -> SeatMove:
    """`is_by_phone` says that the last thing done by a person came from a phone, so the host may be away."""
    game, state = history.game, history.now.state
    if state.finished or state.house.get(THROWS.name) != "referee":
        return ()
    own_step = game.strategy().own_step(state)
    if not own_step or not (own_step.player in state.autoplay or (is_by_phone and _has_nobody_to_do(own_step, state))):
        return ()
    try:
        entry = read(own_step.line, context_of(history))
    except Refusal:  # Such as a card, when none has been taught. It waits for the host.
        return ()
    return (entry,) if isinstance(entry, Entry) and game.allows(state, entry) else ()


def _has_nobody_to_do(own_step: OwnStep, state: State) -> bool:
    """No phone has a button for a player's card. Someone who plays alone by phone has no host for the rest either."""
    if own_step.suits_a_phone:
        return False
    return bool(own_step.player) or len(people(state)) <= 1
