"""The verbs that need one of the host's clients, and not only the table: `qr`, `pair`, `replay` and `quit`."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from referee.core.state import State
from referee.core.text import counted
from referee.core.views import Document, Text
from referee.hosting.codes import PAIRING, WHAT_TO_CHECK, Codes, Mirror, pairing_code
from referee.language.grammar import ParseContext, Query, Verb, always, command
from referee.language.words import Words

if TYPE_CHECKING:  # The first question of set-up does not wait for the features.
    from referee.sitting.sitting import Sitting

_QR_EXAMPLES = (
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


class Quit(EOFError):
    """The host has left. The console takes it as it takes the end of its input."""


def _quit() -> Document:
    raise Quit


def _replay(sitting: Sitting, words: Words, context: ParseContext[State]) -> Query:
    """It puts a past moment on the table screen. Each client has its own way to step on from there."""
    if words.take("off"):
        return Query(partial(_show_the_past, sitting, None), "returns the table screen to the present")
    words.skip("from")
    number = 1 if words.done else sitting.history.at(words.entry_number()).number
    return Query(partial(_show_the_past, sitting, number), "steps through the game; the table screen follows")


def _show_the_past(sitting: Sitting, number: int | None) -> Document:
    sitting.show_the_past(number)
    return [Text(f"The table screen shows {f'the game just after entry {number}' if number else 'the present'}.")]


def read_pair(words: Words, mirror: Mirror, sitting: Sitting | None = None, codes: Codes | None = None) -> Query:
    """A device can be paired before there is a game."""

    def announced(sentence: str, to_type: str = "") -> Document:
        told = [Text(sentence, "loud", to_type=to_type)]
        if sitting:
            sitting.news.add(told, but=sitting.request.client)
            sitting.changed()
        return told

    def pair() -> Document:
        mirror.pairing.pair(number)
        return announced("A device is now paired, and can change the game.", "`pair off` unpairs every device.")

    def unpair() -> Document:
        count = mirror.pairing.unpair_all()
        return announced(f"Unpaired {counted(count, 'device')}.") if count else [Text("No device is paired.")]

    if words.take("off"):
        return Query(unpair, "unpairs every device")
    big = bool(words.skip("big"))
    if words.done:
        show = partial(codes.show, [PAIRING], big, False) if codes else partial(pairing_code, mirror, big)
        return Query(show, "shows a code that pairs your own phone, so that you can host from it")
    number = words.number("the number that your device shows, or `off`")
    return Query(pair, "pairs the device that shows this number")


def _reserved(read_qr: Callable[[Words, ParseContext[State]], Query]) -> tuple[Verb[State], ...]:
    leaving, note = Query(_quit, "leaves; all is saved"), f"If no phone arrives: {WHAT_TO_CHECK}"
    return (
        Verb("qr", read_qr, "put the game on phones", _QR_EXAMPLES, always, note=note),
        Verb("quit", lambda *_: leaving, "leave; all is saved", ("quit",), always, also=("exit",), alone=("q",)),
    )


def hosts_verbs(sitting: Sitting, mirror: Mirror, codes: Codes) -> tuple[Verb[State], ...]:
    about, examples = "step through the game, on the table screen too", ("replay", "replay 12", "replay off")
    replay = command("replay", partial(_replay, sitting), about, examples, always)
    about, examples = "host from your own phone", ("pair", "pair 4821", "pair off")
    pair = command("pair", lambda words, _: read_pair(words, mirror, sitting, codes), about, examples, always)
    # While the stocks are being learned, `pair 4800` would otherwise be a stock called Pair.
    return (*_reserved(codes.read), replay, replace(pair, gives_way=False))


RESERVED = _reserved(lambda words, context: Query(list))
"""For keeping these words out of the players' names before there is a table."""
