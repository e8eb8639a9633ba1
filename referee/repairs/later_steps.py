"""Carries a repair through the later entries. It adds the steps that are missing, and settles each conflict."""

from referee.core import autoplay, limits
from referee.core.entries import Entry, Lesson, Note, Rename, Repair, Roll
from referee.core.rules import Refusal
from referee.core.state import State
from referee.core.steps import Step
from referee.language.grammar import ParseContext
from referee.record.reopening import Reopened
from referee.record.rework import ChangedRole, Conflict, Rework
from referee.repairs.past_entries import PastEntries
from referee.repairs.questions import RepairQuestions
from referee.repairs.typed_steps import TypedSteps
from referee.repairs.whose_step import is_a_seats_choice, is_a_step_of


def resolve(
    repair: Repair[Entry],
    context: ParseContext[State],
    rework: Rework,
    reopened: Reopened,
    *,
    cuts_trades: bool = False,
) -> None:
    """With `cuts_trades`, a trade that has become illegal is cut unasked. Unlike `trim`, it settles nothing else."""
    if not context.conversation:
        # Striking or inserting a throw is meant to shift the later ones. A pipe lets it, and names any change of role.
        strikes_a_throw = repair.kind == "strike" and reopened.replaced and isinstance(reopened.replaced.entry, Roll)
        inserts_a_throw = repair.kind == "insert" and isinstance(repair.entry, Roll)
        rework.roles_may_change = bool(strikes_a_throw or (inserts_a_throw and not repair.trim))
    resolver = _Resolver(repair, context, rework, reopened.replaced, cuts_trades)
    resolver.add_typed_steps()
    for step in reopened.later:
        resolver.carry(step)
    resolver.finish()


class _Resolver:
    def __init__(
        self,
        repair: Repair[Entry],
        context: ParseContext[State],
        rework: Rework,
        taken_out: Step | None,
        cuts_trades: bool,
    ) -> None:
        self._rework, self._game, self._repairs = rework, context.game, context.game.repairs
        self._present, self._entries = context.state, PastEntries(context)
        self._ask: RepairQuestions | None = None
        if context.conversation:
            self._ask = RepairQuestions(context.conversation, rework, self._entries, repair)
        self._taken_out, self._trim, self._cuts_trades = taken_out, repair.trim, cuts_trades
        self._removed = repair.removed.id if repair.removed else ""
        self._typed_steps = TypedSteps(repair, context.game, self._entries)
        self._drop_the_rest = False
        self._denied: list[Entry] = []  # Old entries that the host has said did not happen.
        # A move is a step that nothing waited for, such as a throw, with the answers that follow it.
        self._changes_before_the_move = 0

    def add_typed_steps(self) -> None:
        """Adds as many as are legal straight after the repair. The others wait for a later step that needs them."""
        while self._add_a_typed_step():
            pass

    def finish(self) -> None:
        while self._repairs.awaited(self._rework.state) and self._add_a_typed_step():
            pass
        if self._typed_steps and (misfit := self._typed_steps.misfit):
            reason = f"There is no place in the repair for `{self._typed_steps.spell(self._present)}`. {misfit.reason}"
            raise Refusal(reason, misfit.rule, misfit.instead)

    def carry(self, step: Step) -> None:
        """Keeps, changes or drops one old step, after adding any that must come before it."""
        while True:
            if not self._repairs.awaited(step.before):
                self._changes_before_the_move = len(self._rework.outcomes)
            if self._try_to_carry(step):
                return

    def _try_to_carry(self, step: Step) -> bool:
        """Returns False if it added a step instead."""
        rework, by_a_seat = self._rework, is_a_seats_choice(self._game, step)
        stand_in = self._repairs.stand_in(step, self._removed) if self._removed else None
        if stand_in or self._is_dropped_unasked(step, by_a_seat):
            rework.replace(step, stand_in)
            return True
        if self._add_what_asks_nobody(step, by_a_seat):
            return False
        if self._ask and not by_a_seat and self._is_denied(step, self._ask):
            return True
        if (self._typed_steps or self._ask) and self._lacks_a_step(step):
            if self._add_a_typed_step() or self._add_the_usual_step():
                return False
            answer = self._ask.missing_step(step, self._usual_step()) if self._ask else "later"
            if isinstance(answer, Entry):
                rework.add(answer)
                return False
            if answer == "drop":
                rework.replace(step, None)
                return True
        try:
            rework.keep(step)
        except Conflict as conflict:
            return self._settle(step, conflict)
        return True

    def _is_dropped_unasked(self, step: Step, by_a_seat: bool) -> bool:
        state = self._rework.state
        if self._drop_the_rest or (self._removed and is_a_step_of(self._removed, step)):
            return True
        may_drop = self._trim or self._ask or self._removed or by_a_seat
        return bool(may_drop and self._repairs.is_unwanted(state, step)) or self._repairs.no_longer_applies(state, step)

    def _add_what_asks_nobody(self, step: Step, by_a_seat: bool) -> bool:
        """A step that the rules force, or the move with which a seat that the referee plays meets a new debt."""
        rework, state = self._rework, self._rework.state
        if forced := self._repairs.forced_step(state, step):
            rework.add(forced)
            return True
        if state.autoplay and (self._lacks_a_step(step) or not (by_a_seat or self._game.allows(state, step.entry))):
            for entry in (move := autoplay.awaited_move(self._game, state)):
                rework.add(entry, by_referee=True)
            return bool(move)
        return False

    def _is_denied(self, step: Step, ask: RepairQuestions) -> bool:
        """Asks about a legal step that may have been typed only because of the slip. True if it does not stand."""
        rework = self._rework
        move_changed = len(rework.outcomes) > self._changes_before_the_move
        doubt = self._repairs.doubt(rework.state, step, move_changed)
        if not doubt or not self._game.allows(rework.state, step.entry):
            return False
        likelier = self._repairs.likelier(rework.state, step)
        if likelier and not self._game.allows(rework.state, likelier):
            likelier = step.entry
        choice = ask.doubt(step, doubt, likelier)
        if choice != "keep":
            self._denied.append(step.entry)
        if choice == "move":
            rework.replace(step, likelier)
        elif choice != "keep":
            rework.replace(step, ask.entry_instead(step) if choice == "retype" else None)
        return choice != "keep"

    def _lacks_a_step(self, step: Step) -> bool:
        """Whether the game now waits for something that it did not wait for, and that this step does not supply."""
        state = self._rework.state
        awaited = self._repairs.awaited(state)
        if not awaited or awaited == self._repairs.awaited(step.before):
            return False
        try:
            after = self._game.decide(state, step.entry, step.number).state
        except Refusal:
            return True
        needed = self._repairs.still_needed
        supplies_it = self._repairs.awaited(after) != awaited or needed(after) != needed(state)
        return not (supplies_it or isinstance(step.entry, Lesson | Note | Rename))

    def _settle(self, step: Step, conflict: Conflict) -> bool:
        """Returns False if it added a step, and the old one is to be tried again."""
        if self._lacks_a_step(step) and self._add_the_usual_step():
            return False
        is_the_referees_own = is_a_seats_choice(self._game, step) and not self._lacks_a_step(step)
        if is_the_referees_own or (self._trim and conflict.is_trade):
            self._rework.replace(step, conflict.trimmed)
            return True
        if self._add_a_typed_step():
            return False
        if self._cuts_trades and conflict.is_trade and not isinstance(conflict, ChangedRole):
            self._rework.replace(step, conflict.trimmed)
            return True
        if not self._ask:
            if self._typed_steps and (misfit := self._typed_steps.misfit):
                conflict.instead = f"`{self._typed_steps.spell(self._present)}` does not fit there. {misfit.reason}"
            raise conflict
        return self._settle_by_asking(step, conflict, self._ask)

    def _settle_by_asking(self, step: Step, conflict: Conflict, ask: RepairQuestions) -> bool:
        choice = ask.conflict(step, conflict)
        if choice == "insert":
            self._rework.add(ask.entry_before(step))
            return False
        if choice == "retype":
            self._rework.replace(step, ask.entry_instead(step))
            return True
        self._trim = self._trim or choice == "all"
        self._drop_the_rest = choice == "end"
        self._rework.replace(step, conflict.trimmed if choice in ("trim", "all") else None)
        return True

    def _add_a_typed_step(self) -> bool:
        if not (entry := self._typed_steps.take(self._rework.state)):
            return False
        if len(self._rework.added) >= limits.ENTRIES_ON_A_LINE:
            raise Refusal(f"A line holds up to {limits.ENTRIES_ON_A_LINE} entries.")
        self._rework.add(entry)
        return True

    def _add_the_usual_step(self) -> bool:
        usual = self._usual_step() if self._trim else None
        if usual:
            self._rework.add(usual)
        return bool(usual)

    def _usual_step(self) -> Entry | None:
        usual = self._repairs.usual_step(self._rework.state, self._present)
        if not usual or self._was_taken_out(usual):
            return None
        return usual if self._game.allows(self._rework.state, usual) else None

    def _was_taken_out(self, entry: Entry) -> bool:
        """Whether it is the very answer that the host has just struck or replaced."""
        if isinstance(entry, Lesson) and entry in self._denied:
            return True
        old = self._taken_out
        if not old or entry != old.entry:
            return False
        awaited = self._repairs.awaited
        return isinstance(entry, Lesson) or awaited(self._rework.state) == awaited(old.before)
