"""Reads `new`, and the edition that it names."""

import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from referee.core import limits
from referee.core.entries import Entry, New
from referee.core.game import Game
from referee.core.rules import Refusal
from referee.core.state import Named
from referee.core.steps import S
from referee.core.text import listed, quoted
from referee.language.grammar import Grammar, ParseContext
from referee.language.shared import checked_name, read_lesson
from referee.language.transcripts import numbered_lines
from referee.language.words import Words, as_number

LEARNED = "learned"
_SETTING = re.compile(r"([a-z]+)=(.*)", re.IGNORECASE)


def read_game(words: Words, grammars: Sequence[Grammar[S]]) -> Grammar[S]:
    games = [Named(grammar.game.key, grammar.game.title, grammar.game.key) for grammar in grammars]
    key = words.name(games, "a game")
    return next(grammar for grammar in grammars if grammar.game.key == key)


def read_new(words: Words, context: ParseContext[S], learned: Callable[[], list[str]]) -> New[Entry]:
    """Reads what follows the game's name. `learned` gives the teach lines of earlier games."""
    return opening_with(*read_players_and_settings(words, context), context, learned)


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


def opening_with(
    players: list[str], settings: dict[str, str], context: ParseContext[S], learned: Callable[[], list[str]]
) -> New[Entry]:
    """The `new` entry, with the lessons of its edition."""
    settings = settings.copy()
    edition = settings.pop("edition", "")
    new: New[Entry] = New(context.game.key, tuple(players), house_rules(context.game, settings), edition)
    sources = [_edition_lines(context.grammar.base_edition)] if context.grammar.base_edition else []
    if edition.lower() == LEARNED:
        sources.append((f"The learned edition, line {n}", line) for n, line in enumerate(learned(), 1))
    elif edition:
        sources.append(_edition_lines(context.grammar.editions.get(edition.lower()) or Path(edition)))
    context = replace(context, state=context.game.decide(context.state, new).state)
    lessons = []
    for where, line in (pair for source in sources for pair in source):
        try:
            lessons.append(_lesson(line, context))
            context = replace(context, state=context.game.decide(context.state, lessons[-1]).state)
        except Refusal as refusal:
            raise Refusal(f"{where}: {refusal.reason}", instead=refusal.instead) from None
    return replace(new, lessons=tuple(lessons))


def house_rules(game: Game[S], settings: dict[str, str]) -> dict[str, str]:
    """Every house rule with its value, the defaults too, so that a later default changes no game."""
    rules = {rule.name: rule for rule in game.house_rules}
    house = {name: rule.default for name, rule in rules.items()}
    for name, value in settings.items():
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
        else:
            raise Refusal(f'{name}= takes {listed(choices, "or")}, not "{value}".')
    return house


def _edition_lines(path: Path) -> Iterator[tuple[str, str]]:
    try:
        with path.expanduser().open("rb") as file:
            for number, line in numbered_lines(file):
                if number > limits.EDITION_LINES:
                    raise Refusal(f"{path} has more than {limits.EDITION_LINES:,} lines.")
                yield f"{path}, line {number}", line
    except (OSError, RuntimeError) as error:
        why = getattr(error, "strerror", error)
        raise Refusal(f"The edition {path} cannot be read: {why}.", instead="Check the name or path.") from None


def _lesson(line: str, context: ParseContext[S]) -> Entry:
    words = Words.of(line)
    if not words.skip("teach"):
        raise Refusal("An edition holds only `teach` lines.")
    lesson = read_lesson(words, context)
    words.end()
    return lesson
