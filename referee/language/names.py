"""Finds the player, stock or card that some typed words mean."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations
from typing import TypeVar

from referee.core.state import FormerSeat, Named
from referee.core.text import fold

T = TypeVar("T")
Phrase = tuple[str, ...]
Nicknames = tuple[tuple[str, str], ...]  # Each with a word of the real name.

EXACT, WHOLE_NAME, WHOLE_WORD, INITIALS, SHORT_PREFIX, PREFIX = range(6)
# Unicode does not count these strokes and joins as accents, but an English keyboard lacks them just the same.
_NEAREST_KEYS = str.maketrans("øłđðħı", "olddhi") | str.maketrans({"æ": "ae", "œ": "oe", "þ": "th"})


@lru_cache(maxsize=4096)
def plain_letters(text: str) -> str:
    """What a name and the way that it is typed share, as `Søren` and `soren` do."""
    return fold(text).translate(_NEAREST_KEYS)


@lru_cache(maxsize=1024)
def words_of(name: str) -> Phrase:
    return tuple(plain_letters(word) for word in re.split(r"[\s&-]+", name) if word and plain_letters(word) != "and")


@lru_cache(maxsize=8192)
def closeness(typed: str, named: Named) -> int | None:
    """How well the text names it: lower is better."""
    if typed.casefold() in (named.name.casefold(), named.label.casefold()):
        return EXACT
    key, words = plain_letters(typed), words_of(named.name)
    if not key or key.isdigit() or _has_a_stray_sign(typed, named):
        return None
    if key in (plain_letters(named.name), plain_letters(named.short)) or words_of(typed) == words:
        return WHOLE_NAME
    if key in words:
        return WHOLE_WORD
    dotted = "".join(piece[0] for piece in words_of(named.name.replace(".", " ")))
    if len(words) > 1 and key in ("".join(word[0] for word in words), dotted):
        return INITIALS
    if plain_letters(named.short).startswith(key):
        return SHORT_PREFIX
    if any("".join(words[start:]).startswith(key) for start in range(len(words))):
        return PREFIX
    return None


def _has_a_stray_sign(typed: str, named: Named) -> bool:
    """As `metro?` and `-metro` have. A name's own signs are none, nor are those that only join or end its words."""
    signs = re.sub(r"(?<=\w)[.'!]+|(?<=[\w. ])[&-](?=[\w ])", "", typed)
    return any(unicodedata.category(sign)[0] in "PS" and sign not in named.name for sign in signs)


def best(typed: str, choices: Iterable[Named]) -> list[Named]:
    """Every choice that the text names best: one, if it is unambiguous."""
    ranked = [(rank, named) for named in choices if (rank := closeness(typed, named)) is not None]
    # Someone who left and came back has two seatings, and the old one must not make their name ambiguous.
    current = {named.name for _, named in ranked}
    ranked = [(rank, named) for rank, named in ranked if rank == EXACT or not _gives_way(named, current)]
    top = min((rank for rank, _ in ranked), default=None)
    return [named for rank, named in ranked if rank == top]


def _gives_way(named: Named, others: set[str]) -> bool:
    return isinstance(named, FormerSeat) and named.was in others - {named.name}


@lru_cache(maxsize=512)
def opening_name(typed: tuple[str, ...], choices: tuple[Named, ...]) -> tuple[tuple[Named, ...], int]:
    """What the first of these words could name, and how many of them that takes. Each key press asks this often."""
    runs = _runs_of_words(choices)
    for length in range(len(typed), 1, -1):
        text = " ".join(typed[:length])
        ends_in_a_word = words_of(typed[0]) and words_of(typed[length - 1])
        found = [named for named in runs.get(words_of(text), ()) if not _has_a_stray_sign(text, named)]
        if ends_in_a_word and found:
            return tuple(best(text, found) or found), length
    in_full = [named for named in runs.get(words_of(typed[0]), ()) if closeness(typed[0], named) == EXACT]
    return tuple(in_full or best(typed[0], choices)), 1


@lru_cache(maxsize=32)
def _runs_of_words(choices: tuple[Named, ...]) -> dict[Phrase, list[Named]]:
    """Each run of whole words in a name, such as `united auto`, and the names that hold it."""
    runs: dict[Phrase, list[Named]] = {}
    for named in choices:
        words = words_of(named.name)
        for run in dict.fromkeys(words[start:end] for start, end in combinations(range(len(words) + 1), 2)):
            runs.setdefault(run, []).append(named)
    return runs


@lru_cache(maxsize=8)
def as_spoken(choices: tuple[Named, ...], nicknames: Nicknames = ()) -> dict[Phrase, Phrase]:
    """Each way to name something in the middle of a sentence, and the ids of all that it fits."""
    ids: dict[Phrase, Phrase] = {}
    for run, found in _runs_of_words(choices).items():
        for named in found:
            for way in _ways(run, named):
                ids[way] = tuple(dict.fromkeys((*ids.get(way, ()), named.id)))
    nicknamed = {words_of(nickname): ids[word,] for nickname, word in nicknames if (word,) in ids}
    in_full: dict[Phrase, Phrase] = {}
    for named in choices:
        if words := words_of(named.name):
            in_full[words] = (*in_full.get(words, ()), named.id)
    return nicknamed | ids | in_full


def _ways(run: Phrase, named: Named) -> Iterator[Phrase]:
    yield from (run, ("".join(run),))
    if len(run) > 1 and run == words_of(named.name):
        first, last, initials = run[0], run[-1], "".join(word[0] for word in run)
        yield from ((first, last[0]), (first[0], last), (first + last[0],), (initials,))


def opening_phrase(words: Sequence[str], phrases: Mapping[Phrase, T]) -> tuple[T | None, int]:
    """What the longest run of the first words stands for, and its length. "And" may come inside a name."""
    for length in range(len(words), 0, -1):
        run = tuple(words[:length])
        joined = (run[0], *(word for word in run[1:-1] if word not in ("and", "&")), run[-1]) if length > 2 else run
        if found := phrases.get(run) or phrases.get(joined):
            return found, length
    return None, 1
