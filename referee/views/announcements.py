"""What every screen is told: anything done by hand, a repair, an undo, and who has gone out."""

from collections.abc import Sequence
from typing import NamedTuple

from referee.core.entries import Redo, Repair, Undo
from referee.core.events import Event, WentOut
from referee.core.state import State
from referee.core.steps import Step
from referee.core.views import Item, Items
from referee.record.history import EntryInForce, Moment
from referee.views.latest import Latest

_MOST_KEPT = 500
_REPAIRED = {
    "amend": "Entry {} was amended",
    "strike": "Entry {} was struck",
    "insert": "An entry was inserted after {}",
}


class Notice(NamedTuple):
    number: int
    text: str
    period: int


def announced(event: Event, state: State) -> str:
    """What every screen says of an event. Empty for most."""
    if isinstance(event, WentOut):  # Its own words can give the player's worth.
        name = state.name(event.player)
        return f"{name} has left the game." if event.why == "left" else f"{name} is bankrupt, and out of the game."
    return event.tell(state) if event.announced else ""


def _of_play(step: Step) -> list[Notice]:
    texts = (announced(event, step.state) for event in step.events)
    return [Notice(step.number, text, step.state.period) for text in texts if text]


def _of_repairs(in_force: EntryInForce) -> list[Notice]:
    """A repair's own words would give away someone's holdings."""
    repair = in_force.record.header.entry
    if not isinstance(repair, Repair):
        return []
    text = f"{_REPAIRED[repair.kind].format(repair.target)}, and later entries were ruled again."
    return [Notice(in_force.number, text, in_force.head.state.period)]


class Announcements:
    def __init__(self) -> None:
        self._of_play = Latest(_of_play, _MOST_KEPT)
        self._of_repairs = Latest(_of_repairs, _MOST_KEPT)

    def up_to(self, moment: Moment) -> list[Notice]:
        """The latest first."""
        notices = [*self._of_play(moment.head), *self._of_repairs(moment.last_in_force)]
        if isinstance(entry := moment.record.header.entry, Undo | Redo):
            done = "An undo" if isinstance(entry, Undo) else "A redo"
            text = f"{done}: entry {moment.last_in_force.number} now stands last."
            notices.append(Notice(moment.number, text, moment.state.period))
        return sorted(notices, reverse=True)


def as_section(notices: Sequence[Notice]) -> list[Items]:
    items = tuple(Item(notice.text, f"#{notice.number}") for notice in notices)
    return [Items("Announcements", items, loud=True)] if items else []
