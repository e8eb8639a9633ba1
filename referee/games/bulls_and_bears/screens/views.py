"""What the console, the phones and the table screen show of Bulls and Bears."""

from functools import lru_cache

from referee.core.hooks.views import GameViews
from referee.core.sight import Sight
from referee.core.state import BANK, CASH
from referee.core.text import counted, dollars
from referee.core.views import Block, Grid, Item, Items, Progress
from referee.games.bulls_and_bears.rules import bills
from referee.games.bulls_and_bears.rules.landing import corners, toll
from referee.games.bulls_and_bears.rules.state import (
    CERTIFICATE,
    CERTIFICATES,
    CORNER,
    SEAT,
    SEAT_VALUE,
    WARRANT,
    Exchange,
    Stock,
)
from referee.games.bulls_and_bears.screens import briefing, story, table_screen
from referee.games.bulls_and_bears.screens.corners import corner_news


def status(state: Exchange, sight: Sight) -> list[list[str]]:
    players = []
    for player in state.playing:
        cash = f" {dollars(state.held(player, CASH))}" if sight.shows_cash(state, player) else ""
        players.append(f"{state.seat_name(player)}{cash} (space {state.position(player)})")
    debts = [
        f"{state.name(debtor)} owes {state.party(creditor)} {dollars(state.bills[debtor].owed[creditor])}"
        for debtor in state.bills
        for creditor in bills.creditors(state, debtor)
    ]
    debtor = next(iter(state.bills), None)
    saleable = [
        f"{state.describe(asset, held)} at {dollars(state.par(asset))}"
        for asset, held in (state.books[debtor].items() if debtor and not sight.hides(debtor) else ())
        if held and state.par(asset)
    ]
    return [players, debts, saleable]


def summary(state: Exchange) -> list[Block]:
    holders = {stock: state.name(player) for player in state.playing for stock, _ in corners(state, player)}
    rows = tuple(
        (stock.name, dollars(stock.par), str(state.count(BANK, key) // CERTIFICATE), holders.get(key, ""))
        for key, stock in state.stocks.items()
    )
    note = f"Stock is counted in certificates. The Exchange has {counted(state.count(BANK, SEAT), 'seat')}."
    return [Grid("", ("Stock", "Par", "Exchange", "Corner"), rows, "<>><", note)]


def holdings(state: Exchange, player: str) -> list[Items]:
    if player not in state.playing:
        return []
    stocks = tuple(_holding(stock, state.certificates(player, key)) for key, stock in state.stocks.items())
    sections = [Items("Holdings", stocks, look="holdings")]
    if player in state.bills:
        owed = state.bills[player].owed
        debts = (Item(state.name(creditor), dollars(owed[creditor])) for creditor in bills.creditors(state, player))
        sections.insert(0, Items("Owed now, in this order", tuple(debts), loud=True))
    # A corner fee joins a bill only once it is claimed, so this list never hints at an unclaimed fee.
    credits = tuple(
        Item(f"From {state.name(debtor)}", dollars(bill.owed[player]))
        for debtor, bill in state.bills.items()
        if player in bill.owed
    )
    if credits:
        sections.insert(0, Items("Still to collect", credits, loud=True))
    return [*sections, Items("On the board", _standing(state, player))]


def _holdings_depend_on(state: Exchange, player: str) -> object:
    on_the_board = state.position(player), player in state.exempt, state.skips.get(player)
    return on_the_board, list(state.bills.items()), list(state.stocks.items()), state.spaces


def _standing(state: Exchange, player: str) -> tuple[Item, ...]:
    space = state.position(player)
    label = state.spaces[space].title(state) if space in state.spaces else "not taught yet"
    items = [
        Item("Space", str(space), label),
        Item("Seat", "yes", f"worth {dollars(SEAT_VALUE)}") if state.held(player, SEAT) else Item("Seat", "no"),
    ]
    if warrants := state.held(player, WARRANT):
        items.append(Item("Warrant", str(warrants), "buys a certificate from the Exchange"))
    if player in state.exempt:
        items.append(Item("3 P.M. exemption", "yes", "no toll this lap"))
    if skips := state.skips.get(player):
        items.append(Item("Turns to lose", str(skips)))
    return tuple(items)


@lru_cache(maxsize=128)
def _holding(stock: Stock, count: int) -> Item:
    par, each = stock.par, toll(stock.par, count)
    outlook = (
        f"corner: fee {dollars(count * each)}, toll {dollars(each)}"
        if count >= CORNER
        else f"{CORNER - count} short of a corner"
    )
    detail = f"{count} × {dollars(par)} · {outlook}"
    return Item(stock.name, dollars(count * par), detail, progress=Progress(count, CORNER, CERTIFICATES))


VIEWS = GameViews(
    status=status,
    summary=summary,
    board=table_screen.board,
    holdings=holdings,
    holdings_depend_on=_holdings_depend_on,
    quantity=lambda state, asset, amount: f"{amount // state.unit(asset):,}",
    in_public=table_screen.in_public,
    in_few_words=briefing.in_few_words,
    milestones=corner_news,
    waiting_for=briefing.waiting_for,
    latest_throw=story.latest_throw,
    last_round=story.last_round,
    news_lasts=6,
)
