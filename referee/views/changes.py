"""A player's part in an entry, and what an undo, a redo or a repair did to them.

Nothing here speaks of anyone else's books. Sentences are made for `today`: with its names, and for its reader.
"""

from collections.abc import Callable, Iterable
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from referee.core.entries import Redo, Repair, Undo
from referee.core.events import Event
from referee.core.game import Game
from referee.core.state import BANK, CASH, State
from referee.core.steps import Step
from referee.core.text import dollars, listed, sentence, signed_dollars, stopped
from referee.record.history import EntryInForce, Moment, diverge

_MOST_TOLD_IN_A_SUMMARY = 2
_FORMER_PLAYER = "Former player"
_REPAIRED = {
    "amend": "Entry {} was amended",
    "strike": "Entry {} was struck",
    "insert": "An entry was inserted after {}",
}
# Each verb, whether it tells of a rise or a fall, and whether it tells of debts.
_GAINS_AND_LOSSES = (("gains", 1, False), ("loses", -1, False), ("owes another", 1, True), ("no longer owes", -1, True))


def as_told(today: State, then: State) -> State:
    """An earlier state with today's names and reader. Whoever has been unseated since goes unnamed."""
    names = then.names
    if names is not today.names and names != today.names:
        names = {player: today.names.get(player, _FORMER_PLAYER) for player in names}
    return replace(then, names=names, reader=today.reader)


class PlayerPart(Struct, frozen=True):
    """One player's events, each with its step."""

    player: str
    happenings: list[tuple[Step, Event]] = []

    @property
    def step(self) -> Step:
        """The first in which the player had a part."""
        return self.happenings[0][0]

    def events(self) -> list[Event]:
        return [event for _, event in self.happenings]

    def cash(self) -> int:
        return sum(event.changes(self.player).get(CASH, 0) for event in self.events())

    def goods(self) -> int:
        """How much changed hands besides cash, whichever way it went."""
        changes = (change for event in self.events() for change in event.changes(self.player).items())
        return sum(abs(amount) for asset, amount in changes if asset != CASH)

    def summary(self, today: State) -> str:
        main = self._main()
        if len(main) > _MOST_TOLD_IN_A_SUMMARY:
            return stopped(sentence(listed(dict.fromkeys(event.gist for _, event in main))))
        return " ".join(event.tell(as_told(today, step.state)) for step, event in main)

    def in_full(self, today: State) -> str:
        """Every sum, and their total if there are several."""
        main = self._main()
        told = " ".join(filter(None, (event.tell(as_told(today, step.state)) for step, event in main)))
        payments = [cash for _, event in main if (cash := event.changes(self.player).get(CASH))]
        return f"{told} In all, {signed_dollars(sum(payments))}." if len(payments) > 1 else told

    def _main(self) -> list[tuple[Step, Event]]:
        return [(step, event) for step, event in self.happenings if event.changes(self.player)] or self.happenings


def parts(steps: Iterable[Step]) -> dict[str, PlayerPart]:
    """Each player's part in these steps."""
    found: dict[str, PlayerPart] = {}
    for step in steps:
        for event in step.events:
            for player in set(event.parties()) - {BANK}:
                if player not in found:
                    found[player] = PlayerPart(player)
                found[player].happenings.append((step, event))
    return found


class Revision(Struct, frozen=True):
    """One entry, before and after a correction. It has several steps where a repair added to it."""

    correction: Moment
    number: int
    old: list[Step] = []
    new: list[Step] = []


class Change(Struct, frozen=True):
    """A player's part in one entry, before and after a correction."""

    revision: Revision
    old: PlayerPart
    new: PlayerPart

    @property
    def verb(self) -> str:
        """What became of the entry, such as "struck"."""
        entry, was, now = self.revision.correction.record.header.entry, self.revision.old, self.revision.new
        if isinstance(entry, Undo):
            return "put back as it had been" if now else "undone"
        if not isinstance(entry, Repair):
            return "repaired again" if was else "restored"
        if not was:
            return "inserted"
        if self.revision.number == entry.target and entry.kind != "insert":
            return "amended" if now else "struck"
        if not now:
            return "dropped"
        if was[0].entry != now[0].entry and self.new.goods() < self.old.goods():
            return "trimmed"
        return "ruled again"

    def told(self, today: State) -> str:
        old, new = self.old.in_full(today), self.new.in_full(today)
        figures = f"Was: {old} Now: {new}" if old and new else new or f"No longer: {old}"
        if new and not old and self.revision.old:  # The player's statement has no line that would date it.
            figures = f"Now, in {self.revision.new[0].before.when()}: {new}"
        return f"Entry {self.revision.number} was {self.verb}. {figures}"


def is_correction(moment: Moment) -> bool:
    return isinstance(moment.record.header.entry, Undo | Redo | Repair)


def reversed_by(before: Moment, after: Moment) -> list[EntryInForce]:
    """The entries that an undo took back or a redo restored, the latest first."""
    longer, shorter = (before, after) if isinstance(after.record.header.entry, Undo) else (after, before)
    return list(takewhile(lambda entry: entry is not shorter.last_in_force, longer.last_in_force.stack()))


def changes(
    before: Moment, after: Moment, explained: Callable[[Step], Step] = lambda step: step
) -> dict[str, list[Change]]:
    """For each player, the entries in which their part is no longer what it was."""
    gone, come = (list(map(explained, steps)) for steps in diverge(before.head, after.head))
    revisions = {step.number: Revision(after, step.number) for step in (*gone, *come)}
    for step in gone:
        revisions[step.number].old.append(step)
    for step in come:
        revisions[step.number].new.append(step)
    found: dict[str, list[Change]] = {}
    for revision in revisions.values():
        if [step.events for step in revision.old] == [step.events for step in revision.new]:
            continue
        old_parts, new_parts = parts(revision.old), parts(revision.new)
        for player in old_parts | new_parts:
            old, new = old_parts.get(player) or PlayerPart(player), new_parts.get(player) or PlayerPart(player)
            if old.events() != new.events():
                found.setdefault(player, []).append(Change(revision, old, new))
    return found


def headline(correction: Moment) -> str:
    """What kind of correction it was. Its own words could give away a player's holdings."""
    entry = correction.record.header.entry
    if isinstance(entry, Repair):
        return "A player was removed" if entry.removed else _REPAIRED[entry.kind].format(entry.target)
    moved = "An undo went back" if isinstance(entry, Undo) else "A redo went on"
    return f"{moved} to entry {correction.last_in_force.number}"


class Difference(Struct, frozen=True):
    """One player's books before and after a correction. They have a seat in both."""

    player: str
    old: State
    new: State

    def in_figures(self, game: Game[State]) -> list[str]:
        """For the player: each figure that changed, from what and to what."""
        found = []
        for asset, was, now in self._holdings():
            # A repair of the box can add or remove a stock, which only one of the two states can then name.
            knows_it = self.new if now else self.old
            if asset == CASH:
                found.append(f"cash {dollars(was)} → {dollars(now)}")
            else:
                found.append(f"{game.views.quantity(knows_it, asset, was)} → {knows_it.describe(asset, now)}")
        found += [f"{name} {was} → {now}" for name, was, now in self._figures()]
        return [*found, *filter(None, (self._worth(), self._status("out of the game", "back in the game")))]

    def as_gains_and_losses(self) -> str:
        """For the host. Empty if nothing changed."""
        debts = {asset for total, assets in self.new.totals().items() if total != CASH for asset in assets}
        clauses = []
        for verb, sign, of_debts in _GAINS_AND_LOSSES:
            state = self.new if sign > 0 else self.old
            moved = (
                (asset, sign * (now - was)) for asset, was, now in self._holdings() if (asset in debts) == of_debts
            )
            if things := listed(state.describe(asset, amount) for asset, amount in moved if amount > 0):
                clauses.append(f"{verb} {things}")
        clauses += [f"is on {name} {now}" for name, _, now in self._figures()]
        changed = ", ".join(filter(None, (*clauses, self._status("is out", "is back in"))))
        name = self.new.name(self.player)
        if worth := self._worth():
            return f"{name} {changed or 'holds the same'} ({worth})."
        if [asset for asset, _, _ in self._holdings()] == [CASH]:  # A change of prices has made up for it.
            return f"{name} {changed} (worth is the same)."
        return changed and stopped(f"{name} {changed}")

    def _holdings(self) -> list[tuple[str, int, int]]:
        old, new = self.old.books[self.player], self.new.books[self.player]
        amounts = ((asset, old.get(asset, 0), new.get(asset, 0)) for asset in old | new)
        return [(asset, was, now) for asset, was, now in amounts if was != now]

    def _figures(self) -> list[tuple[str, int, int]]:
        old, new = self.old.figures(self.player), self.new.figures(self.player)
        return [(name, old[name], now) for name, now in new.items() if now != old[name]]

    def _worth(self) -> str:
        was, now = self.old.worth(self.player), self.new.worth(self.player)
        return f"worth {dollars(was)} → {dollars(now)}" if was != now else ""

    def _status(self, went_out: str, came_back: str) -> str:
        is_out = self.player in self.new.out
        if is_out == (self.player in self.old.out):
            return ""
        return went_out if is_out else came_back


def differences(old: State, new: State) -> list[Difference]:
    return [Difference(player, old, new) for player in new.names if player in old.names]
