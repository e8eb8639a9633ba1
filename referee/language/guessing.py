"""Finds what a line means when it is not in the referee's own language.

`spotting` picks out what the line holds, and each game proposes entries that account for all of it. If just one of
them is legal, that is the meaning. It is entered at once only if nothing about it was assumed; otherwise it is offered.
"""

import re
from collections.abc import Iterator
from itertools import islice, product

from msgspec.structs import replace

from referee.core import limits
from referee.core.entries import Entry
from referee.core.rules import Refusal
from referee.core.steps import S
from referee.language import everyday
from referee.language.corrections import corrections
from referee.language.grammar import ParseContext
from referee.language.questions import as_question
from referee.language.reading import read
from referee.language.said import ASSET, PLAYER, Meaning, Said
from referee.language.spotting import spot
from referee.language.words import clean, parts_of

_LONGEST_LINE = 300
_MOST_WAYS = 16  # Of settling the names in one line that could each be several.
_JOINER = re.compile(r",?\s+(?:and then|and|then)\s+|,\s+|\.\s+", re.IGNORECASE)


def certain_meaning(line: str, context: ParseContext[S]) -> str | None:
    """The line in the referee's own language, if it can mean nothing else."""
    meaning = _meaning(line, context, guessing=False)
    return meaning.line if meaning and meaning.certain else None


def guess(line: str, context: ParseContext[S], refusal: Refusal) -> str | None:
    """The likeliest line in the referee's own language, or None. The table drops a guess that is not legal."""
    try:
        line = clean(line)
    except Refusal:
        return None
    if wording := context.grammar.guess_wording(line, context):
        return wording
    if len(line) > _LONGEST_LINE:
        return None
    if len(parts := parts_of(line)) > 1:
        return _guess_each(parts, context) or _guess_whole(line, context)
    return _guess_whole(line, context) or _guess_in_two(line, context) or everyday.respelt_command(line, context)


def _guess_whole(line: str, context: ParseContext[S]) -> str | None:
    meaning = _meaning(line, context, guessing=True)
    return meaning.line if meaning else None


def _guess_each(parts: list[str], context: ParseContext[S]) -> str | None:
    """Each part is guessed at in the state that those before it lead to."""
    if context.grammar.phrasebook.awaits_wording(context.state):
        return None
    lines = []
    for part in parts[: limits.ENTRIES_ON_A_LINE + 1]:
        line = part if _after(part, context) else _guess_whole(part, context)
        if not line or not (following := _after(line, context)):
            return None
        lines.append(line)
        context = following
    return "; ".join(lines)


def _guess_in_two(line: str, context: ParseContext[S]) -> str | None:
    """Two orders in one sentence. The second must have its own verb, so that half an order is never taken for one."""
    verbs = ("buy", "sell", "roll", *context.grammar.phrasebook.verbs)
    if spot(line, context).has("doubt", "not", "oops", "question", "?"):
        return None
    for joiner in islice(_JOINER.finditer(line), 4):
        halves = [line[: joiner.start()], line[joiner.end() :]]
        if all(spot(half, context).has(*verbs) for half in halves) and (both := _guess_each(halves, context)):
            return both
    return None


def _meaning(line: str, context: ParseContext[S], *, guessing: bool) -> Meaning | None:
    if len(line) > _LONGEST_LINE:
        return None
    said = spot(line, context, near_spellings=guessing)
    if not said.tokens:
        return None
    if question := as_question(said, context):
        return question
    if not (guessing or said.plain):
        return None
    ways = list(islice(_ways_to_settle(said), _MOST_WAYS + 1))
    if len(ways) > _MOST_WAYS:
        return None
    meanings = list({meaning.line: meaning for way in ways for meaning in _proposals(way, context)}.values())
    if len(meanings) > 1:
        # Only a seller is told apart for certain by the books. A buyer who is short of cash may still be the one meant.
        by_the_books = not said.has("buy") and all(len(token.ids) == 1 for token in said.all(ASSET))
        legal = [meaning for meaning in meanings if _after(meaning.line, context)]
        meanings = [replace(meaning, certain=meaning.certain and by_the_books) for meaning in legal]
    return meanings[0] if len(meanings) == 1 else None


def _ways_to_settle(said: Said) -> Iterator[Said]:
    """The line once for each thing that its names could mean."""
    options = [
        [replace(token, ids=(one,)) for one in token.ids] if token.kind in (PLAYER, ASSET) else [token]
        for token in said
    ]
    return (Said(said.line, tokens) for tokens in product(*options))


def _proposals(said: Said, context: ParseContext[S]) -> list[Meaning]:
    phrasebook = context.grammar.phrasebook
    if said.has("doubt", "question") and not said.has("undo"):
        return []
    if taken_back := everyday.taking_back(said, context):
        return taken_back
    if phrasebook.awaits_wording(context.state):
        return corrections(said, context) if said.kind_at(0) in ("make that", "that was", "oops") else []
    if corrected := corrections(said, context):
        return corrected
    if said.kind_at(0) in ("oops", "that was", "and"):
        said = Said(said.line, said.tokens[1:])
        if said.has("not") or not said.tokens:
            return []
        return [Meaning(meaning.line) for meaning in _proposals(said, context)]
    return list(phrasebook.propose(said, context)) or everyday.proposals(said, context)


def _after(line: str, context: ParseContext[S]) -> ParseContext[S] | None:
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
