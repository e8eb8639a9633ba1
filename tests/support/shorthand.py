"""The keys that a practised host would press for each line of a game."""

import re
from contextlib import closing, suppress

from referee.cli.common import GRAMMARS
from referee.core.rules import Refusal
from referee.language.completion import complete
from referee.language.reading import read
from referee.sitting.sitting import Sitting
from tests.support.host import at_a_terminal


def shortest(lines, path):
    """Cuts each word as short as still reads as the same entry. Plays the full game into `path`."""
    first, *rest = lines
    with closing(Sitting.create(first, path, GRAMMARS)) as table:
        defaults = [f" {rule.name}={rule.default}" for rule in table.game.house_rules]
        for default in defaults:
            first = first.replace(default, "")
        keys = [first.replace("stocks-and-bonds", "s").replace("bulls-and-bears", "b") + "\r"]
        for line in rest:
            keys.append(_keys(table, line) + "\r")
            table.enter(line)
    return keys


def _keys(table, line):
    context, entry = at_a_terminal(table), read(line, table.context())

    def fits(text):
        with suppress(Refusal):
            return read(text or table.game.waiting(table.state).default, context) == entry
        return False

    if not fits(line):  # The console asks which card it is, and this is the first.
        return f"{line}\r1"
    words = line.replace('"', "").split()
    dice = [int(word) for word in words[1:]] if words[0] == "roll" else []
    starts = ["", str(sum(dice)), "".join(map(str, dice)), *(" ".join(words[skip:]) for skip in (3, 2, 1, 0)), line]
    if dice and table.game.key == "stocks-and-bonds":
        return str(sum(dice))  # Only the total matters there.
    starts.insert(-3, " ".join([words[0], *words[2:]]))  # The floor can stand in for the verb.
    starts += _short_forms(words)
    return min((_cut_down(start.split(), fits, table) for start in filter(fits, starts)), key=len)


def _short_forms(words):
    """The other short forms that the docs give."""
    text = re.sub(r"000 bonds", "k bonds", " ".join(words))
    first, _, rest = text.partition(" ")
    signed = text.replace(" sell ", " -")
    without_verb = re.sub(r" (buy|sell) ", " ", text)
    without_small_words = re.sub(r" (?:to|from) (\w+) for ", r" \1 ", text)
    return [text, rest, signed, without_verb, without_verb.removeprefix(first), without_small_words]


def _cut_down(words, fits, table):
    for at, word in enumerate(words):
        cuts = (word[:length] for length in range(len(word) + 1))
        words[at] = next(cut for cut in cuts if fits(" ".join([*words[:at], cut, *words[at + 1 :]])))
    text = " ".join(filter(None, words))
    for at in reversed(range(len(text))):
        if text[at] == " " and fits(text[:at] + text[at + 1 :]):
            text = text[:at] + text[at + 1 :]
    for length in range(1, len(text) - 1):
        offers = complete(text[:length], table.context())
        if len(offers) == 1 and fits(text[: offers[0].start] + offers[0].text):
            return text[:length] + "\t"
    return text
