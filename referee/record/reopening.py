"""Finds the place of a repair among the steps of play."""

from msgspec import Struct

from referee.core.entries import Entry, Repair
from referee.core.game import Game
from referee.core.rules import Refusal
from referee.core.state import State
from referee.core.steps import Step


class Reopened(Struct, frozen=True):
    """The steps of play, parted at the place of a repair."""

    base: Step | None  # The last step that it leaves alone. There is none if it amends entry 1.
    replaced: Step | None  # An insert replaces no step.
    later: list[Step]

    def state(self, game: Game[State]) -> State:
        """The state that the repair's own entry is ruled in."""
        return self.base.state if self.base else game.blank


def reopen(head: Step, repair: Repair[Entry]) -> Reopened:
    later: list[Step] = []
    step = head
    while step.number != repair.target and step.previous:
        later.append(step)
        step = step.previous
    later.reverse()
    if step.number != repair.target:
        raise Refusal(
            f"Entry {repair.target} is not a standing entry of play.", "repairs", _nearest(head, repair.target)
        )
    if repair.kind == "insert":
        return Reopened(step, None, later)
    if not step.previous and repair.kind == "strike":
        raise Refusal("Entry 1 sets up the game, and cannot be struck.", "repairs", "`amend 1 new …` corrects it.")
    return Reopened(step.previous, step, later)


def number_before(head: Step, number: int) -> int:
    """The entry that comes just before this one in playing order, which repairs can make unlike the numbers' order."""
    if not (base := reopen(head, Repair("amend", number)).base):
        raise Refusal("Nothing comes before entry 1.", "repairs", "`insert 1 …` puts an entry straight after it.")
    return base.number


def _nearest(head: Step, number: int) -> str:
    """Names the standing steps on either side of a number that is none."""
    steps = sorted(head.path(), key=lambda step: step.number)
    near = [step for step in steps if step.number < number][-1:]
    advice = "`log` shows them all."
    if following := next((step for step in steps if step.number > number), None):
        near += [following.previous or following, following]
        advice = f"`insert before {following.number} …` adds one just before #{following.number}. {advice}"
    named = ", then ".join(
        f"#{step.number} {step.canonical}" for step in sorted(set(near), key=lambda step: step.depth)
    )
    return f"Nearest in playing order: {named}. {advice}"
