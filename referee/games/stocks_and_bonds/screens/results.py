"""What the results say of Stocks & Bonds."""

from collections import Counter
from collections.abc import Sequence

from referee.core.events import HandTransferred, WentOut
from referee.core.hooks.results import Earning, GameResults, Review
from referee.core.state import State
from referee.core.steps import Step
from referee.core.views import Block
from referee.games.stocks_and_bonds.rules.entries import Pass, Repay, Trade
from referee.games.stocks_and_bonds.rules.events.compensation import Compensated
from referee.games.stocks_and_bonds.rules.events.money import Dealt, DividendPaid, InterestPaid, MarginCharged
from referee.games.stocks_and_bonds.rules.events.year import PricePosted
from referee.games.stocks_and_bonds.rules.state import Market, Posting
from referee.games.stocks_and_bonds.rules.trading import round_lot
from referee.games.stocks_and_bonds.screens.stock_board import invested_chart, whole_stock_board, year_label
from referee.games.stocks_and_bonds.screens.yardsticks import yardsticks


def _year_label(state: State) -> str:
    return year_label(state.period, int(state.house["years"]))


def market(steps: Sequence[Step]) -> list[Block]:
    """Every year that was posted. The state itself keeps only as many as fit a Stock Board."""
    postings: dict[str, list[Posting]] = {}
    for step in steps:
        for event in step.events:
            if isinstance(event, PricePosted) and isinstance(step.state, Market):
                postings.setdefault(event.stock, []).append(step.state.postings[event.stock][-1])
    years = int(steps[0].state.house["years"])
    return [*whole_stock_board(postings, years), invested_chart(postings, years)] if postings else []


def gains(steps: Sequence[Step]) -> list[Earning]:
    """Where each player's gain came from, up to the end or until they left. A bankrupt's unpaid debt is a gain."""
    state = steps[-1].state
    worths = {player: state.worth(player) for player in state.names}
    dividends, interest, charges, compensation, by_hand, written_off = (Counter[str]() for _ in range(6))
    for step in steps:
        for event in step.events:
            if isinstance(event, DividendPaid):
                dividends[event.player] += event.amount
            elif isinstance(event, InterestPaid):
                interest[event.player] += event.amount
            elif isinstance(event, MarginCharged):
                charges[event.player] -= event.amount
            elif isinstance(event, Compensated):
                compensation[event.source] -= event.amount
                compensation[event.target] += event.amount
            elif isinstance(event, HandTransferred):
                value = event.amount * step.state.quotes().get(event.asset, 1)
                by_hand[event.source] -= value
                by_hand[event.target] += value
            elif isinstance(event, WentOut) and event.why == "bankrupt":
                written_off[event.player] = -event.worth
            elif isinstance(event, WentOut):
                worths[event.player] = event.worth
    rarer = {"Margin charges": charges, "Compensation": compensation, "By hand": by_hand, "Written off": written_off}
    sources = {"Dividends": dividends, "Interest": interest} | {name: sums for name, sums in rarer.items() if sums}
    earnings = []
    for player, worth in worths.items():
        others = [Earning(player, source, amounts[player]) for source, amounts in sources.items()]
        # A trade or a loan leaves worth as it was, so whatever else changed it was a change of price.
        prices = worth - int(state.house["cash"]) - sum(earning.amount for earning in others)
        earnings += [Earning(player, "Prices", prices), *others]
    return earnings


def income(steps: Sequence[Step]) -> dict[str, int]:
    totals: Counter[str] = Counter()
    for event in (event for step in steps for event in step.events):
        if isinstance(event, DividendPaid | InterestPaid):
            totals[event.player] += event.amount
    return totals


def _movers(step: Step) -> tuple[str, ...]:
    return (step.entry.player,) if isinstance(step.entry, Trade | Repay | Pass) else ()


def _expected_to_move(step: Step) -> tuple[str, ...]:
    """A year that `finish` cuts short counts only if someone had begun to play it."""
    before, after = step.before, step.state
    assert isinstance(before, Market)
    is_cut_short = after.finished and not before.finished and before.floor != "closed"
    if after.period > before.period or (is_cut_short and (before.traded or before.passed)):
        return before.playing
    return ()


def _review(steps: Sequence[Step]) -> Review:
    from referee.games.stocks_and_bonds.screens.choices import ChoicesAndLuck  # Only a finished game needs it.

    return ChoicesAndLuck(steps)


RESULTS = GameResults(
    period_event=PricePosted,
    period_label=_year_label,
    income=income,
    traders=lambda event: (event.player,) if isinstance(event, Dealt) else (),
    movers=_movers,
    expected_to_move=_expected_to_move,
    lot=lambda state, security: round_lot(security),
    earnings_title="Where the gain came from",
    earnings=gains,
    earnings_make_the_gain=True,
    yardsticks=yardsticks,
    review=_review,
    market=market,
)
