"""Tells play from getting ready, since the door is stricter once play has begun."""

from referee.core.entries import Autoplay, Join, Lesson, New, Note, Redo, Rename, Repair, Roll, Undo
from referee.record.history import History, Moment


def has_begun(history: History) -> bool:
    """Whether anyone has ever thrown or traded. Until then no player's books hold a secret."""
    return any(
        isinstance(step.entry, Roll)
        or (not isinstance(step.entry, New | Join | Lesson) and step.state.books != step.before.books)
        for step in (moment.head for moment in history.moments)
    )


def closes_joining(moment: Moment) -> bool:
    """Other players' trades do not shut a latecomer out."""
    header = moment.record.header
    getting_ready = isinstance(header.entry, Join | Autoplay | Rename | Note | Lesson | Undo | Redo | Repair)
    return isinstance(header.entry, Roll) or not (getting_ready or header.ticket or header.by_referee)
