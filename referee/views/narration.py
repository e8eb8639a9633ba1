"""Answers an entry in plain words: what followed, and what must change hands."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from referee.core.entries import Lesson, New, Redo, Repair, Undo
from referee.core.events import DEAL, EDITION, Event
from referee.core.game import Game
from referee.core.rules import Refusal
from referee.core.state import BANK, CASH, State
from referee.core.steps import Step
from referee.core.text import counted, dollars, listed, sentence
from referee.core.views import Block, Text
from referee.record.history import History, Moment, diverge
from referee.views import ending
from referee.views.changes import reversed_by
from referee.views.consequences import abridged, backdating_advice, consequences, kept_in_doubt
from referee.views.repeats import repeat_notice

_MOST_PLAYERS_TOLD = 8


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
    """What followed, with every sum in it. For a preview, which has no list of handovers under it."""
    lines = _what_followed(step)
    return [*lines, *handovers([], [step], step.state)] if _is_abridged(step) else lines


def _is_abridged(step: Step) -> bool:
    return bool(step.previous) and any(event.brief(step.state, step.events) is not None for event in step.events)


def _what_followed(step: Step) -> list[Text]:
    """What followed, and the cash that it leaves."""
    state = step.state
    if not step.previous:
        return _opening(state)
    events = [(event, text) for event, text in told(step) if event.rule != DEAL] or told(step)
    players = {account for event, _ in events for account in event.parties()} - {BANK}
    if len(players) > _MOST_PLAYERS_TOLD:
        return _for_a_class(step, events)
    lines = _in_brief(step, events) if _is_abridged(step) else event_lines(events)
    before = step.before
    touched = (player for player in before.playing if state.books[player] is not before.books[player])
    cash_left = [
        f"{state.name(player)} {dollars(state.held(player, CASH))}"
        for player in touched
        if player in state.playing and state.held(player, CASH) != before.held(player, CASH)
    ]
    if not cash_left:
        return lines
    cash = f"Cash: {', '.join(cash_left)}."
    if len(lines) != 1:
        return [*lines, Text(cash, indent=2)]
    *earlier, (last, _) = events
    if clause := last.clause(state):
        return event_lines([*earlier, (last, f"{clause}, leaves {listed(cash_left)}.")])
    return [Text(f"{lines[0].text} {cash}", lines[0].tone, 2)]


def _opening(state: State) -> list[Text]:
    players, cash = listed(state.names.values()), dollars(int(state.house["cash"]))
    lines = [Text(f"{players or 'The players'} start with {cash} each.", indent=2)]
    if state.invented:
        lines.append(Text("The board and deck are invented, for practice.", "loud", 2))
    return lines


def _in_brief(step: Step, events: list[tuple[Event, str]]) -> list[Text]:
    """One running line, which `why` gives in full."""
    texts = []
    for event, in_full in events:
        brief = event.brief(step.state, step.events)
        texts.append(in_full if brief is None else brief)
    announced = any(event.announced for event, _ in events)
    return [Text(" ".join(filter(None, texts)), "loud" if announced else "", 2)]


def _for_a_class(step: Step, events: list[tuple[Event, str]]) -> list[Text]:
    """What concerns everyone, and a count of the rest: a line a player would push the prices off the screen."""
    public = [(event, text) for event, text in events if not event.parties() or event.announced]
    private = [event for event, _ in events if event.parties() and not event.announced]
    players = {account for event in private for account in event.parties()} - {BANK}
    gists = listed(dict.fromkeys(event.gist for event in private))
    summary = f"{sentence(gists)}: {counted(len(players), 'player')}. `why {step.number}` lists each one."
    return [*event_lines(public), Text(summary, indent=2)] if private else event_lines(public)


def handovers(gone: Sequence[Step], come: Sequence[Step], present: State) -> list[Text]:
    """What must change hands for the paper to match the books."""
    net: Counter[tuple[str, str, str]] = Counter()
    states: dict[tuple[str, str, str], State] = {}  # Each can name a stock or a player that a repair removed.
    # What a new lesson deals is in the advice before the first throw.
    is_advised = len(gone) + len(come) == 1 and isinstance((gone or come)[0].entry, Lesson)
    for sign, steps in ((-1, gone), (1, come)):
        for step in steps:
            for event in step.events:
                for source, target, asset, amount in () if is_advised and event.rule == DEAL else event.transfers():
                    if (target, source, asset) in net:
                        source, target, amount = target, source, -amount
                    net[source, target, asset] += sign * amount
                    states[source, target, asset] = step.state
    bundles: dict[str, list[str]] = {}
    for (source, target, asset), amount in sorted(net.items(), key=lambda item: item[0][2] != CASH):
        state = states[source, target, asset]
        if amount and state.in_hand(asset):
            ends = (source, target) if amount > 0 else (target, source)
            route = " → ".join(present.names.get(account) or state.name(account) for account in ends)
            bundles.setdefault(route, []).append(state.describe(asset, abs(amount)))
    routes = [f"{route} {', '.join(things)}" for route, things in bundles.items()]
    if len(routes) > 2 * _MOST_PLAYERS_TOLD and len(come) == 1 and not gone:
        routes[4:] = [f"and {len(routes) - 4} more, which `why {come[0].number}` lists"]
    line = "; ".join(routes)
    return [Text(line, "handover", 2)] if line else []


def narrate(history: History, moment: Moment) -> list[Block]:
    """The answer to an entry, whether it is stored yet or only proposed."""
    header, state = moment.record.header, moment.state
    mark = " (by the referee)" if header.by_referee else ""
    blocks: list[Block] = [Text(f"#{header.number} {header.canonical}{mark}", "title")]
    if header.number == 1:
        return [*blocks, *_opening(state)]
    before = history.at(header.number - 1)
    gone, come = diverge(before.head, moment.head)
    if isinstance(header.entry, Undo | Redo):
        blocks += reversal(before, moment)
    elif isinstance(header.entry, Repair):
        blocks += [*consequences(history.game, before, moment, gone, come), *kept_in_doubt(history.game, gone, come)]
    else:
        blocks += [
            *_what_followed(moment.head),
            *repeat_notice(moment.head),
            *backdating_advice(history.game, moment.head),
        ]
    blocks += handovers(gone, come, state)
    if not state.finished or before.state.finished:
        return blocks
    return [*blocks, *ending.at_the_console(history.game, moment.head)]


def narrate_all(history: History, moments: Iterable[Moment]) -> Iterator[Block]:
    """A step that a repair adds is told with that repair."""
    return (block for moment in moments if not moment.added_by for block in narrate(history, moment))


def reversal(before: Moment, after: Moment, done: bool = True) -> list[Text]:
    """What an undo or a redo did, or would do."""
    undoing = isinstance(after.record.header.entry, Undo)
    verb = ("Took back" if undoing else "Restored") if done else ("Takes back" if undoing else "Restores")
    lines = [f"{verb} #{entry.number} {entry.record.header.canonical}" for entry in reversed_by(before, after)]
    last = f"Last standing: #{after.last_in_force.number} {after.last_in_force.record.header.canonical}"
    return [Text(line, indent=2) for line in (*abridged(lines), last)]


def explain(refusal: Refusal, game: Game[State] | None = None) -> str:
    """What is wrong, what would work, and which rule says so."""
    rule = game.rulebook(game.blank).get(refusal.rule) if game else None
    return refusal.told(f"[{rule.citation}]" if rule else "")
