"""The games that can be played."""

from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import TYPE_CHECKING

from referee.core.game import Game
from referee.core.state import State

if TYPE_CHECKING:
    from referee.language.grammar import Grammar


class Grammars:
    """A game's package has its `GAME`, and the package `language` in it has its `GRAMMAR`.

    Each is imported when it is first needed, so a saved game opens without waiting for the rest.
    """

    def __init__(self, packages: Mapping[str, str]) -> None:
        self._packages = packages  # By the game's key.

    def __iter__(self) -> "Iterator[Grammar[State]]":
        return map(self.of, self._packages)

    def first(self) -> "Grammar[State]":
        return next(iter(self))

    def of(self, key: str) -> "Grammar[State]":
        grammar: Grammar[State] = import_module(f"{self._packages[key]}.language").GRAMMAR
        return grammar

    def games(self) -> list[Game[State]]:
        return [import_module(package).GAME for package in self._packages.values()]

    def game(self, key: str) -> Game[State] | None:
        return import_module(self._packages[key]).GAME if key in self._packages else None
