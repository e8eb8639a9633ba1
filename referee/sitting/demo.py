"""The tour: a half-played game on a scratch file, with one ticket waiting. From it, `solo` starts a game alone."""

from contextlib import closing
from functools import partial
from pathlib import Path
from uuid import uuid4

from referee.core.state import Level, State
from referee.core.views import Document, Text
from referee.language.grammar import Grammar, ParseContext, Query, command
from referee.language.grammars import Grammars
from referee.language.opening import read_game
from referee.language.transcripts import numbered_lines
from referee.language.words import Words
from referee.sitting import starting
from referee.sitting.sitting import Sitting
from referee.views.narration import narrate_all

_PERSON = "Guest"
_RIVALS: dict[str, Level] = {"Robin": "gentle", "Sam": "fair"}
_OFFER = "  solo             your own game against two referee seats; or `solo bulls`"
_HOW_TO_PLAY = f"You are {_PERSON}. The referee throws your dice. To play from your phone, type `qr guest`."


def prepare(path: Path, grammars: Grammars) -> None:
    demo = next(grammar.demo for grammar in grammars if grammar.demo)
    with demo.transcript.open("rb") as file:
        first, *rest = (line for _, line in numbered_lines(file))
    with closing(Sitting.create(first, path, grammars)) as sitting:
        for line in rest:
            sitting.enter(line)


def begin(sitting: Sitting) -> str:
    """Sends the last player's ticket, as their phone would, and says what to try."""
    assert sitting.grammar.demo
    sitting.queue.send(sitting.state.playing[-1], "tour", sitting.grammar.demo.ticket)
    read = partial(_read_solo, sitting, sitting.path.parent)
    sitting.more_verbs += (command("solo", read, "play alone, against the referee", ("solo", "solo bulls")),)
    return f"{sitting.grammar.demo.tour}\n{_OFFER}"


def _read_solo(sitting: Sitting, scratch: Path, words: Words, context: ParseContext[State]) -> Query:
    grammar = context.grammar if words.ended else read_game(words, list(sitting.grammars))
    about = f"starts {grammar.game.title} against two of the referee's seats"
    return Query(partial(_start_solo, sitting, grammar, scratch / f"{uuid4().hex}.game"), about)


def _start_solo(sitting: Sitting, grammar: Grammar[State], path: Path) -> Document:
    edition = next(iter(grammar.editions))  # One that comes with the referee, and so needs no box.
    line = f"new {grammar.game.key} {_PERSON} {' '.join(_RIVALS)} throws=referee edition={edition}"
    sitting.rematch(starting.create(*starting.opening(line, sitting.grammars, ()), line, path))
    sitting.enter("tickets auto")
    sitting.enter(f"host {_PERSON}")
    for name, level in _RIVALS.items():
        sitting.enter(f"autoplay {name} {level}")
    while (
        own_step := grammar.game.strategy().own_step(sitting.state)
    ) and not own_step.player:  # Up to the first decision.
        sitting.enter(own_step.line)
    told = narrate_all(sitting.history, sitting.history.moments[1:])
    return [Text(f"{grammar.game.title}, on a scratch copy", "title"), *told, Text(_HOW_TO_PLAY, "loud")]
