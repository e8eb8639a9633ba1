"""What an undo, a redo or a repair did to one player. Nothing here speaks of anyone else's books."""

from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct

from referee.core.entries import Redo, Repair, Undo
from referee.core.events import Event
from referee.core.state import CASH, State
from referee.core.steps import Step
from referee.core.text import dollars, listed, sentence, signed_dollars
from referee.record.history import Moment, diverge

_MOST_TOLD_IN_FULL = 2

Teller = Callable[[str, Event, State], str]
"""Puts an event into words for one player: as "you" on their phone, or by name in a report."""


def as_you(player: str, event: Event, state: State) -> str:
    return event.tell(state.read_by(player))


def by_name(player: str, event: Event, state: State) -> str:
    return event.tell(state)


class Part(Struct, frozen=True):
    """One player's part in one entry. It is empty if they had none."""

    player: str
    steps: Sequence[Step]  # More than one where a repair added steps to the entry.

    def _with_states(self) -> list[tuple[Event, State]]:
        return [(event, step.state) for step in self.steps for event in step.events if self.player in event.parties()]

    def events(self) -> list[Event]:
        return [event for event, _ in self._with_states()]

    def cash(self) -> int:
        return sum(event.changes(self.player).get(CASH, 0) for event in self.events())

    def goods(self) -> int:
        """How much changed hands besides cash, whichever way it went."""
        changes = (change for event in self.events() for change in event.changes(self.player).items())
        return sum(abs(amount) for asset, amount in changes if asset != CASH)

    def summary(self, tell: Teller) -> str:
        told = self._with_states()
        main = [(event, state) for event, state in told if event.changes(self.player)] or told
        if len(main) > _MOST_TOLD_IN_FULL:
            return sentence(listed(dict.fromkeys(event.gist for event, _ in main))) + "."
        return " ".join(tell(self.player, event, state) for event, state in main)

    def with_cash(self, tell: Teller) -> str:
        """The summary, and the change in cash if the summary does not end in that figure."""
        summary, cash = self.summary(tell), self.cash()
        if not cash or summary.endswith(f"{dollars(abs(cash))}."):
            return summary
        return f"{summary} Cash {signed_dollars(cash)}."


class Change(Struct, frozen=True):
    """A player's part in one entry, before and after a correction."""

    number: int
    verb: str  # What became of the entry, such as "struck".
    old: Part
    new: Part

    def told(self, tell: Teller) -> str:
        old, new = self.old.with_cash(tell), self.new.with_cash(tell)
        figures = f"Was: {old} Now: {new}" if old and new else new or f"No longer: {old}"
        return f"Entry {self.number} was {self.verb}. {figures}"

    def as_it_stands(self, tell: Teller) -> str:
        """Empty if the player no longer has a part in it."""
        new = self.new.summary(tell)
        if dollars(abs(self.new.cash())) not in new:
            new = self.new.with_cash(tell)
        return new and f"Entry {self.number} was {self.verb}. Now: {new}"


def is_correction(moment: Moment) -> bool:
    return isinstance(moment.record.header.entry, Undo | Redo | Repair)


def parties(steps: Iterable[Step]) -> set[str]:
    return {account for step in steps for event in step.events for account in event.parties()}


def changes(before: Moment, after: Moment) -> dict[str, list[Change]]:
    """For each player, the entries in which their part is no longer what it was."""
    gone, come = map(_by_number, diverge(before.head, after.head))
    found: dict[str, list[Change]] = {}
    for number in gone | come:
        old_steps, new_steps = gone.get(number, []), come.get(number, [])
        for player in parties([*old_steps, *new_steps]):
            old, new = Part(player, old_steps), Part(player, new_steps)
            if old.events() != new.events():
                found.setdefault(player, []).append(Change(number, _verb(after, number, old, new), old, new))
    return found


def _by_number(steps: list[Step]) -> dict[int, list[Step]]:
    grouped: dict[int, list[Step]] = {}
    for step in steps:
        grouped.setdefault(step.number, []).append(step)
    return grouped


def _verb(correction: Moment, number: int, old: Part, new: Part) -> str:
    entry = correction.record.header.entry
    if not isinstance(entry, Repair):
        if isinstance(entry, Undo):
            return "put back as it had been" if new.steps else "undone"
        return "repaired again" if old.steps else "restored"
    if not old.steps:
        return "inserted"
    if number == entry.target and entry.kind != "insert":
        return "amended" if new.steps else "struck"
    if not new.steps:
        return "dropped"
    if old.steps[0].entry != new.steps[0].entry and new.goods() < old.goods():
        return "trimmed"
    return "ruled again"


def headline(correction: Moment) -> str:
    """What kind of correction it was. Its own words could give away another player's holdings."""
    entry = correction.record.header.entry
    if isinstance(entry, Repair):
        done = {"amend": "amended entry", "strike": "struck entry", "insert": "added an entry after"}
        return f"A repair {done[entry.kind]} {entry.target}."
    moved = "An undo went back" if isinstance(entry, Undo) else "A redo went on"
    return f"{moved} to entry {correction.last_in_force.number}."


def cash_of(state: State, player: str) -> int:
    """Nothing, if the player's seat has been taken back."""
    return state.books.get(player, {}).get(CASH, 0)


def differences(old: State, new: State, player: str) -> list[str]:
    """Each of the player's figures that changed, from what and to what."""
    if player not in old.names or player not in new.names:
        return []
    found = []
    for asset in old.books[player] | new.books[player]:
        was, now = old.held(player, asset), new.held(player, asset)
        if was != now:
            # A repair of the box can add or remove a stock, which only one of the two states can then name.
            before, after = (old if was else new).describe(asset, was), (new if now else old).describe(asset, now)
            figure, _, what = before.partition(" ")
            if what == after.partition(" ")[2]:
                before = figure  # As in "10 → 30 Valley".
            found.append(f"cash {before} → {after}" if asset == CASH else f"{before} → {after}")
    for name, now in new.figures(player).items():
        if now != (was := old.figures(player)[name]):
            found.append(f"{name} {was} → {now}")
    if old.worth(player) != new.worth(player):
        found.append(f"worth {dollars(old.worth(player))} → {dollars(new.worth(player))}")
    if (player in old.out) != (player in new.out):
        found.append("out of the game" if player in new.out else "back in the game")
    return found
