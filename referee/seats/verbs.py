"""`autoplay`: hands a seat to the referee, or takes it back."""

from functools import partial

from referee.core import autoplay
from referee.core.entries import Autoplay
from referee.core.state import LEVELS, State
from referee.core.text import listed
from referee.core.views import Document, Text
from referee.language.grammar import ParseContext, Query, Reading, Verb, command
from referee.language.words import Words
from referee.seats.client import Autoplayer


def _read(seats: Autoplayer, words: Words, context: ParseContext[State]) -> Reading:
    context.game.strategy()  # Refuses a game that has none.
    if words.ended:
        return Query(partial(_wake, seats, context.state), "lists the referee's seats, and makes any move that is due")
    if words.skip("all"):
        is_paused = words.need("pause", "resume") == "pause"
        about = "The referee's seats " + ("make no moves." if is_paused else "play again after the next entry.")
        return Query(partial(_pause, seats, is_paused, about), about)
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


def _wake(seats: Autoplayer, state: State) -> Document:
    seats.is_paused = False
    if not (played := [f"{state.name(player)} ({state.autoplay[player]})" for player in autoplay.seats(state)]):
        return [Text("The referee is playing no seat. `autoplay NAME` gives it one.")]
    return [Text(f"The referee plays {listed(played)}."), *seats.play()]


def _pause(seats: Autoplayer, is_paused: bool, about: str) -> Document:
    seats.is_paused = is_paused
    return [Text(about, "faint")]


def verb(seats: Autoplayer) -> Verb[State]:
    examples = ("autoplay bob", "autoplay bob strong", "autoplay bob off")
    return command("autoplay", partial(_read, seats), "let the referee play a seat", examples, mistaken_for="bot robot")
