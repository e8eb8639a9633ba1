"""A plain question as its words, each with the cues that it gives."""

import re
from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from referee.audit.questions.plain.vocabulary import BANK_NAMES, ORDINALS, PERIODS, TIMES, WORDS, Cue
from referee.audit.questions.topics import topics_of
from referee.core.game import Game
from referee.core.hooks.answers import Pick, Topic
from referee.core.state import BANK, State
from referee.language.grammar import ParseContext
from referee.language.guessing.spotting import spot
from referee.language.names import plain_letters, words_of
from referee.language.speech.order_words import ASSET, NUMBER, PLAYER, Term

_LONGEST_PHRASE = 7
# An answer gives these anyway.
_ASKS_FOR_MORE = re.compile(
    r",? and (when|(for |by )?how much|how many|at what price|for what|what for)\W*$", re.IGNORECASE
)
_LEADS_TO_A_NAME = ("did", "does", "has", "is", "was", "to", "from", "pay", "paid", "can")


class CuedWord(Struct, frozen=True):
    """A word or a phrase, and all that it stands for."""

    text: str
    cues: frozenset[Cue] = frozenset()
    topic: Topic | None = None
    ids: tuple[str, ...] = ()
    number: int = 0
    with_s: bool = False  # A possessive or a plural.
    has_an_apostrophe: bool = False
    is_a_guess: bool = False
    otherwise: "CuedWord | None" = None  # The topic or stock that this name may be, as "price" beside Will Price.

    def has(self, *cues: Cue) -> bool:
        return not self.cues.isdisjoint(cues)


Phrases = dict[tuple[str, ...], CuedWord]


def words_in(line: str, context: ParseContext[State]) -> list[CuedWord]:
    """Without those that are only filler."""
    game, pieces = context.game, list(_pieces(_ASKS_FOR_MORE.sub("", line), context))
    phrases = _phrases(game, tuple(game.answers.labels(context.state)))
    words: list[CuedWord] = []
    at = 0
    while at < len(pieces):
        word, length = _next_word(pieces, at, phrases)
        if word.has("unknown") and len(word.text) > 3:
            word = _respelt(word, context)
        if re.search("[^e]ed$", word.text) and not word.has("player", "asset", "unknown"):
            word = replace(word, cues=word.cues | {"past"})
        if word.cues != {"filler"}:
            words.append(word)
        at += length
    return words


def _pieces(line: str, context: ParseContext[State]) -> Iterator[CuedWord]:
    """The names and numbers that `spot` finds, and every other word by itself."""
    said, covered = spot(line, context), 0
    for term in sorted((*said.tokens, *said.fillers), key=lambda term: term.start):
        text = said.line[term.start : term.end]
        if term.start < covered or (term.kind != NUMBER and not text.strip("?,.!:\"'")):
            continue
        if text == "-":  # As in "year -1". Between two numbers, `spot` has dropped it.
            raise Unaccounted(CuedWord(text))
        if term.kind == NUMBER:
            ending = re.match(r"(st|nd|rd|th)\b", said.line[term.end :], re.IGNORECASE)
            possessive = re.match(r"['’]s\b", said.line[term.end :])  # "Year 3's card"
            covered = term.end + (suffix.end() if (suffix := ending or possessive) else 0)
            yield CuedWord(plain_letters(text), frozenset({"ordinal" if ending else "number"}), number=term.number)
        elif term.kind in (PLAYER, ASSET):
            yield replace(_name(term, plain_letters(text), context), has_an_apostrophe="'" in text)
        else:
            for part in filter(None, re.split(r"[\s-]+", text)):
                yield CuedWord(plain_letters(part), frozenset({"unknown"}))


def _name(term: Term, text: str, context: ParseContext[State]) -> CuedWord:
    cue: Cue = "player" if term.kind == PLAYER else "asset"
    in_full = {word for named in context.every_name() for word in words_of(named.name)}
    is_a_guess = term.loose and not in_full & {text, text.removesuffix("s"), f"{text}s"}
    word = CuedWord(text, frozenset({cue}), ids=term.ids, with_s=term.with_s, is_a_guess=is_a_guess)
    stocks = tuple(named.id for named in context.state.assets() if text in words_of(named.label))
    if term.kind == PLAYER and stocks:
        return replace(word, otherwise=CuedWord(text, frozenset({"asset"}), ids=stocks, is_a_guess=True))
    return word


def _respelt(word: CuedWord, context: ParseContext[State]) -> CuedWord:
    near = spot(word.text, context, near_spellings=True).all(PLAYER, ASSET)
    return _name(near[0], word.text, context) if near else word


def _next_word(pieces: list[CuedWord], at: int, phrases: Phrases) -> tuple[CuedWord, int]:
    for length in range(min(_LONGEST_PHRASE, len(pieces) - at), 0, -1):
        *first, last = (piece.text for piece in pieces[at : at + length])
        known = phrases.get((*first, last))
        if not known and (known := phrases.get((*first, last.removesuffix("s")))):
            known = replace(known, with_s=True)
        if known and (length > 1 or not _is_a_name(pieces, at, known)):
            return known, length
    if known and _may_be_the_topic(pieces, at, known):
        return replace(pieces[at], otherwise=known), 1
    return pieces[at], 1


def _may_be_the_topic(pieces: list[CuedWord], at: int, known: CuedWord) -> bool:
    """Only a topic's own word rivals a name. "Rich" and "Bill" are other words for topics, and likelier as names."""
    if not known.topic or known.text != known.topic.name.removesuffix("s") or pieces[at].has_an_apostrophe:
        return False
    return _word_at(pieces, at - 1).text not in _LEADS_TO_A_NAME or _word_at(pieces, at + 1).text == "of"


def _word_at(words: list[CuedWord], at: int) -> CuedWord:
    return words[at] if 0 <= at < len(words) else CuedWord("")


def _is_a_name(pieces: list[CuedWord], at: int, known: CuedWord) -> bool:
    """A player's name beats a word, but with Will at the table, "who will win" is still about the future."""
    piece = pieces[at]
    if known.has("label") and piece.has("asset"):
        return True
    if not piece.has("player") or piece.is_a_guess:
        return False
    if known.has("past") and _word_at(pieces, at - 1).text == "who":  # "Who drew it", with Drew at the table.
        return False
    is_placed_as_one = piece.with_s or _word_at(pieces, at - 1).text in _LEADS_TO_A_NAME or len(pieces) <= 2
    return is_placed_as_one or not known.has("future")


@lru_cache(maxsize=8)
def _phrases(game: Game[State], labels: tuple[str, ...]) -> Phrases:
    phrases: Phrases = {}

    def add(listed: str, cue: Cue, **fields: object) -> None:
        for phrase in filter(None, (tuple(text.split()) for text in listed.split(","))):
            word = phrases.get(phrase) or CuedWord(" ".join(phrase))
            phrases[phrase] = replace(word, cues=word.cues | {cue}, **fields)

    for cue, listed in WORDS.items():
        add(listed, cue)
    for topic in topics_of(game):
        add(topic.words, "topic", topic=topic)
    for number, ordinal in enumerate(ORDINALS.split(), 1):
        add(f"{ordinal}, {ordinal} time", "ordinal", number=number)
    add(PERIODS.get(game.blank.period_name, game.blank.period_name), "period")
    add(BANK_NAMES, "player", ids=(BANK,))
    # A label is known by all its words, or by the last of them: "Transfer Tax", or "tax".
    for label in filter(words_of, labels):
        printed = words_of(label)
        if len(printed) > 1 or printed not in phrases:
            phrases[printed] = CuedWord(label, frozenset({"label"}))
        if printed[-1].isalpha() and len(printed[-1]) > 2 and printed[-1] not in TIMES:
            phrases.setdefault(printed[-1:], CuedWord(printed[-1], frozenset({"label"})))
    return phrases


class Unaccounted(Exception):
    """The words do not add up to one question. The message says which word is in the way."""

    def __init__(self, word: CuedWord | None = None) -> None:
        super().__init__(f'I cannot fit "{word.text}" into it.' if word else "")


class QuestionWords:
    """A question's words, and which of their cues have been accounted for."""

    def __init__(self, words: list[CuedWord]) -> None:
        self.words = words
        self._taken: set[Cue] = set()

    def all(self, *cues: Cue) -> list[CuedWord]:
        return [word for word in self.words if word.has(*cues)]

    def has(self, *cues: Cue) -> bool:
        return any(word.has(*cues) for word in self.words)

    def take(self, *cues: Cue) -> bool:
        """Whether the question has any of these. They are then accounted for."""
        self._taken.update(cues)
        return self.has(*cues)

    def drop(self, cue: Cue) -> None:
        self.words = [word for word in self.words if not word.has(cue)]

    def first(self, *cues: Cue) -> int:
        """Where the first of these is. Without one, the question's length."""
        return next((at for at, word in enumerate(self.words) if word.has(*cues)), len(self.words))

    def at(self, at: int) -> CuedWord:
        return _word_at(self.words, at)

    def uses(self, *texts: str) -> bool:
        return any(word.text in texts for word in self.words)

    def take_a_ranking(self) -> Pick:
        if self.has("most") and self.has("least"):
            raise self.stuck_on("least")
        return "most" if self.take("most") else "least" if self.take("least") else ""

    def stuck_on(self, *cues: Cue) -> Unaccounted:
        return Unaccounted(next(reversed(self.all(*cues)), None))

    def require_all_taken(self) -> None:
        for word in self.words:
            if word.cues - self._taken:
                raise Unaccounted(word)
