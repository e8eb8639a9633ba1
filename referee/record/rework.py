"""Rules the later steps of a game again, after a repair has changed an earlier one."""

from referee.core.entries import Entry
from referee.core.game import Game
from referee.core.rules import Refusal
from referee.core.state import State
from referee.core.steps import Step
from referee.record.rows import Outcome, Reruled


class Conflict(Refusal):
    """A later entry that a repair would make illegal."""

    def __init__(self, game: Game[State], step: Step, state: State, cause: str) -> None:
        smaller_trades = game.repairs.smaller_trades(state, step.entry)
        self.is_trade = smaller_trades is not None
        self.trimmed = next((cut for cut in smaller_trades or () if game.allows(state, cut)), None)
        if game.repairs.is_unwanted(state, step):
            instead = "End the line with `trim` to drop the steps that are no longer wanted."
        elif game.repairs.awaited(state):
            examples = game.waiting(state).examples
            example = f", as in `; {examples[0]}`" if examples else ""
            instead = f"A step is missing. Add it to the end of the repair, after a `;`{example}."
        elif self.is_trade:
            instead = "End the line with `trim` to cut such trades to what is legal."
        else:
            instead = "At a terminal, the repair asks what to do about it."
        super().__init__(f"Entry {step.number} ({step.canonical}) would then be refused. {cause}", "repairs", instead)


class ChangedRole(Conflict):
    """A later entry that would still be legal, but would count as something else."""

    def __init__(self, game: Game[State], step: Step, state: State) -> None:
        super().__init__(game, step, state, "")
        was, self.role = game.repairs.role(step.before, step.entry), game.repairs.role(state, step.entry)
        self.is_trade = game.repairs.is_preliminary(step.before, step.entry)  # `trim` drops it as it does a trade.
        self.reason = f"Entry {step.number} ({step.canonical}) was {was}, and would become {self.role}."
        if self.is_trade:
            self.instead = "End the line with `trim` to drop the steps that are no longer wanted."
        else:
            self.instead = (
                f"A step is missing: {game.waiting(state).headline}. Add it to the end of the repair, after a `;`."
            )


class Rework:
    """The game from the place of a repair onward, built up one step at a time."""

    def __init__(self, game: Game[State], state: State, first_added: int) -> None:
        self.game, self.state, self._first_added = game, state, first_added
        self.outcomes: list[Outcome] = []  # They are only those that differ from the record, in playing order.
        self.added: list[Reruled[Entry]] = []
        self.by_referee: set[int] = set()  # The numbers of the added steps that are a seat's own moves.
        self.roles_may_change = False
        self._unchanged: Step | None = None  # The latest step, if it has no outcome here.

    def begin(self, number: int, entry: Entry | None) -> None:
        """Rules on the repair's own entry. A strike has none."""
        self._rule(number, entry)

    def keep(self, step: Step) -> None:
        """Rules on an old step again. Raises Conflict if it cannot stand."""
        if self.game.repairs.is_unwanted(self.state, step):
            raise Conflict(self.game, step, self.state, "It is no longer wanted.")
        role = self.game.repairs.role
        if role(self.state, step.entry) != role(step.before, step.entry) and not self.roles_may_change:
            raise ChangedRole(self.game, step, self.state)
        try:
            draft = self.game.decide(self.state, step.entry, step.number)
        except Refusal as refusal:
            raise Conflict(self.game, step, self.state, refusal.reason) from None
        events = tuple(draft.events)
        self._unchanged = step if events == step.events else None
        if not self._unchanged:
            self.outcomes.append((Reruled(step.number, step.entry.spell(self.state), step.entry), events))
        self.state = draft.state

    def replace(self, step: Step, entry: Entry | None) -> None:
        """Puts another entry in an old step's place, or drops it."""
        self._rule(step.number, entry)

    def add(self, entry: Entry, by_referee: bool = False) -> None:
        if last := self._unchanged:  # An added step is found by the outcome that is stored just before it.
            self.outcomes.append((Reruled(last.number, last.canonical, last.entry), last.events))
        self.added.append(self._rule(self._first_added + len(self.added), entry))
        if by_referee:
            self.by_referee.add(self.added[-1].number)

    def _rule(self, number: int, entry: Entry | None) -> Reruled[Entry]:
        self._unchanged = None
        if not entry:
            marker: Reruled[Entry] = Reruled(number, "", None)
            self.outcomes.append((marker, ()))
            return marker
        draft = self.game.decide(self.state, entry, number)
        marker = Reruled(number, entry.spell(self.state), entry)
        self.outcomes.append((marker, tuple(draft.events)))
        self.state = draft.state
        return marker
