"""Answers an entry in plain words: what followed, and what must change hands."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from referee.audit.standings import standings
from referee.core.entries import Lesson, New, Redo, Repair, Undo
from referee.core.events import DEAL, EDITION, Event, Thrown
from referee.core.game import Game, Step
from referee.core.rules import Refusal
from referee.core.state import CASH, State
from referee.core.text import dollars, listed
from referee.core.views import Block, Text
from referee.record.history import History, Moment, diverge

_MOST_LISTED = 12


def told(step: Step) -> list[tuple[Event, str]]:
    """The step's events that have something to say. Entry 1 keeps quiet about its edition."""
    quiet = (EDITION,) if isinstance(step.entry, New) else ()
    return [(event, text) for event in step.events if event.rule not in quiet and (text := event.tell(step.state))]


def event_lines(events: Iterable[tuple[Event, str]]) -> list[Text]:
    """A line for each event, but one player's run of the same kind shares a line."""
    lines: list[Text] = []
    previous = None
    for event, text in events:
        kind = type(event), event.parties()
        if lines and (event.runs_on or (kind == previous and kind[1])):
            lines[-1] = Text(f"{lines[-1].text} {text}", lines[-1].tone, 2)
        else:
            lines.append(Text(text, "loud" if event.announced else "", 2))
        previous = kind
    return lines


def outcome(step: Step) -> list[Text]:
    """What followed, and the cash that it leaves."""
    state = step.state
    if not step.previous:
        players, cash = listed(state.names.values()), dollars(int(state.house["cash"]))
        invented = [Text("The board and deck are invented, for practice.", "loud", 2)] * state.invented
        return [Text(f"{players} start with {cash} each.", indent=2), *invented]
    events = [(event, text) for event, text in told(step) if event.rule != DEAL] or told(step)
    lines, before = event_lines(events), step.before
    cash_left = [
        f"{state.name(player)} {dollars(state.held(player, CASH))}"
        for player in before.playing
        if state.books[player] is not before.books[player]
        and player in state.playing
        and state.held(player, CASH) != before.held(player, CASH)
    ]
    if cash_left and len(lines) == 1:
        return [Text(f"{lines[0].text.removesuffix('.')}, leaves {listed(cash_left)}.", lines[0].tone, 2)]
    return [*lines, Text(f"Cash: {', '.join(cash_left)}.", indent=2)] if cash_left else lines


def hands(gone: Sequence[Step], come: Sequence[Step], present: State) -> list[Text]:
    """What must change hands for the paper to match the books."""
    net: Counter[tuple[str, str, str]] = Counter()
    states: dict[tuple[str, str, str], State] = {}
    for sign, steps in ((-1, gone), (1, come)):
        for step in steps:
            # What a new lesson deals is in the advice before the first throw.
            advised = isinstance(step.entry, Lesson) and len(gone) + len(come) == 1
            for event in (event for event in step.events if not (advised and event.rule == DEAL)):
                for source, target, asset, amount in event.transfers():
                    flip = -1 if (target, source, asset) in net else 1
                    key = (source, target, asset) if flip > 0 else (target, source, asset)
                    net[key] += sign * flip * amount
                    states[key] = step.state
    bundles: dict[str, list[str]] = {}
    for (source, target, asset), amount in sorted(net.items(), key=lambda item: item[0][2] != CASH):
        state = states[source, target, asset]
        if amount and state.in_hand(asset):
            ends = (source, target) if amount > 0 else (target, source)
            route = " → ".join(present.names.get(account) or state.name(account) for account in ends)
            bundles.setdefault(route, []).append(state.describe(asset, abs(amount)))
    line = "; ".join(f"{route} {', '.join(things)}" for route, things in bundles.items())
    return [Text(line, "hands", 2)] if line else []


def narrate(history: History, moment: Moment) -> list[Block]:
    """The answer to an entry, whether it is stored yet or only proposed."""
    header, state = moment.record.header, moment.state
    blocks: list[Block] = [Text(f"#{header.number} {header.said}", "title")]
    if header.number == 1:
        return blocks + list(outcome(moment.head))
    before = history.at(header.number - 1)
    gone, come = diverge(before.head, moment.head)
    if isinstance(header.entry, Undo | Redo):
        blocks += reversal(before, moment)
    elif isinstance(header.entry, Repair):
        blocks += _consequences(before, moment, gone, come)
    else:
        blocks += outcome(moment.head)
    blocks += hands(gone, come, state)
    return [*blocks, standings(state)] if state.finished and not before.state.finished else blocks


def reversal(before: Moment, after: Moment) -> list[Text]:
    undoing = isinstance(after.record.header.entry, Undo)
    high, low = (before.standing, after.standing) if undoing else (after.standing, before.standing)
    lines = []
    for standing in high.stack():
        if standing is low:
            break
        lines.append(f"{'Took back' if undoing else 'Restored'} #{standing.number} {standing.record.header.said}")
    last = f"Last standing: #{after.standing.number} {after.standing.record.header.said}"
    return [Text(line, indent=2) for line in (*_abridged(lines), last)]


def _abridged(lines: list[str]) -> list[str]:
    return lines if len(lines) <= _MOST_LISTED else [*lines[:_MOST_LISTED], f"...and {len(lines) - _MOST_LISTED} more."]


def _thrower(step: Step) -> str:
    player = next((event.actor() for event in step.events if isinstance(event, Thrown)), None)
    return step.state.name(player) if player else ""


def _consequences(before: Moment, after: Moment, gone: list[Step], come: list[Step]) -> list[Text]:
    now = {step.number: step for step in come}
    changed, passed = [], []
    for old in gone:
        if not (new := now.pop(old.number, None)):
            changed.append(f"#{old.number} {old.said} is dropped.")
        elif new.entry != old.entry:
            changed.append(f"#{old.number} {old.said} becomes {new.said}.")
        if new and _thrower(old) and _thrower(new) not in ("", _thrower(old)):
            passed.append(f"The throw at #{old.number} passes from {_thrower(old)} to {_thrower(new)}.")
    added = [f"#{step.number} {step.said} goes in after #{(step.previous or step).number}." for step in now.values()]
    differences = _differences(before.state, after.state) or ["Nobody gains or loses."]
    return [Text(line, indent=2) for line in (*added, *changed, *_abridged(passed), *differences)]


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


def explain(refusal: Refusal, game: Game[Any] | None = None) -> str:
    """What is wrong, what would work, and which rule says so."""
    rule = game.rulebook(game.blank).get(refusal.rule) if game else None
    first, *more = refusal.instead.split("\n")
    return "\n".join([" ".join(filter(None, (refusal.reason, first, f"[{rule.citation}]" if rule else ""))), *more])
