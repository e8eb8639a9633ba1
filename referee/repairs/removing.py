"""`remove`: the repair that drops a player, and all that they did."""

from msgspec.structs import replace

from referee.core.entries import Entry, New, Repair
from referee.core.events import Seated
from referee.core.rules import Refusal
from referee.core.state import Named, State
from referee.core.steps import Step
from referee.language.grammar import ParseContext
from referee.language.words import Words
from referee.record.history import History


def read_removal(history: History, words: Words, context: ParseContext[State]) -> Repair[Entry]:
    if (number := words.maybe_entry_number()) is not None:
        raise Refusal("`remove` takes a player.", "repairs", f"To drop an entry: `strike {number}`.")
    trim, player = words.take_last("trim"), context.player(words)
    removed = Named(player, context.state.name(player))
    seating = next(step for step in history.now.head.path() if _seats(step, player))
    if not isinstance(opening := seating.entry, New):
        return Repair("strike", seating.number, None, trim, removed=removed)
    others = {other: name for other, name in zip(opening.player_ids(), opening.players, strict=True) if other != player}
    without = replace(opening, players=tuple(others.values()), ids=tuple(others))
    return Repair("amend", 1, without, trim, removed=removed)


def _seats(step: Step, player: str) -> bool:
    return any(isinstance(event, Seated) and event.player == player for event in step.events)
