"""The posting of a year's prices: the throws that it needs, splits, bankruptcies and income."""

from referee.core import shared
from referee.core.steps import Draft
from referee.games.stocks_and_bonds.rules import margin
from referee.games.stocks_and_bonds.rules.events.money import DividendPaid, InterestPaid, SharesLost, SharesSplit
from referee.games.stocks_and_bonds.rules.events.year import FloorOpened, PricePosted
from referee.games.stocks_and_bonds.rules.state import BONDS, OPENING_PRICE, STOCKS, Card, Market, Trend

SPLIT_PRICE = 150
DIVIDEND_PRICE = 50
BOND_PERCENT = 5
ALL_STOCKS = tuple(stock.id for stock in STOCKS)


def trend_of(throw: int) -> Trend:
    return "bull" if throw % 2 else "bear"


def sweeps(state: Market, throw: int) -> bool:
    """Whether this throw, although it is made for one stock, sets them all."""
    return state.house["dice"] == "every-year" and throw in (2, 12)


def calculator_points(state: Market, trend: Trend, stock: str, throw: int) -> int:
    return state.calculator[trend][stock][throw - 2]


def posted(total: int) -> tuple[int, int]:
    """The price that is posted for this total, and how many shares each share becomes."""
    if total <= 0:
        return 0, 0
    return (total, 1) if total < SPLIT_PRICE else ((total + 1) // 2, 2)


def income_time(state: Market) -> str | None:
    """Whether this year's income is paid "before" or "after" the posting. None is paid at Closing."""
    return None if state.closing else state.house["dividends"]


def pays_dividends(price: int) -> bool:
    return price >= DIVIDEND_PRICE


def interest_on(bonds: int) -> int:
    return bonds * BOND_PERCENT // 100


def due(state: Market) -> str | None:
    """What the posting still needs."""
    if state.trend is None:
        return "card" if state.house["market"] == "card" else "market"
    if len(state.throws) < len(ALL_STOCKS):
        return "calculator"
    return None if state.card else "card"


def next_thrown_for(state: Market) -> tuple[str, ...]:
    """The stocks that the next Calculator throw sets."""
    dice = state.house["dice"]
    if dice == "once":
        return ALL_STOCKS
    pending = tuple(stock for stock in ALL_STOCKS if stock not in state.throws)
    if dice == "every-year" or state.period == 1:
        return pending[:1]
    return tuple(stock for stock in pending if state.prices[stock]) or pending[:1]


def place_of_throw(state: Market) -> tuple[int, str | None, tuple[str, ...]]:
    """The year, the throw or card that is due, and the first stock that a Calculator throw would set."""
    need = due(state)
    return state.period, need, next_thrown_for(state)[:1] if need == "calculator" else ()


def post_when_ready(draft: Draft[Market]) -> None:
    state = draft.state
    if due(state) or not (state.trend and state.card):
        return
    paid = income_time(state)
    if paid == "before":
        _pay_income(draft, state.card)
    for stock in ALL_STOCKS:
        _post(draft, stock, calculator_points(state, state.trend, stock, state.throws[stock]), state.card.points(stock))
    if paid == "after":
        _pay_income(draft, state.card)
    if state.closing:
        shared.finish(draft)
        return
    margin.charge_and_call(draft)
    ordered = state.house["floor"] == "ordered"
    draft.emit(FloorOpened(("buying" if state.period == 1 else "selling") if ordered else "open"))


def _post(draft: Draft[Market], stock: str, calculator: int, card: int) -> None:
    state = draft.state
    start = state.prices[stock] or OPENING_PRICE
    price, shares_for_one = posted(start + calculator + card)
    if shares_for_one == 1:
        rule = "posting" if state.prices[stock] else "bankrupt-stock"
        draft.emit(PricePosted(stock, start, calculator, card, price, rule=rule))
        return
    draft.emit(PricePosted(stock, start, calculator, card, price, rule="split" if price else "bankrupt-stock"))
    for player in state.playing:
        if shares := state.held(player, stock):
            draft.emit(SharesSplit(player, stock, shares) if price else SharesLost(player, stock, shares))


def _pay_income(draft: Draft[Market], card: Card) -> None:
    state = draft.state
    for player in state.playing:
        holdings = state.books[player]
        for stock in ALL_STOCKS:
            if (shares := holdings.get(stock)) and pays_dividends(state.prices[stock]):
                rate, extra = state.dividends[stock], card.extra(stock)
                if rate or extra:
                    draft.emit(DividendPaid(player, stock, shares, rate, extra, shares * (rate + extra)))
        if bonds := holdings.get(BONDS):
            draft.emit(InterestPaid(player, BONDS, bonds, BOND_PERCENT, interest_on(bonds)))
