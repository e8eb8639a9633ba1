"""Guesses at a whole line: as one thing said, or else as several orders, or as an order with some chat beside it."""

import re
from collections.abc import Iterator
from itertools import islice

from referee.core import limits
from referee.core.rules import Refusal
from referee.core.steps import S
from referee.language.errors import Guessed
from referee.language.grammar import ParseContext
from referee.language.guessing import earlier, everyday
from referee.language.guessing.kinds import Kinds
from referee.language.guessing.meanings import LONGEST_LINE, after, likeliest_meaning
from referee.language.guessing.said import ASSET, NUMBER, PLAYER, UNKNOWN, Said
from referee.language.guessing.spotting import spot
from referee.language.words import clean, parts_of

_JOINER = re.compile(r",?\s+(?:and then|and|then|but|while|so)\s+|[,.!:]\s+|\s[-—]\s", re.IGNORECASE)
_MOST_JOINERS = 5
_VERBS: Kinds = ("buy", "sell", "roll", "get", "give")
# A clause with nothing but these orders nothing, and takes nothing back.
_CHAT: Kinds = (UNKNOWN, PLAYER, "he", "it", "own", "has", "get", "to", "for", "at", "with", "all", "everyone", "game")
_CHAT_TOPICS: Kinds = ("question", "books", "ranks", "price", "progress", "short", "owe", "up", "down")


def guess(line: str, context: ParseContext[S], refusal: Refusal) -> str | None:
    """The likeliest line in the referee's own language, or None. The table drops a guess that is not legal.

    If the line seems to want a repair and none can be offered, the refusal is given a pointer to the way.
    """
    if isinstance(refusal, Guessed):
        return refusal.line
    try:
        line = " ".join(clean(line).split())
    except Refusal:
        return None
    wording = context.grammar.guess_wording(line, context)
    if wording or len(line) > LONGEST_LINE:
        return wording
    meant = earlier.amendment(line, context) or _likeliest(line, context)
    if (pointer := earlier.pointer(line, context)) and not (meant and after(meant, context)):
        refusal.instead += f"\n{pointer}"
    return meant


def _likeliest(line: str, context: ParseContext[S]) -> str | None:
    if context.grammar.phrasebook.awaits_wording(context.state):
        return likeliest_meaning(line, context)
    if len(parts := parts_of(line)) > 1:
        return _each_in_turn(parts, context) or likeliest_meaning(line, context)
    return (
        likeliest_meaning(line, context)
        or _as_two_orders(line, context)
        or _without_chat(line, context)
        or everyday.respelt_command(line, context)
    )


def _each_in_turn(parts: list[str], context: ParseContext[S]) -> str | None:
    """Each part is guessed at in the state that those before it lead to."""
    lines = []
    for part in parts[: limits.ENTRIES_ON_A_LINE + 1]:
        line = part if after(part, context) else likeliest_meaning(part, context) or _as_two_orders(part, context)
        if not line or not (following := after(line, context)):
            return None
        lines.append(line)
        context = following
    return "; ".join(lines)


def _halves(line: str, context: ParseContext[S]) -> Iterator[tuple[Said, Said]]:
    if spot(line, context).has("doubt", "?", "all but"):
        return
    for joiner in islice(_JOINER.finditer(line), _MOST_JOINERS):
        yield spot(line[: joiner.start()], context), spot(line[joiner.end() :], context)


def _as_two_orders(line: str, context: ParseContext[S]) -> str | None:
    """Each half must be a whole order, so that a part of one is never taken for one."""
    verbs: Kinds = (*_VERBS, *context.grammar.phrasebook.verbs)
    for first, second in _halves(line, context):
        if not first.has(*verbs) or any(half.has("oops", "undo", "question") for half in (first, second)):
            continue
        if second.has(*verbs):
            rest = _with_the_subject_of(first, second)
        elif second.has(ASSET) and second.has_run("to", PLAYER) and first.has_run("to", PLAYER):
            rest = f"{first.line[: first.all(*verbs)[0].end]} {second.line}"  # "... and Steel to Bob for 900"
        else:
            continue
        # A denial at the end may take back what came before, unless it is about someone else.
        takes_it_back = second.has("not") and set(second.ids(PLAYER)) <= set(first.ids(PLAYER))
        if not takes_it_back and (both := _each_in_turn([first.line, rest], context)):
            return both
    return None


def _without_chat(line: str, context: ParseContext[S]) -> str | None:
    """As in "Bob feels lucky, he takes 10 Metro"."""
    for first, second in _halves(line, context):
        if first.only(PLAYER) and second.has(PLAYER):
            continue  # "Ann and Bob sell" is about both.
        if _is_chat(first) and len(first.all(PLAYER)) <= 1 and (second.has(PLAYER) or not _may_be_a_name(first)):
            meant = likeliest_meaning(_with_the_subject_of(first, second), context)
        elif _is_chat(second) and not second.has(PLAYER) and first.has(ASSET, NUMBER):
            meant = likeliest_meaning(first.line, context)
        else:
            continue
        if meant and not meant.startswith("show"):
            return meant
    return None


def _is_chat(clause: Said) -> bool:
    return clause.only(*_CHAT, *_CHAT_TOPICS)


def _may_be_a_name(clause: Said) -> bool:
    """As "Carl" in "Carl: 10 Metro" is, of someone who is not playing."""
    return len(clause.tokens) == clause.unknowns == 1 and not clause.fillers


def _with_the_subject_of(first: Said, second: Said) -> str:
    """The second clause, opened by the first one's player if it has no subject of its own."""
    has_a_subject = second.kind_at(0) in (PLAYER, "bank", "everyone", "nobody")
    is_named_last = second.has(PLAYER) and not (second.has_run("to", PLAYER) or second.has_run("from", PLAYER))
    if has_a_subject or is_named_last or second.has_run("next", "progress") or first.kind_at(0) != PLAYER:
        return second.line
    name = first.tokens[0]
    rest = second.line[second.tokens[0].end :] if second.kind_at(0) == "he" else second.line
    return f"{first.line[name.start : name.end]} {rest}"
