"""Reads `new`, and the edition that it names."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from msgspec import UNSET
from msgspec.structs import replace

from referee.core import limits
from referee.core.entries import Entry, New
from referee.core.game import Game
from referee.core.paths import path_to_read, shown
from referee.core.rules import COPIED, THROWS, Refusal
from referee.core.state import Named
from referee.core.steps import S
from referee.core.text import fold, listed, quoted
from referee.language.grammar import Grammar, ParseContext
from referee.language.numbers import as_number
from referee.language.shared import checked_name
from referee.language.transcripts import numbered_lines
from referee.language.words import Words

LEARNED = "learned"
GROUP, AWAY = "group", "away"  # Settings of `new` that are no house rules.
_SETTING = re.compile(r"([a-z]+)=(.*)", re.IGNORECASE)


def read_game(words: Words, grammars: Sequence[Grammar[S]]) -> Grammar[S]:
    games = [Named(grammar.game.key, grammar.game.title, grammar.game.key) for grammar in grammars]
    key = words.name(games, "a game")
    return next(grammar for grammar in grammars if grammar.game.key == key)


def read_players_and_settings(words: Words, context: ParseContext[S]) -> tuple[list[str], dict[str, str]]:
    players: list[str] = []
    settings: dict[str, str] = {}
    for word in Words.of(re.sub(r'\s+=\s+(?=[^"]*$)', "=", words.remaining())).items:
        if word.key and (setting := _SETTING.fullmatch(word.text)):
            name, value = setting[1].lower(), setting[2].rstrip(",")
            if settings.setdefault(name, value) != value:
                raise Refusal(f"{name}= is given twice, as {settings[name]} and as {value}.")
        elif word.key not in (",", "and", "&"):
            players.append(checked_name(word.text, context.verbs))
    return players, settings


def stand_ins(game: Game[S]) -> list[str]:
    """Players for reading an edition with no game running. Their names are characters that no keyboard has."""
    return [chr(0xE000 + seat) for seat in range(game.seats[0])]


def opening_with(
    players: list[str], settings: dict[str, str], context: ParseContext[S], learned: Callable[[], list[str]]
) -> New[Entry]:
    """The `new` entry, with the lessons of its edition. `learned` gives the teach lines of earlier games."""
    settings = settings.copy()
    edition = settings.pop("edition", "")
    is_built_in = edition.lower() in ("", LEARNED, *context.grammar.editions)
    file = None if is_built_in else path_to_read(edition)
    name = file.name if file else edition  # Phones can read entry 1, so it must not hold the file's folder.
    new: New[Entry] = New(context.game.key, tuple(players), house_rules(context.game, settings), name)
    new = with_group(new, settings)
    sources = [edition_lines(context.grammar.base_edition)] if context.grammar.base_edition else []
    if edition.lower() == LEARNED:
        sources.append((f"The learned edition, line {n}", line) for n, line in enumerate(learned(), 1))
    elif edition:
        sources.append(edition_lines(file or context.grammar.editions[edition.lower()]))
    context = replace(context, state=context.game.decide(context.state, new).state)
    lessons = []
    for where, line in (pair for source in sources for pair in source):
        try:
            lessons.append(read_edition_line(line, context))
            context = replace(context, state=context.game.decide(context.state, lessons[-1]).state)
        except Refusal as refusal:
            raise Refusal(f"{where}: {refusal.reason}", instead=refusal.instead) from None
    return replace(new, lessons=tuple(lessons))


def with_group(new: New[Entry], settings: Mapping[str, str]) -> New[Entry]:
    """The first entry, with the group and the absences that these settings give. Whoever is away is not seated."""
    if GROUP in settings:
        if len(settings[GROUP]) > limits.NAME:
            raise Refusal(f"A group's name has up to {limits.NAME} characters.")
        new = replace(new, group=settings[GROUP] or UNSET)
    if AWAY in settings:
        away = tuple(filter(None, map(str.strip, settings[AWAY].split(","))))
        absent = set(map(fold, away))
        new = replace(new, players=tuple(name for name in new.players if fold(name) not in absent), away=away or UNSET)
    return new


def as_away(names: Iterable[str]) -> str:
    """The value of `away=`. Commas part the names there, so a name loses its own."""
    return ", ".join(name.replace(",", "") for name in names)


def house_rules(game: Game[S], settings: dict[str, str]) -> dict[str, str]:
    """Every house rule with its value, the defaults too, so that a later default changes no game."""
    rules = {rule.name: rule for rule in game.house_rules}
    house = {name: rule.default for name, rule in rules.items()}
    for name, value in settings.items():
        if name in (GROUP, AWAY):
            continue
        if name not in rules:
            raise Refusal(f"{game.title} has no house rule {quoted(name)}.", instead=f"It has {listed(rules)}.")
        choices, number = rules[name].choices, as_number(value)
        if isinstance(choices, range):
            if number is None or number not in choices:
                steps = f", in steps of {choices.step}" if choices.step > 1 else ""
                raise Refusal(f"{name}= takes a number from {choices[0]:,} to {choices[-1]:,}{steps}.")
            house[name] = str(number)
        elif value.lower() in choices:
            house[name] = value.lower()
        elif COPIED in choices and value:
            house[name] = COPIED
        else:
            raise Refusal(f'{name}= takes {listed(choices, "or")}, not "{value}".')
    return house


def changed_rules(game: Game[S], house: dict[str, str], settings: dict[str, str]) -> dict[str, str]:
    """A game that is older than some house rule goes on without it, unless it is one of the changes."""
    changed = house | settings
    return {name: value for name, value in house_rules(game, changed).items() if name in changed}


def market_file(game: Game[S], settings: Mapping[str, str]) -> str:
    """What was typed for the FILE of `throws=FILE`, if anything."""
    typed = settings.get(THROWS.name, "")
    return typed if game.throws and typed.lower() not in (*THROWS.choices, COPIED) else ""


def edition_lines(path: Path) -> Iterator[tuple[str, str]]:
    name = shown(path)
    try:
        with path.open("rb") as file:
            for number, line in numbered_lines(file):
                if number > limits.EDITION_LINES:
                    raise Refusal(f"{name} has more than {limits.EDITION_LINES:,} lines.")
                yield f"{name}, line {number}", line
    except OSError as error:
        why = error.strerror
        raise Refusal(f"The edition {name} cannot be read: {why}.", instead="Check the name or path.") from None


def read_edition_line(line: str, context: ParseContext[S]) -> Entry:
    words = Words.of(line)
    name = words.skip("teach", "forget")
    if not (verb := next((verb for verb in context.grammar.verbs if verb.name == name), None)):
        raise Refusal("An edition holds only `teach` and `forget` lines.")
    lesson = verb.read(words, context)
    words.end()
    assert isinstance(lesson, Entry)
    return lesson
