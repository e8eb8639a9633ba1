"""Finds the mistakes at the table, on a paper or with the money, that would explain a gap if the books are right."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from referee.audit.why import movements
from referee.core.events import Event
from referee.core.state import State
from referee.core.steps import Step
from referee.disputes.counts import Count, first_that_differs, steps_in_doubt
from referee.views.changes import as_told

_MOST_TOLD = 3

Movement = tuple[Step, Event, int]
"""An event, and what it added to the counted figure."""


def mistakes_at_the_table(counts: Sequence[Count], steps: Sequence[Step]) -> list[str]:
    """Each is one sum, or one line of a Record Sheet, that was missed, made twice or made the wrong way."""
    first = first_that_differs(counts, steps)
    assert first
    gap, present, in_doubt = first.gap(steps), steps[-1].state, steps_in_doubt(counts, steps)
    later = counts[counts.index(first) :]
    if any(count.gap(steps) != (gap if count.what == first.what else 0) for count in later):
        return []  # One such mistake is carried forward unchanged, and touches no other figure.
    moved = movements(in_doubt[-1], first.account, first.assets(present))
    found, left_out = [], "missed" if present.in_hand(first.assets(present)[0]) else "left out"
    for what, amount in _sums([one for one in moved if one[0].depth > in_doubt[0].depth], first, present):
        mistakes = {-amount: left_out, amount: "made twice", -2 * amount: "made the wrong way"}
        if gap in mistakes:
            found.append(f"{what} It may have been {mistakes[gap]}.")
    return found[:_MOST_TOLD]


def _sums(moved: list[Movement], count: Count, present: State) -> Iterator[tuple[str, int]]:
    """Each sum that could be mishandled by itself: a year's income, a whole trade, or a single payment."""
    groups: defaultdict[tuple[Step, str], list[Movement]] = defaultdict(list)
    for step, event, amount in moved:
        is_their_entry = count.account in step.entry.accounts()
        groups[step, "" if is_their_entry else event.sheet_heading].append((step, event, amount))
    for (step, heading), group in groups.items():
        # Income is named by its year. It came with the year's card, but the card is not to blame for it.
        where = f"{step.before.when()}'s {heading.lower()}" if heading else f"{step.before.when()}, #{step.number}"
        if len(group) > 1:
            total = sum(amount for _, _, amount in group)
            yield f"{where} as a whole, {count.shown(abs(total), present)}.", total
        for _, event, amount in group:
            yield f"{where}{':' if heading else ''} {event.tell(as_told(present, step.state))}", amount
