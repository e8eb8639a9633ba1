"""The kinds of question that `dispute` puts. Each has choices, so that it can be answered by a tap."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from msgspec import Struct

from referee.core.conversation import Conversation, Question, chosen
from referee.core.rules import Refusal
from referee.core.steps import Step
from referee.core.views import Block
from referee.language.words import Words

T = TypeVar("T")

_STEPS_AT_A_TIME = 9
_EARLIER = "earlier"


def number_in(answer: str) -> int:
    words = Words.of(answer)
    number = words.number("a number")
    words.end()
    return number


class Asker(Struct, frozen=True):
    conversation: Conversation

    def choose(
        self,
        label: str,
        options: Mapping[str, tuple[str, T]],
        intro: Sequence[Block] = (),
        hint: str = "",
        typed: Callable[[str], T] | None = None,
        has_every_choice: bool = False,
    ) -> T:
        """Each option is an answer, with its label and what it stands for. `typed` reads any other answer.

        A page draws a field for that only if the choices may not be enough, since a field brings up a phone's keyboard.
        """
        choices = {answer: text for answer, (text, _) in options.items()}
        # Play can go on meanwhile. The choices are in the key, so an answer counts only for those that were shown.
        key = f"{label} {choices}"
        question = Question(
            key=key,
            label=label,
            prompt="Answer" if typed and not has_every_choice else "Which",
            intro=tuple(intro),
            choices=choices,
            takes_text=bool(typed) and not has_every_choice,
            hint=hint,
        )

        def read(answer: str) -> T:
            try:
                return options[chosen(answer, choices)][1]
            except Refusal:
                if not (typed and answer):
                    raise
            return typed(answer)

        return self.conversation.ask(question, read)

    def pick(self, label: str, options: Sequence[tuple[str, T]], intro: Sequence[Block] = ()) -> T:
        """A numbered choice."""
        return self.choose(label, {str(number): option for number, option in enumerate(options, 1)}, intro)

    def pick_a_step(
        self, label: str, steps: Sequence[Step], told: Callable[[Step], str], otherwise: str = ""
    ) -> Step | None:
        """The steps are offered a few at a time, under their entry numbers. None is the choice `otherwise`."""
        by_number = {str(step.number): step for step in steps}

        def by_its_number(answer: str) -> Step:
            if step := by_number.get(answer.removeprefix("#")):
                return step
            raise Refusal("Type the number of one of these entries.")

        for start in range(0, len(steps), _STEPS_AT_A_TIME):
            options: dict[str, tuple[str, Step | str | None]] = {
                str(step.number): (told(step), step) for step in steps[start : start + _STEPS_AT_A_TIME]
            }
            if steps[start + _STEPS_AT_A_TIME :]:
                options[_EARLIER] = ("An earlier one", _EARLIER)
            if otherwise:
                options["none"] = (otherwise, None)
            answer = self.choose(
                label, options, hint="Type the entry's number.", typed=by_its_number, has_every_choice=True
            )
            if not isinstance(answer, str):
                return answer
        return None
