"""A plain question as its words, and which of their cues have been accounted for."""

from msgspec import Struct

from referee.audit.questions.plain.vocabulary import Cue
from referee.core.hooks.answers import Topic


class NotUnderstood(Exception):
    """The words do not add up to exactly one question."""


class CuedWord(Struct, frozen=True):
    """A word or a phrase, and all that it stands for."""

    text: str
    cues: frozenset[Cue] = frozenset()
    topic: Topic | None = None
    ids: tuple[str, ...] = ()  # Every player or asset that it could name.
    number: int = 0
    with_s: bool = False  # A possessive or a plural.
    has_an_apostrophe: bool = False
    is_a_guess: bool = False  # A name that is misspelt or cut short.
    otherwise: "CuedWord | None" = None  # The topic or stock that this name may be, as "price" beside Will Price.

    def has(self, *cues: Cue) -> bool:
        """Whether it gives any of these cues."""
        return not self.cues.isdisjoint(cues)


class QuestionWords:
    """Only `account_for` and `drop` change anything. Each method that takes several cues means any of them."""

    def __init__(self, words: list[CuedWord]) -> None:
        self.words = words
        self._accounted_for: set[Cue] = set()

    def all(self, *cues: Cue) -> list[CuedWord]:
        return [word for word in self.words if word.has(*cues)]

    def has(self, *cues: Cue) -> bool:
        return any(word.has(*cues) for word in self.words)

    def uses(self, *texts: str) -> bool:
        """Whether one of these very words is in the question."""
        return any(word.text in texts for word in self.words)

    def first(self, *cues: Cue) -> int:
        """The place of the first word with one of these cues. Without one, the question's length."""
        return next((at for at, word in enumerate(self.words) if word.has(*cues)), len(self.words))

    def at(self, at: int) -> CuedWord:
        """The word in that place, or a blank one beyond either end."""
        return self.words[at] if 0 <= at < len(self.words) else CuedWord("")

    @property
    def last(self) -> CuedWord:
        return self.at(len(self.words) - 1)

    def account_for(self, *cues: Cue) -> None:
        """Notes that the inquiry takes in whatever these cues add, if the question has them."""
        self._accounted_for.update(cues)

    def drop(self, cue: Cue) -> None:
        """Takes out the words that give this cue, with all their other cues."""
        self.words = [word for word in self.words if not word.has(cue)]

    def require_all_accounted_for(self) -> None:
        if any(word.cues - self._accounted_for for word in self.words):
            raise NotUnderstood
