"""Refusals that come from reading a line, before any rule is asked."""

from collections.abc import Sequence

from referee.core.entries import Entry
from referee.core.rules import Refusal


class Incomplete(Refusal):
    """The line is fine so far, and stops too soon."""


class Unrecognised(Refusal):
    """The line is not of the form that was tried. Another form may fit."""


class Ambiguous(Refusal):
    """The line has several meanings. Each choice is a line that has only one, and what to call it."""

    def __init__(self, reason: str, choices: Sequence[tuple[str, str]], instead: str = "", rule: str = "") -> None:
        super().__init__(reason, rule, instead)
        self.choices = choices


class Guessed(Refusal):
    """A refusal that knows the line that would work. A terminal offers it, and a pipe names it."""

    def __init__(self, refusal: Refusal, line: str, entry: Entry | None = None) -> None:
        """Without an entry, the line is a command, and is read."""
        super().__init__(refusal.reason, refusal.rule, f"{refusal.instead}\nDid you mean: {line}")
        self.refusal, self.line, self.entry = refusal, line, entry
