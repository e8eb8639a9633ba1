"""Works out what a line of the host's would do, asking whatever has to be asked. Nothing here saves anything."""

from collections.abc import Callable
from random import SystemRandom

from msgspec import Struct
from msgspec.structs import replace

from referee.core import limits
from referee.core.conversation import Cancelled, Conversation, Question, Retyped, chosen, numbered
from referee.core.entries import Entry, Note, Redo, Repair, Undo
from referee.core.rules import Refusal
from referee.core.state import State
from referee.core.views import Text
from referee.language.errors import Ambiguous, Guessed
from referee.language.grammar import ParseContext, Query, Reading
from referee.language.guessing.guesser import guess
from referee.language.lines import read_first
from referee.record.history import History, Moment
from referee.record.rework import Conflict
from referee.repairs.planning import interview_in_the_past, leaves_a_question, plan_entry, preview_repair
from referee.tickets.precautions import Precautions
from referee.views.narration import narrate, outcome, reversal

Ruling = Query | list[Moment]
"""A query to answer, or entries to save, all or none."""

_KEPT_BACK = "The referee's own throw or draw."


class _Dice(SystemRandom):
    """Knows whether a line has made the referee throw or draw. Nobody may see that result before it is saved."""

    thrown = False

    def getrandbits(self, bits: int, /) -> int:
        self.thrown = True
        return super().getrandbits(bits)


class Planner(Struct, frozen=True):
    history: History
    context_of: Callable[[History], ParseContext[State]]
    precautions: Precautions
    conversation: Conversation | None = None

    def preview(self, line: str) -> str:
        """What the line would do, in brief. Raises what it would be refused with."""
        try:
            return self._effect(line)
        except Ambiguous:
            raise
        except Refusal as refusal:
            meant = self._guess(line, refusal)
            return f"Did you mean: {meant}? {self._effect(meant)}"

    def plan(self, line: str) -> Ruling:
        try:
            return self._rule(line, typed=line)
        except (Ambiguous, Conflict):
            raise
        except Refusal as refusal:
            context, conversation = self._context(self.history), self.conversation
            if not conversation:
                cause = refusal.refusal if isinstance(refusal, Guessed) else refusal
                raise Guessed(cause, self._guess(line, refusal)) from None
            chosen_line = interview_in_the_past(self.history, line, context, conversation)
            chosen_line = chosen_line or context.grammar.interview(line, context, conversation)
            meant = chosen_line or self._guess(line, refusal)
        if chosen_line and chosen_line == context.grammar.guess_wording(line, context):
            return self._rule(meant, line)  # The menu has read that guess back, and the host took it.
        return self._offer(meant, line, conversation)

    def _guess(self, line: str, refusal: Refusal) -> str:
        """A legal line that the host may have meant. Without one, the refusal stands."""
        context = self._context(self.history)
        cause = refusal.refusal if isinstance(refusal, Guessed) else refusal
        meant = guess(line, context, refusal)
        if not meant:
            raise cause
        try:
            replace(self, conversation=None)._effect(meant)
        except Refusal:
            raise cause from None
        return meant

    def _offer(self, meant: str, typed: str, conversation: Conversation) -> Ruling:
        """Shows the guess with its effect. Enter takes it, and is then the only question asked."""
        unasked = replace(self, conversation=None)
        shown = [Text(unasked._effect(meant), indent=2)]
        try:
            plan: Ruling | None = unasked._rule(meant, typed)
        except Conflict:
            plan = None  # The repair's own conversation follows.
        if isinstance(plan, list) and isinstance(plan[-1].record.header.entry, Repair):
            shown = [
                block for block in narrate(self.history.followed_by(plan), plan[-1])[1:] if isinstance(block, Text)
            ]
        question = Question(
            key=f"guess {meant}",
            label="Enter it? [Y/n]",
            intro=(Text(f"Did you mean: {meant}", "loud"), *shown),
            default="y",
            hint="Enter takes it. Or type `n`, or the line afresh.",
        )
        answer = conversation.ask(question, str)
        if answer.lower() in ("n", "no"):
            raise Cancelled
        if answer.lower() not in ("y", "yes"):
            raise Retyped(answer)
        if isinstance(plan, list) and leaves_a_question(self.history, plan):
            plan = None  # It is ruled again below, with the host to ask.
        if isinstance(plan, list):
            self.precautions.before_moving_on(self.history, plan[-1], conversation)
        return plan or self._rule(meant, typed)

    def _rule(self, line: str, typed: str) -> Ruling:
        moments: list[Moment] = []
        while True:
            history, dice = self.history.followed_by(moments), _Dice()
            context = replace(self._context(history), chance=dice)
            reading, rest = self._read(line, context)
            _require_a_place_on_the_line(reading, dice, len(moments), rest)
            if isinstance(reading, Query):
                return reading
            if dice.thrown and isinstance(reading, Repair):
                return [*moments, *self._repair_by_chance(history, reading, typed, context)]
            if not moments and (strike := self.precautions.instead_of_undo(history, reading)):
                return self._take_back(strike, typed, context)
            ruled = plan_entry(history, reading, typed, context)
            if self.conversation:
                if not moments:
                    self.precautions.if_overtaken(history, line, ruled[-1], self.context_of, self.conversation)
                self.precautions.before_saving(history, ruled[-1], self.conversation)
            moments += ruled
            if not (line := rest):
                return moments

    def _read(self, line: str, context: ParseContext[State]) -> tuple[Reading, str]:
        try:
            return read_first(line, context)
        except Ambiguous as doubt:
            if not self.conversation:
                raise
            lines, choices = [line for line, _ in doubt.choices], numbered([about for _, about in doubt.choices])
            hint = "Type its number, or the line afresh. Ctrl-C cancels."
            intro = (Text(doubt.reason, "title"),)
            question = Question(key=f"which {line}", label="Which", intro=intro, choices=choices, hint=hint)

        def pick(answer: str) -> str:
            try:
                return lines[int(chosen(answer, choices)) - 1]
            except Refusal:
                if " " in answer:
                    raise Retyped(answer) from None
                raise

        return self._read(self.conversation.ask(question, pick), context)

    def _take_back(self, strike: Repair[Entry], typed: str, context: ParseContext[State]) -> list[Moment]:
        """An `undo` asks nothing, unless a ticket that came later depends on what it takes back."""
        try:
            return plan_entry(self.history, strike, typed, replace(context, conversation=None))
        except Conflict:
            return plan_entry(self.history, strike, typed, context)

    def _repair_by_chance(
        self, history: History, repair: Repair[Entry], typed: str, context: ParseContext[State]
    ) -> list[Moment]:
        """The host agrees first, and the result then goes into the record whether or not the repair can be made."""
        preview_repair(history, repair)
        warning = Text("The referee throws or draws once you agree, and the result is recorded.", "loud")
        if self.conversation and not self.conversation.confirm("Make the repair?", warning):
            raise Cancelled
        unasked = replace(context, conversation=None)
        try:
            return plan_entry(history, repair, typed, unasked)
        except Refusal:  # Even "already says that" would tell what was thrown.
            line = repair.spell(history.now.state).replace('"', "'")
            note = Note(f"The referee's result could not go in by itself: {line}"[: limits.NOTE])
            return plan_entry(history, note, typed, unasked)

    def _effect(self, line: str) -> str:
        moments: list[Moment] = []
        effects: list[str] = []
        while line or not effects:
            history, dice = self.history.followed_by(moments), _Dice()
            context = replace(self._context(history), chance=dice)
            reading, line = read_first(line, context)
            _require_a_place_on_the_line(reading, dice, len(moments), line)
            if isinstance(reading, Query):
                return reading.about
            if not moments and (strike := self.precautions.instead_of_undo(history, reading)):
                return f"Takes back #{strike.target} {history.at(strike.target).record.header.canonical}"
            if isinstance(reading, Repair):
                change = preview_repair(history, reading)
                return " ".join([*effects, _KEPT_BACK if dice.thrown else change])
            moments += plan_entry(history, reading, line, replace(context, conversation=None))
            if dice.thrown:
                effects.append(_KEPT_BACK)
            elif isinstance(reading, Undo | Redo):
                effects.append("; ".join(text.text for text in reversal(history.now, moments[-1], done=False)[:-1]))
            else:
                effects += [text.text for text in outcome(moments[-1].head)] or [""]
        return " ".join(effects)

    def _context(self, history: History) -> ParseContext[State]:
        return replace(self.context_of(history), conversation=self.conversation)


def _require_a_place_on_the_line(reading: Reading, dice: _Dice, entries_before: int, rest: str) -> None:
    if isinstance(reading, Query) and (entries_before or rest):
        raise Refusal("Only entries can share a line.", instead="Ask on a line of its own.")
    if dice.thrown and rest:  # If a later part were refused, the result could be thrown again.
        raise Refusal("The referee's own throw or draw comes last on its line.")
    if entries_before >= limits.ENTRIES_ON_A_LINE:
        raise Refusal(f"A line holds up to {limits.ENTRIES_ON_A_LINE} entries.")
