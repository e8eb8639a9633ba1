"""Asks "Did you mean?", wherever a guess is put to the host."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from msgspec.structs import replace

from referee.core.conversation import YES_OR_NO, Conversation, Question
from referee.core.views import Block, Text

T = TypeVar("T")


def offer(
    meant: str,
    question: Question,
    conversation: Conversation,
    instead: Callable[[str], T],
    effect: Sequence[Block] = (),
) -> T | None:
    """None if the host takes the guess. Any other answer is read by `instead`.

    What the host has just chosen from a menu needs no `meant`, since they did not type it.
    """
    heading = f"Did you mean: {meant}" if meant else "This is what would happen:"
    intro = (*question.intro, Text(heading, "loud"), *effect)
    question = replace(question, intro=intro, choices=question.choices or YES_OR_NO, default=question.default or "y")
    return conversation.ask(question, lambda answer: None if answer.lower() in ("y", "yes") else instead(answer))
