"""A loosely worded line, as the things that were spotted in it."""

import re
from collections.abc import Iterable, Iterator
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from referee.language.guessing.kinds import Kind

PLAYER: Final = "player"
ASSET: Final = "asset"
NUMBER: Final = "number"
UNKNOWN: Final = "unknown"
_LONGEST_SHAPE = 24


class DoesNotFit(Exception):
    """Some word or figure of the line is left unexplained."""


class Term(Struct, frozen=True):
    kind: Kind
    text: str = ""
    start: int = 0
    end: int = 0
    ids: tuple[str, ...] = ()  # Every player or asset that it could name.
    number: int = 0
    in_dollars: bool = False
    with_s: bool = False  # A player's possessive, or an asset's plural.
    loose: bool = False  # Misspelt, cut short, or a word with other meanings.
    as_a_word: "Term | None" = None  # What else a name such as Will or Max could be.

    @property
    def id(self) -> str:
        return self.ids[0]


class Said(Struct, frozen=True):
    line: str
    tokens: tuple[Term, ...]
    fillers: tuple[Term, ...] = ()  # The words that were passed over.

    def __iter__(self) -> Iterator[Term]:
        return iter(self.tokens)

    def all(self, *kinds: Kind) -> list[Term]:
        return [token for token in self.tokens if token.kind in kinds]

    def has(self, *kinds: Kind) -> bool:
        return any(token.kind in kinds for token in self.tokens)

    def only(self, *kinds: Kind) -> bool:
        """Whether the line holds nothing else, commas aside."""
        return all(token.kind in kinds or token.kind == "and" for token in self.tokens)

    def has_run(self, *kinds: Kind) -> bool:
        """Whether these kinds come one straight after another."""
        found = tuple(token.kind for token in self.tokens)
        return any(found[at : at + len(kinds)] == kinds for at in range(len(found)))

    def is_shaped(self, pattern: str) -> bool:
        """Whether the kinds, each followed by a space, match the whole pattern. A long line never does."""
        shape = "".join(f"{token.kind} " for token in self.tokens)
        return len(self.tokens) <= _LONGEST_SHAPE and re.fullmatch(pattern, shape) is not None

    def uses(self, *words: str) -> bool:
        """Whether one of these very words is in the line, even as a filler."""
        return any(token.text in words for token in (*self.tokens, *self.fillers))

    def first(self, *kinds: Kind) -> int:
        """Where the first of these kinds is. Without one, the line's length."""
        return next((at for at, token in enumerate(self.tokens) if token.kind in kinds), len(self.tokens))

    def kind_at(self, at: int) -> Kind:
        return self.tokens[at].kind if 0 <= at < len(self.tokens) else ""

    def with_tokens(self, tokens: Iterable[Term]) -> "Said":
        return Said(self.line, tuple(tokens), self.fillers)

    def part(self, start: int, end: int | None = None) -> "Said":
        return self.with_tokens(self.tokens[start:end])

    def without(self, *kinds: Kind) -> "Said":
        return self.with_tokens(token for token in self.tokens if token.kind not in kinds)

    def reading(self, kind: Kind, as_kind: Kind) -> "Said":
        """The line with one kind of word taken for another, which is an assumption."""
        return self.with_tokens(
            replace(token, kind=as_kind, loose=True) if token.kind == kind else token for token in self.tokens
        )

    def ids(self, kind: Kind) -> list[str]:
        """Everyone, or everything, of that kind that the line could name."""
        return list(dict.fromkeys(one for token in self.all(kind) for one in token.ids))

    @property
    def numbers(self) -> list[int]:
        return [token.number for token in self.all(NUMBER)]

    @property
    def denies(self) -> bool:
        """Whether it has an outright "not". A verb such as "forgot" may only be part of a story."""
        return any(not token.loose for token in self.all("not"))

    @property
    def unknowns(self) -> int:
        return len(self.all(UNKNOWN))

    @property
    def plain(self) -> bool:
        """Whether every word is known, and has only one meaning."""
        return not any(token.loose or token.kind in (UNKNOWN, "?") for token in (*self.tokens, *self.fillers))


class Meaning(Struct, frozen=True):
    """A line in the referee's own language. One that is not certain is only offered."""

    line: str
    certain: bool = False
