"""`export`, at the console."""

import re
from functools import partial
from pathlib import Path

from referee.core.paths import may_name_paths, path_to_write
from referee.core.rules import Refusal
from referee.core.state import State
from referee.core.text import counted
from referee.core.views import Attachment, Document, Text
from referee.language.grammar import ParseContext, Query, Verb, always, command
from referee.language.splitting import clean
from referee.language.words import Words
from referee.papers import exporting
from referee.papers.files import Permission
from referee.table.table import Table

_FORCE = ("force", "--force")


def _as_typed(plain: str, line: str) -> str:
    """A line is read with its apostrophes and dashes made plain, but a path at its end must keep its own."""
    endings = (line[word.start() :].rstrip() for word in re.finditer(r"\S+", line))
    typed = next((ending for ending in endings if clean(ending) == plain), plain)
    return typed[1:-1] if plain.startswith('"') and plain.endswith('"') else typed


def _download(table: Table, form: str, player: str | None) -> Document:
    """A page writes no files. It cannot download a folder either, so it gets the sheets in place of the reports."""
    if form == "reports":
        form = "html" if player else "sheets"
    return [Attachment(*exporting.download(table.history, form, table.path.stem, player))]


def _export(table: Table, words: Words, context: ParseContext[State]) -> Query:
    force = bool(words.skip(*_FORCE))
    words.skip("--format")
    form = words.take(*exporting.FORMATS) or None
    player = context.player(words) if words.skip("for", "--player") else None
    force |= bool(words.skip(*_FORCE))
    named, line = words.skip("to", "-o"), context.typed
    if any(map(words.take_last, _FORCE)):
        force, line = True, " ".join(line.rsplit(maxsplit=1)[:-1])
    typed = _as_typed(words.remaining(), line)
    if typed and not (named or Path(typed).suffix[1:].isalnum() or len(Path(typed).parts) > 1):
        raise words.expected("`to` before a folder's name" if form == "reports" else "a format, or a file's name")
    words.at = len(words.items)
    if not typed:
        form = form or "html"
        if not may_name_paths():
            return Query(partial(_download, table, form, player), "gives a file to download")
    path = path_to_write(typed) if typed else exporting.usual_path(table.path, form or "", table.state, player)

    def answer() -> Document:
        try:
            written = exporting.export_to(
                path, table.history, form, player, Permission(force, context.conversation, "force")
            )
        except OSError as error:
            raise Refusal(f"{path} cannot be written: {error.strerror}.") from None
        if form != "reports":
            return [Text(f"Wrote {path.absolute()}")]
        wrote = Text(f"Wrote {counted(len(written), 'report')} in {path.absolute()}")
        return [wrote] if player else [wrote, Text("all.html there prints one sheet for each player.")]

    return Query(answer, f"writes {path}")


def verb(table: Table) -> Verb[State]:
    examples = ("export", "export results", "export reports", "export html for ann", "export report.html")
    return command(
        "export", partial(_export, table), "write the report, or another export, to a file", examples, always
    )
