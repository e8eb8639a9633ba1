"""What a game provides so that the referee can play a seat."""

from collections.abc import Callable, Iterator
from typing import Generic, NoReturn

from msgspec import Struct

from referee.core.entries import Entry
from referee.core.rules import Refusal
from referee.core.state import Level
from referee.core.steps import S

SeatMove = tuple[Entry, ...]
"""Entries that are made together, or not at all."""


class OwnStep(Struct, frozen=True):
    """A line that play waits for and that takes no decision, such as the referee's throw."""

    line: str
    player: str = ""  # Whose throw or card it is. Otherwise it is the host's to enter.
    suits_a_phone: bool = False  # A person would send it from their own phone.


class Strategy(Struct, Generic[S], frozen=True, kw_only=True):
    """`moves`, `offer` and `accepts` are given only the state that `seen_from` makes."""

    kinds: tuple[type[Entry], ...]
    """The entries that a seat chooses to make. A throw is no choice."""
    seen_from: Callable[[S, str], S]
    """The state without anything that is kept from this player."""
    moves: Callable[[S, str, Level], Iterator[SeatMove]]
    """What the player would do now, best first. The rules may refuse one for a reason that the player cannot see."""
    own_step: Callable[[S], OwnStep | None]
    offer: Callable[[S, str, Level], Entry | None] = lambda state, player, level: None
    """A deal that the player would propose now."""
    accepts: Callable[[S, str, Level, Entry], bool] = lambda state, player, level, deal: False
    dealers: Callable[[Entry], tuple[str, ...]] = lambda entry: ()
    """The two players who must agree to the entry, if it is a deal."""


def no_strategy() -> NoReturn:
    raise Refusal("The referee cannot play a seat in this game.", "autoplay")
