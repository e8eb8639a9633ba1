"""The verbs that belong to the console itself: `qr`, `replay` and `quit`."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from referee.console.phones import WHAT_TO_CHECK, Phones
from referee.core.state import State
from referee.core.views import Document, Text
from referee.language.grammar import ParseContext, Query, Verb, always, command
from referee.language.words import Words

if TYPE_CHECKING:  # The first question of set-up does not wait for the features.
    from referee.sitting.sitting import Sitting


def _quit() -> Document:
    raise EOFError


def _replay(sitting: Sitting, words: Words, context: ParseContext[State]) -> Query:
    """It puts a past moment on the table screen. A terminal then steps on from there with the arrow keys."""
    if words.take("off"):
        return Query(partial(_show_the_past, sitting, None), "returns the table screen to the present")
    words.skip("from")
    number = 1 if words.done else sitting.history.at(words.entry_number()).number
    return Query(partial(_show_the_past, sitting, number), "steps through the game; the table screen follows")


def _show_the_past(sitting: Sitting, number: int | None) -> Document:
    sitting.show_the_past(number)
    return [Text(f"The table screen shows {f'the game just after entry {number}' if number else 'the present'}.")]


def _reserved(read_qr: Callable[[Words, ParseContext[State]], Query]) -> tuple[Verb[State], ...]:
    examples = (
        "qr join",
        "qr join off",
        "qr",
        "qr ann",
        "qr ann big",
        "qr ann new",
        "qr table",
        "qr sheet",
        "qr address",
    )
    leaving = Query(_quit, "leaves; all is saved")
    return (
        Verb("qr", read_qr, "put the game on phones", examples, always, note=f"If no phone arrives: {WHAT_TO_CHECK}"),
        Verb("quit", lambda *_: leaving, "leave; all is saved", ("quit",), always, also=("exit",), alone=("q",)),
    )


def console_verbs(sitting: Sitting, phones: Phones) -> tuple[Verb[State], ...]:
    about, examples = "step through the game, on the table screen too", ("replay", "replay 12", "replay off")
    replay = command("replay", partial(_replay, sitting), about, examples, always)
    return (*_reserved(phones.read), replay)


RESERVED = _reserved(lambda words, context: Query(list))
"""For keeping these words out of the players' names before there is a table."""
