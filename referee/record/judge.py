"""Rules on a new entry, undo or repair, and makes the record of it. Nothing here changes anything."""

from collections.abc import Callable
from datetime import datetime

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from referee.core import limits
from referee.core.entries import Entry, New, Redo, Repair, Undo
from referee.core.rules import Refusal
from referee.record.history import History, Moment
from referee.record.origin import page_request
from referee.record.reopening import Reopened, reopen
from referee.record.rework import Rework
from referee.record.rows import Entered, FromPhone, Record

Resolver = Callable[[Rework, Reopened], None]
"""Takes the later steps into the rework, with whatever changes they need. Raises to give up."""


def judge(
    history: History, entry: Entry, typed: str, ticket: FromPhone | UnsetType = UNSET, *, by_referee: bool = False
) -> Moment:
    """Where any entry but a repair would lead."""
    game, number = history.game, len(history.moments) + 1
    state = history.now.state if history.moments else game.blank
    if isinstance(entry, Undo | Redo):
        _require_reversible(history, entry)
        events = []
    else:
        events = game.decide(state, entry, number).events
    header = _header(history, number, typed, entry.spell(state), entry)
    if by_referee or (ticket and not ticket.accepted):  # It only follows from the host's line.
        header = replace(header, from_page=UNSET)
    return history.after(Record(replace(header, ticket=ticket, by_referee=by_referee or UNSET), tuple(events)))


def judge_repair(history: History, repair: Repair[Entry], typed: str, resolve: Resolver) -> list[Record]:
    """A record for each step that the repair adds, and then the repair's own."""
    reopened, first_free = reopen(history.now.head, repair), len(history.moments) + 1
    if reopened.replaced and reopened.replaced.entry == repair.entry and not (repair.more or repair.then):
        raise Refusal(f"Entry {repair.target} already says that.", "repairs", f"`why {repair.target}` shows it.")

    def rework_as(number: int, first_added: int) -> Rework:
        rework = Rework(history.game, reopened.state(history.game), first_added)
        rework.begin(number if repair.kind == "insert" else repair.target, with_ids(repair.entry, number))
        resolve(rework, reopened)
        return rework

    # The repair's own number comes after those of its added steps, so a first run has to count them.
    rework = rework_as(first_free, first_added=first_free + 1)
    number = first_free + len(rework.added)
    if rework.added:
        rework = rework_as(number, first_added=first_free)
    steps = [
        Record(_header(history, step.number, typed, step.canonical, Repair("step", number, step.entry)))
        for step in rework.added
    ]
    for record in steps:
        if record.header.number in rework.by_referee:
            record.header = replace(record.header, by_referee=True)
    repair = replace(repair, entry=with_ids(repair.entry, number))
    header = _header(history, number, typed, repair.spell(reopened.state(history.game)), repair)
    return [*steps, Record(header, (), tuple(rework.outcomes))]


def with_ids(entry: Entry | None, number: int) -> Entry | None:
    """A name that is new to entry 1 gets an id from the repair's number, and so never anyone else's phone."""
    if not isinstance(entry, New) or not entry.ids:
        return entry
    return replace(entry, ids=tuple(player or f"{number}.{place}" for place, player in enumerate(entry.ids)))


def _header(history: History, number: int, typed: str, canonical: str, entry: Entry) -> Entered[Entry]:
    if number > limits.ENTRIES:
        raise Refusal(f"A game holds up to {limits.ENTRIES:,} entries.", instead="Export its transcript to go on.")
    if len(canonical) > limits.LINE - 20:  # A transcript or a repair must have room for the entry.
        raise Refusal(f"In full, that line is longer than {limits.LINE:,} characters.")
    at = datetime.now().astimezone().isoformat(timespec="seconds")
    return Entered(number, at, typed, canonical, history.game.version, entry, from_page=page_request())


def _require_reversible(history: History, entry: Undo | Redo) -> None:
    now = history.now
    if isinstance(entry, Redo):
        if not now.undone:
            raise Refusal("There is nothing to redo.", "repairs", "`redo` follows `undo`, before any other entry.")
    elif not now.last_in_force.previous:
        raise Refusal("There is nothing to undo: `new` always stands.", "repairs")
    elif entry.to is not None and not 1 <= entry.to < now.last_in_force.number:
        last = now.last_in_force.number
        raise Refusal(
            f"The last standing entry is {last}.", "repairs", f"`undo to` takes a number from 1 to {last - 1}."
        )
