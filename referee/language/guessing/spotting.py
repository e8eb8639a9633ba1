"""Picks out the names, numbers and known words in a line, whatever their order."""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal

from msgspec.structs import replace

from referee.core.steps import S
from referee.core.text import fold
from referee.language.grammar import ParseContext
from referee.language.guessing.lexicon import Phrase, lexicon_of
from referee.language.guessing.said import ASSET, NUMBER, PLAYER, UNKNOWN, Said, Term
from referee.language.guessing.vocabulary import FILLER, MARKS

_LONGEST_PHRASE = 5
_PIECE = re.compile(
    r"""(?P<number>\$?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?\$?)
      | (?P<word>[^\W\d_]+(?:['&.][^\W\d_]+)*)
      | (?P<mark>->|-(?=\$?\d)|[,;&+@\#?%→])
      | (?P<other>[^\s\w"'.:!()/=*×—…$-])""",
    re.VERBOSE,
)
_NUMBERED_NAME = re.compile(r"[^\W\d_]+\d+")


def spot(line: str, context: ParseContext[S], *, near_spellings: bool = False) -> Said:
    line = " ".join(line.split())
    lexicon = lexicon_of(context.players(), context.state.assets(), context.grammar.phrasebook)
    pieces = _pieces(line.replace("'ll", " ll"), lexicon.phrases)
    tokens: list[Term] = []
    at = 0
    while at < len(pieces):
        piece = pieces[at]
        token, length = _longest_phrase(pieces[at : at + _LONGEST_PHRASE], lexicon.phrases)
        if token.kind == UNKNOWN:
            token = lexicon.cut_short(piece.text) or piece
        if token.kind == UNKNOWN and near_spellings:
            token = lexicon.misspelt(piece.text) or piece
        end = pieces[at + length - 1].end
        token = replace(token, text=line[piece.start : end].casefold(), start=piece.start, end=end)
        _add(tokens, _by_its_place(token, tokens))
        at += length
    everything = Said(line, tuple(tokens))
    return Said(line, everything.without(FILLER).tokens, tuple(everything.all(FILLER)))


def _pieces(line: str, phrases: Mapping[Phrase, Term]) -> list[Term]:
    """Numbers and marks, with each word still unknown and its folded spelling as its text."""
    pieces, at = [], 0
    while match := _PIECE.search(line, at):
        start, at = match.span()
        text = match[0]
        numbered = _NUMBERED_NAME.match(line, start)
        if numbered and (fold(numbered[0]),) in phrases:
            at = numbered.end()
            token = Term(UNKNOWN, fold(numbered[0]))
        elif match["number"]:
            value = Decimal(text.strip("$").replace(",", ""))
            if thousands := re.match(r"k\b", line[at:], re.IGNORECASE):
                value, at = value * 1000, at + thousands.end()
            token = Term(NUMBER if value == int(value) else "doubt", number=int(value), in_dollars="$" in text)
        elif match["mark"]:
            token = Term(MARKS[text], text)
        else:
            token = Term(UNKNOWN, fold(text))
        pieces.append(replace(token, start=start, end=at))
    return pieces


def _longest_phrase(pieces: Sequence[Term], phrases: Mapping[Phrase, Term]) -> tuple[Term, int]:
    """What the first few pieces say together, and how many they are. Failing that, the first piece."""
    for length in range(len(pieces), 0, -1):
        run = pieces[:length]
        is_all_words = all(piece.kind == UNKNOWN or piece.text == "&" for piece in run)
        if is_all_words and run[0].kind == run[-1].kind == UNKNOWN:
            words = tuple(piece.text for piece in run)
            if token := phrases.get(words) or _name(words, phrases):
                return token, length
    return pieces[0], 1


def _name(words: Phrase, phrases: Mapping[Phrase, Term]) -> Term | None:
    """A name with "and" inside it, or with an `s` on its end."""
    if "and" in (words[0], words[-1]):
        return None
    *first, last = (word for word in words if word not in ("&", "and"))
    if (named := phrases.get((*first, last))) and named.ids:
        return named
    if (named := phrases.get((*first, last.removesuffix("s")))) and named.ids:
        return replace(named, with_s=True)
    return None


def _by_its_place(token: Term, before: list[Term]) -> Term:
    """A few words mean something else straight after a player: "Ann was sold 10", "Ann lets it go"."""
    follows_a_player = bool(before) and before[-1].kind in (PLAYER, "he")
    if token.kind == "was sold":
        return replace(token, kind="buy" if follows_a_player else "sell")
    if token.kind == "lets":
        return replace(token, kind=UNKNOWN if follows_a_player else FILLER)
    return token


def _add(tokens: list[Term], token: Term) -> None:
    """Appends the token, or joins it to the last, as in `twenty five`, `3 thousand` and `900 dollars`."""
    last = tokens[-1] if tokens else Term("")
    if last.kind == NUMBER and (number := _longer_number(last, token)):
        tokens[-1] = number
    elif token.kind == "multiple":
        tokens.append(replace(token, kind=NUMBER))
    elif token.kind == last.kind == ASSET and (shared := set(token.ids) & set(last.ids)):
        tokens[-1] = replace(last, ids=tuple(sorted(shared)), end=token.end, loose=last.loose or token.loose)
    elif not (token.text == "-" and last.kind == NUMBER and last.end == token.start):  # As in `3-4`.
        tokens.append(token)


def _longer_number(number: Term, word: Term) -> Term | None:
    if word.kind == "dollars":
        return replace(number, in_dollars=True)
    if word.kind == "multiple":
        thousands, rest = divmod(number.number, 1000) if word.number == 100 else (0, number.number)
        return replace(number, number=thousands * 1000 + rest * word.number, end=word.end)
    round_to = 100 if number.number >= 100 else 10
    has_room = number.number >= 20 and number.number % round_to == 0 and word.number < round_to
    if word.kind == NUMBER and number.text.isalpha() and word.text.isalpha() and has_room:
        return replace(number, number=number.number + word.number, end=word.end)
    return None
