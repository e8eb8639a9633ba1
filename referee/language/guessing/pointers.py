"""Notices that a remark wants an earlier entry repaired, and says how that is done."""

import re

from referee.core.entries import who
from referee.core.steps import S, Step
from referee.core.text import listed
from referee.language.grammar import ParseContext
from referee.language.guessing.amending import fields_of
from referee.language.speech.order_words import ASSET, NUMBER, PLAYER, OrderWords

_SEATING = re.compile(r"\b(seating|seated|sits?|sitting|(turn|player|playing|wrong) order|order of|order is)\b", re.I)
_SWAP = re.compile(r"\b(swap(ped)?|switch(ed)?|way a?round)\b", re.I)
_SLIP = re.compile(r"\b(wrong(ly)?|mistake|typo|forgot|missed|earlier|ago|last|previous|was|should(n't)? have)\b", re.I)
_HOW = "To repair an earlier entry, find its number with `log`. Then `amend N …` or `insert before N …`."


def how_to_repair(words: OrderWords, context: ParseContext[S]) -> str:
    """Empty if the line seems to want no repair."""
    last, players = context.last, words.ids(PLAYER)
    if not last:
        return ""
    if not words.has(ASSET, NUMBER):
        if _SWAP.search(words.line) and len(players) == 2:
            return _reseating(context, last, players)
        if _SEATING.search(words.line):
            return _reseating(context, last, [])
        named = fields_of(last.entry, PLAYER, last.state).values()
        if words.has("that was", "make that") and len(players) == 1 and len(named) == 2:
            return (
                f"#{last.number} names both {listed(map(last.state.name, named))}: which of the two do you mean? "
                f"Type `amend {last.number} {last.canonical}` with the right names."
            )
    if advice := context.grammar.phrasebook.advice(words):
        return f"{advice} {_HOW}"
    return _HOW if words.has("oops", "only", "that was", "make that") or _SLIP.search(words.line) else ""


def named_in(words: OrderWords) -> str:
    """The first player whom the line names for certain. Empty if there is none."""
    return next((term.id for term in words.all(PLAYER) if len(term.ids) == 1), "")


def dispute_line(words: OrderWords, context: ParseContext[S]) -> str:
    """`dispute`, for the first player whom the line names. Empty if it names nobody."""
    player = named_in(words)
    return player and f"dispute {who(context.state, player)}"


def how_to_dispute(words: OrderWords, context: ParseContext[S]) -> str:
    line = dispute_line(words, context)
    return line and f"If the books seem wrong, `{line}` finds the slip. For anything else, see `help`."


def _reseating(context: ParseContext[S], last: Step, pair: list[str]) -> str:
    swapped = dict(zip(pair, reversed(pair), strict=True))
    seated = list(last.path()[0].state.names)  # A latecomer is not in entry 1.
    if not set(pair) <= set(seated):
        return _HOW
    names = " ".join(who(context.state, swapped.get(player, player)) for player in seated)
    line = f"`amend 1 new {context.game.key} {names}`"
    return f"To swap their seats: {line}." if pair else f"To correct the seating, type {line} in the right order."
