"""`check`: a count made at the table, held against the books."""

from collections.abc import Callable

from referee.audit.suspects import suspects
from referee.core.rules import Mismatch
from referee.core.state import BANK, Named, State
from referee.core.text import dollars, listed
from referee.core.views import Document, Text
from referee.language.grammar import ParseContext, Query
from referee.language.numbers import as_number
from referee.language.words import Words
from referee.record.history import History


def figure_names(state: State, *more: str) -> list[Named]:
    return [*(Named(name, name) for name in (*state.totals(), *more)), *state.assets()]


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
    return _account_check(history, words, context, context.account(words))


def _account_check(history: History, words: Words, context: ParseContext[State], account: str) -> Query:
    state: State = context.state
    name = state.name(account)
    if account != BANK and (status := words.take("out") or words.skip("in")):
        return _verdict(
            (account in state.out) == (status == "out"), f"{name} is {'out' if account in state.out else 'still in'}."
        )
    figures = {} if account == BANK else {"worth": state.worth(account), **state.figures(account)}
    what = words.name(state.assets() if account == BANK else figure_names(state, *figures), "cash, worth or a stock")
    counted = _signed_count(words)
    if what in figures:
        return _compare(f"{name}'s {what}", figures[what], counted, dollars if what == "worth" else str)
    assets = state.totals().get(what, (what,))
    books = sum(state.count(account, asset) for asset in assets)
    shown = dollars if what in state.totals() else "{:,}".format
    label = f"{name}'s {state.label(what)}"
    if what in state.quotes():
        label += " (in shares)"
    return _compare(label, books, counted, shown, lambda: suspects(history, account, assets, counted - books))


def _signed_count(words: Words) -> int:
    """Worth can be negative."""
    if words.peek().startswith("-") and (owed := as_number(words.peek()[1:])) is not None:
        words.at += 1
        return -owed
    return words.number("the count")


def _verdict(agrees: bool, fact: str, leads: Callable[[], str] | None = None) -> Query:
    def answer() -> Document:
        if not agrees:
            raise Mismatch(f"Check failed. {fact}", instead=leads() if leads else "")
        return [Text(f"Checked. {fact}")]

    return Query(answer, "holds your count against the books")


def _compare(
    label: str, books: int, counted: int, shown: Callable[[int], str], leads: Callable[[], str] | None = None
) -> Query:
    if books == counted:
        return _verdict(True, f"{label} is {shown(books)}.")
    side = "more" if counted > books else "less"
    gap = f" in the books, and you counted {shown(counted)}: {shown(abs(counted - books))} {side}"
    return _verdict(False, f"{label} is {shown(books)}{gap}.", leads)
