"""What could come next in a half-typed line. The grammars say, by being run until the words give out."""

import re
from contextlib import suppress

from referee.core.entries import Entry
from referee.core.rules import Refusal
from referee.core.steps import S
from referee.language.errors import Ambiguous, Incomplete
from referee.language.grammar import ParseContext
from referee.language.names import plain_letters
from referee.language.reading import read, read_words
from referee.language.words import Suggestion, Words


def complete(line: str, context: ParseContext[S]) -> list[Suggestion]:
    """Suggestions that are legal now. Each replaces the line from its `start`."""
    cut = len(re.sub(r"[^\s,:]*$", "", line[-200:])) + len(line[:-200])
    begun = line[cut:]
    gathered: list[Suggestion] = []
    with suppress(Refusal):
        read_words(Words.of(line[:cut], gathered), context)
    suggestions: dict[str, Suggestion] = {}
    for suggestion in sorted(gathered, key=lambda suggestion: suggestion.start is None):
        start = cut if suggestion.start is None else suggestion.start
        completed = line[:start] + suggestion.text
        if suggestion.text in suggestions or not _begins(suggestion.text, begun):
            continue
        if suggestion.is_viable or _viable(completed, context):
            suggestions[suggestion.text] = Suggestion(suggestion.text, suggestion.fact, start)
    return list(suggestions.values())


def _begins(text: str, begun: str) -> bool:
    if begun[:1] in ("+", "-"):
        return any(word.startswith(begun) for word in text.split())
    return any(plain_letters(word).startswith(plain_letters(begun.lstrip('"'))) for word in (text, *text.split()))


def _viable(line: str, context: ParseContext[S]) -> bool:
    try:
        reading = read(line, context)
    except Refusal as refusal:
        return isinstance(refusal, Incomplete | Ambiguous)
    ruled_by_the_game = isinstance(reading, Entry) and type(reading) in context.game.rules
    return not ruled_by_the_game or context.game.allows(context.state, reading)  # type: ignore[arg-type]
