"""Tells what a repair changed: in the entries, and in each player's books."""

from referee.core.events import Thrown
from referee.core.state import State
from referee.core.steps import Step
from referee.core.text import dollars, listed
from referee.core.views import Text
from referee.record.history import Moment

_MOST_LISTED = 12


def abridged(lines: list[str]) -> list[str]:
    return lines if len(lines) <= _MOST_LISTED else [*lines[:_MOST_LISTED], f"...and {len(lines) - _MOST_LISTED} more."]


def _thrower(step: Step) -> str:
    player = next((event.actor() for event in step.events if isinstance(event, Thrown)), None)
    return step.state.name(player) if player else ""


def consequences(before: Moment, after: Moment, gone: list[Step], come: list[Step]) -> list[Text]:
    now = {step.number: step for step in come}
    changed, passed = [], []
    for old in gone:
        if not (new := now.pop(old.number, None)):
            changed.append(f"#{old.number} {old.canonical} is dropped.")
        elif new.entry != old.entry:
            changed.append(f"#{old.number} {old.canonical} becomes {new.canonical}.")
        if new and _thrower(old) and _thrower(new) not in ("", _thrower(old)):
            passed.append(f"The throw at #{old.number} passes from {_thrower(old)} to {_thrower(new)}.")
    added = [
        f"#{step.number} {step.canonical} goes in after #{(step.previous or step).number}." for step in now.values()
    ]
    differences = _differences(before.state, after.state) or ["Nobody gains or loses."]
    return [Text(line, indent=2) for line in (*added, *changed, *abridged(passed), *differences)]


def _differences(old: State, new: State) -> list[str]:
    was = old.quotes()
    lines = [
        f"{new.label(s)} is at {price}, not {was[s]}."
        for s, price in new.quotes().items()
        if was.get(s, price) != price
    ]
    lines += [f"{name} joins." for player, name in new.names.items() if player not in old.names]
    lines += [f"{name} never joined." for player, name in old.names.items() if player not in new.names]
    for player in (player for player in new.names if player in old.names):
        gains, losses = [], []
        for asset in new.books[player] | old.books[player]:
            if gap := new.held(player, asset) - old.held(player, asset):
                gains += [new.describe(asset, gap)] if gap > 0 else []
                losses += [old.describe(asset, -gap)] if gap < 0 else []
        parts = [f"{verb} {listed(things)}" for verb, things in (("gains", gains), ("loses", losses)) if things]
        parts += [f"is on {name} {n}" for name, n in new.figures(player).items() if n != old.figures(player)[name]]
        if (player in new.out) != (player in old.out):
            parts.append("is out" if player in new.out else "is back in")
        if parts or new.worth(player) != old.worth(player):
            worth = f" (worth {dollars(old.worth(player))} → {dollars(new.worth(player))})" * (
                old.worth(player) != new.worth(player)
            )
            lines.append(f"{new.name(player)} {', '.join(parts) or 'holds the same'}{worth}.")
    return lines
