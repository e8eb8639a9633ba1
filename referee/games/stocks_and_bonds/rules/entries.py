"""The entries of Stocks & Bonds."""

from typing import ClassVar

from msgspec import Struct

from referee.core.entries import ByChance, Compensation, Entry, Lesson, Roll, who
from referee.games.stocks_and_bonds.rules.state import LABELS, Card, Market, Trend


class Draw(ByChance, frozen=True, tag="card"):
    card: Card

    def spell(self, state: Market) -> str:
        banner = f"{self.card.banner} " if self.card.banner else ""
        return self.marked(f"card {banner}{self.card.effects}")


class Lot(Struct, frozen=True, omit_defaults=True, gc=False):
    security: str
    quantity: int
    margin: bool = False
    whole: bool = False  # Sold as `all`. A repair can change how many that is, so `quantity` is only the first count.

    def spell(self) -> str:
        text = f"{'all' if self.whole else self.quantity} {LABELS[self.security]}"
        return f"{text} margin" if self.margin else text


class Trade(Entry, frozen=True):
    verb: ClassVar[str]

    player: str
    lots: tuple[Lot, ...]

    def spell(self, state: Market) -> str:
        lots = (lot.spell() for lot in self.lots)
        return f"{who(state, self.player)} {self.verb} {', '.join(lots)}"


class Buy(Trade, frozen=True, tag="buy"):
    verb = "buy"


class Sell(Trade, frozen=True, tag="sell"):
    verb = "sell"


class Repay(Entry, frozen=True, omit_defaults=True, tag="repay"):
    player: str
    security: str
    amount: int
    whole: bool = False  # Repaid in full. A repair can change the balance, so `amount` is only what it first came to.

    def spell(self, state: Market) -> str:
        if self.whole:
            return f"{who(state, self.player)} repay all {LABELS[self.security]}"
        return f"{who(state, self.player)} repay {LABELS[self.security]} {self.amount}"


class Pass(Entry, frozen=True, tag="pass"):
    player: str

    def spell(self, state: Market) -> str:
        return f"{who(state, self.player)} pass"


class Next(Entry, frozen=True, tag="next"):
    def spell(self, state: Market) -> str:
        return "next"


class Compensate(Compensation, frozen=True, tag="compensate"):
    """It holds its sums, so that neither a later repair nor a transcript works them out again."""

    year: int
    throw: str  # "market", "calculator" or "card"
    stock: str  # The first that a Calculator throw was for, where a year can have several. Otherwise it is empty.
    should_be: Roll | Draw
    sums: tuple[tuple[str, int], ...]  # What the Broker pays each player. What the Broker collects is negative.

    def sums_for(self, state: Market) -> list[tuple[str, int]]:
        """A later repair may have removed a player, or put them out."""
        return [(player, amount) for player, amount in self.sums if player in state.playing]

    def spell(self, state: Market) -> str:
        throw = "" if self.throw == "card" else self.throw
        words = ("compensate year", str(self.year), throw, LABELS.get(self.stock), self.should_be.spell(state))
        sums = ", ".join(f"{who(state, player)} {amount:+}" for player, amount in self.sums_for(state))
        return " ".join(filter(None, words)) + (f": {sums}" if sums else "")


class TeachCalculator(Lesson, frozen=True, tag="teach-calculator"):
    trend: Trend
    cells: tuple[tuple[str, int, int], ...]  # Stock, throw, points: one stock's scale, or some of one throw's.

    def spell(self, state: Market) -> str:
        stock, throw, _ = self.cells[0]
        if any(other != throw for _, other, _ in self.cells):
            cells = f"{LABELS[stock]} {' '.join(f'{points:+}' for _, _, points in self.cells)}"
        else:
            cells = f"{throw} {' '.join(f'{LABELS[stock]} {points:+}' for stock, _, points in self.cells)}"
        return f"teach calculator {self.trend} {cells}"


class TeachDividend(Lesson, frozen=True, tag="teach-dividend"):
    stock: str
    rate: int

    def spell(self, state: Market) -> str:
        return f"teach dividend {LABELS[self.stock]} {self.rate}"


class TeachCard(Lesson, frozen=True, tag="teach-card"):
    is_a_card = True

    label: str
    card: Card

    def spell(self, state: Market) -> str:
        return f'teach card {self.card.banner} "{self.label}": {self.card.effects}'


class ForgetCard(Lesson, frozen=True, tag="forget-card"):
    label: str

    def spell(self, state: Market) -> str:
        return f'forget card "{self.label}"'
