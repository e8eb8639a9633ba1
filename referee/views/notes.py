"""A note is for the host alone, so this finds the entries that a log for anyone else must not quote."""

from referee.core.entries import Redo, Undo
from referee.core.events import Noted
from referee.core.steps import Step
from referee.record.history import History, Moment
from referee.views.changes import reversed_by


def quotes_a_note(history: History, moment: Moment, stands_as: Step | None) -> bool:
    """Whether the entry is a note, was amended into one, puts one in by a repair, or undoes or redoes one."""
    record = moment.record
    if isinstance(record.header.entry, Undo | Redo):
        taken = reversed_by(history.at(moment.number - 1), moment)
        return any(quotes_a_note(history, history.at(one.number), None) for one in taken)
    events = [*record.events, *(event for _, outcome in record.outcomes for event in outcome)]
    return any(isinstance(event, Noted) for event in (*events, *(stands_as.events if stands_as else ())))
