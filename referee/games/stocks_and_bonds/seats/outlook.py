"""What the next posting can be expected to do, worked out exactly from the game's own rules and edition."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from msgspec import Struct

from referee.games.stocks_and_bonds.rules import margin, posting
from referee.games.stocks_and_bonds.rules.state import BONDS, Card, Market, Trend
from referee.games.stocks_and_bonds.rules.trading import round_lot

_WAYS_TO_THROW = Counter(first + second for first in range(1, 7) for second in range(1, 7))


class Outlook(Struct, frozen=True):
    """An outcome is a market and a Calculator throw. Its gains are the mean over the cards that could go with it."""

    odds: list[Fraction]
    gains: dict[str, list[Fraction]]  # What one share, or one dollar of bonds, gains in each outcome.
    expected: dict[str, Fraction]

    def change_in_worth(self, state: Market, player: str) -> Fraction:
        gain = sum(state.held(player, security) * each for security, each in self.expected.items())
        return Fraction(gain) - margin.charge_on(state.margin(player))


def outlook(state: Market) -> Outlook:
    """For a state between two years, in which nothing has been thrown or drawn. Bankrupt stocks are left out."""
    odds: list[Fraction] = []
    gains: dict[str, list[Fraction]] = {stock: [] for stock, price in state.quotes().items() if price}
    throws = _throw_odds(state)
    for trend, chance, cards in _markets(state):
        odds += [chance * throw for throw in throws.values()]
        for stock, its_gains in gains.items():
            effects = Counter((card.points(stock), card.extra(stock)) for card in cards)
            for throw in throws:
                points = posting.calculator_points(state, trend, stock, throw)
                total = sum(n * _gain(state, stock, points + more, extra) for (more, extra), n in effects.items())
                its_gains.append(Fraction(total, len(cards)))
    lot = round_lot(BONDS)
    gains[BONDS] = [Fraction(posting.interest_on(lot) if posting.income_time(state) else 0, lot)] * len(odds)
    expected = {
        security: sum((chance * gain for chance, gain in zip(odds, its_gains, strict=True)), Fraction())
        for security, its_gains in gains.items()
    }
    return Outlook(odds, gains, expected)


def _markets(state: Market) -> list[tuple[Trend, Fraction, Sequence[Card]]]:
    """Each market, with its chance and the cards that can come with it."""
    cards = state.undrawn()
    trends = {posting.trend_of(throw) for throw in _WAYS_TO_THROW}
    markets: list[tuple[Trend, Fraction, Sequence[Card]]] = []
    for trend in sorted(trends):
        if state.house["market"] == "dice":
            ways = sum(ways for throw, ways in _WAYS_TO_THROW.items() if posting.trend_of(throw) == trend)
            markets.append((trend, Fraction(ways, _WAYS_TO_THROW.total()), cards))
        elif its_cards := [card for card in cards if card.banner == trend]:
            markets.append((trend, Fraction(len(its_cards), len(cards)), its_cards))
    return markets


def _throw_odds(state: Market) -> dict[int, Fraction]:
    """The chance that each throw is the one that sets a given stock."""
    plain = {throw: Fraction(ways, _WAYS_TO_THROW.total()) for throw, ways in _WAYS_TO_THROW.items()}
    sweep = sum(chance for throw, chance in plain.items() if posting.sweeps(state, throw))
    # A stock keeps its own throw only if none of the other stocks' throws sets them all.
    others_miss = (1 - sweep) ** (len(posting.ALL_STOCKS) - 1)
    any_sweep = 1 - others_miss * (1 - sweep)
    return {
        throw: any_sweep * chance / sweep if posting.sweeps(state, throw) else chance * others_miss
        for throw, chance in plain.items()
    }


def _gain(state: Market, stock: str, points: int, extra: int) -> int:
    before = state.prices[stock]
    price, shares = posting.posted(before + points)
    gain = price * shares - before
    paid = posting.income_time(state)
    if paid == "before" and posting.pays_dividends(before):
        gain += state.dividends[stock] + extra
    if paid == "after" and posting.pays_dividends(price):
        gain += shares * (state.dividends[stock] + extra)
    return gain
