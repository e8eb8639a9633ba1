"""The tour: a half-played game on a scratch file, with one ticket waiting."""

from contextlib import closing
from pathlib import Path

from referee.language.grammars import Grammars
from referee.language.transcripts import numbered_lines
from referee.sitting.sitting import Sitting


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
    sitting.desk.send(sitting.state.playing[-1], "tour", sitting.grammar.demo.ticket)
    return sitting.grammar.demo.tour
