"""Asks what a space or a card does, when its wording is not certain."""

from referee.core.conversation import Conversation
from referee.games.bulls_and_bears.state import Exchange
from referee.language.grammar import ParseContext


def guess_wording(line: str, context: ParseContext[Exchange]) -> str | None:
    return None


def interview(line: str, context: ParseContext[Exchange], conversation: Conversation) -> str | None:
    return None
