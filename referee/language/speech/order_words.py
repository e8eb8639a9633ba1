"""A loosely worded line, as the things that were spotted in it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Final

from msgspec import Struct
from msgspec.structs import replace

from referee.core.entries import Entry
from referee.core.state import State
from referee.language.speech.kinds import Kind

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
    with_s: bool = False  # A player's possessive, or a plural.
    loose: bool = False  # Misspelt, cut short, or a word with other meanings.

    @property
    def id(self) -> str:
        return self.ids[0]


class OrderWords(Struct, frozen=True):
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

    def with_tokens(self, tokens: Iterable[Term]) -> "OrderWords":
        return OrderWords(self.line, tuple(tokens), self.fillers)

    def part(self, start: int, end: int | None = None) -> "OrderWords":
        return self.with_tokens(self.tokens[start:end])

    def without(self, *kinds: Kind) -> "OrderWords":
        return self.with_tokens(token for token in self.tokens if token.kind not in kinds)

    def reading(self, kind: Kind, as_kind: Kind) -> "OrderWords":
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
        """Whether every word and sign is known, and has only one meaning."""
        return not any(token.loose or token.kind in (UNKNOWN, "?") for token in (*self.tokens, *self.fillers))


class Proposal(Struct, frozen=True):
    """What a line may mean. One that is not certain is only offered."""

    entries: tuple[Entry, ...] = ()
    certain: bool = False
    command: str = ""  # A line to be read in their place: a question, a respelt verb, or a throw yet to be made.
    question: str = ""  # A question in plain words, to be answered in their place.

    def spell(self, state: State) -> str:
        return self.command or "; ".join(entry.spell(state) for entry in self.entries)


class Replacement(Struct, frozen=True):
    """What a correction says is right, and what it says was wrong."""

    new: OrderWords
    old: OrderWords

    def made_in(self, kind: Kind, values: Sequence[Any]) -> list[Any]:
        """An entry's players, assets or numbers, with the one that is corrected put right."""
        named, denied = (
            [term.id if term.ids else term.number for term in side.all(kind)] for side in (self.new, self.old)
        )
        right = [value for value in named if value not in values]
        if not (right or denied):
            return list(values)
        wrong = [value for value in values if value in (denied or named)] or ([] if denied else values)
        if len(right) != 1 or len(wrong) != 1:
            raise DoesNotFit
        return [right[0] if value == wrong[0] else value for value in values]

    def made_in_goods(self, goods: Sequence[tuple[str, int]]) -> list[tuple[str, int]]:
        """The same for assets that each have a number. In "make that 20 Metro", the asset says which number it is."""
        named = self.new.ids(ASSET)
        if len(named) == len(self.new.numbers) > 1 and not self.old.tokens:
            return list(zip(named, self.new.numbers, strict=True))
        assets, numbers = self.made_in(ASSET, [asset for asset, _ in goods]), [number for _, number in goods]
        places = [at for at, asset in enumerate(assets) if asset in named or not named]
        for at, number in zip(places, self.made_in(NUMBER, [numbers[at] for at in places]), strict=True):
            numbers[at] = number
        return list(zip(assets, numbers, strict=True))
