"""`rematch`: a new game for the same table."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from referee.core import limits
from referee.core.conversation import Cancelled
from referee.core.entries import Entry, MarkInvented, New, Title
from referee.core.paths import may_name_paths
from referee.core.rules import COPIED, THROWS, Refusal
from referee.core.state import State
from referee.core.text import listed
from referee.core.views import Document, Text
from referee.language.grammar import ParseContext, Query, Verb, command
from referee.language.opening import AWAY, GROUP, as_away, house_rules, read_players_and_settings, with_group
from referee.language.words import Words
from referee.record.history import History
from referee.record.judge import judge
from referee.sitting import starting
from referee.sitting.listing import group_of
from referee.table.table import Table
from referee.throws.copying import with_source
from referee.tickets.confirmations import may_lapse
from referee.tickets.queue import TicketQueue
from referee.views.narration import narrate_all


def _opening(history: History, changes: dict[str, str]) -> New[Entry]:
    """The same players, less any who went home, with the same house rules and all that is known of the box."""
    state, first = history.now.state, history.at(1).head.entry
    assert isinstance(first, New)
    players = tuple(name for player, name in state.names.items() if state.out.get(player) != "left")
    lessons: list[Entry] = [MarkInvented()] if state.invented else []
    lessons += history.game.lessons(state)
    stays_a_class = state.is_a_class and len(players) <= limits.AT_A_TABLE
    house = (state.as_a_class() if stays_a_class else state).house.copy()
    if house.get(THROWS.name) == COPIED:
        house[THROWS.name] = "referee"  # This table has seen that market.
    new = New(history.game.key, players, house_rules(history.game, house | changes), first.edition, tuple(lessons))
    members = group_of(state).members if state.group or state.is_a_class else ()
    away = as_away(name for name in members if name not in players)
    return with_source(with_group(new, {GROUP: state.group, AWAY: away} | changes), changes, history.game)


def _rematch(
    table: Table, queue: TicketQueue, go_on_in: Callable[[Path], None], words: Words, context: ParseContext[State]
) -> Query:
    names, changes = read_players_and_settings(words, context)
    if names:
        raise Refusal(
            "A rematch has the same players.", instead="It takes only house rules, as in `rematch cash=3000`."
        )
    words.at = len(words.items)
    new = _opening(table.history, changes)
    changed = [f"{name}={value}" for name, value in new.house.items() if value != table.state.house.get(name, value)]
    with_changes = f", with {listed(changed)}" if changed else ""

    def answer() -> Document:
        lapsing, is_over = may_lapse(len(queue.waiting())), table.state.finished
        question = "Go on all the same?" if is_over else "This game is not over. Leave it saved, and start another?"
        if context.conversation and (lapsing or not is_over) and not context.conversation.confirm(question, *lapsing):
            raise Cancelled
        table.make_sure_it_is_saved()
        last, title = table.path, table.state.title
        go_on_in(starting.create(table.grammar, new, words.line, None))
        if title:
            table.save([judge(table.history, Title(title), words.line)])
        where = f"The last game stays in {last}. Game file: {table.path}"
        return [
            Text(where if may_name_paths() else "The last game stays saved.", "faint"),
            *narrate_all(table.history, table.history.moments),
        ]

    return Query(answer, f"starts a new game for the same table{with_changes}; phones follow")


def verb(table: Table, queue: TicketQueue, go_on_in: Callable[[Path], None]) -> Verb[State]:
    read = partial(_rematch, table, queue, go_on_in)
    return command("rematch", read, "play again", ("rematch", "rematch cash=3000"), lambda state, _: state.finished)
