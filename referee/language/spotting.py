"""Picks out the names, numbers and known words in a line, whatever their order."""

import re
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from functools import lru_cache

from msgspec.structs import replace

from referee.core.state import Named
from referee.core.steps import S
from referee.core.text import fold
from referee.language import vocabulary
from referee.language.grammar import ParseContext, Phrasebook
from referee.language.names import words_of
from referee.language.said import ASSET, NUMBER, PLAYER, UNKNOWN, Said, Token
from referee.language.vocabulary import FILLER, MARKS, MULTIPLES, NUMBERS

Phrases = Mapping[tuple[str, ...], Token]

_LONGEST_PHRASE = 5
_PIECE = re.compile(
    r"""(?P<number>\$?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?\$?)
      | (?P<word>[^\W\d_]+(?:['&.][^\W\d_]+)*)
      | (?P<mark>->|-(?=\$?\d)|[,;&+@\#?%→])
      | (?P<other>[^\s\w"'.:!()/=*×—…$-])""",
    re.VERBOSE,
)
_NUMBERED_NAME = re.compile(r"[^\W\d_]+\d+")
_WORTH_CORRECTING = (PLAYER, ASSET, "shares", "bank", "undo", "roll", "double", "buy", "sell", "ranks", "price")


def spot(line: str, context: ParseContext[S], *, near_spellings: bool = False) -> Said:
    phrasebook = context.grammar.phrasebook
    phrases = _phrases(tuple(context.players()), context.state.assets(), phrasebook)
    pieces = _pieces(line, phrases)
    tokens: list[Token] = []
    at = 0
    while at < len(pieces):
        piece, length = pieces[at], 1
        token = piece
        if piece.kind == UNKNOWN:
            token, length = _longest_phrase(pieces[at : at + _LONGEST_PHRASE], phrases)
        if token.kind == UNKNOWN:
            token = _cut_short(piece.text, phrases) or piece
        if token.kind == UNKNOWN and near_spellings:
            token = _misspelt(piece.text, phrases, phrasebook) or piece
        end = pieces[at + length - 1].end
        _add(tokens, replace(token, text=line[piece.start : end].casefold(), start=piece.start, end=end))
        at += length
    return Said(line, tuple(token for token in tokens if token.kind != FILLER))


def _pieces(line: str, phrases: Phrases) -> list[Token]:
    """Numbers and marks, with each word still unknown and its folded spelling as its text."""
    pieces, at = [], 0
    while match := _PIECE.search(line, at):
        start, at = match.span()
        text = match[0]
        numbered = _NUMBERED_NAME.match(line, start)
        if numbered and (fold(numbered[0]),) in phrases:
            at = numbered.end()
            token = Token(UNKNOWN, fold(numbered[0]))
        elif match["number"]:
            value = Decimal(text.strip("$").replace(",", ""))
            if thousands := re.match(r"k\b", line[at:], re.IGNORECASE):
                value, at = value * 1000, at + thousands.end()
            token = Token(NUMBER if value == int(value) else "doubt", number=int(value), in_dollars="$" in text)
        elif match["mark"]:
            token = Token(MARKS[text], text)
        else:
            token = Token(UNKNOWN, fold(text))
        pieces.append(replace(token, start=start, end=at))
    return pieces


def _longest_phrase(pieces: Sequence[Token], phrases: Phrases) -> tuple[Token, int]:
    for length in range(len(pieces), 0, -1):
        run = pieces[:length]
        if run[-1].kind != UNKNOWN or any(piece.kind != UNKNOWN and piece.text != "&" for piece in run):
            continue
        words = tuple(piece.text for piece in run)
        in_a_name = tuple(word for word in words if word not in ("&", "and"))
        if words in phrases:
            return phrases[words], length
        if words[0] != "and" and words[-1] != "and" and (named := phrases.get(in_a_name)) and named.ids:
            return named, length
        if words[-1].endswith("s") and (named := phrases.get((*words[:-1], words[-1][:-1]))) and named.ids:
            return replace(named, with_s=True), length
    return pieces[0], 1


def _add(tokens: list[Token], token: Token) -> None:
    """Appends the token, or joins it to the last, as in `twenty five`, `3 thousand` and `900 dollars`."""
    last = tokens[-1] if tokens else Token("")
    after_a_number = last.kind == NUMBER
    if token.kind == "multiple" and after_a_number:
        thousands, rest = divmod(last.number, 1000) if token.number == 100 else (0, last.number)
        tokens[-1] = replace(last, number=thousands * 1000 + rest * token.number, end=token.end)
    elif token.kind == "multiple":
        tokens.append(replace(token, kind=NUMBER))
    elif token.kind == "dollars" and after_a_number:
        tokens[-1] = replace(last, in_dollars=True)
    elif token.kind == NUMBER and after_a_number and last.text.isalpha() and token.text.isalpha():
        round_to = 100 if last.number >= 100 else 10
        if last.number >= 20 and last.number % round_to == 0 and token.number < round_to:
            tokens[-1] = replace(last, number=last.number + token.number, end=token.end)
        else:
            tokens.append(token)
    elif token.kind == last.kind == ASSET and (shared := set(token.ids) & set(last.ids)):
        tokens[-1] = replace(last, ids=tuple(sorted(shared)), end=token.end, loose=last.loose or token.loose)
    elif not (token.text == "-" and after_a_number and last.end == token.start):  # As in `3-4`.
        tokens.append(token)


def _cut_short(word: str, phrases: Phrases) -> Token | None:
    if len(word) < 3:
        return None
    return _as_one([token for name, token in _names_in(phrases) if name.startswith(word)])


def _misspelt(word: str, phrases: Phrases, phrasebook: Phrasebook[S]) -> Token | None:
    from rapidfuzz.distance import OSA

    slips = 2 if len(word) >= 7 else 1
    kinds = {*_WORTH_CORRECTING, *phrasebook.words} - {FILLER}
    near: dict[int, list[Token]] = {}
    for phrase, token in phrases.items():
        known = phrase[0]
        if len(phrase) > 1 or known[0] != word[0] or len(known) < 3 or token.kind not in kinds or token.loose:
            continue
        # A word of three letters is near too many others, as Dan is near Dad.
        if len(word) <= 3 and sorted(word) != sorted(known) and token.kind not in ("sell", "roll"):
            continue
        if (distance := OSA.distance(word, known, score_cutoff=slips)) <= slips:
            near.setdefault(distance, []).append(token)
    return _as_one(near[min(near)]) if near else None


def _names_in(phrases: Phrases) -> Iterator[tuple[str, Token]]:
    for phrase, token in phrases.items():
        if not token.ids:
            return  # The names come first.
        if len(phrase) == 1:
            yield phrase[0], token


def _as_one(tokens: Sequence[Token]) -> Token | None:
    if len({token.kind for token in tokens}) != 1:
        return None
    return Token(tokens[0].kind, ids=tuple(dict.fromkeys(one for token in tokens for one in token.ids)), loose=True)


@lru_cache(maxsize=8)
def _phrases(players: tuple[Named, ...], assets: tuple[Named, ...], phrasebook: Phrasebook[S]) -> Phrases:
    """Every phrase that this table knows. A name beats a word, and a word beats initials."""
    words = _vocabulary(phrasebook)
    names: dict[tuple[str, ...], Token] = {}
    for kind, choices in ((ASSET, assets), (PLAYER, players)):
        found: dict[tuple[str, ...], list[str]] = {}
        for named in choices:
            for phrase in _ways_to_name(named):
                found.setdefault(phrase, []).append(named.id)
            initials = ("".join(word[0] for word in words_of(named.name)),)
            if len(initials[0]) > 1 and initials not in words:
                found.setdefault(initials, []).append(named.id)
        found |= {words_of(named.name): [named.id] for named in choices if words_of(named.name)}
        for phrase, ids in found.items():
            clash = phrase in names or phrase in words
            if kind == PLAYER or phrase not in words:
                names[phrase] = Token(kind, ids=tuple(dict.fromkeys(ids)), loose=clash)
    for nickname, word in phrasebook.nicknames.items():
        if (word,) in names:
            names.setdefault(tuple(nickname.split()), names[(word,)])
    return names | {phrase: token for phrase, token in words.items() if phrase not in names}


def _ways_to_name(named: Named) -> Iterator[tuple[str, ...]]:
    words = words_of(named.name)
    for start in range(len(words)):
        for end in range(start + 1, len(words) + 1):
            yield words[start:end]
            yield ("".join(words[start:end]),)
    if len(words) > 1:
        yield from ((words[0], words[-1][0]), (words[0][0], words[-1]), (words[0] + words[-1][0],))


@lru_cache(maxsize=4)
def _vocabulary(phrasebook: Phrasebook[S]) -> Phrases:
    written: dict[tuple[str, ...], Token] = {}
    inflected: dict[tuple[str, ...], Token] = {}
    sources = (vocabulary.WORDS, False), (vocabulary.LOOSE_WORDS, True)
    for kinds, loose in (*sources, (phrasebook.words, False), (phrasebook.loose_words, True)):
        for kind, text in kinds.items():
            token = Token(kind, loose=loose)
            for first, *rest in map(str.split, text.split(",")):
                written[first, *rest] = token
                if kind != FILLER and len(first) > 2:
                    inflected |= {(form, *rest): token for form in _inflections(first)}
    for word, number in NUMBERS.items():
        written[(word,)] = Token(NUMBER, number=number)
        inflected[(f"{word}es" if word == "six" else f"{word}s",)] = written[(word,)]
    written |= {(word,): Token("multiple", number=number) for word, number in MULTIPLES.items()}
    return inflected | written


def _inflections(word: str) -> tuple[str, ...]:
    stem, doubled = word.removesuffix("e"), word + word[-1]
    return f"{word}s", f"{stem}es", f"{stem}ed", f"{stem}ing", f"{doubled}ed", f"{doubled}ing"
