"""Every phrase that one table knows: its names, and the vocabulary with its endings. It also mends near spellings."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from referee.core.spelling import nearest
from referee.core.state import Named
from referee.core.steps import S
from referee.language.grammar import Phrasebook
from referee.language.guessing import vocabulary
from referee.language.names import Phrase, as_spoken, plain_letters, words_of
from referee.language.numbers import NUMBER_WORDS
from referee.language.speech.kinds import Kind
from referee.language.speech.order_words import ASSET, NUMBER, PLAYER, Term

_WORTH_MENDING = (PLAYER, ASSET, "shares", "bank", "undo", "roll", "double", "buy", "sell", "ranks", "price")
_SHORTEST = 3  # A shorter word is near too many others.


class Lexicon:
    def __init__(self, players: tuple[Named, ...], assets: tuple[Named, ...], phrasebook: Phrasebook[S]) -> None:
        words, things = _vocabulary(phrasebook), _names(ASSET, as_spoken(assets, phrasebook.nicknames))
        # A word of a player's name beats a word of the vocabulary, and that beats a part of a stock's name.
        known, taken = things | words, {word for named in players for word in words_of(named.name)}
        # With Will at the table, "will buy" opens with his name, and is no phrase.
        self.phrases = things | {phrase: term for phrase, term in words.items() if phrase[0] not in taken}
        for phrase, term in _names(PLAYER, as_spoken(players)).items():
            if phrase not in known or phrase[0] in taken:
                self.phrases[phrase] = replace(term, loose=phrase in known)
        kinds = {*_WORTH_MENDING, *phrasebook.words} - {"filler"}
        self._mendable = {
            word: term
            for (word, *more), term in self.phrases.items()
            if term.kind in kinds and not (more or term.loose or (term.with_s and term.ids)) and len(word) >= _SHORTEST
        }

    def owner(self, typed: str) -> Term | None:
        """The player in "Max's" or "Price's". Without its apostrophe, that would be a word of the vocabulary."""
        term = self.phrases.get((plain_letters(typed[:-2]),)) if typed.casefold().endswith("'s") else None
        return Term(PLAYER, ids=term.ids, with_s=True) if term and term.kind == PLAYER else None

    def cut_short(self, word: str) -> Term | None:
        names = [term for name, term in self._mendable.items() if term.ids and name.startswith(word)]
        return _as_one(names) if len(word) >= _SHORTEST else None

    def misspelt(self, word: str) -> Term | None:
        alike = [known for known in self._mendable if known[0] == word[0]]
        return _as_one([self._mendable[known] for known in nearest(word, alike)])


lexicon_of = lru_cache(maxsize=8)(Lexicon)


def _as_one(terms: Sequence[Term]) -> Term | None:
    if len({term.kind for term in terms}) != 1:
        return None
    return Term(terms[0].kind, ids=tuple(dict.fromkeys(one for term in terms for one in term.ids)), loose=True)


def _names(kind: Kind, spoken: dict[Phrase, Phrase]) -> dict[Phrase, Term]:
    names = {phrase: Term(kind, ids=ids) for phrase, ids in spoken.items() if not phrase[0].isdigit()}
    return {(*phrase[:-1], f"{phrase[-1]}s"): replace(term, with_s=True) for phrase, term in names.items()} | names


@lru_cache(maxsize=4)
def _vocabulary(phrasebook: Phrasebook[S]) -> dict[Phrase, Term]:
    written: dict[Phrase, Term] = {}
    inflected: dict[Phrase, Term] = {}
    sources = (vocabulary.WORDS, False), (vocabulary.LOOSE_WORDS, True)
    for kinds, loose in (*sources, (phrasebook.words, False), (phrasebook.loose_words, True)):
        for kind, text in kinds.items():
            term = Term(kind, loose=loose)
            for first, *rest in map(str.split, text.split(",")):
                written[first, *rest] = term
                if kind not in vocabulary.WITHOUT_ENDINGS and len(first) > 2:
                    inflected |= {(form, *rest): term for form in _inflections(first)}
    for word, number in (NUMBER_WORDS | vocabulary.OTHER_NUMBERS).items():
        written[word,] = Term(NUMBER, number=number)
        written["sixes" if word == "six" else f"{word}s",] = Term(NUMBER, number=number, with_s=True)
    return inflected | written


def _inflections(word: str) -> tuple[str, ...]:
    stem, doubled = word.removesuffix("e"), word + word[-1]
    return f"{word}s", f"{stem}es", f"{stem}ed", f"{stem}ing", f"{doubled}ed", f"{doubled}ing"
