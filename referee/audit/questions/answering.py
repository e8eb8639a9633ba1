"""Answers a question in a few rows, of which the first says what question it is."""

from collections.abc import Iterable
from contextlib import suppress
from textwrap import wrap

from msgspec.structs import replace

from referee.audit.questions import exact, figures, happenings
from referee.audit.questions.period import Period, period_of
from referee.core.hooks.answers import Figure, Finding, Happenings, Inquiry
from referee.core.rules import Refusal
from referee.core.state import State
from referee.core.steps import Step
from referee.core.text import stopped
from referee.core.views import Text
from referee.language.grammar import ParseContext
from referee.record.history import History

_MOST_ROWS = 6
_WIDTH = 79  # The console leaves the last of 80 columns empty.
_INDENT = 2


def answer(inquiry: Inquiry, history: History, context: ParseContext[State]) -> list[Text]:
    exact.require_sense(inquiry)
    period, found = _at(history.now.head, inquiry, context)
    first = stopped(f"{found.subject}, {period.name}: {found.short}")
    note = _repair_note(inquiry, period, found, history, context)
    more = [*found.more, *found.entries]
    room = _MOST_ROWS - _rows([first], _WIDTH) - _rows(note)
    if inquiry.pick != "all" and _rows(more) > room:
        more = _shortened(found, room, exact.spell(replace(inquiry, pick="all"), context))
    return [
        Text(first, "loud"),
        *(Text(line, indent=_INDENT) for line in more),
        *(Text(line, "loud", _INDENT) for line in note),
    ]


def _at(head: Step, inquiry: Inquiry, context: ParseContext[State]) -> tuple[Period, Finding]:
    topic, period = inquiry.topic, period_of(inquiry, head, context.state)
    if isinstance(topic, Figure):
        return period, figures.answer(topic, inquiry, period, context.game.answers)
    assert isinstance(topic, Happenings)
    return period, happenings.answer(topic, inquiry, period, context.game.answers)


def _rows(lines: Iterable[str], width: int = _WIDTH - _INDENT) -> int:
    return sum(len(wrap(line, width, break_on_hyphens=False)) for line in lines)


def _as_many_as_fit(lines: Iterable[str], room: int) -> list[str]:
    kept: list[str] = []
    for line in lines:
        if _rows([*kept, line]) > room:
            break
        kept.append(line)
    return kept


def _shortened(found: Finding, room: int, in_full: str) -> list[str]:
    """`in_full` is the question that lists every entry."""
    if not found.entries:
        return [*_as_many_as_fit(found.more, room - 1), "Ask about one player or stock for more."]
    if _rows(found.entries) <= room and len(found.entries) < happenings.MOST_LISTED:
        return [*_as_many_as_fit(found.more, room - _rows(found.entries)), *found.entries]
    pointer = f"`{in_full}` lists every one."
    more = _as_many_as_fit(found.more, room - _rows([pointer]))
    latest = _as_many_as_fit(reversed(found.entries), room - _rows([*more, pointer]))
    return [*more, *reversed(latest), pointer]


def _repair_note(
    inquiry: Inquiry, period: Period, found: Finding, history: History, context: ParseContext[State]
) -> list[str]:
    """Says so if the table knew another answer when that time was the present."""
    last = period.steps[-1]
    if inquiry.when.last is None:
        return []
    # A step that a repair put in was not there at the time.
    as_made = (history.at(step.number) for step in reversed(period.steps))
    then = next(moment for moment in as_made if moment.head.number == moment.number)
    if then.head is last:
        return []
    with suppress(Refusal):
        _, known = _at(then.head, inquiry, context)
        if known.short != found.short:
            return [stopped(f"A repair has changed this since. At the time it was: {known.short}")]
    return []
