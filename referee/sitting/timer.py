"""`timer`: a countdown on every screen."""

import re
from time import monotonic

from referee.core.rules import Refusal
from referee.core.state import State
from referee.core.views import Document, Text
from referee.language.grammar import ParseContext, Query, Verb, command
from referee.language.words import Words
from referee.table.table import Table

LONGEST_TIMER = 3600
_DURATION = r"(?:([0-9]{1,4})(?::|\s*m(?:ins?|inutes?)?\b\s*))?(?:([0-9]{1,9})\s*(?:s|secs?|seconds?)?)?"


class Timer:
    def __init__(self, table: Table) -> None:
        self._table = table
        self.ends: float | None = None  # On the monotonic clock.

    def verb(self) -> Verb[State]:
        return command("timer", self._read, "count down on every screen", ("timer 90", "timer 2:30", "timer off"))

    def _read(self, words: Words, context: ParseContext[State]) -> Query:
        seconds = 0
        if not (words.take("off") or words.skip("stop")):
            if words.done or not (time := re.fullmatch(_DURATION, words.remaining().lower())):
                raise words.expected("the seconds, or `off`")
            words.at, seconds = len(words.items), int(time[1] or 0) * 60 + int(time[2] or 0)
        if seconds > LONGEST_TIMER:
            raise Refusal(f"A timer runs for up to {LONGEST_TIMER:,} seconds.")
        about = f"Every screen counts down from {seconds // 60}:{seconds % 60:02}." if seconds else "The timer is off."

        def answer() -> Document:
            self.ends = monotonic() + seconds if seconds else None
            self._table.changed()
            return [Text(about)]

        return Query(answer, about)
