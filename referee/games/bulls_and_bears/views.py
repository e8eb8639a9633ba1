"""What the console, the phones and the table screen show of Bulls and Bears."""

from functools import lru_cache

from referee.core.game_views import GameViews
from referee.core.state import BANK, CASH
from referee.core.text import counted, dollars
from referee.core.views import Block, Circuit, Grid, Item, Items, Space
from referee.games.bulls_and_bears import bills
from referee.games.bulls_and_bears.landing import corners, toll
from referee.games.bulls_and_bears.state import (
    CERTIFICATE,
    CERTIFICATES,
    CORNER,
    SEAT,
    SEAT_VALUE,
    WARRANT,
    Exchange,
    Stock,
)


def status(state: Exchange) -> list[list[str]]:
    players = [f"{state.name(p)} {dollars(state.held(p, CASH))} (space {state.position(p)})" for p in state.playing]
    debts = [
        f"{state.name(debtor)} owes {state.party(creditor)} {dollars(state.bills[debtor].owed[creditor])}"
        for debtor in state.bills
        for creditor in bills.creditors(state, debtor)
    ]
    debtor = next(iter(state.bills), None)
    saleable = [
        f"{state.describe(asset, held)} at {dollars(state.par(asset))}"
        for asset, held in (state.books[debtor].items() if debtor else ())
        if held and state.par(asset)
    ]
    return [players, debts, saleable]


def _corners(state: Exchange) -> tuple[Item, ...]:
    return tuple(Item(state.label(stock), state.name(p)) for p in state.playing for stock, _ in corners(state, p))


def summary(state: Exchange) -> list[Block]:
    holders = {item.name: item.value for item in _corners(state)}
    rows = tuple(
        (stock.name, dollars(stock.par), str(state.count(BANK, key) // CERTIFICATE), holders.get(stock.name, ""))
        for key, stock in state.stocks.items()
    )
    note = f"Stock is counted in certificates. The Exchange has {counted(state.count(BANK, SEAT), 'seat')}."
    return [Grid("", ("Stock", "Par", "Exchange", "Corner"), rows, "<>><", note)]


def board(state: Exchange) -> list[Block]:
    seats = {player: seat for seat, player in enumerate(state.names)}
    spaces = tuple(
        Space(
            number,
            state.spaces[number].title(state) if number in state.spaces else "",
            tuple((seats[p], state.name(p)) for p in state.playing if state.position(p) == number),
            "last corner: toll" if number and number == state.toll else "",
            face.meaning(state) if (face := state.spaces.get(number)) and face.label else "",
        )
        for number in range(state.size or max(state.spaces) + 1)
    )
    dice = " + ".join(map(str, state.dice))
    throw = (Item(state.name(state.last_thrower), f"{dice} = {sum(state.dice)}"),) if state.dice else ()
    centre = (Items("Last throw", throw, "None yet."), Items("Corners", _corners(state), "None yet."))
    return [Circuit("Invented practice board" if state.invented else "The board", spaces, centre)]


def holdings(state: Exchange, player: str) -> list[Items]:
    if player not in state.playing:
        return []
    sections = []
    if player in state.bills:
        owed = state.bills[player].owed
        debts = (Item(state.name(creditor), dollars(owed[creditor])) for creditor in bills.creditors(state, player))
        sections.append(Items("Owed now, in this order", tuple(debts), loud=True))
    stocks = tuple([_holding(stock, state.certificates(player, key)) for key, stock in state.stocks.items()])
    return [*sections, Items("On the board", _standing(state, player)), Items("Holdings", stocks)]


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
    return Item(stock.name, dollars(count * par), detail, progress=(count, CORNER, CERTIFICATES))


VIEWS = GameViews(status=status, summary=summary, board=board, holdings=holdings)
