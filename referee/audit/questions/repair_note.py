"""Says so when a repair has changed the answer about a past time, since the table remembers the old one."""

from collections import defaultdict
from contextlib import suppress

from msgspec.structs import replace

from referee.audit.questions.dispatch import find
from referee.audit.questions.matching import matching
from referee.audit.questions.period import Period, period_of
from referee.core.entries import Repair
from referee.core.hooks.answers import Finding, Happenings, Inquiry
from referee.core.rules import Refusal
from referee.core.steps import Step
from referee.core.text import stopped
from referee.record.history import History

_CHANGED = "A repair has changed this since. At the time it was:"


def repair_note(inquiry: Inquiry, period: Period, finding: Finding, history: History) -> list[str]:
    """One line, or none."""
    if inquiry.when.last is None:
        return []
    old_last = _last_step_as_first_made(period, history)
    if old_last is not period.steps[-1]:
        with suppress(Refusal):  # The question may have had no answer then.
            old = find(inquiry, _as_it_was(inquiry, period, old_last), history.game.answers)
            if old.facts != finding.facts:
                return [stopped(f"{_CHANGED} {old.short}")]
    # The total may stand although one of its parts changed, as when one of a year's two throws was amended.
    if isinstance(inquiry.topic, Happenings):
        for head in (*_last_steps_before_repairs(period, old_last, history), old_last):
            if head is not period.steps[-1] and (told := _first_that_changed(inquiry.topic, inquiry, period, head)):
                return [f"{_CHANGED} {told}"]
    return []


def _last_step_as_first_made(period: Period, history: History) -> Step:
    """The period's last step as it was first made. A step that a repair put in was not there at the time."""
    moments = (history.at(step.number) for step in reversed(period.steps))
    return next(moment.head for moment in moments if moment.head.number == moment.number)


def _last_steps_before_repairs(period: Period, old_last: Step, history: History) -> list[Step]:
    """The last step of play just before each standing repair that was made while the period went on."""
    began = min(step.number for step in period.own_steps())
    return [
        entry.previous.head
        for entry in history.now.last_in_force.stack()
        if entry.previous and began < entry.number < old_last.number and isinstance(entry.record.header.entry, Repair)
    ]


def _as_it_was(inquiry: Inquiry, period: Period, old_last: Step) -> Period:
    """The same period before a repair. Whoever has been removed since needs a name in it."""
    present = replace(period.present, names=old_last.state.names | period.present.names)
    return period_of(inquiry, old_last, present)


def _first_that_changed(topic: Happenings, inquiry: Inquiry, period: Period, old_last: Step) -> str:
    """Tells the first happening that the answer held at that step and holds no longer. Empty if there is none."""
    standing = defaultdict(list)
    for one in matching(topic.find(period.steps), replace(inquiry, nth=0, pick=""), period):
        standing[one.step.number].append((one.event, one.amount))
    with suppress(Refusal):
        then = _as_it_was(replace(inquiry, when=replace(inquiry.when, last=None)), period, old_last)
        for old in matching(topic.find(then.steps), inquiry, then):
            if (old.event, old.amount) not in standing[old.step.number]:
                return f"#{old.step.number}: {topic.tell(old, then.state_after(old.step))}"
    return ""
