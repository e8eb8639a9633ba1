"""Plays a repair through the later entries, without saving anything."""

from functools import cached_property, partial

from msgspec import Struct

from referee.core.entries import Entry, Repair
from referee.core.state import State
from referee.language.grammar import ParseContext
from referee.record.history import History, Moment, diverge
from referee.record.judge import judge_repair
from referee.repairs.later_steps import resolve


class Replay:
    """The game as a repair would leave it. `moments` has one for each step that it adds, and then its own."""

    def __init__(self, history: History, moments: list[Moment]) -> None:
        self.moments, self.history = moments, history.followed_by(moments)
        self.before, self.after = history.now, moments[-1]
        self.gone, self.come = diverge(self.before.head, self.after.head)

    @cached_property
    def changes_later_play(self) -> bool:
        """A repair stores its own outcome first, and then only those of the steps that it adds or changes."""
        return len(self.after.record.outcomes) > 1


class RepairRequest(Struct, frozen=True):
    history: History
    repair: Repair[Entry]
    typed: str
    context: ParseContext[State]

    def replay(self, *, cuts_trades: bool = False) -> Replay:
        """The host is asked about the later entries, if the context has a conversation."""
        resolver = partial(resolve, self.repair, self.context, cuts_trades=cuts_trades)
        moments, ahead = [], self.history.frozen()
        for record in judge_repair(self.history, self.repair, self.typed, resolver):
            ahead.add(record)
            moments.append(ahead.now)
        return Replay(self.history, moments)
