"""Every phrase that one table knows: its names, and the vocabulary with its endings. It also mends near spellings."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from msgspec.structs import replace

from referee.core.state import Named
from referee.core.steps import S
from referee.language.grammar import Phrasebook
from referee.language.guessing import vocabulary
from referee.language.guessing.kinds import Kind, Kinds
from referee.language.guessing.said import ASSET, NUMBER, PLAYER, Term
from referee.language.guessing.vocabulary import FILLER, MULTIPLES, NUMBERS
from referee.language.names import runs_in, words_of

Phrase = tuple[str, ...]

_WORTH_MENDING: Kinds = (PLAYER, ASSET, "shares", "bank", "undo", "roll", "double", "buy", "sell", "ranks", "price")
_SHORTEST = 3  # A shorter word is near too many others.


class Lexicon:
    def __init__(self, players: Sequence[Named], assets: Sequence[Named], phrasebook: Phrasebook[S]) -> None:
        words = _vocabulary(phrasebook)
        # A player's name beats a word, and a word beats a part of a stock's name.
        names = {phrase: token for phrase, token in _names(ASSET, assets, words).items() if phrase not in words}
        for nickname, word in phrasebook.nicknames.items():
            if (word,) in names:
                names.setdefault(tuple(nickname.split()), names[(word,)])
        self._one_word_names = _single_words(names)
        for phrase, token in _names(PLAYER, players, words).items():
            clash = names.get(phrase) or words.get(phrase)
            names[phrase] = replace(token, loose=bool(clash), as_a_word=clash or self.cut_short(" ".join(phrase)))
        self._one_word_names = _single_words(names)
        # With Will at the table, "will buy" opens with his name, and is no phrase.
        taken = {word for word, token in self._one_word_names.items() if token.kind == PLAYER}
        self.phrases = {phrase: token for phrase, token in words.items() if phrase[0] not in taken} | names
        kinds = {*_WORTH_MENDING, *phrasebook.words} - {FILLER}
        self._mendable = {
            word: token
            for word, token in _single_words(self.phrases).items()
            if token.kind in kinds and not token.loose and len(word) >= _SHORTEST
        }

    def cut_short(self, word: str) -> Term | None:
        if len(word) < _SHORTEST:
            return None
        return _as_one([token for name, token in self._one_word_names.items() if name.startswith(word)])

    def misspelt(self, word: str) -> Term | None:
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        slips = 2 if len(word) >= 7 else 1
        near = process.extract(word, self._mendable.keys(), scorer=OSA.distance, score_cutoff=slips, limit=None)
        fitting = [(known, distance) for known, distance, _ in near if self._may_be_meant(word, known)]
        nearest = [self._mendable[known] for known, distance in fitting if distance == fitting[0][1]]
        return _as_one(nearest) or self._with_an_ending(word)

    def _may_be_meant(self, word: str, known: str) -> bool:
        if len(word) > _SHORTEST:
            return known[0] == word[0]
        # Dan is not Dad. So short a word must have its letters swapped, or be one of the commonest verbs.
        return known[0] == word[0] and (sorted(word) == sorted(known) or self._mendable[known].kind in ("sell", "roll"))

    def _with_an_ending(self, word: str) -> Term | None:
        """Bobby for Bob, or Ruthie for Ruth."""
        stem = word[:-2]
        is_a_pet_name = len(stem) >= _SHORTEST and word[-2:] in ("ie", f"{stem[-1]}y")
        named = self._one_word_names.get(stem) if is_a_pet_name else None
        return _as_one([named]) if named and named.kind == PLAYER else None


lexicon_of = lru_cache(maxsize=8)(Lexicon)


def _single_words(phrases: Mapping[Phrase, Term]) -> dict[str, Term]:
    return {phrase[0]: token for phrase, token in phrases.items() if len(phrase) == 1}


def _as_one(tokens: Sequence[Term]) -> Term | None:
    if len({token.kind for token in tokens}) != 1:
        return None
    return Term(tokens[0].kind, ids=tuple(dict.fromkeys(one for token in tokens for one in token.ids)), loose=True)


def _names(kind: Kind, choices: Sequence[Named], words: Mapping[Phrase, Term]) -> dict[Phrase, Term]:
    found: dict[Phrase, list[str]] = {}
    for named in choices:
        for phrase in _ways_to_name(words_of(named.name), words):
            found.setdefault(phrase, []).append(named.id)
    found |= {words_of(named.name): [named.id] for named in choices if words_of(named.name)}
    return {phrase: Term(kind, ids=tuple(dict.fromkeys(ids))) for phrase, ids in found.items()}


def _ways_to_name(name: Phrase, words: Mapping[Phrase, Term]) -> Iterator[Phrase]:
    for run in runs_in(name):
        yield from (run, ("".join(run),))
    if len(name) > 1:
        first, last = name[0], name[-1]
        yield from ((first, last[0]), (first[0], last), (first + last[0],))
        if (initials := ("".join(word[0] for word in name),)) not in words:
            yield initials


@lru_cache(maxsize=4)
def _vocabulary(phrasebook: Phrasebook[S]) -> dict[Phrase, Term]:
    written: dict[Phrase, Term] = {}
    inflected: dict[Phrase, Term] = {}
    sources = (vocabulary.WORDS, False), (vocabulary.LOOSE_WORDS, True)
    for kinds, loose in (*sources, (phrasebook.words, False), (phrasebook.loose_words, True)):
        for kind, text in kinds.items():
            token = Term(kind, loose=loose)
            for first, *rest in map(str.split, text.split(",")):
                written[first, *rest] = token
                if kind not in vocabulary.WITHOUT_ENDINGS and len(first) > 2:
                    inflected |= {(form, *rest): token for form in _inflections(first)}
    for word, number in NUMBERS.items():
        written[(word,)] = Term(NUMBER, number=number)
        inflected[(f"{word}es" if word == "six" else f"{word}s",)] = written[(word,)]
    written |= {(word,): Term("multiple", number=number) for word, number in MULTIPLES.items()}
    return inflected | written


def _inflections(word: str) -> tuple[str, ...]:
    stem, doubled = word.removesuffix("e"), word + word[-1]
    return f"{word}s", f"{stem}es", f"{stem}ed", f"{stem}ing", f"{doubled}ed", f"{doubled}ing"
