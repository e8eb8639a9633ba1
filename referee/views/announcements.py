"""What every screen is told: anything done by hand, a repair, an undo, and who has gone out."""

from collections.abc import Sequence
from threading import Lock
from typing import NamedTuple

from referee.core.entries import ByChance, Note, Repair, Roll
from referee.core.events import Event, WentOut
from referee.core.state import State
from referee.core.steps import Step
from referee.core.text import counted, listed, stopped
from referee.core.views import Item, Items
from referee.record.history import History, Moment, diverge
from referee.views.changes import as_told, headline, is_correction
from referee.views.standings import names_everyone

_MOST_KEPT = 500


class Notice(NamedTuple):
    number: int
    text: str
    period: int


class _Correction(NamedTuple):
    moment: Moment
    throws: str  # What it did to throws and cards, if anything.
    last_taken_back: int  # The year or turn of the latest throw or card that it took back, or else 0.


def is_announced(event: Event) -> bool:
    return event.announced or isinstance(event, WentOut)


def announced(event: Event, today: State, then: State) -> str:
    """What every screen says of an event that is announced."""
    if not isinstance(event, WentOut):
        return event.tell(as_told(today, then))
    # The event's own words are not used, since they can give the player's worth.
    name = as_told(today, then).name(event.player) if names_everyone(today) else "A player"
    return f"{name} has left the game." if event.why == "left" else f"{name} is bankrupt, and out of the game."


class Announcements:
    """Each step and each entry is looked at once. Safe to call from any thread."""

    def __init__(self, history: History) -> None:
        self._history, self._lock = history, Lock()
        self._head: Step | None = None
        self._events: list[tuple[Step, Event]] = []  # Those that are announced on the way to that head.
        self._slips: list[tuple[Step, str]] = []  # Each note on the way to it that lets a slip stand, with its notice.
        self._read = 0
        self._corrections: list[_Correction] = []

    def up_to(self, moment: Moment, today: State) -> list[Notice]:
        """The latest first."""
        with self._lock:
            self._catch_up(moment)
            events = self._events[-_MOST_KEPT:]
            slips = [Notice(step.number, text, step.state.period) for step, text in self._slips[-_MOST_KEPT:]]
            corrections = [one for one in self._corrections if one.moment.number <= moment.number][-_MOST_KEPT:]
        notices = [
            Notice(step.number, announced(event, today, step.state), step.state.period) for step, event in events
        ]
        return sorted([*notices, *slips, *_of_corrections(corrections, moment)], reverse=True)[:_MOST_KEPT]

    def _catch_up(self, moment: Moment) -> None:
        gone, come = diverge(self._head, moment.head)
        if gone:
            self._events = [(step, event) for step, event in self._events if step.depth < gone[0].depth]
            self._slips = [(step, text) for step, text in self._slips if step.depth < gone[0].depth]
        self._slips += [(step, text) for step in come if (text := _slip_let_stand(step))]
        self._events += [(step, event) for step in come for event in step.events if is_announced(event)]
        self._head = moment.head
        for unread in self._history.moments[self._read : moment.number]:
            if is_correction(unread) and not unread.added_by:
                self._corrections.append(_correction(self._history, unread))
            self._read = unread.number


def _slip_let_stand(note: Step) -> str:
    """The note's own words are for the host, since they could give away a player's trade."""
    if not (isinstance(note.entry, Note) and (number := note.entry.about)):
        return ""
    slip = next((step for step in note.path() if step.number == number), None)
    when = f" of {slip.before.when()}" if slip else ""
    return f"There was a slip at entry {number}{when}. The table lets it stand, so nobody's books change."


def _correction(history: History, moment: Moment) -> _Correction:
    gone, come = diverge(history.at(moment.number - 1).head, moment.head)
    kept = {step.number for step in come}
    taken_back = [step for step in gone if isinstance(step.entry, ByChance) and step.number not in kept]
    told = " ".join(filter(None, (_changed_throw(gone, come), _taken_back(taken_back))))
    return _Correction(moment, told, taken_back[-1].before.period if taken_back else 0)


def _taken_back(steps: list[Step]) -> str:
    if not steps:
        return ""
    throws = sum(isinstance(step.entry, Roll) for step in steps)
    counts = (counted(count, noun) for count, noun in ((throws, "throw"), (len(steps) - throws, "card")) if count)
    first, last = steps[0].before.when(), steps[-1].before.when()
    return f"It took back {listed(counts)} of {first if first == last else f'{first} to {last}'}."


def _changed_throw(gone: list[Step], come: list[Step]) -> str:
    """The whole table saw the dice and heard the card, so both can be told."""
    were = {step.number: step for step in gone}
    for step in come:
        old = were.get(step.number)
        was, now = old and old.entry, step.entry
        if isinstance(was, Roll) and isinstance(now, Roll) and was != now:
            return f"{step.before.when()}: {step.events[0].gist} changed from {_dice(was)} to {_dice(now)}."
        if old and isinstance(was, ByChance) and isinstance(now, ByChance) and was != now:
            return stopped(f"{step.before.when()}: {old.canonical} became {step.canonical}")
    return ""


def _dice(roll: Roll) -> str:
    return "+".join(map(str, roll.dice))


def _of_corrections(corrections: list[_Correction], now: Moment) -> list[Notice]:
    """A repair is announced for as long as it stands."""
    notices, in_force = [], now.last_in_force
    period = now.state.period
    for correction, throws, last_taken_back in reversed(corrections):
        period = min(period, correction.state.period)  # Going back a year does not make old news last longer.
        lasts_to = max(period, last_taken_back)  # The table must still see it while those throws are made again.
        if not isinstance(correction.record.header.entry, Repair):
            notices.append(Notice(correction.number, f"{headline(correction)}. {throws}".strip(), lasts_to))
            continue
        while in_force.number > correction.number and in_force.previous:
            in_force = in_force.previous
        if in_force.number == correction.number:
            text = f"{headline(correction)}, and later entries were ruled again. {throws}".strip()
            notices.append(Notice(correction.number, text, lasts_to))
    return notices


def as_section(notices: Sequence[Notice]) -> list[Items]:
    items = tuple(Item(notice.text, f"#{notice.number}") for notice in notices)
    return [Items("Announcements", items, loud=True)] if items else []
