"""What the console, the phones and the table screen show of Stocks & Bonds."""

from functools import lru_cache

from referee.core.hooks.views import GameViews
from referee.core.sight import Sight
from referee.core.state import CASH, Named
from referee.core.text import dollars, signed_dollars
from referee.core.views import Block, Grid, Item, Items, Movement
from referee.games.stocks_and_bonds.rules import margin, trading
from referee.games.stocks_and_bonds.rules.posting import BOND_PERCENT, DIVIDEND_PRICE
from referee.games.stocks_and_bonds.rules.state import (
    BONDS,
    DEBT,
    LABELS,
    MILLION,
    OPENING_PRICE,
    STOCKS,
    Market,
    Posting,
)
from referee.games.stocks_and_bonds.screens import briefing, stock_board

MOST_NAMED = 5


def status(state: Market, sight: Sight) -> list[list[str]]:
    prices = [f"{stock.label} {state.prices[stock.id]}" for stock in STOCKS]
    cash = [
        f"{state.seat_name(player)} {dollars(state.held(player, CASH))}{_owing(state, player)}"
        for player in state.playing
        if sight.shows_cash(state, player)
    ]
    hidden = [] if state.is_a_class else [state.seat_name(player) for player in state.playing if sight.hides(player)]
    return [prices, [*cash, "Hidden:", *hidden] if hidden else cash]


def _not_done(state: Market) -> list[str]:
    players = state.unfinished()
    if len(players) > MOST_NAMED:
        traded = len(state.traded.intersection(players))
        return ["Not done:", f"{len(players)} of {len(state.playing)} players", f"({traded} of them traded)"]
    names = [f"{state.name(player)} (traded)" if player in state.traded else state.name(player) for player in players]
    return ["Not done:", *names] if names else []


def _owing(state: Market, player: str) -> str:
    if debt := state.held(player, DEBT):
        return f" (owes {dollars(debt)})"
    short = state.floor != "closed" and margin.shortfall(state, player)
    return f" ({dollars(short)} short)" if short else ""


def summary(state: Market) -> list[Block]:
    rows = []
    for stock in STOCKS:
        price, change = state.prices[stock.id], ""
        if postings := state.postings.get(stock.id):
            last = postings[-1]
            change = f"{last.total - last.start:+}{' split' if last.split else ''}"
        rows.append((stock.label, f"${price}", change, _pays(price, state.dividends[stock.id])))
    return [Grid("", ("Stock", "Price", "Change", "Dividend"), tuple(rows), "<>><")]


def _pays(price: int, rate: int) -> str:
    if not price:
        return "bankrupt this year"
    if not rate:
        return "no dividend"
    return f"pays ${rate}" if price >= DIVIDEND_PRICE else f"no dividend under ${DIVIDEND_PRICE}"


def holdings(state: Market, player: str) -> list[Items]:
    held = tuple(_holding(state, player, security) for security in LABELS if state.held(player, security))
    sections = [Items("Holdings", held, "Nothing yet.", look="holdings")]
    if total := state.margin(player) + state.held(player, DEBT):
        sections.append(Items("Margin", _margin(state, player, total)))
    spare = 0 if state.finished else trading.spare_cash(state, player)
    return [*sections, Items("Prices", tuple(_quote(state, stock, spare) for stock in STOCKS))]


def _holdings_depend_on(state: Market, player: str) -> object:
    return state.period, state.floor, state.prices, state.postings, state.dividends, state.costs.get(player)


def _quantity(state: Market, asset: str, amount: int) -> str:
    """Bonds and debts are counted in dollars."""
    return f"{amount:,}" if asset in LABELS and asset != BONDS else dollars(amount)


def _holding(state: Market, player: str, security: str) -> Item:
    quantity, value = state.held(player, security), state.value(player, security)
    if security == BONDS:
        return Item("Bonds", dollars(value), f"pay {dollars(value * BOND_PERCENT // 100)} a year")
    cost = state.cost(player, security)
    gain = value - (quantity * cost + MILLION // 2) // MILLION
    on_cost = Movement(gain, f"{signed_dollars(gain)} on cost") if cost else None
    return Item(LABELS[security], dollars(value), f"{quantity:,} shares at ${state.prices[security]}", on_cost)


def _margin(state: Market, player: str, total: int) -> tuple[Item, ...]:
    owed = [
        Item(label, dollars(balance), "balance")
        for key, label in LABELS.items()
        if (balance := state.balance(player, key))
    ]
    if debt := state.held(player, DEBT):
        owed.append(Item("Called", dollars(debt), "due now: sell to cover it"))
    last = state.period == state.years and state.floor != "closed"
    due = total - debt if last else margin.charge_on(total - debt)
    return (*owed, Item("Due as this year ends" if last else "Next charge", dollars(due), "keep this much in cash"))


def _quote(state: Market, stock: Named, spare: int) -> Item:
    postings, rate = state.postings.get(stock.id), state.dividends[stock.id]
    if not postings:
        return Item(stock.label, f"${OPENING_PRICE}", _pays(OPENING_PRICE, rate))
    return _posted_quote(stock, postings, rate, trading.buys(spare, stock.id, postings[-1].price))


@lru_cache(maxsize=256)  # Players who can afford the same number of shares get the same item, all year.
def _posted_quote(stock: Named, postings: tuple[Posting, ...], rate: int, most: int) -> Item:
    last = postings[-1]
    detail = _pays(last.price, rate)
    if most:
        detail += f" · cash buys {most:,}"
    points = last.total - last.start
    change = Movement(points, f"{points:+}{', split' if last.split else ''}")
    return Item(stock.label, f"${last.price}", detail, change, stock_board.sparkline(stock.label, postings))


VIEWS = GameViews(
    status=status,
    summary=summary,
    board=stock_board.board,
    holdings=holdings,
    holdings_depend_on=_holdings_depend_on,
    quantity=_quantity,
    in_public=stock_board.in_public,
    in_few_words=briefing.in_few_words,
    tables=briefing.tables,
    last_round=stock_board.last_round,
    not_done=_not_done,
    reference=stock_board.review_card,
)
