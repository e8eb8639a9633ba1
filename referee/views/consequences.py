"""Tells what a repair changed: in the entries, and in each player's books."""

from collections import defaultdict

from referee.core.entries import Compensation, Entry, New
from referee.core.events import Thrown
from referee.core.game import Game
from referee.core.sight import Sight
from referee.core.state import State
from referee.core.steps import Step
from referee.core.text import dollars, listed, stopped
from referee.core.views import Text
from referee.record.history import Moment, diverge
from referee.views.changes import differences

_MOST_LISTED = 12


def abridged(lines: list[str], most: int = _MOST_LISTED) -> list[str]:
    return lines if len(lines) <= most else [*lines[:most], f"...and {len(lines) - most} more."]


def _thrower(step: Step) -> str | None:
    return next((event.actor() for event in step.events if isinstance(event, Thrown)), None)


def consequences(game: Game[State], before: Moment, after: Moment, gone: list[Step], come: list[Step]) -> list[Text]:
    if after.added_by:
        return [Text(f"A step that repair #{after.added_by} adds. It counts from there.", indent=2)]
    books = books_changed(before.state, after.state)
    prices = prices_changed(game, before.state, after.state, gone, come)
    outcome = [*prices, *books] or [Text("Nobody gains or loses.", indent=2)]
    return [*entries_changed(gone, come), *outcome]


def entries_changed(gone: list[Step], come: list[Step]) -> list[Text]:
    now = {step.number: step for step in come}
    changed, passed = [], []
    for old in gone:
        if not (new := now.pop(old.number, None)):
            changed.append(f"#{old.number} {old.canonical} is dropped.")
        elif isinstance(old.entry, New) and isinstance(new.entry, New):
            changed += _set_up_differences(old.entry, new.entry)
        elif new.entry != old.entry:
            changed.append(stopped(f"#{old.number} {old.canonical} becomes {new.canonical}"))
        if new and (was := _thrower(old)) and (thrower := _thrower(new)) and thrower != was:
            route = f"from {old.state.name(was)} to {new.state.name(thrower)}"
            passed.append(stopped(f"The throw at #{old.number} passes {route}"))
    added = [
        f"#{step.number} {step.canonical} goes in after #{(step.previous or step).number}." for step in now.values()
    ]
    return [Text(line, indent=2) for line in (*changed, *added, *abridged(passed))]


def in_public(game: Game[State], before: Moment, after: Moment, sight: Sight) -> list[Text]:
    """What the whole table would see change: the entries that give away no hidden books, the prices, and the play."""
    old, new = before.state, after.state
    gone, come = diverge(before.head, after.head)
    private = {
        step.number
        for step in (*gone, *come)
        if isinstance(step.entry, Compensation) or sight.hides(*step.entry.accounts())
    }
    old_steps, new_steps = ([step for step in steps if step.number not in private] for steps in (gone, come))
    lines = [*entries_changed(old_steps, new_steps), *prices_changed(game, old, new, gone, come)]
    if (old.period, game.repairs.awaited(old)) != (new.period, game.repairs.awaited(new)):
        lines.append(Text(stopped(f"Play is then at {new.when()}. {game.waiting(new).headline}"), indent=2))
    return lines


def kept_in_doubt(game: Game[State], gone: list[Step], come: list[Step]) -> list[Text]:
    """What the host should look at twice. A pipe cannot ask, so the answer to a repair always names these."""
    now, lines, move_changed = {step.number: step for step in come}, [], True
    for old in gone:
        new = now.get(old.number)
        move_changed = move_changed and bool(game.repairs.awaited(old.before))
        if new and new.entry == old.entry and game.repairs.doubt(new.before, old, move_changed):
            lines.append(f"#{old.number} {old.canonical} is kept, although what led to it has changed.")
        if new and new.entry == old.entry:
            was, role = game.repairs.role(old.before, old.entry), game.repairs.role(new.before, new.entry)
            if role != was:
                lines.append(f"#{old.number} {old.canonical} was {was}, and is now {role}.")
        move_changed = move_changed or not new or new.events != old.events
    return [Text(line, "loud", 2) for line in (*_warnings(game, gone, come), *abridged(lines))]


def _warnings(game: Game[State], gone: list[Step], come: list[Step]) -> list[str]:
    if not (gone or come):
        return []
    old = gone[-1].state if gone else come[0].before
    new = come[-1].state if come else gone[0].before
    return game.repairs.warnings(old, new)


def backdating_advice(game: Game[State], step: Step) -> list[Text]:
    """For a lesson that corrects an old one, the line that would repair the earlier play too."""
    if not step.previous or not (found := game.repairs.relearning(step.previous, step.entry)):
        return []
    return [Text(f"To repair the earlier play too: {found[0].spell(step.before)}", indent=2)]


def _set_up_differences(old: New[Entry], new: New[Entry]) -> list[str]:
    lines = [
        f"The house rule is {name}={value}, not {old.house.get(name, 'the default')}."
        for name, value in new.house.items()
        if old.house.get(name) != value
    ]
    if new.players != old.players:
        lines.append(stopped(f"The seating order is {', '.join(new.players)}"))
    if new.edition != old.edition:
        lines.append(f"The edition is {new.edition or 'the plain one'}.")
    if new.group != old.group:
        lines.append(stopped(f"The group is {new.group or 'none'}"))
    if new.away != old.away:
        lines.append(stopped(f"Away: {', '.join(new.away or ['nobody'])}"))
    return lines


def _splits(game: Game[State], steps: list[Step]) -> dict[tuple[str | None, int], str]:
    """For each stock and period in which it split, that period's name."""
    events = ((step.before, event) for step in steps for event in step.events if event.sets_price)
    return {(event.subject(), then.period): then.when() for then, event in events if game.answers.is_a_split(event)}


def prices_changed(game: Game[State], old: State, new: State, gone: list[Step], come: list[Step]) -> list[Text]:
    """The prices to post afresh. They share one paragraph, since a wrong throw moves them all."""
    was, old_splits, splits = old.quotes(), _splits(game, gone), _splits(game, come)
    # Without a remark, a stock that now splits would seem to have crashed.
    remarks: defaultdict[str | None, list[str]] = defaultdict(list)
    for remark, these, those in (("now splits", splits, old_splits), ("no longer splits", old_splits, splits)):
        for (stock, period), when in these.items():
            if (stock, period) not in those:
                remarks[stock].append(remark if period == new.period else f"{remark} in {when}")
    moved = {stock: price for stock, price in new.quotes().items() if was.get(stock, price) != price}
    if len(moved) == 1:
        ((stock, price),) = moved.items()
        split = f" It {listed(remarks[stock])}." if remarks[stock] else ""
        return [Text(f"{new.label(stock)} is at {dollars(price)}, not {dollars(was[stock])}.{split}", indent=2)]
    prices = (
        f"{new.label(stock)} {dollars(price)}" + (f" ({listed(remarks[stock])})" if remarks[stock] else "")
        for stock, price in moved.items()
    )
    return [Text(f"New prices: {', '.join(prices)}.", indent=2)] if moved else []


def books_changed(old: State, new: State) -> list[Text]:
    lines = [f"{name} joins." for player, name in new.names.items() if player not in old.names]
    lines += [f"{name} never joined." for player, name in old.names.items() if player not in new.names]
    lines += filter(None, (one.as_gains_and_losses() for one in differences(old, new)))
    return [Text(line, indent=2) for line in lines]
