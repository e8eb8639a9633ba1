"""What did not happen in Stocks & Bonds: the dividends that a low price withheld."""

from referee.core.events import Event
from referee.core.steps import Step
from referee.core.text import dollars
from referee.games.stocks_and_bonds.rules.events.money import Holding
from referee.games.stocks_and_bonds.rules.events.year import FloorOpened, PricePosted
from referee.games.stocks_and_bonds.rules.state import LABELS, Market
from referee.games.stocks_and_bonds.rules.year import DIVIDEND_PRICE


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


def explain(step: Step, for_the_host: bool) -> tuple[Event, ...]:
    if not (unpaid := withheld(step)):
        return step.events
    at = len(step.events) - isinstance(step.events[-1], FloorOpened)
    return (*step.events[:at], *unpaid, *step.events[at:])
