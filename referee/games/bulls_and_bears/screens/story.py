"""Tells what the table has just seen in Bulls and Bears: each throw, with its space, its card and any corner."""

from collections.abc import Callable

from referee.core.events import Event, Thrown
from referee.core.steps import Step
from referee.core.views import Item, Items
from referee.games.bulls_and_bears.rules.entries import Deal
from referee.games.bulls_and_bears.rules.events.money import OrderFilled
from referee.games.bulls_and_bears.rules.events.turns import CardOwed, DiceKept, SpaceAsked
from referee.games.bulls_and_bears.rules.state import Exchange
from referee.games.bulls_and_bears.screens import table_screen
from referee.games.bulls_and_bears.screens.corners import corner_news

Tell = Callable[[Event, Exchange], str]
"""Tells an event as far as the books allow. Empty if it may not be told."""
_MOST_STEPS_BACK = 200


def latest_throw(head: Step, tell: Tell) -> list[Items]:
    """For the table screen: a line for each thing that has happened since the last throw, or every opening throw."""
    throws = _throws(head, tell, turns=1)
    if _state(head).under_way:
        title, told = "Last throw", throws[-1] if throws else []
    else:
        title, told = "Opening throws", [text for throw in throws for text in throw]
    return [Items(title, tuple(Item(text, "") for text in told), "None yet.", look="story")]


def last_round(head: Step, tell: Tell) -> list[Items]:
    """For a phone: every player's last turn with the latest throw first, and then the pieces and the corners."""
    state = _state(head)
    throws = _throws(head, tell, turns=len(state.playing))
    items = tuple(Item(throw[0], "", " ".join(throw[1:])) for throw in reversed(throws))
    story = Items("The last round", items, "Nobody has thrown yet.", look="round")
    return [story, table_screen.pieces_list(state, with_titles=True), table_screen.corners_list(state)]


def _throws(head: Step, tell: Tell, turns: int) -> list[list[str]]:
    """The throws of this turn and of so many before it, in order. Each has the sentences for what followed it."""
    steps: list[Step] = []
    step = head
    while step.previous and step.before.period >= head.state.period - turns and len(steps) < _MOST_STEPS_BACK:
        steps.append(step)
        step = step.previous
    throws: list[list[str]] = []
    for step in reversed(steps):
        told = _told(step, tell, is_the_latest=step is head)
        if any(isinstance(event, Thrown) for event in step.events) or (told and not throws):
            throws.append(told)
        elif told:
            throws[-1] += told
    return throws


def _told(step: Step, tell: Tell, is_the_latest: bool) -> list[str]:
    before, after = _state(step.previous or step), _state(step)
    if not (after.opening or after.contenders or after.treasurer):  # The box is still being taught.
        return []
    events = [event for event in step.events if not event.announced]
    if not is_the_latest:  # These say what is awaited, which later steps have supplied.
        events = [event for event in events if not isinstance(event, CardOwed | DiceKept | SpaceAsked)]
    told = [text for event in events if (text := tell(event, after))]
    if isinstance(step.entry, Deal) and any(isinstance(event, OrderFilled) for event in step.events):
        told.append(f"{before.name(before.turn)} fills the Sell order by a deal with another player.")
    return told + corner_news(before, after)


def _state(step: Step) -> Exchange:
    assert isinstance(step.state, Exchange)
    return step.state
