"""Parts a plain question into its words and phrases, and finds the cues that each gives."""

import re
from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from referee.audit.questions.plain.question_words import CuedWord, NotUnderstood, QuestionWords
from referee.audit.questions.plain.vocabulary import BANK_NAMES, ORDINALS, PERIODS, TIMES, WORDS, Cue
from referee.audit.questions.topics import topics_of
from referee.core.game import Game
from referee.core.state import BANK, State
from referee.language.grammar import ParseContext
from referee.language.guessing.spotting import spot
from referee.language.names import plain_letters, words_of
from referee.language.speech.order_words import ASSET, NUMBER, PLAYER, Term

_LONGEST_PHRASE = 7
# An ending such as "and for how much" is dropped, since every answer gives those details anyway.
_ASKS_FOR_MORE = re.compile(
    r",? and (when|(for |by )?how much|how many|at what price|for what|what for)\W*$", re.IGNORECASE
)
_LEADS_TO_A_NAME = ("did", "does", "has", "is", "was", "to", "from", "pay", "paid", "can")


Phrases = dict[tuple[str, ...], CuedWord]


def words_in(line: str, context: ParseContext[State]) -> list[CuedWord]:
    """The line's words and phrases, without those that are only filler."""
    game, pieces = context.game, QuestionWords(list(_pieces(_ASKS_FOR_MORE.sub("", line), context)))
    phrases = _phrases(game, tuple(game.answers.labels(context.state)))
    words: list[CuedWord] = []
    at = 0
    while at < len(pieces.words):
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
    spotted, covered = spot(line, context), 0
    for term in sorted((*spotted.tokens, *spotted.fillers), key=lambda term: term.start):
        text = spotted.line[term.start : term.end]
        if term.start < covered or (term.kind != NUMBER and not text.strip("?,.!:\"'")):
            continue
        if text == "-":  # As in "year -1". Between two numbers, `spot` has dropped it.
            raise NotUnderstood
        if term.kind == NUMBER:
            ending = re.match(r"(st|nd|rd|th)\b", spotted.line[term.end :], re.IGNORECASE)
            possessive = re.match(r"['’]s\b", spotted.line[term.end :])  # "Year 3's card"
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


def _next_word(pieces: QuestionWords, at: int, phrases: Phrases) -> tuple[CuedWord, int]:
    """The longest phrase that begins at this piece, and how many pieces it takes."""
    for length in range(min(_LONGEST_PHRASE, len(pieces.words) - at), 0, -1):
        *first, last = (piece.text for piece in pieces.words[at : at + length])
        known = phrases.get((*first, last))
        if not known and (known := phrases.get((*first, last.removesuffix("s")))):
            known = replace(known, with_s=True)
        if known and (length > 1 or not _is_a_name(pieces, at, known)):
            return known, length
    if known and _may_be_the_topic(pieces, at, known):
        return replace(pieces.at(at), otherwise=known), 1
    return pieces.at(at), 1


def _may_be_the_topic(pieces: QuestionWords, at: int, known: CuedWord) -> bool:
    """Only a topic's own word rivals a name. "Rich" and "Bill" are other words for topics, and likelier as names."""
    if not known.topic or known.text != known.topic.name.removesuffix("s") or pieces.at(at).has_an_apostrophe:
        return False
    return pieces.at(at - 1).text not in _LEADS_TO_A_NAME or pieces.at(at + 1).text == "of"


def _is_a_name(pieces: QuestionWords, at: int, known: CuedWord) -> bool:
    """A player's name beats a word, but with Will at the table, "who will win" is still about the future."""
    piece = pieces.at(at)
    if known.has("label") and piece.has("asset"):
        return True
    if not piece.has("player") or piece.is_a_guess:
        return False
    if known.has("past") and pieces.at(at - 1).text == "who":  # "Who drew it", with Drew at the table.
        return False
    is_placed_as_one = piece.with_s or pieces.at(at - 1).text in _LEADS_TO_A_NAME or len(pieces.words) <= 2
    return is_placed_as_one or not known.has("future")


@lru_cache(maxsize=8)
def _phrases(game: Game[State], labels: tuple[str, ...]) -> Phrases:
    """Every phrase that this game knows, including what is printed on its spaces and cards."""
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
