"""Answers an entry in plain words: what followed, and what must change hands."""

from collections import Counter
from collections.abc import Iterable, Sequence

from referee.core.entries import Lesson, New, Redo, Repair, Undo
from referee.core.events import DEAL, EDITION, Event
from referee.core.game import Game
from referee.core.rules import Refusal
from referee.core.state import CASH, State
from referee.core.steps import Step
from referee.core.text import dollars, listed
from referee.core.views import Block, Text
from referee.record.history import History, Moment, diverge
from referee.views.consequences import abridged, consequences
from referee.views.standings import standings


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
        return [Text(f"{players or 'The players'} start with {cash} each.", indent=2), *invented]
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


def handovers(gone: Sequence[Step], come: Sequence[Step], present: State) -> list[Text]:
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
    return [Text(line, "handover", 2)] if line else []


def narrate(history: History, moment: Moment) -> list[Block]:
    """The answer to an entry, whether it is stored yet or only proposed."""
    header, state = moment.record.header, moment.state
    blocks: list[Block] = [Text(f"#{header.number} {header.canonical}", "title")]
    if header.number == 1:
        return blocks + list(outcome(moment.head))
    before = history.at(header.number - 1)
    gone, come = diverge(before.head, moment.head)
    if isinstance(header.entry, Undo | Redo):
        blocks += reversal(before, moment)
    elif isinstance(header.entry, Repair):
        blocks += consequences(before, moment, gone, come)
    else:
        blocks += outcome(moment.head)
    blocks += handovers(gone, come, state)
    return [*blocks, standings(state)] if state.finished and not before.state.finished else blocks


def reversal(before: Moment, after: Moment, done: bool = True) -> list[Text]:
    """What an undo or a redo did, or would do."""
    undoing = isinstance(after.record.header.entry, Undo)
    high, low = (before.last_in_force, after.last_in_force) if undoing else (after.last_in_force, before.last_in_force)
    verb = ("Took back" if undoing else "Restored") if done else ("Takes back" if undoing else "Restores")
    lines = []
    for standing in high.stack():
        if standing is low:
            break
        lines.append(f"{verb} #{standing.number} {standing.record.header.canonical}")
    last = f"Last standing: #{after.last_in_force.number} {after.last_in_force.record.header.canonical}"
    return [Text(line, indent=2) for line in (*abridged(lines), last)]


def explain(refusal: Refusal, game: Game[State] | None = None) -> str:
    """What is wrong, what would work, and which rule says so."""
    rule = game.rulebook(game.blank).get(refusal.rule) if game else None
    first, *more = refusal.instead.split("\n")
    return "\n".join([" ".join(filter(None, (refusal.reason, first, f"[{rule.citation}]" if rule else ""))), *more])
