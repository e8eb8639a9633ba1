"""The cursor that grammars read a line's words through."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import takewhile

from msgspec import Struct

from referee.core import limits
from referee.core.rules import Refusal
from referee.core.state import Named
from referee.core.text import listed, quoted
from referee.language import names
from referee.language.errors import Ambiguous, Incomplete
from referee.language.numbers import as_number
from referee.language.splitting import Word, clean, split

_LONGEST_NAME = 5


class Suggestion(Struct, frozen=True):
    """Something that completion may put next, with a fact to show beside it."""

    text: str
    fact: str = ""
    start: int | None = None  # Where in the line it begins, if it replaces words already typed.
    is_viable: bool = False  # Known to lead somewhere, so completion need not try it.


class Words(Struct):
    line: str
    items: list[Word]
    at: int = 0
    subject: str = ""  # The player whose line it is.
    usage: str = ""
    suggestions: list[Suggestion] | None = None  # While completing: what could have come next.
    known_names: Sequence[Named] = ()

    @classmethod
    def of(cls, line: str, suggestions: list[Suggestion] | None = None) -> "Words":
        line = clean(line)
        return cls(line, split(line), suggestions=suggestions)

    @property
    def done(self) -> bool:
        return self.at >= len(self.items)

    @property
    def ended(self) -> bool:
        """Whether the line is over. One that is being completed has run out of words, but is not over."""
        return self.done and self.suggestions is None

    @property
    def column(self) -> int:
        return len(self.line) if self.done else self.items[self.at].start

    def peek(self) -> str:
        return "" if self.done else self.items[self.at].key

    def remaining(self) -> str:
        return "" if self.done else self.line[self.column : self.items[-1].end]

    def suggest(self, suggestions: Callable[[], Iterable[Suggestion]]) -> None:
        if self.suggestions is not None and self.done:
            self.suggestions.extend(suggestions())

    def skip(self, *keys: str) -> str:
        """Takes the next word if it is one of these."""
        key = self.peek()
        if key in keys:
            self.at += 1
            return key
        return ""

    def take(self, *keys: str) -> str:
        """As `skip`, and completion offers them."""
        self.suggest(lambda: map(Suggestion, keys))
        return self.skip(*keys)

    def take_last(self, key: str) -> bool:
        found = not self.done and self.items[-1].key == key
        if found:
            self.items = self.items[:-1]
        return found

    def need(self, *keys: str) -> str:
        if key := self.take(*keys):
            return key
        raise self.expected(listed((f"`{key}`" for key in keys), "or"))

    def expected(self, what: str) -> Refusal:
        if self.done:
            return Incomplete(f"Next comes {what}.", instead=self.usage)
        return Refusal(f'Expected {what}, not "{self.items[self.at].text}".', instead=self.usage)

    def _as_figure(self, key: str) -> int | None:
        """As `as_number`, and `3k` is 3,000 unless a stock or a player is called that."""
        thousands = re.fullmatch(r"(\$?\d+)k", key)
        if thousands and not any(key in names.words_of(named.name) for named in self.known_names):
            return as_number(f"{thousands[1]}000")
        return as_number(key)

    def maybe_number(self) -> int | None:
        number = self._as_figure(self.peek())
        self.at += number is not None
        return number

    def is_a_last_number(self, ahead: int = 0) -> bool:
        """Whether the line ends with a number, so many words from here."""
        return self.at + ahead == len(self.items) - 1 and self._as_figure(self.items[-1].key) is not None

    def maybe_entry_number(self) -> int | None:
        number = as_number(self.peek().removeprefix("#"))
        if number is not None:
            self.at += 1
        return number

    def entry_number(self) -> int:
        if (number := self.maybe_entry_number()) is None:
            raise self.expected("an entry's number")
        return number

    def number(self, what: str) -> int:
        if (number := self.maybe_number()) is None:
            raise self.expected(what)
        return number

    def candidates(self, choices: Sequence[Named], longest: int = _LONGEST_NAME) -> tuple[list[Named], int]:
        """What the next words could name, and how many words that takes."""
        if self.done or self.peek() in (",", ":"):
            return [], 0
        # A quoted name is whole, so it neither starts nor continues a run of words.
        run = list(takewhile(lambda word: word.key, self.items[self.at : self.at + longest])) or [self.items[self.at]]
        found, length = names.opening_name(tuple(word.text for word in run), tuple(choices))
        return list(found), length

    def maybe_name(self, choices: Sequence[Named], longest: int = _LONGEST_NAME) -> str | None:
        found, length = self.candidates(choices, longest)
        if len(found) > 1:
            start, end = self.column, self.items[self.at + length - 1].end
            lines = [(self.line[:start] + quoted(n.label) + self.line[end:], n.label) for n in found]
            options = listed((named.label for named in found), "or")
            raise Ambiguous(f'"{self.line[start:end]}" could be {options}.', lines, "Type more of the name.")
        if not found:
            return None
        self.at += length
        return found[0].id

    def name(self, choices: Sequence[Named], what: str, *, offered: bool = True) -> str:
        if offered:
            self.suggest(lambda: (Suggestion(quoted(named.label)) for named in choices))
        if found := self.maybe_name(choices):
            return found
        refusal = self.expected(what)
        if not self.done:
            everyone = listed((named.label for named in choices), "or")
            refusal.instead = f"It can be {everyone}." if everyone else ""
        raise refusal

    def text(self, what: str, limit: int, until: int | None = None) -> str:
        """The rest of the line, or the words before `until`, as free text."""
        items = self.items[self.at : until]
        if not items:
            raise self.expected(what)
        text = items[0].text if len(items) == 1 else self.line[items[0].start : items[-1].end]
        text = " ".join(text.replace('"', "'").split())
        if not text or len(text) > limit:
            raise Refusal(f"Expected {what} of 1 to {limit} characters.", instead=self.usage)
        self.at += len(items)
        return text

    def label(self) -> str:
        """Takes `Some label:` if a colon lies ahead."""
        colon = next((at for at in range(self.at, len(self.items)) if self.items[at].key == ":"), None)
        if colon is None:
            return ""
        label = self.text("a label", limits.LABEL, colon) if colon > self.at else ""
        self.at += 1
        return label

    def end(self) -> None:
        if not self.done:
            raise Refusal(f'"{self.remaining()}" is more than I can read there.', instead=self.usage)
