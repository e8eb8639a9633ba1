"""`dispute`: asks what seems wrong, and leads to a repair or to word that the books hold."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from referee.core.conversation import Conversation
from referee.core.state import BANK, CASH, State
from referee.core.steps import Step
from referee.core.text import dollars
from referee.core.views import Document, Text
from referee.disputes import telling
from referee.disputes.asking import Asker, number_in
from referee.disputes.checks import gap_told, read_figures
from referee.disputes.counts import Count, first_that_differs, sheet_counts
from referee.disputes.paper import mistakes_at_the_table
from referee.disputes.search import search
from referee.disputes.wrong_entries import WrongEntries
from referee.language.grammar import ParseContext
from referee.language.words import Words
from referee.record.history import History
from referee.views.record_sheet import sheet_periods

Outcome = str | Document
"""The line of a repair, or else what to tell the table."""

_LOTS_EITHER_SIDE = 4


def hold_a_dispute(history: History, context: ParseContext[State], conversation: Conversation, player: str) -> Outcome:
    ask, state = Asker(conversation), context.state
    player = player or ask.pick("Whose books seem wrong?", [(name, one) for one, name in state.names.items()])
    return _Dispute(history, context, ask, player).outcome()


class _Dispute:
    def __init__(self, history: History, context: ParseContext[State], ask: Asker, player: str) -> None:
        self._history, self._context, self._ask, self._player = history, context, ask, player
        self._state, self._steps = context.state, history.now.head.path()
        self._name = self._state.name(player)
        self._entries = WrongEntries(history, context, ask, player)

    def outcome(self) -> Outcome:
        name, entries = self._name, self._entries
        cash, paper = (f"{name}'s cash is wrong", self._cash), (f"{name}'s Record Sheet disagrees", self._paper)
        complaints = [
            cash if self._state.in_hand(CASH) else paper,
            (f"{name} holds more or less of a stock", self._holding),
            (f"A trade of {name}'s is wrong, or was someone else's", entries.wrong_trade),
            (f"A trade of {name}'s is missing, or went to someone else", entries.missing_trade),
            ("A throw or a card was entered wrongly", entries.wrong_throw),
        ]
        complaint = self._ask.pick("What seems wrong?", complaints)
        if complaint != entries.wrong_throw:  # The whole table saw the throws and the cards.
            self._context.ask_to_see(self._state.names)
        return complaint()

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
            typed=lambda text: sheet_counts(game, head, self._player, read_figures(Words.of(text), self._state)),
            has_every_choice=True,
        )
        if isinstance(answer, list):
            return self._settle(answer)
        year = counts[answer]
        intro = [Text(line) for line in telling.period_told(game, self._steps, year)]
        return self._with_a_figure(
            f"What cash does the paper have for {year.when(self._steps)}?", year, counts[:answer], intro
        )

    def _cash(self) -> Outcome:
        in_the_books = Count(self._player, CASH, self._state.held(self._player, CASH))
        intro = [Text(f"The books give {self._name} {dollars(in_the_books.amount)}.")]
        return self._with_a_figure(f"How much cash does {self._name} count?", in_the_books, [], intro)

    def _with_a_figure(self, label: str, in_the_books: Count, agreed: list[Count], intro: Document) -> Outcome:
        """Asks for the figure. A host who can see what is wrong may say that instead."""
        entries, period = self._entries, in_the_books.line
        options = {
            "wrong": ("One of the trades is wrong", partial(entries.wrong_trade, period)),
            "missing": ("A trade is missing", partial(entries.missing_trade, period)),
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
            number = number_in(text)
            return number * unit if number < unit else number  # A small number is of certificates.

        amount = self._ask.choose(f"How many does {self._name} have?", options, hint="Type the number.", typed=read)
        return self._settle([Count(player, asset, amount)])

    def _settle(self, counts: list[Count]) -> Outcome:
        steps, state = self._steps, self._state
        if not (first := first_that_differs(counts, steps)):
            return [Text("The books agree with that.")]
        found, gap = search(self._history, self._context, counts), Text(gap_told(first, steps), "loud")
        slips = [*(fit.slip for fit in found.fits), *found.near_fits]
        if_they_hold = [Text(line) for line in telling.if_the_books_hold(found, counts, steps)]
        stand = [_what_follows(first, steps)]
        if not slips and mistakes_at_the_table(counts, steps):
            return [gap, *if_they_hold, *stand]
        options: list[tuple[str, Callable[[], Outcome]]] = [
            (telling.what_really_happened(slip, state), partial(telling.repair_line, slip, state)) for slip in slips
        ]
        options += [
            ("Another trade is wrong" if slips else "A trade is wrong", partial(self._entries.wrong_trade, first.line)),
            ("A throw or a card was entered wrongly", self._entries.wrong_throw),
            ("The books are right", lambda: stand),
        ]
        return self._ask.pick("What really happened?", options, [gap, *if_they_hold])()


def _what_follows(count: Count, steps: Sequence[Step]) -> Text:
    state = steps[-1].state
    name, books = state.name(count.account), state.describe(count.what, state.held(count.account, count.what))
    remedy = f"Put it right with {state.party(BANK)}" if state.in_hand(count.what) else "Correct the paper"
    return Text(f"{remedy}: {name} should now have {books}.")
