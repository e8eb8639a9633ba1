"""Where each year or turn begins and ends. An entry belongs to the one that the prompt showed when it was made."""

from bisect import bisect_left
from collections.abc import Sequence

from referee.core.steps import Step


def start_of_period(steps: Sequence[Step], period: int) -> int:
    """The place of that year's or turn's first step, among all the steps from entry 1 on."""
    return bisect_left(steps, period, key=lambda step: step.before.period)


def end_of_period(steps: Sequence[Step], period: int) -> Step:
    """The last step made by the end of that year or turn. Every figure "after Turn 3" is read from its state."""
    return steps[max(start_of_period(steps, period + 1) - 1, 0)]
