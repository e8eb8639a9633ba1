"""The verbs that both games have."""

import re
from collections.abc import Iterable
from itertools import groupby

from referee.core import limits
from referee.core.entries import Finish, HandTransfer, Join, Leave, Lesson, MarkInvented, Note, Rename, Roll, Title
from referee.core.rules import Refusal
from referee.core.state import State
from referee.core.steps import S
from referee.core.text import fold, is_visible
from referee.language.grammar import BANK_WORDS, ParseContext, Verb, always, command, never
from referee.language.numbers import as_number
from referee.language.words import Suggestion, Words

# Words that can stand where a player's name can.
_KEYWORDS = {*BANK_WORDS, "the", "for", "to", "from", "none", "random", "trim", "new", "table", "board"}
_KEYWORDS |= {"price", "year", "turn", "winner", "sheet", "address", "big", "and", "&", "all", "cards", "edition"}
_DICE = re.compile(r"(\d{1,9})(?:\s*(?:[\s,+&/-]|and)\s*(\d{1,9}))?")


def checked_name(name: str, verbs: Iterable[Verb[S]]) -> str:
    """A new player's name, capitalised if it was typed all in lower case."""
    taken = _KEYWORDS.union(*((verb.name, *verb.also) for verb in verbs if verb.reserved))
    if not 0 < len(name) <= limits.NAME:
        raise Refusal(f"A name has 1 to {limits.NAME} characters.", "names", "Use a shorter one.", for_anyone=True)
    if not is_visible(name):
        raise Refusal("A name needs something that can be seen.", "names", "Use letters.", for_anyone=True)
    number = as_number(name.lstrip("+-")) is not None or _DICE.fullmatch(name)
    if number or fold(name) in taken or name[0] == "#" or name in (",", ":"):
        kind = "a number" if number else "one of the referee's own words"
        raise Refusal(f'"{name}" cannot be a name: it reads as {kind}.', "names", "Choose another.", for_anyone=True)
    plain = name.islower() and re.fullmatch(r"[^\W\d_]+(?:[ '-][^\W\d_]+)*", name)
    return name.title() if plain and fold(name.title()) == fold(name) else name


def looks_like_a_throw(words: Words) -> bool:
    return words.peek() == "random" or bool(_DICE.fullmatch(words.remaining()))


def read_roll(words: Words, context: ParseContext[S]) -> Roll:
    """One number or two. The game's rules say whether they make a throw."""
    words.suggest(lambda: [Suggestion("random")])
    random = words.take_last("random")
    copied = not random and bool(context.game.throws) and words.take_last("copied")
    if random and words.done:
        return context.own_or_copied(Roll((context.chance.randint(1, 6), context.chance.randint(1, 6)), random=True))
    if not (match := _DICE.fullmatch(words.remaining())):
        raise words.expected("the dice, as in `3 4`")
    words.at = len(words.items)
    return Roll(tuple(int(die) for die in match.groups() if die), random=random, copied=copied)


def read_lesson(words: Words, context: ParseContext[S]) -> Lesson:
    return MarkInvented() if words.skip("invented") else context.grammar.lesson(words, context)


def read_join(words: Words, context: ParseContext[S]) -> Join:
    return Join(checked_name(words.text("a name", limits.LINE), context.verbs))


def joins(text: str, context: ParseContext[S]) -> tuple[Join, ...]:
    """One for each name in `Dee, Eve and Flo`. With no comma, `Tom and Jo` is one team."""
    words = Words.of(text)
    if not any(word.key == "," for word in words.items):
        return (read_join(words, context),)
    runs = groupby(words.items, key=lambda word: word.key in (",", "and", "&"))
    names = [" ".join(word.text for word in run if word.text) for is_a_joiner, run in runs if not is_a_joiner]
    return tuple(Join(checked_name(name, context.verbs)) for name in names)


def _rename(words: Words, context: ParseContext[S]) -> Rename:
    player = context.player(words)
    words.skip("to", "as")
    return Rename(player, read_join(words, context).name)


def _transfer(words: Words, context: ParseContext[S]) -> HandTransfer:
    asset, amount = context.grammar.goods(words, context)
    words.need("from")
    source = context.account(words)
    words.need("to")
    target = context.account(words)
    return HandTransfer(source, target, asset, amount, words.text("the reason", limits.NOTE))


VERBS: tuple[Verb[State], ...] = (
    Verb(
        "transfer",
        _transfer,
        "move cash or stock by hand, with a reason",
        ('transfer 300 from bank to ann "miscounted change"',),
        everyday=True,
    ),
    Verb("rename", _rename, "change a player's name", ("rename ann Anna",), always, mistaken_for="name"),
    Verb(
        "leave",
        lambda words, context: Leave(words.subject),
        "a player leaves for good, and gives everything back",
        ("ann leave",),
        never,
        by_player=True,
        in_full=True,
        also=("leaves", "left"),
    ),
    Verb(
        "finish",
        lambda words, context: Finish(),
        "end the game now, and rank the players",
        ("finish",),
        mistaken_for="end stop",
    ),
    Verb(
        "note",
        lambda words, context: Note(words.text("the note", limits.NOTE)),
        "put a remark in the record",
        ('note "Bob went for pizza"',),
        always,
        takes_any_words=True,
    ),
    command(
        "title",
        lambda words, context: Title(words.text("the title", limits.NAME)),
        "name this game, to tell it from the others",
        ('title "Period 1"',),
        always,
        takes_any_words=True,
    ),
)
