"""What the console, the phones and the table screen show of Stocks & Bonds."""

from functools import lru_cache

from referee.core.game_views import GameViews
from referee.core.state import CASH, Named
from referee.core.text import dollars, signed_dollars
from referee.core.views import Block, Chart, Grid, Item, Items
from referee.games.stocks_and_bonds import margin, trading
from referee.games.stocks_and_bonds.events import MILLION
from referee.games.stocks_and_bonds.state import BONDS, DEBT, LABELS, OPENING_PRICE, STOCKS, Market, Posting
from referee.games.stocks_and_bonds.year import ALL_STOCKS, BOND_PERCENT, DIVIDEND_PRICE


def status(state: Market) -> list[list[str]]:
    prices = [f"{stock.label} {state.prices[stock.id]}" for stock in STOCKS]
    cash = [
        f"{state.name(player)} {dollars(state.held(player, CASH))}{_owing(state, player)}" for player in state.playing
    ]
    idle = [state.name(player) for player in state.playing if player not in state.traded]
    trading_now = state.floor != "closed" and not state.finished
    return [prices, cash, ["Not yet traded:", *idle] if idle and trading_now else []]


def _owing(state: Market, player: str) -> str:
    if debt := state.held(player, DEBT):
        return f" (owes {dollars(debt)})"
    short = state.floor != "closed" and margin.shortfall(state, player)
    return f" ({dollars(short)} short)" if short else ""


def _posted(posting: Posting) -> str:
    return f"{posting.price}{'*' if posting.split else ''}"


def summary(state: Market) -> list[Block]:
    rows = []
    for stock in STOCKS:
        last = state.postings.get(stock.id, ())[-1:]
        change = [f"{p.total - p.start:+}{' split' if p.split else ''}" for p in last] or [""]
        rows.append(
            (
                stock.label,
                f"${state.prices[stock.id]}",
                *change,
                _pays(state.prices[stock.id], state.dividends[stock.id]),
            )
        )
    return [Grid("", ("Stock", "Price", "Change", "Dividend"), tuple(rows), "<>><")]


def _pays(price: int, rate: int) -> str:
    if not rate:
        return "no dividend"
    return f"pays ${rate}" if price >= DIVIDEND_PRICE else f"no dividend under ${DIVIDEND_PRICE}"


def board(state: Market) -> list[Block]:
    postings = [state.postings.get(stock.id, ()) for stock in STOCKS]
    years = tuple("Close" if p.year > state.years else str(p.year) for p in postings[0])
    rows = tuple(
        (stock.label, f"${state.dividends[stock.id]}", *(map(_posted, posted) if posted else ["100"]))
        for stock, posted in zip(STOCKS, postings, strict=True)
    )
    note = "* Split two for one that year." if any(p.split for posted in postings for p in posted) else ""
    grid = Grid("Stock Board", ("Stock", "Pays", *(years or ["Start"])), rows, note=note)
    series = tuple(
        (stock.label, (posted[0].start if posted else OPENING_PRICE, *(posting.price for posting in posted)))
        for stock, posted in zip(STOCKS, postings, strict=True)
    )
    return [grid, Chart("Prices by year", ("", *years), series), *([] if state.finished else [_this_year(state)])]


def _this_year(state: Market) -> Items:
    throws = list(state.throws.values())
    drawn = (
        ("Market", state.trend),
        ("Calculator", ", ".join(map(str, throws if len(set(throws)) > 1 else throws[:1]))),
        ("Card", state.card and state.card.effects),
    )
    return Items(state.when(), tuple(Item(name, value) for name, value in drawn if value), "Nothing thrown yet.")


def holdings(state: Market, player: str) -> list[Items]:
    held = tuple(_holding(state, player, security) for security in LABELS if state.held(player, security))
    sections = [Items("Holdings", held, "Nothing yet.")]
    if total := state.margin(player) + state.held(player, DEBT):
        sections.append(Items("Margin", _margin(state, player, total)))
    spare = 0 if state.finished else trading.spare_cash(state, player)
    return [*sections, _prices(tuple(state.postings.values()), tuple(map(state.dividends.get, ALL_STOCKS)), spare)]


@lru_cache(maxsize=128)  # Most entries are another player's trade, and change none of this.
def _prices(postings: tuple[tuple[Posting, ...], ...], rates: tuple[int, ...], spare: int) -> Items:
    stocks = zip(STOCKS, postings or [()] * len(STOCKS), rates, strict=True)
    return Items("Prices", tuple(_quote(stock, posted, rate, spare) for stock, posted, rate in stocks))


def _holding(state: Market, player: str, security: str) -> Item:
    quantity, value = state.held(player, security), state.value(player, security)
    if security == BONDS:
        return Item("Bonds", dollars(value), f"pay {dollars(value * BOND_PERCENT // 100)} a year")
    cost = state.costs.get(player, {}).get(security)
    gain = f"{signed_dollars(value - (quantity * cost + MILLION // 2) // MILLION)} on cost" if cost else ""
    return Item(LABELS[security], dollars(value), f"{quantity:,} shares at ${state.prices[security]}", gain)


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


def _quote(stock: Named, postings: tuple[Posting, ...], rate: int, spare: int) -> Item:
    if not postings:
        return Item(stock.label, f"${OPENING_PRICE}", _pays(OPENING_PRICE, rate))
    last = postings[-1]
    most = trading.buys(spare, stock.id, last.price)
    detail = _pays(last.price, rate) + f" · cash buys {most:,}" * bool(most) if last.price else "bankrupt this year"
    change = f"{last.total - last.start:+}{' then split' if last.split else ''}"
    return Item(stock.label, f"${last.price}", detail, change, (postings[0].start, *(p.price for p in postings)))


VIEWS = GameViews(status=status, summary=summary, board=board, holdings=holdings)
