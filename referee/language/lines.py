"""Parts a line that holds several entries, and reads everyday wording whose meaning is certain."""

import re
from collections.abc import Sequence
from contextlib import suppress

from referee.core.entries import Entry
from referee.core.rules import Refusal
from referee.core.steps import S
from referee.language.errors import Ambiguous
from referee.language.grammar import ParseContext, Query, Reading
from referee.language.guessing.guesser import certain_meaning, readings_of
from referee.language.guessing.spotting import spot
from referee.language.reading import read
from referee.language.shared import joins, looks_like_a_throw
from referee.language.speech.order_words import PLAYER
from referee.language.splitting import clean, first_part
from referee.language.words import Words

_TAKE_THE_WHOLE_LINE = ("note", "amend", "insert", "strike")
_END_IN_A_MESSAGE = ("answer", "decline")
_AND = re.compile(r",?\s+(?:and then|and|then)\s+", re.IGNORECASE)


def read_part(line: str, context: ParseContext[S]) -> tuple[Sequence[Reading], str]:
    """What the line's first part says, and the text of the rest, which is read in the state that the first leads to."""
    line = clean(line)
    setting = re.match(r"\s*(\w+)\s*=", line)
    if setting and setting[1].casefold() in ("edition", *(rule.name for rule in context.game.house_rules)):
        line = f"amend 1 {line}"  # A bare setting corrects the first entry.
    first, rest = first_part(line, context.every_name())
    first = first or line
    opening = re.split(r"[\s:]", first.casefold())[0]
    if opening in _TAKE_THE_WHOLE_LINE or (opening in context.grammar.end_in_a_reason and not first.endswith('"')):
        first, rest = line, ""
    if ";" in line and first != line and (opening == "teach" or context.grammar.is_wording(line, context)):
        reading, rest = _read_wording(line, first, rest, context)
        return [reading], rest
    if opening == "join" and len(line.split()) == 2 and "," not in line and '"' not in line and rest:
        first, rest = line, ""  # `join A;B` is one name.
    elif opening == "join" and "," in first and (several := joins(first[len("join") :], context)):
        return several, rest
    try:
        readings, more = _readings(first, context)
    except Ambiguous as doubt:  # Each choice stands for the whole line.
        doubt.choices = [(_joined(choice, rest), about) for choice, about in doubt.choices]
        raise
    has_begun_a_message = opening in _END_IN_A_MESSAGE and len(first.split()) > 2 and not first.endswith('"')
    if rest and has_begun_a_message and isinstance(readings[0], Query):
        return [read(line, context)], ""  # The semicolon is part of the message.
    return readings, _joined(*more, rest)


def _joined(*parts: str) -> str:
    return "; ".join(filter(None, parts))


def _read_wording(line: str, first: str, rest: str, context: ParseContext[S]) -> tuple[Reading, str]:
    """A semicolon in the box's own wording is its own, unless a whole entry of another kind follows it."""
    if rest and _is_an_entry_by_itself(first_part(rest, context.every_name())[0], first, context):
        return read(first, context), rest
    try:
        return read(line, context), ""
    except Refusal as refusal:
        try:
            return read(first, context), rest
        except Refusal:
            raise refusal from None


def _is_an_entry_by_itself(part: str, wording: str, context: ParseContext[S]) -> bool:
    """Whether it opens as an entry does, and is more than a further effect of the wording before it."""
    try:
        words = Words.of(part)
        verb = next((verb for verb in context.verbs if verb.name == words.peek()), None)
        if not (verb or looks_like_a_throw(words) or words.candidates(context.players())[0]):
            return False
        same_kind = type(read(part, context)) is type(read(wording, context))
    except Refusal:
        return False
    return not same_kind or bool(verb and not verb.everyday and not verb.by_player)


def _readings(part: str, context: ParseContext[S]) -> tuple[Sequence[Reading], list[str]]:
    meant = certain_meaning(part, context) if _opens_with_a_players_name_and_a_command(part, context) else None
    if meant and meant.entries:
        return meant.entries, []
    try:
        return [read(part, context)], []
    except Refusal as refusal:
        if meant := certain_meaning(part, context):
            return readings_of(meant, context), []
        with suppress(Refusal):
            if part.endswith("?") and isinstance(query := read(part.rstrip("?"), context), Query):
                return [query], []
        if two := _two_orders(part, context):
            return two
        if isinstance(refusal, Ambiguous) and _opens_with_an_initial(part, context):
            raise Refusal(f'I cannot read "{part}" for certain.', instead="Type the name in full.") from None
        raise


def _opens_with_a_players_name_and_a_command(part: str, context: ParseContext[S]) -> bool:
    """With a player called Title, "title sells ten shares of metro" is a sale."""
    first = part.partition(" ")[0].casefold()
    is_a_name = first in map(str.casefold, context.state.names.values())
    return is_a_name and any(verb.name == first for verb in context.verbs)


def _opens_with_an_initial(part: str, context: ParseContext[S]) -> bool:
    """In `emma r grabs 10`, the `r` settles which Emma it is, so there is a line to guess at and no need to ask."""
    order = spot(part, context)
    return order.kind_at(0) == PLAYER and len(order.tokens[0].ids) == 1 and " " in order.tokens[0].text[-2:]


def _two_orders(part: str, context: ParseContext[S]) -> tuple[list[Reading], list[str]] | None:
    """Parts the line at an "and" that has a whole order before it, and a player and their verb after it."""
    if context.grammar.phrasebook.awaits_wording(context.state):
        return None
    verbs = {word for verb in context.verbs if verb.by_player for word in (verb.name, *verb.also)}
    for joiner in _AND.finditer(part):
        before, after = part[: joiner.start()], part[joiner.end() :]
        try:
            words = Words.of(after)
            players, length = words.candidates(context.players())
            words.at += length
            if players and words.peek() in verbs and isinstance(order := read(before, context), Entry):
                return [order], [after]
        except Refusal:
            continue
    return None
