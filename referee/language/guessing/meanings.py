"""Finds what a line means when it is not in the referee's own language.

`spotting` picks out what the line holds, and each game proposes entries that account for all of it. If just one of
them is legal, that is the meaning. It is entered at once only if nothing about it was assumed; otherwise it is offered.
"""

from collections.abc import Iterator
from itertools import chain, islice, product

from msgspec.structs import replace

from referee.core.entries import Entry
from referee.core.rules import Refusal
from referee.core.steps import S
from referee.language.grammar import ParseContext
from referee.language.guessing import everyday
from referee.language.guessing.asides import rewordings
from referee.language.guessing.corrections import corrections, repetition
from referee.language.guessing.kinds import Kinds
from referee.language.guessing.questions import as_question, asks_outright
from referee.language.guessing.said import ASSET, PLAYER, Meaning, Said
from referee.language.guessing.spotting import spot
from referee.language.guessing.taking_back import taking_back
from referee.language.reading import read
from referee.language.words import parts_of

LONGEST_LINE = 300
_TELLING: Kinds = (PLAYER, ASSET, "buy", "sell", "undo")
_MOST_WAYS = 16  # Of settling the names in one line that could each be several.


def certain_meaning(line: str, context: ParseContext[S]) -> str | None:
    """The line in the referee's own language, if it can mean nothing else."""
    if len(line) > LONGEST_LINE:
        return None
    said = spot(line, context)
    meaning = _meaning(said, context) if said.plain or said.has("?") or asks_outright(said) else None
    return meaning.line if meaning and meaning.certain else None


def likeliest_meaning(line: str, context: ParseContext[S]) -> str | None:
    """A word that is near a known one is taken for it. Unless that is a name or a verb, it may also be just chat."""
    said = spot(line, context)
    respelt = spot(line, context, near_spellings=True) if said.unknowns else said
    meaning = _meaning(respelt, context)
    if not meaning and respelt != said and respelt.all(*_TELLING) == said.all(*_TELLING):
        meaning = _meaning(said, context)
    return meaning.line if meaning else None


def _meaning(said: Said, context: ParseContext[S]) -> Meaning | None:
    """A line is a question if it is worded as one, or else only if it can be no entry."""
    if not said.tokens:
        return None
    asking = as_question(said, context)
    question = Meaning(asking.line, asking.certain) if asking else None
    if asks_outright(said):
        return question
    entry = _entry(said, context)
    if question and not (entry and after(entry.line, context)):
        return question
    return entry


def _entry(said: Said, context: ParseContext[S]) -> Meaning | None:
    for wording in chain([said], rewordings(said, context.state)):
        ways = list(islice(_ways_to_settle(wording), _MOST_WAYS + 1))
        if len(ways) > _MOST_WAYS:
            return None
        meanings = {meaning.line: meaning for way in ways for meaning in _proposals(way, context)}
        if meanings:
            meaning = _only_legal(list(meanings.values()), wording, context)
            return meaning and Meaning(meaning.line, meaning.certain and wording is said and said.plain)
    return None


def _only_legal(meanings: list[Meaning], said: Said, context: ParseContext[S]) -> Meaning | None:
    if len(meanings) == 1:
        return meanings[0]
    legal = [meaning for meaning in meanings if after(meaning.line, context)]
    # Only a seller is told apart for certain by the books. A buyer who is short of cash may still be the one meant.
    by_the_books = not said.has("buy") and all(len(token.ids) == 1 for token in said.all(ASSET))
    return Meaning(legal[0].line, legal[0].certain and by_the_books) if len(legal) == 1 else None


def _ways_to_settle(said: Said) -> Iterator[Said]:
    """The line once for each thing that its names could mean. In "both Emmas", the name means each of them."""
    options = []
    for at, token in enumerate(said):
        each = [replace(token, ids=(one,)) for one in token.ids]
        is_plural = token.kind == PLAYER and token.with_s and said.kind_at(at - 1) == "both"
        options.append([token] if is_plural or not each else each)
    return map(said.with_tokens, product(*options))


def _proposals(said: Said, context: ParseContext[S]) -> list[Meaning]:
    phrasebook = context.grammar.phrasebook
    if said.has("doubt"):
        return []
    if taken_back := taking_back(said, context):
        return taken_back
    if phrasebook.awaits_wording(context.state):
        return corrections(said, context) if said.kind_at(0) in ("make that", "that was", "oops") else []
    if about_the_last := corrections(said, context) or repetition(said, context):
        return about_the_last
    if said.has("question"):
        return []
    if said.kind_at(0) in ("oops", "that was", "make that", "and"):
        rest = said.part(1)
        meanings = _proposals(rest, context) if rest.tokens and not rest.has("not") else []
        return [Meaning(meaning.line) for meaning in meanings]
    return phrasebook.propose(said.without("?"), context) or everyday.proposals(said, context)


def after(line: str, context: ParseContext[S]) -> ParseContext[S] | None:
    """The context once these entries are made, or None if one of them would be refused."""
    unasked = replace(context, conversation=None)
    try:
        for part in parts_of(line):
            entry = read(part, unasked)
            if isinstance(entry, Entry) and type(entry) in context.game.rules:
                unasked = replace(unasked, state=context.game.decide(unasked.state, entry).state)
    except Refusal:
        return None
    return replace(unasked, conversation=context.conversation)
