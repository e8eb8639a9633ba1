"""Puts the table's questions to the host, one after another, until it has an answer of its own."""

from collections.abc import Callable

from referee.console.prompting.ask import Ask
from referee.console.prompting.prompt import Prompt
from referee.core.conversation import Conversation, Question
from referee.core.views import Grid, Text
from referee.table.replies import Asked, Reply


def converse(
    prompt: Prompt,
    reply: Reply,
    send: Callable[[Conversation], Reply],
    adjust: Callable[[Question, Ask], Ask] | None = None,
) -> Reply:
    """`send` repeats the request with the answers so far. Ctrl-C raises KeyboardInterrupt."""
    answers: dict[str, str] = {}
    while isinstance(reply, Asked):
        reply = _put(prompt, reply.question, answers, send, adjust)
    return reply


def _put(
    prompt: Prompt,
    question: Question,
    answers: dict[str, str],
    send: Callable[[Conversation], Reply],
    adjust: Callable[[Question, Ask], Ask] | None,
) -> Reply:
    def answer(line: str) -> Reply:
        answers[question.key] = line
        return send(Conversation(answers.copy()))

    hint = question.hint
    if question.choices and not hint:
        hint = "Type one of these, or its first letter."
        hint += f" Enter takes {question.default}." if question.default else ""
    menu = [Grid("", (), tuple(question.choices.items()), "<<")] if question.choices else []
    prompt.say([*question.intro, *menu])
    ask = Ask(
        label=question.label, send=answer, hint=lambda: hint, text=question.text, takes_a_list=question.takes_a_list
    )
    if reply := prompt.ask(adjust(question, ask) if adjust else ask):
        if question.is_echoed and question.key in answers:
            prompt.say([Text(f"{question.label}> {answers[question.key] or question.default}", "faint")])
        return reply
    raise KeyboardInterrupt
