"""The games that can be played."""

from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from referee.core.game import Game
from referee.core.state import State

if TYPE_CHECKING:
    from referee.language.grammar import Grammar


class KnownGame(NamedTuple):
    title: str  # The same as the game's own, so that set-up can offer it before it is imported.
    package: str


class Grammars:
    """A game's package has its `GAME`, and the package `language` in it has its `GRAMMAR`.

    Each is imported when it is first needed, so a saved game opens without waiting for the rest.
    """

    def __init__(self, known: Mapping[str, KnownGame]) -> None:
        self.known = known  # By the game's key.
        self._loaded: dict[str, Grammar[State]] = {}

    def __iter__(self) -> "Iterator[Grammar[State]]":
        return map(self.of, self.known)

    def first(self) -> "Grammar[State]":
        return next(iter(self))

    def of(self, key: str) -> "Grammar[State]":
        if key not in self._loaded:
            self._loaded[key] = import_module(f"{self.known[key].package}.language").GRAMMAR
        return self._loaded[key]

    def game(self, key: str) -> Game[State] | None:
        return import_module(self.known[key].package).GAME if key in self.known else None
