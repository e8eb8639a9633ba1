"""The state of a game of Stocks & Bonds."""

from typing import Literal

from msgspec import Struct

from referee.core.state import BANK, CASH, Named, State
from referee.core.text import dollars

STOCKS = (
    Named("growth", "Growth Corporation", "Growth"),
    Named("metro", "Metro Properties", "Metro"),
    Named("pioneer", "Pioneer Mutual", "Pioneer"),
    Named("shady", "Shady Brooks", "Shady"),
    Named("stryker", "Stryker Drilling", "Stryker"),
    Named("tricity", "Tri-City Transport", "Tri-City"),
    Named("united", "United Auto", "United"),
    Named("uranium", "Uranium Enterprises", "Uranium"),
    Named("valley", "Valley Power & Light", "Valley"),
)
BONDS = "bonds"
SECURITIES = (*STOCKS, Named(BONDS, "Central City Municipal Bonds", "Bonds"))
LABELS = {named.id: named.label for named in SECURITIES}
OPENING_PRICE = 100
MILLION = 10**6

# What a player owes is held in the books like any other asset: a balance for each security, and a plain debt.
BALANCES = {security: f"{security}-margin" for security in LABELS}
DEBT = "debt"
_OWED = {DEBT: "called debt"} | {balance: f"margin on {LABELS[key]}" for key, balance in BALANCES.items()}

Trend = Literal["bull", "bear"]
Floor = Literal["closed", "selling", "buying", "open"]


class Card(Struct, frozen=True, omit_defaults=True):
    moves: tuple[tuple[str, int], ...] = ()  # In board order.
    dividend: tuple[str, int] | None = None
    banner: Trend | None = None

    def points(self, stock: str) -> int:
        return dict(self.moves).get(stock, 0)

    def extra(self, stock: str) -> int:
        """What it adds to the stock's dividend."""
        return self.dividend[1] if self.dividend and self.dividend[0] == stock else 0

    @property
    def effects(self) -> str:
        words = []
        for stock, points in self.moves:
            words.append(f"{LABELS[stock]} {points:+}")
            if self.dividend and self.dividend[0] == stock:
                words.append(f"dividend {self.dividend[1]}")
        return " ".join(words) or "none"


class Posting(Struct, frozen=True, gc=False, cache_hash=True):
    year: int
    start: int
    total: int  # The price before any split or bankruptcy.
    price: int

    @property
    def split(self) -> bool:
        return 0 < self.price < self.total


class Market(State, kw_only=True):
    bank_name = "Broker"
    period_name = "year"

    period: int = 1
    floor: Floor = "closed"
    prices: dict[str, int]
    postings: dict[str, tuple[Posting, ...]] = {}  # Each stock's latest postings, as many as fit a Stock Board.
    trend: Trend | None = None
    throws: dict[str, int] = {}
    card: Card | None = None
    headline: str = ""  # The label of the latest card. Empty unless it is known which of the deck's that was.
    first_cash_purchase: dict[str, int] = {}
    traded: frozenset[str] = frozenset()
    passed: frozenset[str] = frozenset()  # Who has finished on this floor.
    costs: dict[str, dict[str, int]] = {}  # Each player's average cost of a share, in millionths of a dollar.
    calculator: dict[str, dict[str, tuple[int, ...]]] = {}
    dividends: dict[str, int] = {}
    deck: dict[str, Card] = {}
    forgotten: tuple[str, ...] = ()  # An edition must name these, since it is read on top of 3M's deck.
    drawn: frozenset[str] = frozenset()

    @property
    def years(self) -> int:
        return int(self.house["years"])

    @property
    def closing(self) -> bool:
        return self.period > self.years

    def labels_of(self, card: Card) -> list[str]:
        """The deck's cards that this could be."""
        return [
            label
            for label, known in self.deck.items()
            if known.moves == card.moves and known.dividend == card.dividend and card.banner in (None, known.banner)
        ]

    def when(self) -> str:
        return "Closing" if self.closing else f"Year {self.period}"

    def how_far(self) -> str:
        return self.when() if self.closing else f"{self.when()} of {self.years}"

    def post(self, source: str, target: str, asset: str, amount: int) -> None:
        """Shares cost the day's price, whether they were bought or given by hand."""
        if asset in LABELS and target not in (BANK, source) and amount > 0:
            held = self.held(target, asset)
            outlay = held * self.cost(target, asset) + amount * self.prices[asset] * MILLION
            self.record_cost(target, asset, outlay // (held + amount))
        State.post(self, source, target, asset, amount)

    def cost(self, player: str, security: str) -> int:
        return self.costs.get(player, {}).get(security, 0)

    def record_cost(self, player: str, security: str, cost: int) -> None:
        self.costs = {**self.costs, player: {**self.costs.get(player, {}), security: cost}}

    def undrawn(self) -> list[Card]:
        """The cards that can come next. Once all have been drawn, any can."""
        return [card for label, card in self.deck.items() if label not in self.drawn] or list(self.deck.values())

    def unfinished(self) -> list[str]:
        """Who has yet to pass on this floor, in seating order. Someone with nothing to sell need not say so."""
        if self.floor == "closed" or self.finished:
            return []
        players = [player for player in self.playing if player not in self.passed]
        if self.floor == "selling":
            return [player for player in players if any(self.held(player, security) for security in LABELS)]
        return players

    def balance(self, player: str, security: str) -> int:
        return self.held(player, BALANCES[security])

    def margin(self, player: str) -> int:
        if self.house["margin"] == "off":
            return 0
        return sum(amount for asset, amount in self.books[player].items() if asset in _OWED and asset != DEBT)

    def value(self, player: str, security: str) -> int:
        return self.held(player, security) * self.prices[security]

    def assets(self) -> tuple[Named, ...]:
        return SECURITIES

    def label(self, asset: str) -> str:
        return LABELS.get(asset) or _OWED.get(asset, asset)

    def describe(self, asset: str, amount: int) -> str:
        if asset == BONDS or asset in _OWED:
            return f"{dollars(amount)} of {'bonds' if asset == BONDS else _OWED[asset]}"
        return dollars(amount) if asset == CASH else f"{amount:,} {LABELS[asset]}"

    def in_hand(self, asset: str) -> bool:
        return asset in LABELS  # Money is only written on the Record Sheets.

    def totals(self) -> dict[str, tuple[str, ...]]:
        return {CASH: (CASH,), "margin": tuple(BALANCES.values()), DEBT: (DEBT,)}

    def quotes(self) -> dict[str, int]:
        return {stock.id: self.prices[stock.id] for stock in STOCKS}

    def values(self, player: str) -> dict[str, int]:
        return {
            asset: -amount if asset in _OWED else amount * self.prices.get(asset, 1)
            for asset, amount in self.books[player].items()
            if amount or asset == CASH
        }


BLANK = Market(prices=dict.fromkeys(LABELS, OPENING_PRICE) | {BONDS: 1})  # Bonds are counted in dollars.
