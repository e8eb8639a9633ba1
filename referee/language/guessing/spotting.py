"""Picks out the names, numbers and known words in a line, whatever their order."""

import re

from msgspec.structs import replace

from referee.core.steps import S
from referee.language.grammar import ParseContext
from referee.language.guessing.lexicon import Lexicon, lexicon_of
from referee.language.guessing.vocabulary import MARKS
from referee.language.names import opening_phrase, plain_letters
from referee.language.numbers import FIGURE, is_in_dollars, value_of
from referee.language.speech.order_words import ASSET, NUMBER, PLAYER, UNKNOWN, OrderWords, Term

_LONGEST_PHRASE = 5
_PIECE = re.compile(
    rf"(?P<number>{FIGURE})|(?P<word>[^\W\d_]+(?:['&.][^\W\d_]+)*)"
    # These only end a word or join two, as in `Tri-City` and `3-4`.
    r"""|(?P<stop>"|(?<=\w)[.!:']+(?!\d)|(?<=\d)-(?=\d)|(?<=\w)-(?=[^\W\d]))"""
    r"|(?P<mark>->|-(?=\$?\w)|\.\d+|[,;&+@#?%→])|\S",
    re.IGNORECASE,
)
_NUMBERED_NAME = re.compile(r"[^\W\d_]+\d+")


def spot(line: str, context: ParseContext[S], *, near_spellings: bool = False) -> OrderWords:
    line = " ".join(line.split())
    lexicon = lexicon_of(context.players(), context.state.assets(), context.grammar.phrasebook)
    pieces = _pieces(line.replace("'ll", " ll"), lexicon)
    terms: list[Term] = []
    while pieces:
        first = pieces[0]
        term, length = opening_phrase([piece.text for piece in pieces[:_LONGEST_PHRASE]], lexicon.phrases)
        if not term and first.kind == UNKNOWN:
            term = lexicon.cut_short(first.text) or (lexicon.misspelt(first.text) if near_spellings else None)
        if length == 1:
            term = lexicon.owner(line[first.start : first.end]) or term
        start, end, pieces = first.start, pieces[length - 1].end, pieces[length:]
        _add(terms, replace(term or first, text=line[start:end].casefold(), start=start, end=end))
    everything = OrderWords(line, tuple(terms))
    return OrderWords(line, everything.without("filler").tokens, tuple(everything.all("filler")))


def _pieces(line: str, lexicon: Lexicon) -> list[Term]:
    """Numbers and signs, with each word still unknown and its folded spelling as its text."""
    pieces, at = [], 0
    while match := _PIECE.search(line, at):
        (start, at), text = match.span(), match[0].casefold()
        numbered = _NUMBERED_NAME.match(line, start)
        if numbered and (plain_letters(numbered[0]),) in lexicon.phrases:
            piece, at = Term(UNKNOWN, plain_letters(numbered[0])), numbered.end()
        elif match["number"] and (number := value_of(text)) is not None:
            piece = Term(NUMBER, text, number=number, in_dollars=is_in_dollars(text))
        elif match["number"] or match["mark"]:
            piece = Term(MARKS.get(text, "doubt"), text)
        elif match["word"]:
            piece = Term(UNKNOWN, plain_letters(text))
        elif match["stop"]:
            continue
        else:  # Nothing accounts for this sign, so the line can only be a guess.
            piece = Term("filler", text, loose=True)
        pieces.append(replace(piece, start=start, end=at))
    return pieces


def _add(terms: list[Term], term: Term) -> None:
    """A few words mean something else straight after a player: "Ann was sold 10", "Ann lets it go"."""
    last = terms[-1] if terms else Term("")
    follows_a_player = last.kind in (PLAYER, "he")
    if term.kind == "was sold":
        terms.append(replace(term, kind="buy" if follows_a_player else "sell"))
    elif term.kind == "lets":
        terms.append(replace(term, kind=UNKNOWN if follows_a_player else "filler"))
    elif term.kind == last.kind == ASSET and (shared := set(term.ids) & set(last.ids)):  # Two parts of one name.
        terms[-1] = replace(last, ids=tuple(sorted(shared)), end=term.end, loose=last.loose or term.loose)
    else:
        terms.append(term)
