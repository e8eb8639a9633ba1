"""What the host is asked about the later entries, while a repair is carried through them."""

from msgspec.structs import replace

from referee.core.conversation import Cancelled, Conversation, Question
from referee.core.entries import Entry, Repair, Roll
from referee.core.rules import Refusal
from referee.core.steps import Step
from referee.core.text import stopped
from referee.core.views import Text
from referee.record.rework import ChangedRole, Conflict, Rework
from referee.repairs.past_entries import PastEntries

_RETYPE = "Give what really happened in its place"
_INSERT = "Add a missing entry before it"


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
        is_for_the_referee_to_draw = state.invented and waiting.need == "card" and bool(waiting.default)
        ways_out = {"draw": "Draw from the invented deck"} if is_for_the_referee_to_draw else {}
        ways_out["drop"] = f"Leave out #{step.number}"
        if game.allows(state, step.entry):
            ways_out["later"] = f"Put #{step.number} first"
        question = Question(
            key=self._key("step", step),
            label=waiting.prompt,
            intro=(Text(f"A step is missing before #{step.number} {step.canonical}. {waiting.headline}.", "loud"),),
            choices=ways_out,
            default=usual.spell(state) if usual else "",
            hint=f"Choose one, or type the step, as in `{waiting.examples[0]}`.",
        )
        if not is_for_the_referee_to_draw:
            return self._ask_for_an_entry(question, self._likely_steps(usual))
        answer = self._ask_for_an_entry(replace(question, default="draw", hint="You may name a card."), {})
        return self._entries.drawn(waiting.default, state) if answer == "draw" else answer

    def doubt(self, step: Step, doubt: str, likelier: Entry | None) -> str:
        """`keep`, `move`, `retype` or `drop`. It is asked once for each step, whatever is added meanwhile."""
        choices = {"keep": "Yes, it is true", "retype": _RETYPE, "drop": "No, leave it out"}
        intro = (Text(f"Next is #{step.number} {step.canonical}. {doubt}", "loud"),)
        default = "keep" if likelier else "drop"
        if likelier and likelier != step.entry:
            choices, default = {"move": f"No, make it {likelier.spell(self._rework.state)}", **choices}, "move"
        return self._choose(f"doubt {step.number}", step, intro, choices, default)

    def conflict(self, step: Step, conflict: Conflict) -> str:
        """`trim`, `all`, `drop`, `retype`, `insert` or `end`."""
        if isinstance(conflict, ChangedRole):
            return self._changed_role(step, conflict)
        state, choices = self._rework.state, {}
        if conflict.is_trade:
            cut = conflict.trimmed.spell(state) if conflict.trimmed else "nothing, since none of it is legal"
            choices = {"trim": f"Cut it to {cut}", "all": "Cut this and every later trade"}
        choices |= {"drop": "Leave it out", "retype": _RETYPE}
        if state.finished:
            choices["end"] = "Leave out this and every later entry"
        else:
            choices["insert"] = _INSERT
        intro, default = (Text(conflict.reason, "loud"),), "trim" if conflict.is_trade else ""
        return self._choose(self._key("conflict", step), step, intro, choices, default)

    def _changed_role(self, step: Step, conflict: ChangedRole) -> str:
        choices = {"keep": f"It really was {conflict.role}", "drop": "Leave it out", "insert": _INSERT}
        intro = (Text(f"{conflict.reason} {self._rework.game.waiting(self._rework.state).headline}.", "loud"),)
        key, default = self._key("doubt", step), "drop" if conflict.is_trade else ""
        choice = self._choose(key, step, intro, choices, default)
        if choice != "keep":
            return choice
        self._kept.add(step.number)
        return "retype"

    def entry_before(self, step: Step) -> Entry:
        hint = f"Type the entry that goes before #{step.number}."
        entry = self._ask_for_an_entry(
            Question(key=self._key("insert", step), label=f"Before entry {step.number}", hint=hint),
            self._likely_steps(None),
        )
        assert isinstance(entry, Entry)
        return entry

    def entry_instead(self, step: Step) -> Entry:
        if step.number in self._kept:  # It goes in again as it was typed, in its new role.
            return step.entry
        key, label = self._key("retype", step), f"Entry {step.number}"
        question = Question(key=key, label=label, text=step.canonical, hint="Correct the line.")
        entry = self._ask_for_an_entry(question, self._likely_steps(None), inserting=False)
        assert isinstance(entry, Entry)
        return entry

    def _ask_for_an_entry(self, question: Question, likely: dict[str, Entry], *, inserting: bool = True) -> Entry | str:
        """An entry that is typed or picked from the likely ones, or else one of the question's own choices."""
        state = self._rework.state
        ways_out = {**question.choices, "cancel": "Cancel the repair"}
        labels = {key.line: key.label for keys in self._rework.game.waiting(state).keys for key in keys.keys}
        lines = {key: entry.spell(state) for key, entry in likely.items()}
        choices = {key: labels.get(line, line) for key, line in lines.items()} | ways_out
        question = self._put(replace(question, choices=choices, takes_text=True))

        def read(line: str) -> Entry | str:
            if not line:
                raise Refusal(question.hint)
            if line.lower() in choices:
                return likely.get(line) or line.lower()
            return self._entries.answer(line, state, self._conversation.within(question), inserting)

        answer = self._conversation.ask(question, read)
        if answer == "cancel":
            raise Cancelled
        return answer

    def _likely_steps(self, usual: Entry | None) -> dict[str, Entry]:
        """They are numbered, except that a throw goes by its dice, which is what a host would type for it."""
        game, state = self._rework.game, self._rework.state
        steps = dict.fromkeys(filter(None, (usual, *game.repairs.likely_steps(state))))
        legal = (entry for entry in steps if game.allows(state, entry))
        return {
            "".join(map(str, entry.dice)) if isinstance(entry, Roll) else str(number): entry
            for number, entry in enumerate(legal, 1)
        }

    def _choose(self, key: str, step: Step, intro: tuple[Text, ...], choices: dict[str, str], default: str) -> str:
        choices = choices | {"cancel": "Cancel the repair"}
        question = Question(key=key, label=f"Entry {step.number}", intro=intro, choices=choices, default=default)
        choice = self._conversation.choose(self._put(question))
        if choice == "cancel":
            raise Cancelled
        return choice

    def _put(self, question: Question) -> Question:
        """The first question also says which repair it is about."""
        heading, self._heading = self._heading, []
        return replace(question, intro=(*heading, *question.intro), is_echoed=True)

    def _key(self, what: str, step: Step) -> str:
        """The same question can come again once a step has been added."""
        return f"{what} {step.number} {len(self._rework.added)}"
