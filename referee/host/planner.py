"""Works out what a line of the host's would do, asking whatever has to be asked. Nothing here saves anything."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import pairwise

from msgspec import Struct, field
from msgspec.structs import replace

from referee.core import limits
from referee.core.conversation import Cancelled, Conversation, Question, Retyped, chosen, numbered
from referee.core.entries import Entry, Redo, Repair, Undo
from referee.core.rules import Refusal
from referee.core.sight import EVERYTHING, Sight
from referee.core.state import State
from referee.core.views import Text
from referee.host.chance import Dice, repair_by_chance
from referee.host.hiding import (
    CHECKED_UNSEEN,
    asking_first,
    discreet,
    involves_hidden_books,
    is_read_from_hidden_books,
    require_a_whole_line,
)
from referee.host.unentered import UnenteredLines
from referee.language.errors import Ambiguous, Guessed
from referee.language.grammar import ParseContext, Query, Reading
from referee.language.guessing.guesser import guess
from referee.language.guessing.offering import offer
from referee.language.guessing.spotting import spot
from referee.language.lines import read_part
from referee.language.speech.order_words import PLAYER, Proposal
from referee.language.splitting import clean
from referee.record.history import History, Moment
from referee.record.rework import Conflict
from referee.repairs.planning import leaves_a_question, plan_entry, preview_repair
from referee.repairs.verbs import UnreadEntry
from referee.tickets.confirmations import Confirmations
from referee.views.briefing import label
from referee.views.narration import narrate, outcome, reversal

Plan = Query | list[Moment]
"""A query to answer, or entries to save, all or none."""

_NOT_THROWN_YET = "The referee's own throw or draw."


class Planner(Struct, frozen=True):
    history: History
    context_of: Callable[[History], ParseContext[State]]
    confirmations: Confirmations
    conversation: Conversation | None = None
    sight: Sight = EVERYTHING
    unentered: UnenteredLines = field(default_factory=UnenteredLines)
    is_preview: bool = False  # A preview asks nothing, and does not rule on the entries after a repair.
    seats_moves: Callable[[History], list[Moment]] = lambda history: []
    """The moves that the referee's seats make between two entries of one line."""

    def preview(self, line: str) -> str:
        """What the line would do, in brief. Raises what it would be refused with."""
        try:
            return self._preview(line)
        except Refusal as refusal:
            if self.sight.hides(*refusal.books_of):
                return CHECKED_UNSEEN
            raise discreet(refusal, self._context(self.history)) from None

    def plan(self, line: str) -> Plan:
        try:
            return self._plan(line)
        except Refusal as refusal:
            raise discreet(refusal, self._context(self.history)) from None

    def _preview(self, line: str) -> str:
        context = self._context(self.history)
        names_a_hidden_player = self.sight.hidden and self.sight.hides(*spot(line, context).ids(PLAYER))
        if names_a_hidden_player:
            require_a_whole_line(line, context)
        try:
            return self._effect(Proposal(command=line))
        except Ambiguous:
            raise
        except Refusal as refusal:
            if names_a_hidden_player:
                raise  # Only legal guesses are offered, so a guess would tell of that player's books.
            meant, effect = self._guess(line, refusal)
            return f"Did you mean: {meant.spell(self.history.now.state)}? {effect}"

    def _plan(self, line: str) -> Plan:
        try:
            return self._rule(Proposal(command=line), line)
        except (Ambiguous, Conflict):
            raise
        except Refusal as refusal:
            context, conversation = self._context(self.history), self.conversation
            if not conversation:
                raise Guessed(_cause(refusal), self._guess(line, refusal)[0].spell(context.state)) from None
            cause, entry = _cause(refusal), None
            if isinstance(cause, UnreadEntry) and cause.line == clean(line):  # No other entry shares the line.
                entry = cause.interview(conversation)
            entry = entry or context.grammar.interview(line, context, conversation)
            meant = Proposal((entry,)) if entry else self._guess(line, refusal)[0]
        if entry and entry == context.grammar.guess_wording(line, context):
            return self._rule(meant, line)  # The menu has read that guess back, and the host took it.
        return self._offer(meant, line, conversation, is_from_the_menu=bool(entry))

    def _guess(self, line: str, refusal: Refusal) -> tuple[Proposal, str]:
        """What the host may have meant, and its effect. If there is no legal guess, the refusal stands."""
        context = self._context(self.history)
        with suppress(Refusal):
            if (meant := guess(line, context, refusal)) and not is_read_from_hidden_books(meant, line, context):
                return meant, replace(self, conversation=None)._effect(meant)
        raise _cause(refusal) from None

    def _offer(self, meant: Proposal, typed: str, conversation: Conversation, is_from_the_menu: bool) -> Plan:
        """Shows the guess with its effect. If the host takes it, nothing more is asked."""
        unasked = replace(self, conversation=None)
        shown = [Text(unasked._effect(meant), indent=2)]
        try:
            plan: Plan | None = unasked._rule(meant, typed)
        except Conflict:
            plan = None  # The repair's own conversation follows.
        asks = "Ask it?" if isinstance(plan, Query) else "Record it?"
        is_a_repair = isinstance(plan, list) and isinstance(plan[-1].record.header.entry, Repair)
        if self.sight.hidden and (is_a_repair or isinstance(plan, Query)):
            plan = None  # The guess is planned again below, where it can ask before it shows hidden books.
        if isinstance(plan, list) and is_a_repair:
            told = narrate(self.history.followed_by(plan), plan[-1], self.sight)
            shown = [block for block in told[1:] if isinstance(block, Text)]
        line, hint = meant.spell(self.history.now.state), "Or type the line afresh."
        question = Question(key=f"guess {line}", label=asks, takes_text=not is_from_the_menu, hint=hint)
        if (answer := offer("" if is_from_the_menu else line, question, conversation, str, shown)) is not None:
            raise Cancelled if answer.lower() in ("n", "no") else Retyped(answer)
        if isinstance(plan, list) and leaves_a_question(self.history, plan):
            plan = None  # The guess is planned again below, where its question can be put to the host.
        if isinstance(plan, list):
            self.unentered.ask_before(plan[-1], line, self.history, conversation, self._legal_form)
            self.confirmations.before_moving_on(self.history, plan[-1], conversation)
        # A query is read again with the host there to ask, since `dispute` has questions of its own.
        return plan if isinstance(plan, list) else self._rule(meant, typed)

    def _legal_form(self, line: str, history: History) -> str:
        """The trades that the line stands for, or is guessed to, in full. Empty if it stands for no legal ones."""
        previewing = replace(self, history=history, is_preview=True, sight=EVERYTHING)
        try:
            plan = previewing._rule(Proposal(command=line), line)
        except Ambiguous:
            return line
        except Refusal as refusal:
            try:
                plan = previewing._rule(previewing._guess(line, refusal)[0], line)
            except Refusal:
                return ""
        headers = [] if isinstance(plan, Query) else [moment.record.header for moment in plan]
        trades = (one for one in headers if isinstance(one.entry, history.game.trades) and not one.by_referee)
        return "; ".join(header.canonical for header in trades)

    def _effect(self, meant: Proposal) -> str:
        plan = replace(self, is_preview=True)._rule(meant, meant.command)
        return plan.about if isinstance(plan, Query) else " ".join(self._told(plan))

    def _rule(self, meant: Proposal, typed: str) -> Plan:
        """Rules on each part of the line. A preview stops at a part that it may not show, and describes that part."""
        moments: list[Moment] = []
        readings: Sequence[Reading] = meant.entries
        line, asking = meant.command, None if self.is_preview else self.conversation
        while readings or line or not moments:
            history, dice = self.history.followed_by(moments), Dice()
            context = replace(self._context(history), chance=dice, typed=typed)
            if not readings:
                readings, line = self._read(line, context)
            reading, *readings = readings
            _require_a_place_on_the_line(reading, dice, len(moments), bool(readings or line))
            if isinstance(reading, Query):
                return asking_first(reading, replace(context, conversation=self.conversation))
            context = replace(context, conversation=asking)
            if not moments and (strike := self.confirmations.instead_of_undo(history, reading)):
                return self._take_back(strike, typed, context)
            if self.is_preview and self.sight.hidden and involves_hidden_books(history, reading, self.sight):
                return Query(list, " ".join([*self._told(moments), CHECKED_UNSEEN]))
            if isinstance(reading, Repair) and self.is_preview:
                change = preview_repair(history, reading)
                return Query(list, " ".join([*self._told(moments), _NOT_THROWN_YET if dice.thrown else change]))
            if isinstance(reading, Repair) and dice.thrown:
                return [*moments, *repair_by_chance(history, reading, typed, context)]
            ruled = plan_entry(history, reading, typed, context)
            if dice.thrown and self.is_preview:
                return Query(list, " ".join([*self._told(moments), _NOT_THROWN_YET]))
            if asking:
                if not moments:
                    self.confirmations.if_overtaken(history, typed, ruled[-1], self.context_of, asking)
                self.unentered.ask_before(ruled[-1], typed, history, asking, self._legal_form)
                self.confirmations.before_saving(history, ruled[-1], asking)
            moments += ruled
            if readings or line:
                moments += self.seats_moves(history.followed_by(ruled))
        return moments

    def _told(self, moments: list[Moment]) -> Iterator[str]:
        for before, moment in pairwise([self.history.now, *moments]):
            if isinstance(moment.record.header.entry, Undo | Redo):
                yield "; ".join(text.text for text in reversal(before, moment, done=False, sight=self.sight)[:-1])
            else:
                yield from (text.text for text in outcome(moment.head, self.sight))

    def _read(self, line: str, context: ParseContext[State]) -> tuple[Sequence[Reading], str]:
        try:
            return read_part(line, context)
        except Ambiguous as doubt:
            if self.is_preview or not self.conversation:
                raise
            lines, choices = [line for line, _ in doubt.choices], numbered([about for _, about in doubt.choices])
            hint = "Type its number, or the line afresh."
            question = Question(key=f"which {line}", label=doubt.reason, prompt="Which", choices=choices, hint=hint)

        def pick(answer: str) -> str:
            try:
                return lines[int(chosen(answer, choices)) - 1]
            except Refusal:
                if " " in answer or any(verb.name == answer.lower() for verb in context.verbs):
                    raise Retyped(answer) from None
                raise

        return self._read(self.conversation.ask(question, pick), context)

    def _take_back(self, strike: Repair[Entry], typed: str, context: ParseContext[State]) -> Plan:
        """An `undo` asks nothing, unless a ticket that came later depends on what it takes back."""
        if self.is_preview:
            return Query(list, f"Takes back #{strike.target} {label(self.history.at(strike.target), self.sight)}")
        try:
            return plan_entry(self.history, strike, typed, replace(context, conversation=None))
        except Conflict:
            return plan_entry(self.history, strike, typed, context)

    def _context(self, history: History) -> ParseContext[State]:
        return replace(self.context_of(history), conversation=self.conversation)


def _cause(refusal: Refusal) -> Refusal:
    return refusal.refusal if isinstance(refusal, Guessed) else refusal


def _require_a_place_on_the_line(reading: Reading, dice: Dice, entries_before: int, more_follows: bool) -> None:
    if isinstance(reading, Query) and (entries_before or more_follows):
        raise Refusal("Only entries can share a line.", instead="Ask on a line of its own.")
    if dice.thrown and more_follows:  # If a later part were refused, the result could be thrown again.
        raise Refusal("The referee's own throw or draw comes last on its line.")
    if entries_before >= limits.ENTRIES_ON_A_LINE:
        raise Refusal(f"A line holds up to {limits.ENTRIES_ON_A_LINE} entries.")
