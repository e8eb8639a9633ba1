"""From a typed line to an entry or a question. Every form that could fit is tried, so none is guessed."""

from collections.abc import Callable, Iterator
from copy import copy
from functools import partial

from msgspec.structs import replace

from referee.core.entries import Entry
from referee.core.rules import Refusal
from referee.core.steps import S
from referee.core.text import listed, quoted
from referee.language.errors import Ambiguous, Incomplete, Unrecognised
from referee.language.grammar import ParseContext, Reading, Verb
from referee.language.words import Suggestion, Words


def read(line: str, context: ParseContext[S]) -> Reading:
    return read_words(Words.of(line), context)


def read_words(words: Words, context: ParseContext[S]) -> Reading:
    readings: list[Reading] = []
    refusals: list[tuple[int, Refusal]] = []

    def attempt(form: Callable[[Words, ParseContext[S]], Reading]) -> None:
        cursor = copy(words)
        try:
            reading = form(cursor, context)
            cursor.end()
        except Unrecognised:
            return
        except Refusal as refusal:
            refusals.append((cursor.at, refusal))
        else:
            if reading not in readings:
                readings.append(reading)

    words.known_names = context.every_name()
    words.suggest(lambda: _openings(context))
    first, alone = words.peek(), len(words.items) - words.at == 1
    verb = next((v for v in context.verbs if first == v.name or first in v.also or (alone and first in v.alone)), None)
    if verb and verb.gives_way and (entry := _entry_without(verb, words, context)):
        words.at = len(words.items)
        return entry
    if verb and (verb.takes_any_words or verb.gives_way) and _is_from_the_box(words.line, context):
        verb = None
    may_be_an_answer = not _names_player_and_verb(words, context)
    if verb and not verb.by_player:
        attempt(partial(_verb_first, verb))
        may_be_an_answer &= verb.everyday and all(reached == words.at + 1 for reached, _ in refusals)
    if not readings:
        if may_be_an_answer:
            attempt(context.grammar.answer)
        if verb and verb.by_player:
            attempt(partial(_player_last, verb))
        attempt(_player_first)
        if words.candidates(context.players())[1] > 1:
            attempt(partial(_player_first, longest=1))
    if readings:
        words.at = len(words.items)
        return readings[0] if len(readings) == 1 else _only_legal(readings, context)
    if meant := _meant(words, context, refusals):
        raise meant
    raise max(refusals, key=lambda pair: pair[0])[1] if refusals else _not_understood(words, context)


def _entry_without(verb: Verb[S], words: Words, context: ParseContext[S]) -> Entry | None:
    """The legal entry that the line would be if there were no such verb."""
    other_verbs = tuple(other for other in context.verbs if other is not verb)
    try:
        reading = read_words(replace(words, suggestions=None), replace(context, verbs=other_verbs))
    except Refusal:
        return None
    return reading if isinstance(reading, Entry) and context.game.allows(context.state, reading) else None


def _is_from_the_box(line: str, context: ParseContext[S]) -> bool:
    """As "Note comes due. Pay $500" is, while a card is awaited."""
    is_copied = context.grammar.phrasebook.awaits_wording(context.state) and line.lstrip()[0].isupper()
    return is_copied and '"' not in line and bool("$" in line or context.grammar.guess_wording(line, context))


def _names_player_and_verb(words: Words, context: ParseContext[S]) -> bool:
    """A line that opens in full, as `Ann sell` does, is never a bare answer."""
    opening = words.items[words.at : words.at + 2]
    return (
        len(opening) == 2
        and any(verb.by_player and verb.name == opening[1].key for verb in context.verbs)
        and any(name.casefold() == opening[0].text.casefold() for name in context.state.names.values())
    )


def _verb_first(verb: Verb[S], words: Words, context: ParseContext[S]) -> Reading:
    words.at += 1
    words.usage = f"For example: {context.examples(verb)[0]}"
    return verb.read(words, context)


def _player_first(words: Words, context: ParseContext[S], longest: int = 5) -> Reading:
    players = context.players()
    found, length = words.candidates(players, longest)
    following = words.items[words.at + length :]
    verbs = _player_verbs(following[0].key, context) if following else []
    if not found and verbs and following[0].key in (verbs[0].name, *verbs[0].also):
        context.player(words)  # Raises, and lists the players.
    if not found or (len(found) > 1 and not verbs):
        raise Unrecognised("")
    player = words.subject = words.maybe_name(players, longest) or ""
    if len(verbs) == 1:
        return _verb_first(verbs[0], words, context)
    possible = [verb for verb in context.verbs if verb.by_player]
    words.suggest(lambda: (Suggestion(v.name, v.about) for v in possible if v.offered(context.state, player)))
    words.usage = f"For example: {possible[0].examples[0]}"
    raise words.expected(listed((f"`{verb.name}`" for verb in verbs or possible), "or"))


def _player_verbs(key: str, context: ParseContext[S]) -> list[Verb[S]]:
    verbs = [verb for verb in context.verbs if verb.by_player and key]
    return [v for v in verbs if key in (v.name, *v.also)] or [
        v for v in verbs if v.name.startswith(key) and not v.in_full
    ]


def _player_last(verb: Verb[S], words: Words, context: ParseContext[S]) -> Reading:
    """`buy 30 metro ann`, or `buy 30 metro for ann`."""
    for start in range(words.at + 1, len(words.items)):
        tail = copy(words)
        tail.at = start
        found, length = tail.candidates(context.players())
        if found and start + length == len(words.items):
            words.subject, words.items = context.player(tail), words.items[:start]
            words.take_last("for")
            words.suggestions = None
            return _verb_first(verb, words, context)
    raise Incomplete("Say which player.", instead=f"For example: {verb.examples[0]}")


def _only_legal(readings: list[Reading], context: ParseContext[S]) -> Reading:
    entries = [reading for reading in readings if isinstance(reading, Entry)]
    legal = [e for e in entries if type(e) not in context.game.rules or context.game.allows(context.state, e)]
    if len(legal) < 2:
        return (legal or readings)[0]
    lines = [entry.spell(context.state) for entry in legal]
    options = listed((f"`{line}`" for line in lines), "or")
    raise Ambiguous(f"That could mean {options}.", [(line, line) for line in lines], "Type it in full.")


def _openings(context: ParseContext[S]) -> Iterator[Suggestion]:
    state = context.state
    for player in state.playing:
        if verbs := [v.name for v in context.verbs if v.by_player and v.offered(state, player)]:
            yield Suggestion(quoted(state.names[player]), ", ".join(verbs), is_viable=True)
    yield from (Suggestion(v.name, v.about) for v in context.verbs if not v.by_player and v.offered(state, ""))


def _meant(words: Words, context: ParseContext[S], refusals: list[tuple[int, Refusal]]) -> Refusal | None:
    """For a line that no form got far with, the verb that one of its words points to."""
    keys = {word.key for word in words.items[words.at : words.at + 2]}
    verb = next((verb for verb in context.verbs if keys.intersection(verb.mistaken_for.split())), None)
    if not verb or any(reached > words.at + 1 for reached, _ in refusals):
        return None
    return Refusal(
        f'I cannot read "{words.remaining()}" here.', instead=f"To {verb.about}: `{context.examples(verb)[0]}`."
    )


def _not_understood(words: Words, context: ParseContext[S]) -> Refusal:
    waiting = context.game.waiting(context.state)
    if words.done:
        return Incomplete(waiting.hint)
    typed = words.items[words.at].text
    if len(players := words.candidates(context.players())[0]) > 1:
        return Incomplete(f'"{typed}" could be {listed((named.name for named in players), "or")}.')
    return Refusal(f'I cannot read "{words.remaining()}" here.', instead=waiting.hint)
