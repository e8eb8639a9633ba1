"""`autoplay`: hands a seat to the referee, or takes it back."""

from referee.core.entries import Autoplay
from referee.core.state import LEVELS, State
from referee.language.grammar import ParseContext, Reading, Verb, command
from referee.language.words import Words


def _read(words: Words, context: ParseContext[State]) -> Reading:
    player = context.player(words)
    if words.take("off"):
        return Autoplay(player, None)
    for level in LEVELS:
        if words.take(level):
            return Autoplay(player, level)
    words.skip("on")
    if not words.done:
        raise words.expected("`gentle`, `fair`, `strong` or `off`")
    return Autoplay(player, "fair")


def verb() -> Verb[State]:
    examples = ("autoplay bob", "autoplay bob strong", "autoplay bob off")
    return command("autoplay", _read, "let the referee play a seat", examples, mistaken_for="bot robot computer")
