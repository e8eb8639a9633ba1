"""`check`: a count made at the table, held against the books."""

from collections.abc import Callable, Sequence
from functools import partial

from referee.audit.verbs import figure_names
from referee.core.game import Game
from referee.core.rules import Mismatch
from referee.core.state import BANK, State
from referee.core.steps import Step
from referee.core.text import dollars, listed
from referee.core.views import Document, Text
from referee.disputes.counts import Count, first_that_differs, gap_begins_there, require_written_up, sheet_counts
from referee.language.grammar import ParseContext, Query
from referee.language.numbers import as_number
from referee.language.words import Words
from referee.record.history import History

_ABOUT = "holds your count against the books"


def read_check(history: History, words: Words, context: ParseContext[State]) -> Query:
    state: State = context.state
    kind = words.take("price", "winner", state.period_name)
    if kind == "price":
        stock = words.name([named for named in state.assets() if named.id in state.quotes()], "a stock")
        return _compare(f"The price of {state.label(stock)}", state.quotes()[stock], words.number("the price"), dollars)
    if kind == "winner":
        named = [context.player(words)]
        while words.skip(",", "and") or not words.done:
            named.append(context.player(words))
        winners = listed(map(state.name, state.winners()))
        return _verdict(set(named) <= set(state.winners()), f"{winners} won." if winners else "Nobody has won.")
    if kind and (turn := state.on_turn()) and as_number(words.peek()) is None:
        return _verdict(context.player(words) == turn, f"It is {state.name(turn)}'s turn.")
    if kind:
        return _compare(f"The {kind}", state.period, words.number(f"the {kind}"), str)
    account = context.account(words)
    if account == BANK:
        asset = words.name(state.assets(), "a stock")
        count = _count(history.game, state, BANK, asset, _signed_count(words))
        return Query(partial(_checked, history, context, [count]), _ABOUT, ())
    return _player_check(history, words, context, account)


def _player_check(history: History, words: Words, context: ParseContext[State], player: str) -> Query:
    state: State = context.state
    name = state.name(player)
    if status := words.take("out") or words.skip("in"):
        is_out = player in state.out
        return _verdict(is_out == (status == "out"), f"{name} is {'out' if is_out else 'still in'}.")
    if words.take("sheet"):
        words.usage = "For example: check ann sheet 1020 1870 340"
        counts = sheet_counts(history.game, history.now.head, player, read_figures(words, state))
        return Query(partial(_checked, history, context, counts), _ABOUT, (player,))
    figures = {"worth": state.worth(player), **state.figures(player)}
    what = words.name(figure_names(state, *figures), "cash, worth, `sheet` or a stock")
    if what in figures:
        shown = dollars if what == "worth" else str
        return _compare(f"{name}'s {what}", figures[what], _signed_count(words), shown, (player,))
    counts = [_count(history.game, state, player, what, _signed_count(words))]
    while words.skip(",", "and") or not words.done:
        what = words.name(figure_names(state), "cash or a stock")
        counts.append(_count(history.game, state, player, what, _signed_count(words)))
    return Query(partial(_checked, history, context, counts), _ABOUT, (player,))


def _count(game: Game[State], state: State, account: str, what: str, number: int) -> Count:
    return Count(account, what, in_shares(game, state, what, number) if what in state.quotes() else number)


def in_shares(game: Game[State], state: State, asset: str, number: int) -> int:
    """A number that is too small to be shares is a number of certificates."""
    unit = game.answers.unit(state, asset)
    return number * unit if 0 < number < unit else number


def read_figures(words: Words, state: State) -> list[int]:
    what = f"the cash at the end of each {state.period_name}"
    figures = [words.number(what)]
    while words.skip(",") or not words.done:
        figures.append(words.number(what))
    return figures


def _signed_count(words: Words) -> int:
    """Worth can be negative."""
    if words.peek().startswith("-") and (owed := as_number(words.peek()[1:])) is not None:
        words.at += 1
        return -owed
    return words.number("the count")


def _checked(history: History, context: ParseContext[State], counts: list[Count]) -> Document:
    steps = history.now.head.path()
    if not (first := first_that_differs(counts, steps)):
        return [Text(f"Checked. {_agreement_told(counts, steps)}")]
    require_written_up(history.game, history.now.head, counts)
    from referee.disputes import search, telling  # Only a failed check needs them.

    lines = telling.period_told(history.game, steps, first) if gap_begins_there(counts, steps) else []
    if len(counts) > 1 and (counts[0].line or 0) > 1:
        lines.append(f"I took the first figure as {counts[0].when(steps)}'s, and the last as now.")
    found = search.Found([], []) if first.account == BANK else search.search(history, context, counts)
    lines += telling.explanations(found, counts, steps)
    raise Mismatch(f"Check failed. {gap_told(counts, steps)}", instead="\n".join(["", *lines]))


def _label(count: Count, state: State) -> str:
    label = f"{state.name(count.account)}'s {state.label(count.what)}"
    return f"{label} (in shares)" if count.what in state.quotes() else label


def _agreement_told(counts: Sequence[Count], steps: Sequence[Step]) -> str:
    state = steps[-1].state
    now = [f"{_label(count, state)} is {count.shown(count.amount, state)}" for count in counts if count.period is None]
    if len(now) == len(counts):
        return f"{listed(now)}."
    first = counts[0].when(steps) if counts[0].line else "the start"
    return f"{listed(now)}. The earlier figures agree too, from {first} on."


def gap_told(counts: Sequence[Count], steps: Sequence[Step]) -> str:
    state, count = steps[-1].state, first_that_differs(counts, steps)
    assert count
    shown = partial(count.shown, state=state)
    gap = _gap(count.in_the_books(steps), count.amount, shown)
    if count.line is None:
        return f"{_label(count, state)} is {gap}."
    if not gap_begins_there(counts, steps):
        earlier = f"It may have begun in any {state.period_name} up to then."
        return f"In {count.when(steps)}, {_label(count, state)} is {gap}. {earlier}"
    return f"{count.when(steps)} is the first that differs. {_label(count, state)} is then {gap}."


def _gap(books: int, count: int, shown: Callable[[int], str]) -> str:
    side = "more" if count > books else "less"
    return f"{shown(books)} in the books, and you counted {shown(count)}: {shown(abs(count - books))} {side}"


def _verdict(agrees: bool, fact: str, shows: tuple[str, ...] = ()) -> Query:
    def answer() -> Document:
        if not agrees:
            raise Mismatch(f"Check failed. {fact}")
        return [Text(f"Checked. {fact}")]

    return Query(answer, _ABOUT, shows)


def _compare(label: str, books: int, count: int, shown: Callable[[int], str], shows: tuple[str, ...] = ()) -> Query:
    return _verdict(
        books == count, f"{label} is {shown(books) if books == count else _gap(books, count, shown)}.", shows
    )
