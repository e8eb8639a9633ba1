"""The choice of Treasurer, as a repair meets it.

A throw names nobody: the seating order says whose it is. So a corrected seating would hand the opening throws to other
players, and could elect someone else. The table knows who its Treasurer is, so the repair keeps that choice.
"""

from referee.core.entries import Entry, Roll
from referee.core.state import BANK
from referee.core.steps import Step
from referee.games.bulls_and_bears.rules.entries import Appoint
from referee.games.bulls_and_bears.rules.events.rounds import Appointed
from referee.games.bulls_and_bears.rules.state import Exchange


def is_an_opening_throw(state: Exchange, entry: Entry) -> bool:
    return isinstance(entry, Roll) and not state.treasurer


def role_of_a_throw(state: Exchange, entry: Entry) -> str:
    if not isinstance(entry, Roll):
        return ""
    return "an opening throw" if is_an_opening_throw(state, entry) else "a move"


def _has_another_seating(state: Exchange, step: Step) -> bool:
    return list(state.names) != list(step.before.names)


def appointment_that_keeps_the_treasurer(state: Exchange, step: Step) -> Entry | None:
    """If this step elected the Treasurer under the old seating, the entry that appoints the same player outright."""
    if isinstance(step.entry, Appoint) or not _has_another_seating(state, step):
        return None
    elected = next((event.treasurer for event in step.events if isinstance(event, Appointed)), None)
    if elected and elected in state.playing and elected != state.treasurer:
        return Appoint(elected)
    return None


def is_a_spare_opening_throw(state: Exchange, step: Step) -> bool:
    """Whether the step is an opening throw that the corrected seating has no place for."""
    then = step.before
    assert isinstance(then, Exchange)
    if not is_an_opening_throw(then, step.entry) or not _has_another_seating(state, step):
        return False
    if appointment_that_keeps_the_treasurer(state, step):
        return False  # The appointment goes in first, and this throw is then looked at again.
    if state.treasurer:
        return True
    return _stage_of_the_election(state) != _stage_of_the_election(then)


def _stage_of_the_election(state: Exchange) -> object:
    """Who throws next, what has been thrown so far, and who is left after a tie."""
    return state.on_turn(), state.opening, state.contenders


def appointment_of_a_successor(step: Step, removed: str) -> Entry | None:
    """A removed Treasurer's left-hand neighbour takes over, so that every later throw stays with its thrower."""
    assert isinstance(step.state, Exchange)
    if Appointed(treasurer=removed, first=removed) in step.events:
        return Appoint(step.state.leftward(removed)[0])
    return None


def warn_of_a_new_treasurer(old: Exchange, new: Exchange) -> list[str]:
    if old.treasurer == new.treasurer:
        return []
    return [f"The Treasurer changes from {_treasurers_name(old)} to {_treasurers_name(new)}."]


def _treasurers_name(state: Exchange) -> str:
    return state.name(state.treasurer) if state.treasurer and state.treasurer != BANK else "nobody"
