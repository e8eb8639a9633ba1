"""The tour: a half-played game on a scratch file, with one ticket waiting."""

from contextlib import closing
from pathlib import Path

from referee.language.grammars import Grammars
from referee.language.transcripts import numbered_lines
from referee.table.table import Table


def prepare(path: Path, grammars: Grammars) -> None:
    demo = next(grammar.demo for grammar in grammars if grammar.demo)
    with demo.transcript.open("rb") as file:
        first, *rest = (line for _, line in numbered_lines(file))
    with closing(Table.create(first, path, grammars)) as table:
        for line in rest:
            table.enter(line)


def begin(table: Table) -> str:
    """Sends the last player's ticket, as their phone would, and says what to try."""
    assert table.grammar.demo
    table.desk.send(table.state.playing[-1], "tour", table.grammar.demo.ticket)
    return table.grammar.demo.tour
