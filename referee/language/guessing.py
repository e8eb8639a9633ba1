"""Guesses what a line that was refused might mean."""

from referee.core.rules import Refusal
from referee.core.steps import S
from referee.language.grammar import ParseContext


def guess(line: str, context: ParseContext[S], refusal: Refusal) -> str | None:
    """The likeliest line in the referee's own language, or None. The table drops a guess that is not legal."""
    return context.grammar.guess_wording(line, context)
