"""What the host is asked about the later entries, while a repair is carried through them."""

from msgspec.structs import replace

from referee.core.conversation import Cancelled, Conversation, Question
from referee.core.entries import Entry, Repair
from referee.core.rules import Refusal
from referee.core.steps import Step
from referee.core.text import stopped
from referee.core.views import Text
from referee.record.rework import ChangedRole, Conflict, Rework
from referee.repairs.past_entries import PastEntries

_RETYPE = "type what really happened in its place"


class RepairQuestions:
    def __init__(self, conversation: Conversation, rework: Rework, entries: PastEntries, repair: Repair[Entry]) -> None:
        self._conversation, self._rework, self._entries = conversation, rework, entries
        self._kept: set[int] = set()
        doing = {"amend": "Amending", "strike": "Striking", "insert": "Inserting after"}[repair.kind]
        doing = f"Removing {repair.removed.name}" if repair.removed else f"{doing} #{repair.target}"
        self._heading = [Text(f"{stopped(doing)} Nothing changes until you agree at the end.", "title")]

    def missing_step(self, step: Step, usual: Entry | None) -> Entry | str:
        """The entry that goes before this step. Or the host's choice of `drop` or `later`."""
        game, state = self._rework.game, self._rework.state
        waiting = game.waiting(state)
        choices = {"drop": f"leaves out #{step.number}", "cancel": "changes nothing"}
        if game.allows(state, step.entry):
            choices["later"] = f"puts #{step.number} first"
        default = usual.spell(state) if usual else ""
        how = f"Enter gives `{default}`. Or type the step." if default else f"Type it, as in `{waiting.examples[0]}`."
        question = self._put(
            Question(
                key=self._key("step", step),
                label=waiting.prompt,
                intro=(Text(f"A step is missing before #{step.number} {step.canonical}. {waiting.headline}.", "loud"),),
                default=default,
                hint=f"{how} {', '.join(f'`{word}` {meaning}' for word, meaning in choices.items())}.",
            )
        )

        def read(line: str) -> Entry | str:
            return line.lower() if line.lower() in choices else self._read(line, question, inserting=True)

        answer = self._conversation.ask(question, read)
        if answer == "cancel":
            raise Cancelled
        return answer

    def doubt(self, step: Step, doubt: str, likelier: Entry | None) -> str:
        """`keep`, `move`, `retype` or `drop`. It is asked once for each step, whatever is added meanwhile."""
        choices = {"keep": "yes, it is true", "retype": _RETYPE, "drop": "no, leave it out"}
        intro = (Text(f"Next is #{step.number} {step.canonical}. {doubt}", "loud"),)
        default = "keep" if likelier else "drop"
        if likelier and likelier != step.entry:
            choices, default = {"move": f"no, make it {likelier.spell(self._rework.state)}", **choices}, "move"
        return self._choose(f"doubt {step.number}", step, intro, choices, default)

    def conflict(self, step: Step, conflict: Conflict) -> str:
        """`trim`, `all`, `drop`, `retype`, `insert` or `end`."""
        if isinstance(conflict, ChangedRole):
            return self._changed_role(step, conflict)
        state, choices = self._rework.state, {}
        if conflict.is_trade:
            cut = conflict.trimmed.spell(state) if conflict.trimmed else "nothing, since none of it is legal"
            choices = {"trim": f"cut it to {cut}", "all": "trim this and every later trade"}
        choices |= {"drop": "leave it out", "retype": _RETYPE}
        if state.finished:
            choices["end"] = "leave out this and every later entry"
        else:
            choices["insert"] = "type a missing entry to go before it"
        intro, default = (Text(conflict.reason, "loud"),), "trim" if conflict.is_trade else ""
        return self._choose(self._key("conflict", step), step, intro, choices, default)

    def _changed_role(self, step: Step, conflict: ChangedRole) -> str:
        choices = {
            "keep": f"it really was {conflict.role}",
            "drop": "leave it out",
            "insert": "type a missing entry to go before it",
        }
        intro = (Text(f"{conflict.reason} {self._rework.game.waiting(self._rework.state).headline}.", "loud"),)
        key, default = self._key("doubt", step), "drop" if conflict.is_trade else ""
        choice = self._choose(key, step, intro, choices, default)
        if choice != "keep":
            return choice
        self._kept.add(step.number)
        return "retype"

    def entry_before(self, step: Step) -> Entry:
        hint = f"Type the entry that goes before #{step.number}. Ctrl-C cancels the repair."
        question = self._put(Question(key=self._key("insert", step), label=f"Before entry {step.number}", hint=hint))
        return self._conversation.ask(question, lambda line: self._read(line, question, inserting=True))

    def entry_instead(self, step: Step) -> Entry:
        if step.number in self._kept:  # It goes in again as it was typed, in its new role.
            return step.entry
        key, hint = self._key("retype", step), "Correct the line. Ctrl-U clears it, and Ctrl-C cancels the repair."
        question = self._put(Question(key=key, label=f"Entry {step.number}", text=step.canonical, hint=hint))
        return self._conversation.ask(question, lambda line: self._read(line, question, inserting=False))

    def _choose(self, key: str, step: Step, intro: tuple[Text, ...], choices: dict[str, str], default: str) -> str:
        choices = choices | {"cancel": "change nothing"}
        question = Question(key=key, label=f"Entry {step.number}", intro=intro, choices=choices, default=default)
        choice = self._conversation.choose(self._put(question))
        if choice == "cancel":
            raise Cancelled
        return choice

    def _put(self, question: Question) -> Question:
        """The first question also says which repair it is about."""
        heading, self._heading = self._heading, []
        return replace(question, intro=(*heading, *question.intro), is_echoed=True)

    def _read(self, line: str, question: Question, inserting: bool) -> Entry:
        if not line:
            raise Refusal(question.hint)
        return self._entries.answer(line, self._rework.state, self._conversation.within(question), inserting)

    def _key(self, what: str, step: Step) -> str:
        """The same question can come again once a step has been added."""
        return f"{what} {step.number} {len(self._rework.added)}"
