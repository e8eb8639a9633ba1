"""Lets a command ask questions, if a person is at the terminal."""

import sys
from collections.abc import Callable

import click

from referee.console.draw import say
from referee.core.conversation import Conversation
from referee.core.rules import Refusal
from referee.core.views import Document

force_option = click.option("--force", is_flag=True, help="Replace a file that is already there, without asking.")


def carry_out(work: Callable[[Conversation | None], Document]) -> None:
    """Prints what the work tells. In a script, the work gets no conversation."""
    if not sys.stdin.isatty():
        say(work(None))
        return
    from referee.table.replies import Asked, Done, Refused, Reply, reply_of

    def send(conversation: Conversation) -> Reply:
        return reply_of(lambda: Done(work(conversation)))

    reply = send(Conversation())
    if isinstance(reply, Asked):
        from referee.console.prompting.prompt import Prompt  # The prompt is slow to load, and is seldom needed.
        from referee.console.prompting.questions import converse

        reply = converse(Prompt(), reply, send)
    if isinstance(reply, Refused):
        raise Refusal(reply.reason)
    assert isinstance(reply, Done)
    say(reply.told)
