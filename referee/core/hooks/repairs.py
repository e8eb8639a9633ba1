"""What a game provides for repairs.

A repair changes one old entry, and then rules each later step again. The functions here are given such an old step,
and the state at the same point of the repaired game.
"""

from collections.abc import Callable, Hashable, Iterable
from typing import Generic

from msgspec import Struct

from referee.core.entries import Entry, Repair
from referee.core.rules import Refusal
from referee.core.steps import S, Step

Awaited = tuple[Hashable, ...]
"""What has to be done before play can go on, such as a card to be drawn. It is only compared, and empty if nothing."""


class GameRepairs(Struct, Generic[S], frozen=True, kw_only=True):
    smaller_trades: Callable[[S, Entry], Iterable[Entry] | None] = lambda state, entry: None
    """Smaller forms of a trade that has become illegal, largest first. None if it is no trade."""
    awaited: Callable[[S], Awaited] = lambda state: ()
    still_needed: Callable[[S], int] = lambda state: 0
    """How much is left of what is awaited, where that can take several steps, as raising cash for a bill can."""
    is_unwanted: Callable[[S, Step], bool] = lambda state, step: False
    """Whether an old step only answered something that no longer happens."""
    forced_step: Callable[[S, Step], Entry | None] = lambda state, step: None
    """A step that now has to come before an old one, and leaves nobody any choice."""
    no_longer_applies: Callable[[S, Step], bool] = lambda state, step: False
    """Whether an old step is a formality that the house rules or the seating no longer have. It is dropped unasked."""
    stand_in: Callable[[Step, str], Entry | None] = lambda step, player: None
    """What takes the place of a step that play cannot do without, once this player is removed."""
    usual_step: Callable[[S, S], Entry | None] = lambda state, present: None
    """The likely answer to what is awaited, given all that is known by the present."""
    likely_steps: Callable[[S], Iterable[Entry]] = lambda state: ()
    """The steps to offer as choices when one has to be entered, so that a host on a page need not type it."""
    doubt: Callable[[S, Step, bool], str] = lambda state, step, has_changed: ""
    """What to ask about an old step that may have been typed only because of the slip. Empty if it is safe to keep.

    It is also told whether anything has changed since the throw that the step belongs to.
    """
    likelier: Callable[[S, Step], Entry | None] = lambda state, step: step.entry
    """What a doubtful step most likely should be now: itself, another entry, or None if it should go."""
    role: Callable[[S, Entry], str] = lambda state, entry: ""
    """What an entry counts as, if the same words can be two things. A repair does not change that unasked."""
    is_preliminary: Callable[[S, Entry], bool] = lambda state, entry: False
    """Whether the entry only helps to decide who starts, and so can be dropped once that is decided."""
    warnings: Callable[[S, S], list[str]] = lambda old, new: []
    """What a repair has changed that nobody's books show."""
    amendment: Callable[[Step, Entry], Repair[Entry] | None] = lambda head, entry: None
    """For an entry that comes too late, the repair that puts it in its proper place."""
    relearning: Callable[[Step, Entry], tuple[Repair[Entry], int] | None] = lambda head, entry: None
    """For a lesson that corrects an old one, the repair that backdates it, and how many steps used the old one."""
    why_refused: Callable[[S, Entry, Refusal], str] = lambda state, entry, refusal: refusal.reason
    """Why an old entry could not stand, for someone who reads of it afterwards."""
    compensation: Callable[[Step, Entry, S, S], Entry] | None = None
    """The entry that makes up for a wrong throw or card, in a game that has that remedy. It may refuse.

    It is given the wrong step, the right entry, the present state, and the one that a trimmed replay would lead to.
    """
    compensates_for: Callable[[Entry, Step], bool] = lambda entry, step: False
    """Whether the entry is a compensation for that throw or card."""
