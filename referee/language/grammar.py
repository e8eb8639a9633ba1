"""The registry: each verb says how it is read, what it is for, and when it is worth offering."""

from collections.abc import Callable, Mapping
from pathlib import Path
from random import Random
from typing import Any, Generic

from msgspec import Struct

from referee.core.entries import Entry, Lesson
from referee.core.game import Game, S
from referee.core.state import BANK, Named
from referee.core.views import Document
from referee.language.words import Words

BANK_WORDS = ("bank", "broker", "exchange")


class Question(Struct, frozen=True):
    """A line that takes no number and changes nothing in the game."""

    answer: Callable[[], Document]
    about: str = ""


Reading = Entry | Question


class Scene(Struct, Generic[S], frozen=True):
    """All that reading a line depends on."""

    grammar: "Grammar[S]"
    state: S
    verbs: "tuple[Verb[S], ...]"
    chance: Random
    at_terminal: bool = False  # Someone is there to be asked which they meant.

    @property
    def game(self) -> Game[S]:
        return self.grammar.game

    def players(self) -> list[Named]:
        return [Named(player, name) for player, name in self.state.names.items()]

    def player(self, words: Words) -> str:
        return words.name(self.players(), "a player")

    def account(self, words: Words) -> str:
        words.skip("the")
        if words.take(self.state.bank_name.lower()) or words.skip(*BANK_WORDS):
            return BANK
        return words.name(self.players(), f"a player or `{self.state.bank_name.lower()}`")


def always(state: Any, player: str) -> bool:
    return True


def never(state: Any, player: str) -> bool:
    return False


def in_play(state: Any, player: str) -> bool:
    return not state.finished


class Verb(Struct, Generic[S], frozen=True):
    name: str
    read: Callable[[Words, Scene[S]], Reading]
    about: str
    examples: tuple[str, ...]
    offered: Callable[[S, str], bool] = in_play
    by_player: bool = False  # It follows a player's name, and any prefix of it will do.
    in_full: bool = False  # Too drastic for a prefix.
    also: tuple[str, ...] = ()
    alone: tuple[str, ...] = ()  # Short forms that count only as a whole line, so never hide a name.
    reserved: bool = True  # No player may have it as a name.
    everyday: bool = False  # The box's own words may start with it: "Transfer Tax", "New York Central".
    note: str = ""
    mistaken_for: str = ""  # Words that people try when they want this verb.


class Grammar(Struct, Generic[S], frozen=True, kw_only=True):
    game: Game[S]
    verbs: tuple[Verb[S], ...]
    answer: Callable[[Words, Scene[S]], Entry]
    """Reads a bare answer to the prompt."""
    lesson: Callable[[Words, Scene[S]], Lesson]
    """Reads what follows `teach`."""
    goods: Callable[[Words, Scene[S]], tuple[str, int]]
    """Reads an amount of cash or of an asset."""
    base_edition: Path | None = None
    """What the referee knows of every copy of the game. Other editions are read on top of it."""
    editions: Mapping[str, Path] = {}
    demo: Path | None = None
