"""Puts the table's questions to the host, one after another, until it has an answer of its own."""

from collections.abc import Callable

from referee.console.draw import cells
from referee.console.prompting.ask import Ask
from referee.console.prompting.prompt import Prompt
from referee.core.conversation import Conversation, Question
from referee.core.views import Block, Grid, Text
from referee.table.replies import Asked, Reply

_MOST_IN_ONE_COLUMN = 8
_MOST_COLUMNS = 3
_ROOM_FOR_A_KEY = 7


def converse(
    prompt: Prompt,
    reply: Reply,
    send: Callable[[Conversation], Reply],
    adjust: Callable[[Question, Ask], Ask] | None = None,
    cancellable: bool = True,
    while_reading: Callable[[], None] | None = None,
) -> Reply:
    """`send` repeats the request with the answers so far. Ctrl-C raises KeyboardInterrupt."""
    answers: dict[str, str] = {}
    while isinstance(reply, Asked):
        reply = _put(prompt, reply.question, answers, send, adjust, cancellable, while_reading)
    return reply


def _put(
    prompt: Prompt,
    question: Question,
    answers: dict[str, str],
    send: Callable[[Conversation], Reply],
    adjust: Callable[[Question, Ask], Ask] | None,
    cancellable: bool,
    while_reading: Callable[[], None] | None,
) -> Reply:
    def answer(line: str) -> Reply:
        answers[question.key] = line
        return send(Conversation(answers.copy()))

    label, hint = _label(question), _hint(question, cancellable)
    title = [Text(question.label, "title")] if question.prompt else []
    prompt.say([*question.intro, *title, *_menu(question, prompt.width)])
    ask = Ask(
        label=label,
        send=answer,
        hint=lambda: hint,
        text=question.text,
        takes_a_list=question.takes_a_list,
        cancellable=cancellable,
    )
    if reply := prompt.ask(adjust(question, ask) if adjust else ask, while_reading):
        given = answers.get(question.key, "") or question.default
        if (question.is_echoed or title) and "\n" not in given:  # A title stays on the screen, so its answer does too.
            prompt.say([Text(f"{label}> {given}", "faint")])
        return reply
    raise KeyboardInterrupt


def _label(question: Question) -> str:
    label = question.prompt or question.label
    if question.is_yes_or_no:
        return f"{label} { ({'y': '[Y/n]', 'n': '[y/N]'}.get(question.default, '[y/n]')) }"
    return label


def _listed_choices(question: Question) -> list[tuple[str, str]]:
    """Yes and no stand in the prompt. The hint tells of a choice that has no key, or that is its own label."""
    choices = [(key, label) for key, label in question.choices.items() if key not in ("", label)]
    return [] if question.is_yes_or_no else choices


def _menu(question: Question, width: int) -> list[Block]:
    """A long list of short choices is set in columns."""
    if not (choices := _listed_choices(question)):
        return []
    widest = max(cells(label) for _, label in choices) + _ROOM_FOR_A_KEY
    across = 1 if len(choices) <= _MOST_IN_ONE_COLUMN else max(1, min(_MOST_COLUMNS, width // widest))
    choices += [("", "")] * (-len(choices) % across)
    rows = (choices[first : first + across] for first in range(0, len(choices), across))
    return [Grid("", (), tuple(tuple(cell for choice in row for cell in choice) for row in rows), "<<" * across)]


def _hint(question: Question, cancellable: bool) -> str:
    """The question's own hint, and then the keys that answer it."""
    if question.is_yes_or_no:
        return question.hint
    sentences = [question.hint or _how_to_choose(question)]
    if question.default:
        is_listed = question.default in question.choices
        sentences.append(f"Enter takes {question.default}." if is_listed else f"Enter gives `{question.default}`.")
    elif "" in question.choices:
        sentences.append(f"Enter: {question.choices[''].rstrip('.')}.")
    elif question.takes_several:
        sentences.append("Enter takes none.")
    if question.text:
        sentences.append("Ctrl-U clears the line.")
    if cancellable:
        sentences.append("Ctrl-C cancels.")
    return " ".join(filter(None, sentences))


def _how_to_choose(question: Question) -> str:
    keys = [key for key, _ in _listed_choices(question)]
    if not keys:
        return ""
    if question.takes_several:
        return f"Type any of these, as in `{' '.join(keys[:2])}`."
    return "Type its number." if all(key.isdigit() for key in keys) else "Type one of these, or its first letter."
