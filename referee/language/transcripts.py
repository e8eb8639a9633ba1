"""Reads a transcript or an edition, one line at a time."""

from collections.abc import Iterator
from io import TextIOWrapper
from typing import IO

from referee.core import limits


def numbered_lines(stream: IO[bytes]) -> Iterator[tuple[int, str]]:
    """The lines that say something. One that is too long, or not UTF-8, is refused when it is read."""
    text = TextIOWrapper(stream, encoding="utf-8-sig", errors="surrogateescape")
    for number, line in enumerate(iter(lambda: text.readline(limits.LINE + 2), ""), 1):
        line = line.rstrip("\n")
        if len(line) > limits.LINE:
            yield number, line
        elif line.strip()[:1] not in ("", "#"):
            yield number, line.strip()
