"""The period of play that a question is about, as the books now stand."""

from msgspec import Struct
from msgspec.structs import replace

from referee.core.hooks.answers import Figure, Inquiry
from referee.core.rules import Refusal
from referee.core.state import State
from referee.core.steps import Step
from referee.views.changes import as_told
from referee.views.periods import end_of_period, start_of_period


class Period(Struct, frozen=True):
    steps: list[Step]  # Every step from entry 1 to the end of the period.
    start: int  # Where the period begins among them.
    opening: Step  # What a change is measured from: the end of the first year or turn, or the first entry.
    name: str  # Such as "Year 2 to now".
    present: State  # The state today, which has everyone's present name.

    def state_after(self, step: Step) -> State:
        """The state after that step, with everyone under today's name."""
        return as_told(self.present, step.state)

    @property
    def state(self) -> State:
        return self.state_after(self.steps[-1])

    def own_steps(self) -> list[Step]:
        """The period's own steps, and always at least one. The last has today's names in its state."""
        return [*self.steps[self.start : -1], replace(self.steps[-1], state=self.state)]


def period_of(inquiry: Inquiry, head: Step, present: State) -> Period:
    when, steps = inquiry.when, head.path()
    first_at, opening, first = _locate(when.first, when.by_entry, steps) or (0, steps[0], "the start")
    _, closing, last = _locate(when.last, when.by_entry, steps) or (0, head, "now")
    if opening.depth > closing.depth:
        raise Refusal("The earlier time comes first.")
    is_a_moment = isinstance(inquiry.topic, Figure) and inquiry.pick not in ("highest", "lowest")
    if when.is_one:
        name = f"after {last}" if is_a_moment and when.by_entry else last
    elif when.first == when.last:
        name = "now" if is_a_moment else "so far"
    else:
        name = f"up to {last}" if when.first is None else f"{first} to {last}"
    return Period(steps[: closing.depth + 1], first_at, opening, name, present)


def _locate(number: int | None, by_entry: bool, steps: list[Step]) -> tuple[int, Step, str] | None:
    """Where an entry, or a year or turn, begins among the steps, its last step, and its name."""
    if number is None:
        return None
    if by_entry:
        if step := next((step for step in steps if step.number == number), None):
            return step.depth, step, f"entry {number}"
        raise Refusal(
            f"The record cannot say: entry {number} is no step of play as the game now stands.",
            instead="`log` lists the entries, and `at` shows the table as it was known after one of them.",
        )
    present = steps[-1].state
    if number > present.period:
        name = f"{present.period_name.title()} {number}"
        raise Refusal(f"The record cannot say: {name} has not been played.", instead=f"This is {present.when()}.")
    start, last = start_of_period(steps, number), end_of_period(steps, number)
    if number == present.period:
        return start, last, present.when() if present.finished else f"{present.when()} so far"
    return start, last, last.before.when() if last.before.period == number else "the start"
