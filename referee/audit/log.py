"""The log: every entry ever made, marked with what became of it."""

from collections.abc import Iterator
from functools import partial
from typing import Any, Literal

from msgspec import Struct, to_builtins

from referee.core.entries import Compensation, Redo, Repair, Undo
from referee.core.events import BY_HAND, Event
from referee.core.steps import Step
from referee.core.views import Text
from referee.record.history import History, Moment
from referee.views.corrections.fates import fates
from referee.views.narration import event_lines, reversal, told
from referee.views.notes import quotes_a_note

EntryStatus = Literal["standing", "amended", "reruled", "struck", "undone"]


class Filter(Struct, frozen=True):
    player: str | None = None
    asset: str | None = None
    period: int | None = None

    def admits(self, event: Event) -> bool:
        assets = (event.subject(), *(asset for _, _, asset, _ in event.transfers()))
        return (self.player is None or event.involves(self.player)) and self.asset in (None, *assets)


class Listing(Struct):
    moment: Moment
    status: EntryStatus
    by: int | None  # The repair that gave it that status.
    step: Step | None  # Its latest outcome, if it is an entry of play.
    period: int
    restored_by: int | None = None  # The repair that made it again just what it first was.
    reruled_by: int | None = None  # A later repair, which ruled the amended entry again.
    remedy: Step | None = None  # What was done about a slip in it that was let stand.

    @property
    def mark(self) -> str:
        marks = {
            "undone": "undone",
            "struck": f"struck by #{self.by}",
            "reruled": f"ruled again by #{self.by}",
            "amended": f"amended by #{self.by} to: {self.step and self.step.canonical}",
        }
        shown = [marks[self.status]] if self.status in marks else []
        if self.reruled_by:
            shown.append(f"ruled again by #{self.reruled_by}")
        if self.remedy:
            how = "compensated for" if isinstance(self.remedy.entry, Compensation) else "let stand"
            shown.append(f"a slip, {how} by #{self.remedy.number}")
        if repair := self.moment.added_by:
            shown.insert(0, f"added by #{repair}")
        if self.step and any(event.announced and event.rule == BY_HAND for event in self.step.events):
            shown.append("BY HAND")
        if self.source:
            shown.append(self.source)
        return "".join(f"  [{mark}]" for mark in shown)

    @property
    def source(self) -> str:
        """Whose phone it came from, and how it got in. Empty if the host typed it at the console."""
        if self.moment.record.header.by_referee:
            return "played by the referee"
        if not (ticket := self.moment.record.header.ticket):
            return "from a host's page" if self.moment.record.header.from_page else ""
        name = partial(_senders_name, self.moment)
        agreed = f", agreed on {name(ticket.agreed_by)}'s" if ticket.agreed_by else ""
        how = "accepted by the host" if ticket.accepted else "entered automatically"
        return f"from {name(ticket.player)}'s phone{agreed}, {how}"

    @property
    def is_gone(self) -> bool:
        return self.status in ("undone", "struck")


def _senders_name(moment: Moment, player: str) -> str:
    """Version 0.2 could note the question of a player whose joining had been undone."""
    return moment.state.names.get(player, "an unseated player")


def _own_step(history: History, moment: Moment) -> Step | None:
    """The step that the entry made when it was entered."""
    entry = moment.record.header.entry
    if repair := moment.added_by:
        step: Step | None = history.at(min(repair, history.now.number)).head
    elif isinstance(entry, Undo | Redo) or (isinstance(entry, Repair) and entry.kind != "insert"):
        return None
    else:
        step = moment.head
    while step and step.number != moment.number:
        step = step.previous
    return step


def listings(history: History, first: int = 1) -> Iterator[Listing]:
    now = history.now
    steps = {step.number: step for step in now.head.path()}
    stands = {standing.number for standing in now.last_in_force.stack()}
    repaired = fates(now)
    remedies = history.remedies()
    for moment in history.moments[first - 1 : now.number]:
        number, own = moment.number, _own_step(history, moment)
        made_by = moment.added_by or number
        step, fate = steps.get(number), repaired.get(number)
        by = fate.last_by if fate else None
        status: EntryStatus
        restored_by = reruled_by = None
        if made_by not in stands:
            status = "standing" if isinstance(moment.record.header.entry, Undo | Redo) else "undone"
        elif not own or not fate or by == made_by:
            status, by = "standing", None
        elif step and (step.entry, step.events) == (own.entry, own.events):
            status, by, restored_by = "standing", None, by
        elif not step:
            status = "struck"
        elif step.entry == own.entry:
            status = "reruled"
        else:
            status, by = "amended", fate.reworded_by
            reruled_by = fate.last_by if fate.last_by != by else None
        step = step or own
        period = (step.before if step else history.at(number - 1).state).period
        yield Listing(moment, status, by, step, period, restored_by, reruled_by, remedies.get(number))


def _in_full(history: History, step: Step) -> Step:
    return history.game.answers.explained(step, for_the_host=True)


def _selected(history: History, only: Filter, first: int) -> Iterator[Listing]:
    narrowed = only.player or only.asset
    for listing in listings(history, first):
        events = [*(_in_full(history, listing.step).events if listing.step and narrowed else ())]
        record = listing.moment.record
        if isinstance(repair := record.header.entry, Repair) and record.outcomes:
            _, new_events = record.outcomes[0]
            target = _own_step(history, history.at(repair.target)) if repair.kind != "insert" else None
            events += [*new_events, *(target.events if target else ())]
        if only.period in (None, listing.period) and (not narrowed or any(map(only.admits, events))):
            yield listing


def log(history: History, only: Filter, first: int = 1, *, with_notes: bool = True) -> list[Text]:
    lines: list[Text] = []
    for listing in _selected(history, only, first):
        moment, header = listing.moment, listing.moment.record.header
        if not with_notes and quotes_a_note(history, moment, listing.step):
            lines.append(Text(f"#{header.number} is for the host alone.", "faint"))
            continue
        lines.append(
            Text(f"#{header.number} {header.canonical}{listing.mark}", "faint" if listing.is_gone else "title")
        )
        if isinstance(header.entry, Undo | Redo):
            lines += reversal(history.at(header.number - 1), moment)[:-1]
        elif listing.step and not listing.is_gone:
            lines += event_lines(pair for pair in told(_in_full(history, listing.step)) if only.admits(pair[0]))
    return lines or [Text("No entry fits.")]


def _phone_data(moment: Moment) -> dict[str, object] | None:
    if not (ticket := moment.record.header.ticket):
        return None
    name = partial(_senders_name, moment)
    agreed_by = name(ticket.agreed_by) if ticket.agreed_by else None
    return {"player": ticket.player, "name": name(ticket.player), "accepted": ticket.accepted, "agreed_by": agreed_by}


def as_data(history: History, only: Filter) -> list[dict[str, Any]]:
    def event_data(event: Event, step: Step) -> dict[str, Any]:
        transfers = [dict(zip(("from", "to", "asset", "amount"), t, strict=True)) for t in event.transfers()]
        return {**to_builtins(event), "told": event.tell(step.state), "transfers": transfers}

    return [
        {
            "number": listing.moment.number,
            "at": listing.moment.record.header.at,
            "typed": listing.moment.record.header.typed,
            "entry": listing.moment.record.header.canonical,
            "status": "reruled" if listing.restored_by else listing.status,
            "changed_by": listing.by or listing.restored_by,
            "added_by": listing.moment.added_by,
            "stands_as": listing.step.canonical if listing.step and not listing.is_gone else None,
            "by_referee": bool(listing.moment.record.header.by_referee),
            "from_page": bool(listing.moment.record.header.from_page),
            "phone": _phone_data(listing.moment),
            listing.moment.state.period_name: listing.period,
            "seal": listing.moment.seal,
            "events": [event_data(event, listing.step) for event in listing.step.events] if listing.step else [],
        }
        for listing in _selected(history, only, 1)
    ]
