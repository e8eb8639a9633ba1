"""Parts a line that holds several entries."""

import re

from referee.core.steps import S
from referee.language.errors import Ambiguous
from referee.language.grammar import ParseContext, Reading
from referee.language.reading import read
from referee.language.words import clean


def read_first(line: str, context: ParseContext[S]) -> tuple[Reading, str]:
    """The line's first entry, and the text of the rest, which is read in the state that the first leads to."""
    line = clean(line)
    parts = re.fullmatch(r'((?:[^;"]|"[^"]*")*);(.*)', line)
    if not parts or line.lower().startswith("note"):
        return read(line, context), ""
    try:
        return read(parts[1], context), parts[2].strip()
    except Ambiguous as doubt:  # Each choice stands for the whole line.
        doubt.choices = [(f"{choice};{parts[2]}", about) for choice, about in doubt.choices]
        raise
