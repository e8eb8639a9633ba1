"""A conversation, held as data: the questions that a line raises, and the answers given so far.

Nothing waits for an answer. A question that has none yet is raised as `Unanswered`, and goes to the client. The client
sends the same line again with one more answer, and the work is done afresh from the start, on the present state.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from referee.core.paths import is_for_a_page
from referee.core.rules import Refusal
from referee.core.text import fold, listed
from referee.core.views import Block

T = TypeVar("T")

YES_OR_NO = {"y": "Yes", "n": "No"}


class Question(Struct, frozen=True, kw_only=True):
    """What any client needs to put a question. None of its words name a key, since only the console has keys."""

    key: str  # Tells it from the conversation's other questions.
    label: str  # The question itself, shown after the intro.
    prompt: str = ""  # A short word for the console's line, if the label is too long to stand there.
    intro: tuple[Block, ...] = ()
    choices: Mapping[str, str] = {}  # Each answer that is offered, and its label, which is fit for a button.
    default: str = ""  # What an empty answer stands for. It need not be one of the choices.
    takes_several: bool = False  # Any number of the choices may be taken. They are sent with spaces between.
    takes_text: bool = False  # A line of the host's own may answer it.
    takes_a_list: bool = False  # Several pasted lines are one answer.
    takes_a_file: bool = False  # The id of an upload may answer it.
    text: str = ""  # Put on the line, to be edited.
    hint: str = ""  # What can be typed. A page shows it only beside a field.
    is_echoed: bool = False  # The answer stays on the screen, for a conversation that runs to many questions.

    @property
    def is_yes_or_no(self) -> bool:
        return list(self.choices)[:2] == list(YES_OR_NO)


class Unanswered(Exception):
    def __init__(self, question: Question, refusal: Refusal | None = None) -> None:
        self.question = question
        self.refusal = refusal  # What was wrong with the answer, if there was one.


class Cancelled(Exception):
    """The host has thought better of it. Nothing is changed."""


class Retyped(Exception):
    """The host answered with a whole new line, which takes the place of the first."""

    def __init__(self, line: str, then: Mapping[str, str] | None = None) -> None:
        """With `then`, the first line still follows, and has these answers."""
        self.line, self.then = line, then


class Conversation(Struct, frozen=True):
    answers: Mapping[str, str] = {}  # By the key of their question.
    scope: str = ""  # What every key begins with.

    def within(self, question: Question) -> "Conversation":
        """For the questions that an answer raises in its turn. Their keys need differ only from each other."""
        key = self.scope + question.key
        return Conversation(self.answers, f"{key}: {self.answers[key]}: ")

    def ask(self, question: Question, read: Callable[[str], T]) -> T:
        """The answer, as `read` understands it. If `read` refuses it, the question is put again."""
        question = replace(question, key=self.scope + question.key)
        if question.key not in self.answers:
            raise Unanswered(question)
        try:
            return read(self.answers[question.key].strip() or question.default)
        except Refusal as refusal:
            raise Unanswered(question, refusal) from None

    def choose(self, question: Question) -> str:
        """One of the question's choices."""
        return self.ask(question, lambda answer: chosen(answer, question.choices))

    def choose_several(self, question: Question) -> list[str]:
        """Any number of the question's choices, in the order given."""
        return self.ask(replace(question, takes_several=True), lambda answer: several_chosen(answer, question.choices))

    def pick(self, title: str, options: list[str], before: Sequence[Block] = ()) -> int:
        """The place of one of the options. The first is the default."""
        choices = numbered(options)
        question = Question(key=title, label=title, prompt="Which", intro=tuple(before), choices=choices, default="1")
        return int(self.choose(question)) - 1

    def confirm(self, label: str, *intro: Block, default: bool | None = False, key: str = "") -> bool:
        """With None for a default, the host has to say which."""
        usual = {True: "y", False: "n", None: ""}[default]
        return self.ask(
            Question(key=key or label, label=label, intro=intro, choices=YES_OR_NO, default=usual), yes_or_no
        )


def numbered(options: list[str]) -> dict[str, str]:
    """Choices that are answered by 1, 2, 3."""
    return {str(number): option for number, option in enumerate(options, 1)}


def chosen(answer: str, choices: Mapping[str, str]) -> str:
    """The choice that is typed in full or cut short, or else named by words of its meaning."""
    typed = fold(answer)
    if typed in choices:
        return typed
    if typed and not typed.isdigit():
        by_key = [key for key in choices if key.startswith(typed)]
        by_whole_meaning = [key for key, about in choices.items() if fold(about) == typed]
        by_meaning = [key for key, about in choices.items() if _begins_a_word(typed, about)]
        if len(fitting := by_key or by_whole_meaning or by_meaning) == 1:
            return fitting[0]
    raise not_a_choice(answer, choices)


def not_a_choice(answer: str, choices: Mapping[str, str]) -> Refusal:
    """A page shows the choices' labels and never their keys, so it is not told to type one."""
    if is_for_a_page():
        return Refusal("That is not one of the choices." if answer else "Give an answer, or make a choice.")
    if all(key.isdigit() for key in choices):
        return Refusal(f"Type a number from 1 to {len(choices)}.")
    return Refusal(f"Type {listed(choices, 'or')}.")


def several_chosen(answer: str, choices: Mapping[str, str]) -> list[str]:
    """Keys may have only spaces between them. Labels, which have spaces of their own, need commas."""
    keys = []
    for part in answer.split(",") if answer.lower() not in ("no", "none", "nobody") or answer in choices else ():
        is_one_label = any(_begins_a_word(fold(part), label) for label in choices.values())
        are_keys = all(word in choices for word in part.split())
        keys += [chosen(words, choices) for words in ([part] if is_one_label and not are_keys else part.split())]
    return list(dict.fromkeys(keys))


def _begins_a_word(typed: str, text: str) -> bool:
    words = text.split()
    return any(fold(" ".join(words[at:])).startswith(typed) for at in range(len(words)))


def yes_or_no(answer: str) -> bool:
    if answer.lower() not in ("y", "yes", "n", "no"):
        raise not_a_choice(answer, YES_OR_NO)
    return answer[0] in "yY"
