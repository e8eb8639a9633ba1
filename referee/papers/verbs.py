"""`export`, at the console."""

from functools import partial
from pathlib import Path

from referee.core.rules import Refusal
from referee.core.state import State
from referee.core.text import counted
from referee.core.views import Document, Text
from referee.language.grammar import ParseContext, Query, Verb, always, command
from referee.language.words import Words
from referee.papers import exporting
from referee.table.table import Table


def _export(table: Table, words: Words, context: ParseContext[State]) -> Query:
    words.skip("--format")
    form = words.take(*exporting.FORMATS) or None
    player = context.player(words) if words.skip("for", "--player") else None
    named = words.skip("to", "-o")
    typed = words.remaining().strip('"')
    if typed and not (named or Path(typed).suffix[1:].isalnum()):
        raise words.expected("a format, or a file's name")
    words.at = len(words.items)
    if not typed:
        form = form or "html"
    path = Path(typed).expanduser() if typed else exporting.usual_path(table.path, form or "", table.state, player)

    def answer() -> Document:
        try:
            written = exporting.export_to(path, table.history, form, player)
        except OSError as error:
            raise Refusal(f"{path} cannot be written: {error.strerror}.") from None
        what = f"{counted(len(written), 'report')} in " if form == "reports" else ""
        return [Text(f"Wrote {what}{path.absolute()}")]

    return Query(answer, f"writes {path}")


def verb(table: Table) -> Verb[State]:
    examples = ("export", "export results", "export reports", "export html for ann", "export report.html")
    return command(
        "export", partial(_export, table), "write the report, or another export, to a file", examples, always
    )
