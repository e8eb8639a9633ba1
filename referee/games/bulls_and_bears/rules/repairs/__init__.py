"""What a repair needs to know of Bulls and Bears.

A repair changes one old entry, and then rules each later step again. `core/hooks/repairs.py` says what it asks of a
game on the way. In the functions of this folder, `step` is an old step, `step.before` is the table as it was when that
step was made, and `state` is the table at the same point of the repaired game.

- `throws` follows the steps that complete a throw, such as its card, and the trades made along the way.
- `treasurer` keeps the choice of Treasurer right when the seating is corrected.
- `late_entries` finds the repair that puts a late lesson, or a late choice of Treasurer, in its proper place.
"""

from referee.core.entries import Roll
from referee.core.hooks.repairs import GameRepairs
from referee.core.steps import Step
from referee.games.bulls_and_bears.rules.entries import Claim, TakeSeat
from referee.games.bulls_and_bears.rules.repairs import late_entries, throws, treasurer
from referee.games.bulls_and_bears.rules.state import Exchange


def _no_longer_applies(state: Exchange, step: Step) -> bool:
    """Whether the corrected seating or house rules have no use for the step."""
    if isinstance(step.entry, Roll):
        return treasurer.is_a_spare_opening_throw(state, step)
    if isinstance(step.entry, Claim):
        return state.house["fees"] == "auto"
    return isinstance(step.entry, TakeSeat) and state.house["seat"] == "compulsory"


REPAIRS = GameRepairs(
    smaller_trades=throws.smaller_trades,
    awaited=throws.awaited,
    still_needed=throws.cash_still_needed,
    is_unwanted=throws.is_unwanted,
    usual_step=throws.usual_step,
    likely_steps=throws.likely_steps,
    doubt=throws.doubt,
    likelier=throws.likelier,
    no_longer_applies=_no_longer_applies,
    forced_step=treasurer.appointment_that_keeps_the_treasurer,
    stand_in=treasurer.appointment_of_a_successor,
    role=treasurer.role_of_a_throw,
    is_preliminary=treasurer.is_an_opening_throw,
    warnings=treasurer.warn_of_a_new_treasurer,
    amendment=late_entries.repair_for_late_set_up,
    relearning=late_entries.repair_for_a_corrected_space,
)
