"""A loosely worded line, as the things that were spotted in it."""

from collections.abc import Iterator

from msgspec import Struct

PLAYER, ASSET, NUMBER, UNKNOWN = "player", "asset", "number", "unknown"


class Token(Struct, frozen=True):
    kind: str  # One of the four above, or a kind of word from the vocabulary.
    text: str = ""
    start: int = 0
    end: int = 0
    ids: tuple[str, ...] = ()  # Every player or asset that it could name.
    number: int = 0
    in_dollars: bool = False
    with_s: bool = False  # A player's possessive, or an asset's plural.
    loose: bool = False  # Misspelt, cut short, or a word with other meanings.

    @property
    def id(self) -> str:
        return self.ids[0]


class Said(Struct, frozen=True):
    line: str
    tokens: tuple[Token, ...]

    def __iter__(self) -> Iterator[Token]:
        return iter(self.tokens)

    def all(self, *kinds: str) -> list[Token]:
        return [token for token in self.tokens if token.kind in kinds]

    def has(self, *kinds: str) -> bool:
        return any(token.kind in kinds for token in self.tokens)

    def only(self, *kinds: str) -> bool:
        """Whether the line holds nothing else, commas aside."""
        return all(token.kind in kinds or token.kind == "and" for token in self.tokens)

    def without(self, *kinds: str) -> "Said":
        return Said(self.line, tuple(token for token in self.tokens if token.kind not in kinds))

    def kind_at(self, at: int) -> str:
        return self.tokens[at].kind if 0 <= at < len(self.tokens) else ""

    def ids(self, kind: str) -> list[str]:
        """Everyone, or everything, of that kind that the line could name."""
        return list(dict.fromkeys(one for token in self.all(kind) for one in token.ids))

    @property
    def numbers(self) -> list[int]:
        return [token.number for token in self.all(NUMBER)]

    @property
    def plain(self) -> bool:
        """Whether every word is known, and has only one meaning."""
        return not any(token.loose or token.kind in (UNKNOWN, "?") for token in self.tokens)


class Meaning(Struct, frozen=True):
    """A line in the referee's own language. One that is not certain is only offered."""

    line: str
    certain: bool = False
