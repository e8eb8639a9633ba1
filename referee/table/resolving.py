"""Carries a repair through the later entries. It adds the steps that are missing, and settles each conflict."""

from random import Random

from msgspec.structs import replace

from referee.audit.repairs import read_in_the_past
from referee.core import limits
from referee.core.conversation import Cancelled, Conversation, Question
from referee.core.entries import Entry, Lesson, Note, Rename, Repair
from referee.core.rules import Refusal
from referee.core.state import State
from referee.core.steps import Step
from referee.core.views import Text
from referee.language.grammar import ParseContext
from referee.language.words import Words
from referee.record.history import Reopened
from referee.record.rework import Conflict, Rework


class _NoDice(Random):
    """A repair can be cancelled and tried again, so a throw or draw within it could be repeated until it suited."""

    def getrandbits(self, bits: int, /) -> int:
        raise Refusal("The referee does not throw or draw for a step of a repair.", "repairs", "Type the result.")


def resolve(repair: Repair[Entry], context: ParseContext[State], rework: Rework, reopened: Reopened) -> None:
    resolver = _Resolver(repair, context, rework)
    resolver.add_typed_steps()
    for step in reopened.later:
        resolver.carry(step)
    resolver.finish()


class _Resolver:
    def __init__(self, repair: Repair[Entry], context: ParseContext[State], rework: Rework) -> None:
        self._rework, self._game, self._repairs = rework, context.game, context.game.repairs
        self._conversation = context.conversation
        self._context = replace(context, chance=_NoDice(), conversation=None)
        self._trim = repair.trim
        self._typed_steps = repair.then or ""
        self._misfit: Refusal | None = None  # Why the next typed step has not gone in.
        self._drop_the_rest = False

    def add_typed_steps(self) -> None:
        """Adds as many as are legal straight after the repair. The others wait for a later step that needs them."""
        while self._add_a_typed_step():
            pass

    def finish(self) -> None:
        while self._repairs.awaited(self._rework.state) and self._add_a_typed_step():
            pass
        if self._typed_steps and self._misfit:
            reason = f"There is no place in the repair for `{self._typed_steps}`. {self._misfit.reason}"
            raise Refusal(reason, self._misfit.rule, self._misfit.instead)

    def carry(self, step: Step) -> None:
        """Keeps, changes or drops one old step, after adding any that must come before it."""
        while not self._try_to_carry(step):
            pass

    def _try_to_carry(self, step: Step) -> bool:
        """Returns False if it added a step instead."""
        rework, conversation = self._rework, self._conversation
        may_change = self._trim or conversation
        if self._drop_the_rest or (may_change and self._repairs.is_spare(rework.state, step)):
            rework.replace(step, None)
            return True
        if formality := self._repairs.formality(rework.state, step):
            rework.add(formality)
            return False
        if (self._typed_steps or conversation) and self._lacks_a_step(step):
            if self._add_a_typed_step() or self._add_the_usual_step():
                return False
            if conversation and (answer := self._ask_for_a_step(step, conversation)) != "later":
                if answer == "drop":
                    rework.replace(step, None)
                return answer == "drop"
        if conversation and self._has_lost_its_cause(step) and self._ask_to_drop(step, conversation):
            rework.replace(step, None)
            return True
        try:
            rework.keep(step)
        except Conflict as conflict:
            return self._settle(step, conflict)
        return True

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
        supplies_it = self._repairs.awaited(after) != awaited or self._game.waiting(after) != self._game.waiting(state)
        return not (supplies_it or self._repairs.awaited(step.before) or isinstance(step.entry, Lesson | Note | Rename))

    def _has_lost_its_cause(self, step: Step) -> bool:
        """Whether a step that is still legal was made for something that no longer happens, such as a debt."""
        state, cause = self._rework.state, self._repairs.awaited(step.before)
        if not cause or cause == self._repairs.awaited(state) or isinstance(step.entry, Note | Rename):
            return False
        return not self._repairs.is_routine(state, step.entry) and self._game.allows(state, step.entry)

    def _settle(self, step: Step, conflict: Conflict) -> bool:
        """Returns False if it added a step, and the old one is to be tried again."""
        if self._lacks_a_step(step) and self._add_the_usual_step():
            return False
        if self._trim and conflict.is_trade:
            self._rework.replace(step, conflict.trimmed)
            return True
        if self._add_a_typed_step():
            return False
        if not self._conversation:
            if self._typed_steps and self._misfit:
                conflict.instead = f"`{self._typed_steps}` does not fit there. {self._misfit.reason}"
            raise conflict
        return self._ask_about(step, conflict, self._conversation)

    def _add_a_typed_step(self) -> bool:
        if not self._typed_steps:
            return False
        try:
            entry, rest = self._read(self._typed_steps, inserting=True)
        except Refusal as refusal:
            self._misfit = refusal
            return False
        if len(self._rework.added) >= limits.ENTRIES_ON_A_LINE:
            raise Refusal(f"A line holds up to {limits.ENTRIES_ON_A_LINE} entries.")
        self._rework.add(entry)
        self._typed_steps = rest
        return True

    def _add_the_usual_step(self) -> bool:
        if usual := self._usual_step() if self._trim else None:
            self._rework.add(usual)
        return bool(usual)

    def _usual_step(self) -> Entry | None:
        usual = self._repairs.usual_step(self._rework.state, self._context.state)
        return usual if usual and self._game.allows(self._rework.state, usual) else None

    def _read(self, line: str, inserting: bool) -> tuple[Entry, str]:
        entry, rest = read_in_the_past(Words.of(line), self._context, self._rework.state, inserting)
        self._game.decide(self._rework.state, entry)
        return entry, rest

    def _read_one(self, line: str, inserting: bool) -> Entry:
        entry, rest = self._read(line, inserting)
        if rest:
            raise Refusal("Type one entry at a time here.")
        return entry

    def _key(self, what: str, step: Step) -> str:
        """The same question can come again once a step has been added."""
        return f"{what} {step.number} {len(self._rework.added)}"

    def _ask_for_a_step(self, step: Step, conversation: Conversation) -> str:
        """Adds the step that the host types. Or returns their choice of `drop` or `later`."""
        state = self._rework.state
        waiting, usual = self._game.waiting(state), self._usual_step()
        default = usual.spell(state) if usual else ""
        choices = {"drop": f"leaves out #{step.number}", "cancel": "changes nothing"}
        if self._game.allows(state, step.entry):
            choices["later"] = f"puts #{step.number} first"
        others = ", ".join(f"`{word}` {meaning}" for word, meaning in choices.items())
        question = Question(
            key=self._key("step", step),
            label=waiting.prompt,
            intro=(Text(f"A step is missing before #{step.number} {step.canonical}. {waiting.headline}.", "loud"),),
            default=default,
            hint=f"Enter gives `{default}`. Or type the step. {others}." if default else f"Type the step. {others}.",
        )

        def read(line: str) -> Entry | str:
            return line.lower() if line.lower() in choices else self._read_one(line, inserting=True)

        answer = conversation.ask(question, read)
        if answer == "cancel":
            raise Cancelled
        if isinstance(answer, str):
            return answer
        self._rework.add(answer)
        return "added"

    def _ask_to_drop(self, step: Step, conversation: Conversation) -> bool:
        cause = self._game.waiting(step.before).headline
        question = Question(
            key=self._key("cause", step),
            label=f"Entry {step.number}",
            intro=(Text(f'#{step.number} {step.canonical} was made at "{cause}", which no longer happens.', "loud"),),
            choices={"keep": "it is true all the same", "drop": "leave it out", "cancel": "change nothing"},
            default="keep",
        )
        choice = conversation.choose(question)
        if choice == "cancel":
            raise Cancelled
        return choice == "drop"

    def _ask_about(self, step: Step, conflict: Conflict, conversation: Conversation) -> bool:
        rework, label = self._rework, f"Entry {step.number}"
        choices = {}
        if conflict.is_trade:
            cut = f"cut it to {conflict.trimmed.spell(rework.state)}" if conflict.trimmed else "none of it is legal"
            choices = {"trim": cut, "all": "trim this and every later trade"}
        choices |= {"drop": "leave it out", "retype": "type another entry in its place"}
        if rework.state.finished:
            choices["end"] = "leave out this and every later entry"
        else:
            choices["insert"] = "type a missing entry to go before it"
        question = Question(
            key=self._key("conflict", step),
            label=label,
            intro=(Text(conflict.reason, "loud"),),
            choices=choices | {"cancel": "change nothing"},
            default="trim" if conflict.is_trade else "",
        )
        choice = conversation.choose(question)
        if choice == "cancel":
            raise Cancelled
        if choice == "insert":
            question = Question(key=self._key("insert", step), label=f"Before entry {step.number}")
            rework.add(conversation.ask(question, lambda line: self._read_one(line, inserting=True)))
            return False
        if choice == "retype":
            question = Question(key=self._key("retype", step), label=label, text=step.canonical)
            rework.replace(step, conversation.ask(question, lambda line: self._read_one(line, inserting=False)))
            return True
        self._trim = self._trim or choice == "all"
        self._drop_the_rest = choice == "end"
        rework.replace(step, conflict.trimmed if choice in ("trim", "all") else None)
        return True
