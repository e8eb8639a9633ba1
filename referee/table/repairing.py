"""Rules on one entry of the host's. A repair becomes a conversation about each later entry that it upsets."""

from referee.audit.repairs import Correction, correction, read_in_the_past
from referee.core.conversation import Cancelled, Conversation, Question
from referee.core.entries import Entry, Repair
from referee.core.state import State
from referee.core.views import Text
from referee.language.grammar import ParseContext
from referee.language.words import Words
from referee.record.history import History, Moment, reopen
from referee.record.judge import Conflict, clock, judge, refuse, trim
from referee.views.narration import narrate


def rule_on(history: History, entry: Entry, typed: str, context: ParseContext[State]) -> Moment:
    """Where the entry would lead. Nothing is changed, and nothing is asked unless the context has a conversation."""
    if not isinstance(entry, Repair):
        return history.after(judge(history, entry, typed, clock()))
    if not (conversation := context.conversation):
        return _unattended(history, entry, typed)
    resolve = _Resolving(entry.trim, conversation, context)
    moment = history.after(judge(history, entry, typed, clock(), resolve))
    if not conversation.confirm("Make it?", Text("If this repair is made:", "title"), *narrate(history, moment)[1:]):
        raise Cancelled
    return moment


def preview_repair(history: History, repair: Repair[Entry]) -> str:
    """Quick enough for every key: later entries are not ruled again. Refuses a repair that is wrong in itself."""
    base, ((_, old), *later) = reopen(history.now.head, repair, 0)
    if repair.entry:
        history.game.decide(base.state, repair.entry)
    new = repair.entry.spell(base.state) if repair.entry else "dropped"
    change = f"{old.canonical} → {new}" if old else new
    return f"{change}. Enter shows what this changes in {len(later)} later entries, and asks first."


def _unattended(history: History, repair: Repair[Entry], typed: str) -> Moment:
    try:
        return history.after(judge(history, repair, typed, clock(), trim if repair.trim else refuse))
    except Conflict as conflict:
        fix: Correction = correction(history, repair)
        if fix.lines and not (fix.obstacle and conflict.is_trade):
            lead = "Or leave later entries as they are, and put the slip's own effect right:"
            caveat = [f"That has to wait: {fix.obstacle}"] if fix.obstacle else []
            conflict.instead += "\n  ".join([f"\n{lead}", *fix.lines, *caveat])
        raise


class _Resolving:
    def __init__(self, trim_all: bool, conversation: Conversation, context: ParseContext[State]) -> None:
        self._trim_all, self._conversation, self._context = trim_all, conversation, context

    def __call__(self, conflict: Conflict) -> Entry | None:
        if self._trim_all and conflict.is_trade:
            return trim(conflict)
        choices = {}
        if conflict.is_trade:
            cut = f"cut it to {conflict.trimmed.spell(conflict.state)}" if conflict.trimmed else "none of it is legal"
            choices = {"trim": cut, "all": "trim this and every later trade"}
        choices |= {"drop": "leave it out", "retype": "type another entry in its place", "cancel": "change nothing"}
        label = f"Entry {conflict.step.number}"
        default = "trim" if conflict.is_trade else ""
        intro = (Text(conflict.reason, "loud"),)
        choice = self._conversation.choose(
            Question(key=label, label=label, intro=intro, choices=choices, default=default)
        )
        if choice == "cancel":
            raise Cancelled
        if choice == "retype":
            return self._retype(conflict, label)
        self._trim_all |= choice == "all"
        return None if choice == "drop" else conflict.trimmed

    def _retype(self, conflict: Conflict, label: str) -> Entry:
        def read(line: str) -> Entry:
            entry = read_in_the_past(Words.of(line), self._context, conflict.state)
            self._context.game.decide(conflict.state, entry)
            return entry

        return self._conversation.ask(Question(key=f"retype {label}", label=label, text=conflict.step.canonical), read)
