"""The events of Stocks & Bonds that set the prices, lead through the year and teach the box."""

from referee.core.events import EDITION, Event, Thrown
from referee.core.text import listed
from referee.games.stocks_and_bonds.rules.state import LABELS, STOCKS, Card, Floor, Market, Posting, Trend

BOARD_YEARS = 11


class MarketThrown(Thrown, frozen=True, tag="market-thrown"):
    gist = "the market throw"

    trend: Trend
    rule: str = "market"

    def apply(self, state: Market) -> None:
        state.trend = self.trend

    def tell(self, state: Market) -> str:
        return f"{self.shown} is {'odd' if self.total % 2 else 'even'}: a {self.trend} market."


class CalculatorThrown(Thrown, frozen=True, tag="calculator-thrown"):
    gist = "the Calculator throw"

    stocks: tuple[str, ...]
    rule: str = "calculator"

    def apply(self, state: Market) -> None:
        state.throws = state.throws | dict.fromkeys(self.stocks, self.total)

    def tell(self, state: Market) -> str:
        stocks = "every stock" if len(self.stocks) == len(STOCKS) else listed(map(state.label, self.stocks))
        return f"{self.shown} on the Calculator's {state.trend} scale, for {stocks}."


class CardDrawn(Event, frozen=True, tag="card-drawn"):
    card: Card
    label: str  # Empty if the deck has no such card.
    random: bool
    rule: str = "cards"

    def apply(self, state: Market) -> None:
        state.card, state.trend = self.card, state.trend or self.card.banner
        state.drawn |= {self.label}
        state.headline = self.label if self.random or len(state.labels_of(self.card)) == 1 else ""

    def tell(self, state: Market) -> str:
        market = f" A {state.trend} market." if state.house["market"] == "card" else ""
        if not self.card.moves:
            return f"No card this year.{market}"
        which = ""
        if not self.label:
            which = " (not in the edition's deck: recorded as typed)"
        elif self.random:
            which = f" ({self.label})"
        return f"{'The referee draws' if self.random else 'Card:'} {self.card.effects}{which}.{market}"


class PricePosted(Event, frozen=True, tag="price-posted"):
    sets_price = True

    stock: str
    start: int
    calculator: int
    card: int
    price: int
    rule: str

    def apply(self, state: Market) -> None:
        posting = Posting(state.period, self.start, self.start + self.calculator + self.card, self.price)
        earlier = state.postings.get(self.stock, ())[1 - BOARD_YEARS :]
        state.prices = {**state.prices, self.stock: self.price}
        state.postings = {**state.postings, self.stock: (*earlier, posting)}

    def subject(self) -> str:
        return self.stock

    def tell(self, state: Market) -> str:
        total = self.start + self.calculator + self.card
        sum_ = f"{self.start} {'-' if self.calculator < 0 else '+'} {abs(self.calculator)}"
        if self.card:
            sum_ += f" {'-' if self.card < 0 else '+'} {abs(self.card)} (card)"
        outcome = ": bankrupt, and posted at 0" if not self.price else f": splits to {self.price}"
        return f"{LABELS[self.stock]} {sum_} = {total}{'' if 0 < self.price == total else outcome}."


class Passed(Event, frozen=True, tag="floor-passed"):
    player: str
    rule: str = "floors"

    def apply(self, state: Market) -> None:
        state.passed |= {self.player}

    def actor(self) -> str:
        return self.player

    def tell(self, state: Market) -> str:
        return f"{state.does(self.player, 'is', 'are')} done {'trading' if state.floor == 'open' else state.floor}."


class FloorOpened(Event, frozen=True, tag="floor-opened"):
    floor: Floor
    rule: str = "floors"

    def apply(self, state: Market) -> None:
        state.floor = self.floor
        state.traded = state.passed = frozenset()

    def tell(self, state: Market) -> str:
        return f"The floor is open for {'selling and buying' if self.floor == 'open' else self.floor}."


class YearEnded(Event, frozen=True, tag="year-ended"):
    year: int
    rule: str = "year"

    def apply(self, state: Market) -> None:
        state.period, state.floor = self.year + 1, "closed"
        state.trend, state.throws, state.card = None, {}, None

    def tell(self, state: Market) -> str:
        return f"Year {self.year} is over.{' Only the Closing prices remain.' if state.closing else ''}"


class CalculatorTaught(Event, frozen=True, tag="calculator-taught"):
    trend: Trend
    stock: str
    scale: tuple[int, ...]
    rule: str = EDITION

    def apply(self, state: Market) -> None:
        scales = {**state.calculator.get(self.trend, {}), self.stock: self.scale}
        state.calculator = {**state.calculator, self.trend: scales}

    def tell(self, state: Market) -> str:
        scale = " ".join(f"{points:+}" for points in self.scale)
        return f"{LABELS[self.stock]}, {self.trend}, throws 2 to 12: {scale}."


class DividendTaught(Event, frozen=True, tag="dividend-taught"):
    stock: str
    rate: int
    rule: str = EDITION

    def apply(self, state: Market) -> None:
        state.dividends = {**state.dividends, self.stock: self.rate}

    def tell(self, state: Market) -> str:
        return f"{LABELS[self.stock]} pays ${self.rate} a share."


class CardTaught(Event, frozen=True, tag="card-taught"):
    label: str
    card: Card
    rule: str = EDITION

    def apply(self, state: Market) -> None:
        state.deck = {**state.deck, self.label: self.card}

    def tell(self, state: Market) -> str:
        return f'The deck holds the {self.card.banner} card "{self.label}": {self.card.effects}.'


class CardForgotten(Event, frozen=True, tag="card-forgotten"):
    label: str
    card: Card | None
    rule: str = EDITION

    def apply(self, state: Market) -> None:
        state.deck = {label: card for label, card in state.deck.items() if label != self.label}
        state.forgotten += (self.label,)

    def tell(self, state: Market) -> str:
        if not self.card:
            return f'The deck had no card called "{self.label}".'
        return f'Forgot the {self.card.banner} card "{self.label}": {self.card.effects}.'


EVENTS = (
    *(MarketThrown, CalculatorThrown, CardDrawn, PricePosted, Passed, FloorOpened, YearEnded),
    *(CalculatorTaught, DividendTaught, CardTaught, CardForgotten),
)
