"""Input that is no terminal: one entry a line, plain text out, and a stop at the first refusal."""

import sys
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import IO

from referee.audit.narration import explain, narrate
from referee.console import loaded
from referee.console.draw import plain
from referee.console.phones import RESERVED, Mirror, Phones, console_verbs
from referee.core.rules import Refusal
from referee.core.views import Document, Text
from referee.language.opening import numbered_lines
from referee.language.words import Words
from referee.record import folder
from referee.record.errors import FileTrouble
from referee.table import Grammars, Table


def say(document: Document) -> None:
    sys.stdout.write(plain(document))
    sys.stdout.flush()


def play(
    stream: IO[bytes], path: Path | None, grammars: Grammars, mirror_for: Callable[[Table], Mirror], remember: bool
) -> None:
    """Without a path, `new` starts a game in the data folder, and anything else goes on with the latest."""
    with ExitStack() as stack, suppress(EOFError):

        def seat(table: Table) -> Table:
            stack.enter_context(closing(table))
            if remember:
                folder.remember(table.path)
            phones = Phones(table, stack.enter_context(closing(mirror_for(table))))
            table.verbs += console_verbs(phones.read)
            phones.mirror.resume()
            loaded()
            say(
                [Text(f"Game file: {table.path}")] * (not path)
                + [Text(phones.mirror.notice)] * bool(phones.mirror.notice)
            )
            return table

        table = seat(Table(path, grammars, playing=True)) if path and path.exists() else None
        for number, line in numbered_lines(stream):
            try:
                if not (table or path) and Words.of(line).peek() != "new" and (saved := folder.saved_games()):
                    table = seat(Table(saved[0], grammars, playing=True))
                if table:
                    say(table.enter(line))
                else:
                    table = seat(Table.create(line, path, grammars, RESERVED))
                    say([*narrate(table.history, table.history.now), *table.advice()])
            except Refusal as refusal:
                raise Refusal(f"line {number}: {explain(refusal, table.game if table else None)}") from None
            except FileTrouble as trouble:
                raise FileTrouble(f"line {number}: {trouble}") from None
