"""`dispute`: asks what seems wrong, and leads to a repair or to word that the books hold."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal

from msgspec.structs import replace

from referee.core.conversation import Conversation
from referee.core.state import BANK, CASH, State
from referee.core.steps import Step
from referee.core.text import dollars
from referee.core.views import Document, Text
from referee.disputes import telling
from referee.disputes.asking import Asker, number_in
from referee.disputes.checks import gap_told, in_shares, read_figures
from referee.disputes.counts import Count, first_that_differs, gap_begins_there, require_written_up, sheet_counts
from referee.disputes.search import search
from referee.disputes.wrong_throws import wrong_throw
from referee.disputes.wrong_trades import WrongTrades
from referee.language.grammar import ParseContext
from referee.language.words import Words
from referee.record.history import History
from referee.views.record_sheet import sheet_periods

Outcome = str | Document
"""The line of a repair, or else what to tell the table."""

Complaint = Literal["cash", "holding", "wrong trade", "missing trade", "throw"]

_A_THROW = "A throw or a card was entered wrongly"
_LOTS_EITHER_SIDE = 4


def hold_a_dispute(history: History, context: ParseContext[State], conversation: Conversation, player: str) -> Outcome:
    """Without a player, it asks whose books are meant only once that matters."""
    ask, state = Asker(conversation), context.state
    whose, who = (state.whose(player), state.name(player)) if player else ("Someone's", "Someone")
    of_theirs = f"A trade of {whose}" if player else "A trade"
    complaints: dict[Complaint, str] = {
        "cash": f"{whose} cash is wrong" if state.in_hand(CASH) else f"{whose} cash differs on the Record Sheet",
        "holding": f"{who} holds more or less of a stock",
        "wrong trade": f"{of_theirs} is wrong, or was someone else's",
        "missing trade": f"{of_theirs} is missing, or went to someone else",
        "throw": _A_THROW,
    }
    complaint = ask.pick("What seems wrong?", [(label, complaint) for complaint, label in complaints.items()])
    if complaint == "throw":
        return wrong_throw(history, ask)
    player = player or ask.pick("Whose?", [(name, one) for one, name in state.names.items()])
    # The whole table sees the trades. Only the cash and the holdings of a host's rival are hidden.
    if complaint in ("cash", "holding") and context.sight.hides(player):
        warning = Text(f"That would show {state.whose(player)} books, and you are playing.", "loud")
        if not conversation.confirm("Look all the same?", warning):
            own_phone = Text(f"{state.name(player)} can go through the Record Sheet on their own page, and say which.")
            others = [(label, one) for one, label in complaints.items() if one not in ("cash", "holding")]
            complaint = ask.pick("Which entry seems wrong?", others, [own_phone])
    return _Dispute(history, context, ask, player).about(complaint)


class _Dispute:
    def __init__(self, history: History, context: ParseContext[State], ask: Asker, player: str) -> None:
        self._history, self._context, self._ask, self._player = history, context, ask, player
        self._state, self._steps = context.state, history.now.head.path()
        self._name = self._state.name(player)
        self._trades = WrongTrades(history, context, ask, player)

    def about(self, complaint: Complaint) -> Outcome:
        match complaint:
            case "cash":
                return self._cash() if self._state.in_hand(CASH) else self._paper()
            case "holding":
                return self._holding()
            case "wrong trade":
                return self._trades.wrong_trade()
            case "missing trade":
                return self._trades.missing_trade()
            case "throw":
                return wrong_throw(self._history, self._ask)

    def _paper(self) -> Outcome:
        game, head = self._history.game, self._history.now.head
        years = [period for period in sheet_periods(game, head, self._player) if period.number]
        if len(years) < 2:
            return self._cash()
        counts = [Count(self._player, CASH, year.cash, year.number, year.number) for year in years]
        options: dict[str, tuple[str, list[Count] | int]] = {
            str(year.number): (f"{year.name}: {dollars(year.cash)}", place) for place, year in enumerate(years)
        }
        answer = self._ask.choose(
            "The books end each year with this cash. In which year does the paper first differ?",
            options,
            hint="Type its number, or the paper's cash for every year.",
            typed=self._figures_on_the_paper,
            has_every_choice=True,
        )
        if isinstance(answer, list):
            return self._settle(answer)
        year = counts[answer]
        intro = [Text(line) for line in telling.period_told(game, self._steps, year)]
        return self._with_a_figure(
            f"What cash does the paper have for {year.when(self._steps)}?", year, counts[:answer], intro
        )

    def _figures_on_the_paper(self, text: str) -> list[Count]:
        game, head = self._history.game, self._history.now.head
        counts = sheet_counts(game, head, self._player, read_figures(Words.of(text), self._state))
        require_written_up(game, head, counts)
        return counts

    def _cash(self) -> Outcome:
        in_the_books = Count(self._player, CASH, self._state.held(self._player, CASH))
        intro = [Text(f"The books give {self._name} {dollars(in_the_books.amount)}.")]
        return self._with_a_figure(f"How much cash does {self._name} count?", in_the_books, [], intro)

    def _with_a_figure(self, label: str, in_the_books: Count, agreed: list[Count], intro: Document) -> Outcome:
        """Asks for the figure. A host who can see what is wrong may say that instead."""
        trades, period = self._trades, in_the_books.line
        options = {
            "wrong": ("One of the trades is wrong", partial(trades.wrong_trade, period)),
            "missing": ("A trade is missing", partial(trades.missing_trade, period)),
        }

        def read(text: str) -> partial[Outcome]:
            return partial(self._settle, [*agreed, replace(in_the_books, amount=number_in(text))])

        return self._ask.choose(label, options, intro, "Type the sum, as in `1220`.", read)()

    def _holding(self) -> Outcome:
        state, player, game = self._state, self._player, self._history.game
        assets = sorted(state.assets(), key=lambda named: not state.held(player, named.id))
        label = f"The books give {self._name} these. Which is wrong?"
        asset = self._ask.pick(label, [(state.describe(one.id, state.held(player, one.id)), one.id) for one in assets])
        held, lot, unit = state.held(player, asset), game.results.lot(state, asset), game.answers.unit(state, asset)
        near = range(max(0, held - _LOTS_EITHER_SIDE * lot), held + (_LOTS_EITHER_SIDE + 1) * lot, lot)
        options = {str(amount // unit): (state.describe(asset, amount), amount) for amount in near if amount != held}

        def read(text: str) -> int:
            return in_shares(game, state, asset, number_in(text))

        amount = self._ask.choose(f"How many does {self._name} have?", options, hint="Type the number.", typed=read)
        return self._settle([Count(player, asset, amount)])

    def _settle(self, counts: list[Count]) -> Outcome:
        steps, state = self._steps, self._state
        if not (first := first_that_differs(counts, steps)):
            return [Text("The books agree with that.")]
        found, gap = search(self._history, self._context, counts), Text(gap_told(counts, steps), "loud")
        slips = [*(fit.slip for fit in found.fits), *found.near_fits]
        if_they_hold = [Text(line) for line in telling.if_the_books_hold(found, counts, steps)]
        period = first.line if gap_begins_there(counts, steps) else None
        stand = [_what_follows(first, steps)]
        options: list[tuple[str, Callable[[], Outcome]]] = [
            (telling.what_really_happened(slip, state), partial(telling.repair_line, slip, state)) for slip in slips
        ]
        options += [
            ("Another trade is wrong" if slips else "A trade is wrong", partial(self._trades.wrong_trade, period)),
            (_A_THROW, partial(self.about, "throw")),
            ("The books are right", lambda: stand),
        ]
        if_they_do_not = [Text("A slip in a trade would explain it. The likeliest is offered first.")] if slips else []
        return self._ask.pick("What really happened?", options, [gap, *if_they_do_not, *if_they_hold])()


def _what_follows(count: Count, steps: Sequence[Step]) -> Text:
    state = steps[-1].state
    name, books = state.name(count.account), state.describe(count.what, state.held(count.account, count.what))
    remedy = f"Put it right with {state.party(BANK)}" if state.in_hand(count.what) else "Correct the paper"
    return Text(f"{remedy}: {name} should now have {books}.")
