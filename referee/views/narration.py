"""Answers an entry in plain words: what followed, and what must change hands."""

from collections.abc import Iterable, Iterator
from functools import partial

from referee.core import limits
from referee.core.entries import New, Redo, Repair, Undo
from referee.core.events import DEAL, EDITION, Event
from referee.core.game import Game
from referee.core.rules import Refusal
from referee.core.sight import EVERYTHING, Sight
from referee.core.state import BANK, CASH, State
from referee.core.steps import Step
from referee.core.text import counted, dollars, listed, sentence
from referee.core.views import Block, Tailored, Text
from referee.record.history import History, Moment, diverge
from referee.views import ending
from referee.views.briefing import (
    as_typed,
    briefing,
    label,
    opening_label,
    repair_in_brief,
    touched,
    without_hidden_events,
)
from referee.views.changes import reversed_by
from referee.views.consequences import abridged, backdating_advice, consequences, kept_in_doubt
from referee.views.handovers import handovers
from referee.views.repeats import repeat_notice


def told(step: Step) -> list[tuple[Event, str]]:
    """The step's events that have something to say. Entry 1 leaves out the lessons of its edition."""
    quiet = (EDITION,) if isinstance(step.entry, New) else ()
    return [(event, text) for event in step.events if event.rule not in quiet and (text := event.tell(step.state))]


def event_lines(events: Iterable[tuple[Event, str]]) -> list[Text]:
    """A line for each event. Consecutive events of one kind, for one player, share a line."""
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


def outcome(step: Step, sight: Sight = EVERYTHING) -> list[Text]:
    """What would follow, with every sum in it. For a preview, which has no list of handovers under it."""
    step = without_hidden_events(step, sight)
    lines = _what_followed(step, sight)
    return [*lines, *handovers([], [step], step.state)] if _is_abridged(step) else lines


def _is_abridged(step: Step) -> bool:
    return bool(step.previous) and any(event.brief(step.state, step.events) is not None for event in step.events)


def _what_followed(step: Step, sight: Sight = EVERYTHING) -> list[Text]:
    """What followed, and the cash that it leaves."""
    state = step.state
    if not step.previous:
        return _opening(state)
    events = [(event, text) for event, text in told(step) if event.rule != DEAL] or told(step)
    players = {account for event in step.events for account in event.parties()} - {BANK}
    if len(players) > limits.AT_A_TABLE:
        return _for_a_class(step, events)
    lines = _in_brief(step, events) if _is_abridged(step) else event_lines(events)
    before = step.before
    shown = (player for player in before.playing if player in players and sight.shows_cash(state, player))
    cash_left = [
        f"{state.name(player)} {dollars(state.held(player, CASH))}"
        for player in shown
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
    """All the events on one line, each in its short form. `why` gives them in full."""
    texts = []
    for event, in_full in events:
        brief = event.brief(step.state, step.events)
        texts.append(in_full if brief is None else brief)
    announced = any(event.announced for event, _ in events)
    return [Text(" ".join(filter(None, texts)), "loud" if announced else "", 2)]


def _for_a_class(step: Step, events: list[tuple[Event, str]]) -> list[Text]:
    """The public events and a count of the rest, since a line for each player would bury the prices."""
    public = [(event, text) for event, text in events if not event.parties() or event.announced]
    private = [event for event, _ in events if event.parties() and not event.announced]
    players = {account for event in private for account in event.parties()} - {BANK}
    gists = listed(dict.fromkeys(event.gist for event in private))
    summary = f"{sentence(gists)}: {counted(len(players), 'player')}."
    return (
        [*event_lines(public), Text(summary, indent=2, to_type=f"`why {step.number}` lists each one.")]
        if private
        else event_lines(public)
    )


def narrate(history: History, moment: Moment, sight: Sight = EVERYTHING) -> list[Block]:
    """The answer to an entry, whether it is stored yet or only proposed."""
    game, header, state = history.game, moment.record.header, moment.state
    if header.number == 1:
        line = opening_label(game, moment.head) if sight.is_a_screen else header.canonical
        return [Text(f"#1 {line}", "title"), *_opening(state)]
    mark = " (by the referee)" if header.by_referee else ""
    sight, before = as_typed(moment, sight), history.at(header.number - 1)
    blocks: list[Block] = [Text(f"#{header.number} {label(moment, sight)}{mark}", "title")]
    gone, come = diverge(before.head, moment.head)
    if isinstance(header.entry, Undo | Redo):
        blocks += [*reversal(before, moment, sight=sight), *handovers(gone, come, state)]
    elif isinstance(header.entry, Repair):
        if sight.hidden and sight.hides(*touched(gone, come)):
            blocks += repair_in_brief(game, before, moment, sight)
        else:
            blocks += [*consequences(game, before, moment, gone, come), *kept_in_doubt(game, gone, come)]
        blocks += handovers(gone, come, state)
    else:
        blocks += _of_play(game, moment.head, sight)
    if not state.finished or before.state.finished:
        return [*blocks, *(Text(news, "loud", 2) for news in game.views.milestones(before.state, state))]
    return [*blocks, *ending.at_the_console(game, moment.head, lists_a_class=not sight.is_a_screen)]


def recall(history: History, sight: Sight) -> list[Block]:
    """The last entry, for a screen that has just opened. A rival's trade is only named, since it is no longer news."""
    now = history.now
    if sight.hides(*now.record.header.entry.accounts()):
        return [Text(f"#{now.number} {label(now, sight)}", "title")]
    return narrate(history, now, sight)


def _of_play(game: Game[State], step: Step, sight: Sight) -> list[Block]:
    advice = [*([] if sight.hides(*step.entry.accounts()) else repeat_notice(step)), *backdating_advice(game, step)]
    if sight.is_a_screen:
        return [*briefing(game, step, sight), *advice]
    return [*_what_followed(step), *advice, *handovers([], [step], step.state)]


def narrate_all(history: History, moments: Iterable[Moment]) -> Iterator[Block]:
    """A step that a repair adds is told with that repair."""
    return (Tailored(partial(narrate, history, moment)) for moment in moments if not moment.added_by)


def reversal(before: Moment, after: Moment, done: bool = True, sight: Sight = EVERYTHING) -> list[Text]:
    """What an undo or a redo did, or would do."""
    undoing = isinstance(after.record.header.entry, Undo)
    verb = ("Took back" if undoing else "Restored") if done else ("Takes back" if undoing else "Restores")
    lines = [f"{verb} #{entry.number} {label(entry, sight)}" for entry in reversed_by(before, after)]
    last = f"Last standing: #{after.last_in_force.number} {label(after.last_in_force, sight)}"
    return [Text(line, indent=2) for line in (*abridged(lines), last)]


def explain(refusal: Refusal, game: Game[State] | None = None) -> str:
    """What is wrong, what would work, and which rule says so."""
    rule = game.rulebook(game.blank).get(refusal.rule) if game else None
    return refusal.told(f"[{rule.citation}]" if rule else "")
