"""Tells play from getting ready, since a seat is given less freely once play has begun."""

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
    """Whether the entry shows that play is going on. A phone's trade does not, so a latecomer can still get in."""
    header = moment.record.header
    getting_ready = isinstance(header.entry, Join | Autoplay | Rename | Note | Lesson | Undo | Redo | Repair)
    return isinstance(header.entry, Roll) or not (getting_ready or header.ticket or header.by_referee)
