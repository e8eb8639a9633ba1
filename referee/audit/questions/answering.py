"""Fits an answer into a few rows, of which the first says what question it answers."""

from collections.abc import Iterable
from textwrap import wrap

from msgspec.structs import replace

from referee.audit.questions import exact
from referee.audit.questions.dispatch import find
from referee.audit.questions.happenings import MOST_LISTED
from referee.audit.questions.period import period_of
from referee.audit.questions.repair_note import repair_note
from referee.core.hooks.answers import Finding, Inquiry
from referee.core.state import State
from referee.core.text import stopped
from referee.core.views import Text
from referee.language.grammar import ParseContext
from referee.record.history import History

_MOST_ROWS = 6
_WIDTH = 79  # The console leaves the last of 80 columns empty.
_INDENT = 2


def answer(inquiry: Inquiry, history: History, context: ParseContext[State]) -> list[Text]:
    exact.require_sense(inquiry)
    period = period_of(inquiry, history.now.head, context.state)
    finding = find(inquiry, period, context.game.answers)
    first = stopped(f"{finding.subject}, {period.name}: {finding.short}")
    note = repair_note(inquiry, period, finding, history)
    details = [*finding.more, *finding.entries]
    room = _MOST_ROWS - _rows([first], _WIDTH) - _rows(note)
    if inquiry.pick != "all" and _rows(details) > room:
        details = _shortened(finding, room, exact.spell(replace(inquiry, pick="all"), context))
    return [
        Text(first, "loud"),
        *(Text(line, indent=_INDENT) for line in details),
        *(Text(line, "loud", _INDENT) for line in note),
    ]


def _rows(lines: Iterable[str], width: int = _WIDTH - _INDENT) -> int:
    return sum(len(wrap(line, width, break_on_hyphens=False)) for line in lines)


def _as_many_as_fit(lines: Iterable[str], room: int) -> list[str]:
    kept: list[str] = []
    for line in lines:
        if _rows([*kept, line]) > room:
            break
        kept.append(line)
    return kept


def _shortened(finding: Finding, room: int, line_for_all: str) -> list[str]:
    """The details that fit in so many rows, and what to ask for the rest."""
    if not finding.entries:
        return [*_as_many_as_fit(finding.more, room - 1), "Ask about one player or stock for more."]
    if _rows(finding.entries) <= room and len(finding.entries) < MOST_LISTED:
        return [*_as_many_as_fit(finding.more, room - _rows(finding.entries)), *finding.entries]
    pointer = f"`{line_for_all}` lists every one."
    more = _as_many_as_fit(finding.more, room - _rows([pointer]))
    latest = _as_many_as_fit(reversed(finding.entries), room - _rows([*more, pointer]))
    return [*more, *reversed(latest), pointer]
