"""An entry as it is ruled on, and as it stands in the line of play."""

from collections.abc import Iterable
from typing import Generic, TypeVar

from msgspec import Struct

from referee.core.entries import Entry
from referee.core.events import Event
from referee.core.state import State

S = TypeVar("S", bound=State)


class Draft(Struct, Generic[S]):
    """An entry being ruled on: its events so far, and a private state that reflects them."""

    state: S
    number: int
    events: list[Event] = []

    def emit(self, event: Event) -> None:
        self.events.append(event)
        event.apply(self.state)


class Step(Struct, eq=False):
    """An entry of play, in playing order, with its outcome and the state after it."""

    number: int
    entry: Entry
    canonical: str
    events: tuple[Event, ...]
    state: State
    previous: "Step | None"
    depth: int

    @property
    def before(self) -> State:
        """The state it was made in. Entry 1 has only its own."""
        return (self.previous or self).state

    def path(self) -> "list[Step]":
        """Every step from entry 1 to this one."""
        steps: list[Step] = []
        step: Step | None = self
        while step:
            steps.append(step)
            step = step.previous
        return steps[::-1]


def evolve(state: S, events: Iterable[Event]) -> S:
    state = state.fork()
    for event in events:
        event.apply(state)
    return state
