"""`verify`, at the console."""

from contextlib import closing
from functools import partial

from referee.audit.verify import verify
from referee.core.state import State
from referee.core.views import Document, Text
from referee.language.grammar import ParseContext, Query, Verb, always, command
from referee.language.words import Words
from referee.record import seal
from referee.record.file import GameFile
from referee.table.table import Table


def _verify(table: Table, words: Words, context: ParseContext[State]) -> Query:
    words.skip("--seal", "seal")
    code = None if words.done else seal.parse(words.text("a seal code", 100))[1]

    def answer() -> Document:
        table.make_sure_it_is_saved()
        with closing(GameFile(table.path, table.grammars.game)) as file:
            return [Text(line) for line in verify(file, code)]

    return Query(answer, "proves that the saved record is whole and follows the rules")


def verb(table: Table) -> Verb[State]:
    return command(
        "verify", partial(_verify, table), "prove the record", ("verify", "verify 12-7GQK-2M9X-D4TB"), always
    )
