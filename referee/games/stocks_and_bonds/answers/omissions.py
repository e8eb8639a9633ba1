"""What did not happen in Stocks & Bonds: the dividends that a low price withheld, and why a player got none."""

from collections.abc import Sequence

from referee.core.events import Event
from referee.core.hooks.answers import Inquiry, events_in
from referee.core.steps import Step
from referee.core.text import dollars, listed
from referee.games.stocks_and_bonds.rules.events.money import DividendPaid, Holding
from referee.games.stocks_and_bonds.rules.events.year import FloorOpened, PricePosted
from referee.games.stocks_and_bonds.rules.posting import DIVIDEND_PRICE
from referee.games.stocks_and_bonds.rules.state import BONDS, LABELS, Market


class DividendWithheld(Holding, frozen=True):
    gist = "a dividend withheld"

    price: int
    amount: int  # What it would have come to.
    rule: str = "dividends"

    def parties(self) -> tuple[str, ...]:
        return (self.player,)

    def tell(self, state: Market) -> str:
        stood = f"{LABELS[self.security]} stood at {dollars(self.price)}, under {dollars(DIVIDEND_PRICE)}"
        return f"{stood}, and so paid {state.party(self.player)} nothing."


def withheld(step: Step) -> list[DividendWithheld]:
    before, after = step.before, step.state
    assert isinstance(before, Market) and isinstance(after, Market)
    if after.prices is before.prices or after.closing or not any(isinstance(e, PricePosted) for e in step.events):
        return []
    prices = (before if after.house["dividends"] == "before" else after).quotes()
    extras = dict([after.card.dividend] if after.card and after.card.dividend else [])
    # A stock at 0 is bankrupt, and the loss of its shares is told already.
    low = [stock for stock, price in prices.items() if 0 < price < DIVIDEND_PRICE]
    return [
        DividendWithheld(player, stock, prices[stock], amount)
        for player in before.playing
        for stock in low
        if (amount := before.held(player, stock) * (after.dividends[stock] + extras.get(stock, 0)))
    ]


def why_no_dividend(steps: Sequence[Step], player: str, inquiry: Inquiry) -> list[str]:
    """A line for each reason, with its years. The latest comes first. A withheld dividend tells its own reason."""
    stock, name = inquiry.asset, steps[-1].state.names.get(player, "That player")
    paid = {
        step.depth: step
        for step, dividend in events_in(steps, DividendPaid)
        if dividend.player == player and stock in (None, dividend.security)
    }
    if stock == BONDS or (paid and not inquiry.missed):
        return []
    postings = dict.fromkeys(step for step, _ in events_in(steps, PricePosted))
    if not postings:
        return ["No dividends fell due in that time. They are paid when a year's prices are posted."]
    years: dict[str, list[Step]] = {}
    for step in postings:
        if not any(one.player == player and stock in (None, one.security) for one in withheld(step)):
            reason = f"{name} did get a dividend." if step.depth in paid else _reason(step, player, name, stock)
            years.setdefault(reason, []).append(step)
    return [f"{_together(when)}: {reason}" for reason, when in reversed(years.items())]


def _together(postings: list[Step]) -> str:
    years = [step.before for step in postings]
    labels = (year.when() if isinstance(year, Market) and year.closing else str(year.period) for year in years)
    return years[0].when() if len(years) == 1 else f"Years {listed(labels)}"


def _reason(posting: Step, player: str, name: str, stock: str | None) -> str:
    """Why a posting paid the player nothing, where nothing was withheld."""
    before = posting.before
    assert isinstance(before, Market)
    if before.closing:
        return "No dividends are paid at Closing."
    held = [one for one in before.quotes() if stock in (None, one) and before.books.get(player, {}).get(one)]
    if not held:
        return f"{name} held no {LABELS[stock] if stock else 'stock'} when dividends were paid, before trading opened."
    causes = (f"{LABELS[one]} {'went bankrupt' if before.dividends[one] else 'pays no dividend'}" for one in held)
    return f"{listed(causes)}.{'' if stock else f' {name} held no other stock.'}"


def explain(step: Step, for_the_host: bool) -> tuple[Event, ...]:
    if not (unpaid := withheld(step)):
        return step.events
    at = len(step.events) - isinstance(step.events[-1], FloorOpened)
    return (*step.events[:at], *unpaid, *step.events[at:])
