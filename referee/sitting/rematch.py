"""`rematch`: a new game for the same table."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from referee.core.conversation import Cancelled
from referee.core.entries import Entry, MarkInvented, New
from referee.core.state import State
from referee.core.views import Document, Text
from referee.language.grammar import ParseContext, Query, Verb, command
from referee.language.words import Words
from referee.record.history import History
from referee.sitting import starting
from referee.table.table import Table
from referee.views.narration import narrate


def _opening(history: History) -> New[Entry]:
    """The same players, less any who went home, with the same house rules and all that is known of the box."""
    state, first = history.now.state, history.at(1).head.entry
    assert isinstance(first, New)
    players = tuple(name for player, name in state.names.items() if state.out.get(player) != "left")
    lessons: list[Entry] = [MarkInvented()] if state.invented else []
    lessons += history.game.lessons(state)
    return New(history.game.key, players, state.house, first.edition, tuple(lessons))


def _rematch(table: Table, go_on_in: Callable[[Path], None], words: Words, context: ParseContext[State]) -> Query:
    def answer() -> Document:
        question = "This game is not over. Leave it saved, and start another?"
        if context.conversation and not table.state.finished and not context.conversation.confirm(question):
            raise Cancelled
        table.make_sure_it_is_saved()
        last = table.path
        go_on_in(starting.create(table.grammar, _opening(table.history), "rematch", None))
        where = Text(f"The last game stays in {last}. Game file: {table.path}", "faint")
        return [where, *narrate(table.history, table.history.now)]

    return Query(answer, "starts a new game for the same table; phones follow")


def verb(table: Table, go_on_in: Callable[[Path], None]) -> Verb[State]:
    read = partial(_rematch, table, go_on_in)
    return command("rematch", read, "play again", ("rematch",), lambda state, _: state.finished)
