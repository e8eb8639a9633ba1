"""Rules on a new entry, undo or repair, and makes the record of it. Nothing here changes anything."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

from referee.core import limits
from referee.core.entries import Entry, Redo, Repair, Undo
from referee.core.events import Event
from referee.core.game import Game
from referee.core.rules import Refusal
from referee.core.state import State
from referee.core.steps import Step
from referee.record.history import History, reopen
from referee.record.rows import Entered, Outcome, Record, Reruled


class Conflict(Refusal):
    """A later entry that a repair would make illegal."""

    def __init__(self, game: Game[State], step: Step, state: State, refusal: Refusal) -> None:
        self.step, self.state, self.cause = step, state, refusal.reason
        smaller_trades = game.repairs.smaller_trades(state, step.entry)
        self.is_trade = smaller_trades is not None
        self.trimmed = next((cut for cut in smaller_trades or () if game.allows(state, cut)), None)
        instead = "End the line with `trim` to cut such trades to what is legal." if self.is_trade else ""
        super().__init__(
            f"Entry {step.number} ({step.canonical}) would then be refused. {self.cause}", "repairs", instead
        )


Resolver = Callable[[Conflict], Entry | None]
"""Gives the entry that takes a conflicting one's place, or None to drop it. Raises to give up."""


def refuse(conflict: Conflict) -> Entry | None:
    raise conflict


def trim(conflict: Conflict) -> Entry | None:
    return conflict.trimmed if conflict.is_trade else refuse(conflict)


def clock() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")


def judge(history: History, entry: Entry, typed: str, at: str, resolve: Resolver = refuse) -> Record:
    game, number = history.game, len(history.moments) + 1
    if number > limits.ENTRIES:
        raise Refusal(f"A game holds up to {limits.ENTRIES:,} entries.", instead="Export its transcript to go on.")
    state = history.now.state if history.moments else game.blank
    events: list[Event] = []
    outcomes: list[Outcome] = []
    if isinstance(entry, Repair):
        state, outcomes = _rework(history, entry, number, resolve)
    elif isinstance(entry, Undo | Redo):
        _require_reversible(history, entry)
    else:
        events = game.decide(state, entry, number).events
    if len(canonical := entry.spell(state)) > limits.LINE - 20:  # A transcript or a repair must be able to say it.
        raise Refusal(f"In full, that line is longer than {limits.LINE:,} characters.")
    return Record(Entered(number, at, typed, canonical, game.version, entry), tuple(events), tuple(outcomes))


def _require_reversible(history: History, entry: Undo | Redo) -> None:
    now = history.now
    if isinstance(entry, Redo):
        if not now.undone:
            raise Refusal("There is nothing to redo.", "repairs", "`redo` follows `undo`, before any other entry.")
    elif not now.last_in_force.previous:
        raise Refusal("There is nothing to undo: `new` always stands.", "repairs")
    elif entry.to is not None and not 1 <= entry.to < now.last_in_force.number:
        last = now.last_in_force.number
        raise Refusal(
            f"The last standing entry is {last}.", "repairs", f"`undo to` takes a number from 1 to {last - 1}."
        )


def _rework(history: History, repair: Repair[Entry], number: int, resolve: Resolver) -> tuple[Any, list[Outcome]]:
    """The state where the repair begins, and each outcome that it changes."""
    game = history.game
    base, ((first, replaced), *later) = reopen(history.now.head, repair, number)
    state = base.state
    if replaced and replaced.entry == repair.entry:
        raise Refusal(f"Entry {first} already says that.", "repairs", f"`why {first}` shows it.")
    outcomes: list[Outcome] = [(Reruled(first, "", None), ())]
    if repair.entry:
        draft = game.decide(state, repair.entry, first)
        outcomes = [(Reruled(first, repair.entry.spell(state), repair.entry), tuple(draft.events))]
        state = draft.state
    for _, step in later:
        assert step
        entry: Entry | None = step.entry
        try:
            draft = game.decide(state, step.entry, step.number)
        except Refusal as refusal:
            if not (entry := resolve(Conflict(game, step, state, refusal))):
                outcomes.append((Reruled(step.number, "", None), ()))
                continue
            draft = game.decide(state, entry, step.number)
        if entry and (entry != step.entry or tuple(draft.events) != step.events):
            outcomes.append((Reruled(step.number, entry.spell(state), entry), tuple(draft.events)))
        state = draft.state
    return base.state, outcomes
