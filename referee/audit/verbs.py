"""The verbs that look into the record: `ask`, `log`, `why` and `at`."""

from collections.abc import Callable
from functools import partial

from referee.audit import why
from referee.audit.log import Filter, log
from referee.audit.questions import verb as ask
from referee.audit.questions.exact import named_exactly
from referee.core.state import Named, State
from referee.core.views import Document, Text
from referee.language import names
from referee.language.grammar import ParseContext, Query, Verb, always
from referee.language.words import Words
from referee.record.history import History
from referee.views import standings
from referee.views.briefing import books_in

_LOG_AT_A_TERMINAL = 15
_ROWS_AT_A_TERMINAL = 15

WaitingQuestions = Callable[[int], list[str]]
"""What players have asked about an entry from their phones, and the host has not yet answered."""


def figure_names(state: State, *more: str) -> list[Named]:
    return [*(Named(name, name) for name in (*state.totals(), *more)), *state.assets()]


def _at(history: History, words: Words, context: ParseContext[State]) -> Query:
    return Query(partial(standings.show, history, history.at(words.entry_number()), context.sight), shows=())


def read_filter(words: Words, context: ParseContext[State]) -> Filter:
    player = asset = period = None
    assets = context.state.assets()
    while not words.done:
        if words.skip("year", "turn"):
            period = words.number(f"the {context.state.period_name}")
            continue
        both = [*(context.players() if player is None else ()), *(assets if asset is None else ())]
        exact = named_exactly(words, context.players()) if player is None else []
        found = words.name(exact or both, f"a player, a stock or `{context.state.period_name} N`")
        player, asset = (found, asset) if found in context.state.names else (player, found)
    return Filter(player, asset, period)


def _log(history: History, words: Words, context: ParseContext[State]) -> Query:
    whole = words.take("all") or not (context.at_terminal and words.done)
    only = read_filter(words, context)
    first = 1 if whole else max(1, history.now.number - _LOG_AT_A_TERMINAL + 1)
    earlier = [Text("", "faint", to_type="`log all` goes back to the start.")] if first > 1 else []
    return Query(lambda: log(history, only, first) + earlier, shows=[only.player] if only.player else None)


def _why_entry(history: History, waiting: WaitingQuestions, number: int) -> Document:
    asked = [Text(question, "loud") for question in waiting(number)]
    if asked:
        asked.append(
            Text("", "faint", to_type="`answer NAME your reply` replies on their phone. `accept NAME` notes it.")
        )
    return [*why.why_entry(history, number), *asked]


def _why(history: History, waiting: WaitingQuestions, words: Words, context: ParseContext[State]) -> Query:
    state = context.state
    if words.take("price"):
        stock = words.name([named for named in state.assets() if named.id in state.quotes()], "a stock")
        return Query(partial(why.why_price, history, stock), shows=())
    if (number := history.now.number if words.ended else words.maybe_entry_number()) is not None:
        return Query(partial(_why_entry, history, waiting, number), shows=books_in(history, number))
    player = context.player(words)
    figures = figure_names(state, "worth")
    # `all` alone can also be the start of a stock's name.
    only_all = words.peek() == "all" and not names.best("all", figures)
    what = "cash" if words.ended or only_all else words.name(figures, "cash, worth or a stock")
    whole = words.take("all") or not context.at_terminal
    if what == "worth":
        return Query(partial(why.why_worth, history, player), shows=[player])
    assets, most = state.totals().get(what, (what,)), None if whole else _ROWS_AT_A_TERMINAL
    return Query(partial(why.why_total, history, player, state.label(what), assets, most), shows=[player])


def verbs(history: History, waiting: WaitingQuestions = lambda number: []) -> tuple[Verb[State], ...]:
    return (
        ask.verb(history),
        Verb("log", partial(_log, history), "list entries, or only some", ("log", "log all", "log ann"), always),
        Verb(
            "why",
            partial(_why, history, waiting),
            "explain an entry or a figure",
            ("why 12", "why ann cash", "why ann cash all"),
            always,
        ),
        Verb(
            "at",
            partial(_at, history),
            "show the table as it stood after an entry",
            ("at 12",),
            always,
            mistaken_for="replay",
        ),
    )
