"""The registry: each verb says how it is read, what it is for, and when it is worth offering."""

from collections.abc import Callable, Collection, Mapping
from functools import lru_cache, partial
from pathlib import Path
from random import Random
from typing import Any, Generic, TypeVar

from msgspec import Struct

from referee.core.conversation import Conversation
from referee.core.entries import ByChance, Entry, Lesson
from referee.core.game import Game
from referee.core.sight import EVERYTHING, Sight
from referee.core.state import BANK, FormerSeat, Named, State
from referee.core.steps import S, Step
from referee.core.views import Document
from referee.language.names import Nicknames
from referee.language.speech.kinds import Kind
from referee.language.speech.order_words import OrderWords, Proposal, Replacement
from referee.language.words import Words

BANK_WORDS = ("bank", "broker", "exchange")
C = TypeVar("C", bound=ByChance)


class Query(Struct, frozen=True):
    """A line that is no entry, and so takes no number. `about` previews it, and `answer` carries it out."""

    answer: Callable[[], Document]
    about: str = ""
    shows: Collection[str] | None = None
    """The players whose books the answer shows. A query about the record that does not say may show anyone's."""


Reading = Entry | Query


class ParseContext(Struct, Generic[S], frozen=True):
    """All that reading a line depends on."""

    grammar: "Grammar[S]"
    state: S
    verbs: "tuple[Verb[S], ...]"
    chance: Random
    conversation: Conversation | None = None  # None where nobody can be asked: in a pipe, or for a phone.
    last: Step | None = None  # The entry of play that `state` follows.
    typed: str = ""  # The whole line, before its marks were made plain.
    copier: Callable[[ByChance, State], ByChance] | None = None  # For the host alone, under `throws=FILE`.
    sight: Sight = EVERYTHING

    @property
    def at_terminal(self) -> bool:
        return self.conversation is not None

    @property
    def is_now(self) -> bool:
        """False in a repair, where the prompt of that time is long gone and nothing may be left to it."""
        return self.last is not None and self.last.state is self.state

    @property
    def game(self) -> Game[S]:
        return self.grammar.game

    def ask_to_see(self, players: Collection[str]) -> None:
        """Returns only if a host who plays may be shown these players' books, or agrees to look."""
        self.sight.ask_first(self.conversation, self.state, players)

    def own_or_copied(self, own: C) -> C:
        """The referee's throw or draw is made even where a copy takes its place, so a preview keeps both back."""
        entry = self.copier(own, self.state) if self.copier else own
        assert isinstance(entry, type(own))
        return entry

    def examples(self, verb: "Verb[S]") -> tuple[str, ...]:
        return self.grammar.examples.get(verb.name, verb.examples)

    def players(self) -> tuple[Named, ...]:
        return _as_named(tuple(self.state.names.items()), tuple(self.state.former_names.items()))

    def every_name(self) -> tuple[Named, ...]:
        return (*self.players(), *self.state.assets())

    def player(self, words: Words) -> str:
        return words.name(self.players(), "a player")

    def account(self, words: Words) -> str:
        words.skip("the")
        if words.take(self.state.bank_name.lower()) or words.skip(*BANK_WORDS):
            return BANK
        return words.name(self.players(), f"a player or `{self.state.bank_name.lower()}`")


@lru_cache(maxsize=8)
def _as_named(seating: tuple[tuple[str, str], ...], former_names: tuple[tuple[str, str], ...]) -> tuple[Named, ...]:
    was = dict(former_names)
    return tuple(FormerSeat(one, name, was=was[one]) if one in was else Named(one, name) for one, name in seating)


def always(state: State, player: str) -> bool:
    return True


def never(state: State, player: str) -> bool:
    return False


def in_play(state: State, player: str) -> bool:
    return not state.finished


class Verb(Struct, Generic[S], frozen=True):
    name: str
    read: Callable[[Words, ParseContext[S]], Reading]
    about: str
    examples: tuple[str, ...]
    offered: Callable[[S, str], bool] = in_play
    by_player: bool = False  # It follows a player's name, and any prefix of it will do.
    in_full: bool = False  # Too drastic for a prefix.
    also: tuple[str, ...] = ()
    alone: tuple[str, ...] = ()  # Short forms that count only as a whole line, so never hide a name.
    reserved: bool = True  # No player may have it as a name.
    everyday: bool = False  # The box's own words may start with it: "Transfer Tax", "New York Central".
    gives_way: bool = False  # It is the verb only where the line is no legal entry, such as a stock "Timer 300".
    takes_any_words: bool = False  # So it would also swallow a card that starts with it: "Note comes due".
    note: str = ""
    mistaken_for: str = ""  # Words that people try when they want this verb.


command = partial(Verb[State], reserved=False, everyday=True, gives_way=True)
"""Makes a verb that leaves its word free, since saved games may have players, spaces or cards that begin with it."""


class Demo(Struct, frozen=True):
    transcript: Path
    ticket: str  # A line that the last player's phone has sent.
    tour: str  # What to try.


class Phrasebook(Struct, Generic[S], frozen=True, kw_only=True, eq=False):
    """What a game gives the guesser. Words are listed by kind, as in `vocabulary`."""

    words: Mapping[Kind, str]
    loose_words: Mapping[Kind, str]
    nicknames: Nicknames
    propose: Callable[[OrderWords, ParseContext[S]], list[Proposal]]
    """Every entry that would account for all that was said."""
    amend: Callable[[Entry, Replacement, Any], Entry | None]
    """Corrects an entry that holds a list, in the state that it was made in. None for any other entry."""
    advice: Callable[[OrderWords], str] = lambda said: ""
    """How to make a correction that only this game has, if the line seems to want one."""
    awaits_wording: Callable[[S], bool] = lambda state: False
    """Whether the host is copying from the box, whose words are not orders."""


class Grammar(Struct, Generic[S], frozen=True, kw_only=True):
    game: Game[S]
    verbs: tuple[Verb[S], ...]
    answer: Callable[[Words, ParseContext[S]], Entry]
    """Reads a bare answer to the prompt."""
    lesson: Callable[[Words, ParseContext[S]], Lesson]
    """Reads what follows `teach`."""
    goods: Callable[[Words, ParseContext[S]], tuple[str, int]]
    """Reads an amount of cash or of an asset."""
    phrasebook: Phrasebook[S]
    examples: Mapping[str, tuple[str, ...]] = {}
    """This game's examples for the verbs that every game has, by the verb's name."""
    end_in_a_reason: tuple[str, ...] = ("transfer",)
    """Verbs whose last words are free text, which keeps its semicolons unless it is quoted."""
    is_wording: Callable[[str, ParseContext[S]], bool] = lambda line, context: False
    """Whether the line may be the box's own wording, with semicolons of its own."""
    guess_wording: Callable[[str, ParseContext[S]], Entry | None] = lambda line, context: None
    """The likeliest entry for a line that is the box's own wording, if it is one and has a likely meaning."""
    interview: Callable[[str, ParseContext[S], Conversation], Entry | None] = lambda *_: None
    """Asks what the box's wording means, showing any guess, and gives the entry. None if there is nothing to ask."""
    misreadings: Callable[[S], list[str]] = lambda state: []
    """A sentence for each space or card whose taught meaning disagrees with its printed wording."""
    describe_edition: Callable[[list[Lesson]], str] = lambda lessons: f"{len(lessons)} lessons"
    """Says how much some lessons hold."""
    base_edition: Path | None = None
    """What the referee knows of every copy of the game. Other editions are read on top of it."""
    editions: Mapping[str, Path] = {}
    demo: Demo | None = None
