"""Why a repair cut or dropped a later entry. The reason comes from ruling it again where it would have stood."""

from functools import lru_cache

from msgspec import Struct

from referee.core.entries import Repair
from referee.core.game import Game
from referee.core.rules import Refusal
from referee.core.state import State
from referee.core.steps import Step
from referee.record.history import Moment, diverge
from referee.views.changes import as_told


class Cut(Struct, frozen=True):
    old: Step
    state: State  # The repaired game at the place of that step.
    is_a_removed_players: bool

    def refusal(self, game: Game[State], state: State | None = None) -> Refusal | None:
        """What the repaired game has against the entry. There is none if the host chose to change a legal one."""
        try:
            game.decide(state or self.state, self.old.entry, self.old.number)
        except Refusal as refusal:
            return refusal
        return None

    def reason(self, game: Game[State], today: State, told_to: str | None) -> str:
        """`told_to` is a player, who learns nothing of a rival's books, or None for the host."""
        if self.is_a_removed_players:
            return "It was a step of the player who was removed."
        if game.repairs.is_unwanted(self.state, self.old) or game.repairs.no_longer_applies(self.state, self.old):
            return "The corrected game did not call for it."
        then = as_told(today, self.state)
        if not (refusal := self.refusal(game, then)):
            return "The host corrected it along with the slip."
        if told_to and self.old.entry.accounts() != [told_to]:
            return "In the corrected game, the rules did not allow it."
        return game.repairs.why_refused(then, self.old.entry, refusal)


@lru_cache(maxsize=16)
def cuts(before: Moment, repaired: Moment) -> dict[int, Cut]:
    """The later entries that this repair changed or dropped, by number."""
    repair = repaired.record.header.entry
    if not isinstance(repair, Repair):
        return {}
    gone, come = diverge(before.head, repaired.head)
    old_steps, new_steps = ({step.number: step for step in steps} for steps in (gone, come))
    found: dict[int, Cut] = {}
    place: Step | None = None  # The latest step of the repaired game, as its stored outcomes are gone through in order.
    for marker, _ in repaired.record.outcomes:
        old, new = old_steps.get(marker.number), new_steps.get(marker.number)
        if old and old.previous and not new:
            # The step before a dropped one may be unchanged, and so have no stored outcome.
            preceding = new_steps.get(old.previous.number) or (old.previous if old is gone[0] else None)
            place = max(filter(None, (place, preceding)), key=lambda step: step.depth)
        if old and place and marker.entry != old.entry and old.number != repair.target:
            is_theirs = bool(repair.removed and repair.removed.id in _players_of(old))
            found[old.number] = Cut(old, new.before if new else place.state, is_theirs)
        place = new or place
    return found


def _players_of(step: Step) -> list[str | None]:
    return [*step.entry.accounts()] or [step.before.on_turn()]
