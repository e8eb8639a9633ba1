"""What a seat thinks its holdings are worth, and so which deals it offers and takes."""

from math import ceil

from referee.core.autoplay import whim
from referee.core.entries import Entry
from referee.core.state import CASH, Goods, Level
from referee.games.bulls_and_bears.rules import bills
from referee.games.bulls_and_bears.rules.entries import Deal, PayInKind
from referee.games.bulls_and_bears.rules.state import CERTIFICATE, CORNER, SEAT, SEAT_PRICE, Exchange
from referee.games.bulls_and_bears.rules.waiting import need

CASH_KEPT = 1000  # Against the next throw's bill.
# What 0 to 9 certificates of one stock promise in fees and tolls, as a multiple of its par. Five make a corner.
_PROMISE = (0, 0, 0.25, 1.25, 3.25, 10, 11, 12, 22, 24)
# A rival who wants a certificate is probably building a corner. This is the surcharge, as a multiple of par.
_SURCHARGE: dict[Level, float] = {"gentle": 0, "fair": 0.5, "strong": 1}
_CHANCE_OF_AN_OFFER: dict[Level, float] = {"gentle": 0.1, "fair": 0.3, "strong": 0.6}
_PARS_OFFERED = 1.5  # Cash is so scarce that a seat which bids more wins less.


def promise(state: Exchange, player: str, asset: str, change: int) -> float:
    """What so many more, or fewer, of an asset would be worth to the player, beyond par."""
    if asset not in state.stocks:  # It is loath to part with a seat or a Warrant, but pays nothing extra for one.
        return min(0, change) * (SEAT_PRICE - state.par(asset))
    held = state.certificates(player, asset)
    after = min(max(0, held + change), len(_PROMISE) - 1)
    return (_PROMISE[after] - _PROMISE[held]) * state.par(asset)


def breaks_a_corner(state: Exchange, player: str, asset: str, count: int) -> bool:
    held = state.certificates(player, asset) if asset in state.stocks else 0
    return held - count < CORNER <= held


def dealers(entry: Entry) -> tuple[str, ...]:
    if isinstance(entry, Deal):
        return entry.player, entry.other
    return (entry.player, entry.creditor) if isinstance(entry, PayInKind) else ()


def _sides(player: str, deal: Deal | PayInKind) -> tuple[Goods, Goods]:
    """What the player gives and gets. A debt that is paid in stock counts as that much cash."""
    gives, takes = (deal.gives, deal.takes) if isinstance(deal, Deal) else (deal.goods, ((CASH, deal.amount),))
    return (gives, takes) if deal.player == player else (takes, gives)


def accepts(state: Exchange, player: str, level: Level, deal: Entry) -> bool:
    assert isinstance(deal, Deal | PayInKind)
    given, got = _sides(player, deal)
    paid = dict(given).get(CASH, 0) - dict(got).get(CASH, 0)
    at_par = -paid
    beyond_par = surcharge = 0.0
    for sign, goods in ((-1, given), (1, got)):
        for asset, amount in goods:
            if asset == CASH:
                continue
            count = amount // state.unit(asset)
            if sign < 0 and breaks_a_corner(state, player, asset, count):
                return False
            at_par += sign * count * state.par(asset)
            beyond_par += promise(state, player, asset, sign * count)
            if sign < 0 and asset != SEAT:
                surcharge += count * state.par(asset) * _SURCHARGE[level]
    if at_par < 0 and not any(_nears_a_corner(state, player, *good) for good in got):
        return False
    if at_par < 0 and isinstance(deal, Deal) and paid > 0 and paid > _spare_cash(state, player):
        return False
    return at_par + beyond_par > 0 and at_par + beyond_par >= surcharge


def _nears_a_corner(state: Exchange, player: str, asset: str, shares: int) -> bool:
    return asset in state.stocks and 2 * (state.held(player, asset) + shares) > CORNER * CERTIFICATE


def _spare_cash(state: Exchange, player: str) -> int:
    return state.held(player, CASH) - CASH_KEPT - (bills.owes(state, player) if player in state.bills else 0)


def wanted(state: Exchange, player: str) -> list[str]:
    """The stocks that one more certificate would bring near a corner, or add to one. The best comes first."""
    taken = {s for s in state.stocks for rival in state.leftward(player) if state.certificates(rival, s) >= CORNER}
    stocks = [s for s in state.stocks if s not in taken and _nears_a_corner(state, player, s, CERTIFICATE)]
    return sorted(stocks, key=lambda stock: -promise(state, player, stock, 1))


def bid(state: Exchange, player: str, seller: str, stock: str) -> Deal:
    price = ceil(state.par(stock) * _PARS_OFFERED / 100) * 100
    return Deal(seller, player, ((stock, CERTIFICATE),), ((CASH, price),))


def offer(state: Exchange, player: str, level: Level) -> Deal | None:
    """Now and then it bids for a certificate of whoever is about to throw, who has the whole turn to answer."""
    seller, chance = state.turn, whim(state, player, state.period, state.dice)
    if need(state) != "throw" or seller == player or state.doubles or not (stocks := wanted(state, player)):
        return None
    if chance.random() >= _CHANCE_OF_AN_OFFER[level]:
        return None
    deal = bid(state, player, seller, chance.choice(stocks[:2]))
    return deal if accepts(state, player, level, deal) else None
