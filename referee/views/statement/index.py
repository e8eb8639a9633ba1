"""Finds the entries that belong on each player's statement."""

from referee.core.entries import Entry, Redo, Undo
from referee.core.steps import Step
from referee.record.history import History, Moment, diverge
from referee.views.changes import PlayerPart, differences, is_correction, parts, reversed_by
from referee.views.corrections.fates import Fate, fates


class Index:
    """Who had a part in which entry, up to one moment. Each step is read once, for all the players together."""

    def __init__(self, history: History) -> None:
        self._history = history
        self.moment: Moment | None = None
        self.standing: dict[str, dict[int, PlayerPart]] = {}  # By player and then by number, in playing order.
        self.first: dict[str, dict[int, PlayerPart]] = {}  # The same for every entry as it was made, oldest first.
        self.corrections: dict[str, dict[int, list[str]]] = {}  # The figures that each undo, redo or repair changed.
        self.added_by: dict[int, int] = {}  # For a step that a repair put in, that repair.
        self.undone_by: dict[int, int] = {}
        self.last_correction = 0
        self.fates: dict[int, Fate] = {}
        self.as_made: dict[int, Entry] = {}
        self._parts: dict[Step, dict[str, PlayerPart]] = {}

    def catch_up(self, moment: Moment) -> None:
        """Each thread asks about the latest moment that it knows of. One that is behind is given the newer books."""
        if self.moment and self.moment.number >= moment.number:
            return
        read, last_correction = self.moment.number if self.moment else 0, self.last_correction
        for unread in self._history.moments[read : moment.number]:
            if is_correction(unread):
                self._take_in_correction(self._history.at(unread.number - 1), unread)
            else:
                self._take_in_step(self.first, unread.head)
        gone, come = diverge(self.moment.head if self.moment else None, moment.head)
        for step in gone:
            for player in self._parts[step]:
                del self.standing[player][step.number]
        for step in come:
            self._take_in_step(self.standing, step)
        if self.last_correction != last_correction:
            self.fates = fates(moment)
        self.moment = moment

    def _take_in_step(self, index: dict[str, dict[int, PlayerPart]], step: Step) -> None:
        self.as_made.setdefault(step.number, step.entry)
        if step not in self._parts:
            self._parts[step] = parts([self._history.game.answers.explained(step)])
        for player, part in self._parts[step].items():
            index.setdefault(player, {})[step.number] = part

    def _take_in_correction(self, before: Moment, after: Moment) -> None:
        entry, self.last_correction = after.record.header.entry, after.number
        if isinstance(entry, Undo):
            self.undone_by |= dict.fromkeys((one.number for one in reversed_by(before, after)), after.number)
        elif isinstance(entry, Redo):
            for restored in reversed_by(before, after):
                del self.undone_by[restored.number]
        elif added := {marker.number for marker, _ in after.record.outcomes} - self.as_made.keys():
            for step in (step for step in after.head.path() if step.number in added):
                self.added_by[step.number] = after.number
                self._take_in_step(self.first, step)
        for difference in differences(before.state, after.state):
            if figures := difference.in_figures(self._history.game):
                self.corrections.setdefault(difference.player, {})[after.number] = figures

    def place(self, step: Step) -> tuple[int, int]:
        """Where a standing step's line goes. One that a repair put in follows the entry that it was put after."""
        typed = step
        while typed.number in self.added_by and typed.previous:
            typed = typed.previous
        return typed.number, step.depth

    def last_to_rule_again(self, number: int) -> int:
        """The latest standing repair of anything that comes before that entry."""
        assert self.moment
        for repair in self.moment.last_in_force.stack():
            if repair.record.outcomes and repair.previous:
                gone, _ = diverge(repair.previous.head, repair.head)
                if any(step.number == number for step in gone):
                    return repair.number
        raise AssertionError("Only a repair can change an entry.")
