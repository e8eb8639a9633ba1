"""The choices that a game puts on a player's phone. A pad is worked out afresh after every tap."""

from collections.abc import Callable, Mapping, Sequence
from typing import Generic

from msgspec import Struct

from referee.core.entries import Entry, who
from referee.core.state import State
from referee.core.steps import S

Choices = Mapping[str, int]
"""A half-made ticket. The phone keeps it and sends it back with each tap, so nothing in it can be trusted."""
DEAL = "agreed deal"
"""Among the `verbs` of a task or an action, this stands for any offer that has been agreed."""


class Task(Struct, frozen=True):
    """What the banner of one player's page says: what they must do now, or who is awaited."""

    words: str
    how: str = ""  # Which button does it. A phone that only watches leaves this out.
    verbs: tuple[str, ...] = ()  # While a ticket with one of these waits, the banner says to wait instead.
    is_urgent: bool = True


class Action(Struct, frozen=True):
    """A button that opens a pad, or else sends a line."""

    label: str
    pad: str = ""
    line: str = ""
    enabled: bool = True
    verbs: tuple[str, ...] = ()  # It is disabled while a ticket with one of these waits.


class Key(Struct, frozen=True):
    label: str
    tap: str  # What the game is told when it is tapped.
    note: str = ""
    enabled: bool = True
    chosen: bool = False


class KeyRow(Struct, frozen=True):
    title: str
    keys: tuple[Key, ...]
    across: int  # From 1 to 5.


class Pad(Struct, frozen=True):
    """Its keys are disabled when they cannot be used, never left out, so that none moves under a thumb."""

    title: str
    rows: tuple[KeyRow, ...]
    choices: Choices
    draft: str  # The ticket so far, or what to do first.
    outcome: str  # What it would leave, or why it cannot be sent.
    sends: tuple[Action, ...]
    note: str = ""  # Why a key cannot be used, or what has become of an earlier draft.

    def takes(self, tap: str) -> bool:
        return any(key.tap == tap and key.enabled for row in self.rows for key in row.keys)


class GameForms(Struct, Generic[S], frozen=True, kw_only=True):
    """A game gives only those that it needs. None of them reads another player's books."""

    task: Callable[[S, str], Task | None] = lambda state, player: None
    """None leaves the banner to the game's headline, which must then say who is awaited."""
    actions: Callable[[S, str], tuple[Action, ...]] = lambda state, player: ()
    """The buttons along the bottom of this player's page."""
    legend: Callable[[S], str] = lambda state: ""
    """A line under them, for a button whose label cannot explain it."""
    pads: Mapping[str, Callable[[S, str, Choices, str], Pad]] = {}
    """Each takes the state, the player, the choices so far and one more tap, which may be empty."""
    pads_depend_on: Callable[[S, str], object] = lambda state, player: state.period
    """What this player's pads depend on, besides their own books. An open pad is redrawn when it changes."""

    def pad_after(self, name: str, state: S, player: str, choices: Choices, taps: Sequence[str]) -> Pad:
        draw = self.pads[name]
        drawn = draw(state, player, choices, "")
        for tap in taps:
            if drawn.takes(tap):
                drawn = draw(state, player, drawn.choices, tap)
        return drawn


def own_line(state: State, player: str, entry: Entry) -> str:
    """The entry as its player would send it, with no name in front."""
    return entry.spell(state).removeprefix(f"{who(state, player)} ")
