"""Chooses what to buy, by Kelly's rule: the lots that give next year's worth the best expected logarithm."""

from collections.abc import Iterable
from math import log

from msgspec import Struct

from referee.core.rules import Refusal
from referee.games.stocks_and_bonds.rules import margin, trading
from referee.games.stocks_and_bonds.rules.entries import Lot
from referee.games.stocks_and_bonds.rules.state import Market
from referee.games.stocks_and_bonds.seats.outlook import Outlook

_PARCELS = 12  # A fortune is placed in about this many steps, so a rich seat decides as fast as a poor one.


def has_credit(state: Market, player: str, security: str) -> bool:
    try:
        margin.require_credit(state, player, security)
    except Refusal:
        return False
    return True


class _Parcel(Struct, frozen=True, eq=False):
    """One step of a purchase: some round lots of one security."""

    security: str
    quantity: int
    cost: int
    loan: int  # The most that can be borrowed on it.
    gains: list[float]  # In each outcome.


class _Portfolio(Struct, frozen=True):
    parcels: tuple[_Parcel, ...]
    worths: list[float]  # Next year's, in each outcome, before any charge on new loans.
    cost: int = 0
    loan: int = 0

    def plus(self, parcel: _Parcel) -> "_Portfolio":
        worths = [worth + gain for worth, gain in zip(self.worths, parcel.gains, strict=True)]
        return _Portfolio((*self.parcels, parcel), worths, self.cost + parcel.cost, self.loan + parcel.loan)


class Shopper:
    def __init__(self, state: Market, player: str, outlook: Outlook, among: Iterable[str], borrows: bool) -> None:
        self._state, self._player = state, player
        self._odds = [float(chance) for chance in outlook.odds]
        self._cash = trading.spare_cash(state, player)
        self._parcels = [self._parcel(security, outlook, borrows) for security in among]
        worths = [float(state.worth(player) - margin.charge_on(state.margin(player)))] * len(self._odds)
        for security, gains in outlook.gains.items():
            if held := state.held(player, security):
                worths = [worth + held * float(gain) for worth, gain in zip(worths, gains, strict=True)]
        self._empty = _Portfolio((), worths)

    def best_lots(self) -> tuple[Lot, ...]:
        """Fills a portfolio, and then tries each security in place of one parcel, since round lots leave cash over."""
        best = self._filled(self._empty)
        for unwanted in dict.fromkeys(best.parcels):
            if unwanted in best.parcels:
                rest = self._without(best, unwanted)
                swaps = (rest.plus(parcel) for parcel in self._parcels if parcel is not unwanted)
                rivals = [self._filled(swap) for swap in swaps if self._is_covered(swap.cost, swap.loan)]
                best = max([best, *rivals], key=self._merit)
        return self._as_lots(best)

    def _parcel(self, security: str, outlook: Outlook, borrows: bool) -> _Parcel:
        price = self._state.prices[security]
        quantity = trading.buys(self._cash // _PARCELS, security, price) or trading.round_lot(security)
        loan = trading.loan_on(quantity * price) if borrows and has_credit(self._state, self._player, security) else 0
        gains = [quantity * float(gain) for gain in outlook.gains[security]]
        return _Parcel(security, quantity, quantity * price, loan, gains)

    def _is_covered(self, cost: int, loan: int) -> bool:
        """Whether cash pays the rest, and the reserve on the loan. A dollar is kept for the charge's rounding."""
        return cost - loan + (margin.reserve(self._state, loan) + 1 if loan else 0) <= self._cash

    def _merit(self, portfolio: _Portfolio) -> float:
        charge = margin.charge_on(max(0, portfolio.cost - self._cash))
        # Ruin counts as being left with a dollar, which is bad enough to avoid and still lets portfolios be compared.
        return sum([p * log(max(1, worth - charge)) for p, worth in zip(self._odds, portfolio.worths, strict=True)])

    def _filled(self, portfolio: _Portfolio) -> _Portfolio:
        """Adds whichever parcel does most good for each dollar, until none fits or none does any."""
        while True:
            merit, best, best_rate = self._merit(portfolio), portfolio, 0.0
            for parcel in self._parcels:
                if self._is_covered(portfolio.cost + parcel.cost, portfolio.loan + parcel.loan):
                    fuller = portfolio.plus(parcel)
                    if (rate := (self._merit(fuller) - merit) / parcel.cost) > best_rate:
                        best, best_rate = fuller, rate
            if best is portfolio:
                return portfolio
            portfolio = best

    def _without(self, portfolio: _Portfolio, unwanted: _Parcel) -> _Portfolio:
        parcels = list(portfolio.parcels)
        parcels.remove(unwanted)
        rest = self._empty
        for parcel in parcels:
            rest = rest.plus(parcel)
        return rest

    def _as_lots(self, portfolio: _Portfolio) -> tuple[Lot, ...]:
        """Borrows on only as many parcels as it must."""
        quantities: dict[tuple[str, bool], int] = {}
        loan = 0
        for parcel in portfolio.parcels:
            on_margin = parcel.loan > 0 and not self._is_covered(portfolio.cost, loan)
            loan += parcel.loan if on_margin else 0
            key = parcel.security, on_margin
            quantities[key] = quantities.get(key, 0) + parcel.quantity
        return tuple(Lot(security, quantity, lent) for (security, lent), quantity in sorted(quantities.items()))
