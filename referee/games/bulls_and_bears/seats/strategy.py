"""What a seat does when play waits for it: settling, raising cash, claiming fees and using a Warrant."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from referee.core.autoplay import whim
from referee.core.hooks.seats import OwnStep, SeatMove, Strategy
from referee.core.state import BANK, CASH, Level
from referee.games.bulls_and_bears.rules import bills
from referee.games.bulls_and_bears.rules.entries import Claim, Deal, SellBack, Settle, TakeSeat, UseWarrant
from referee.games.bulls_and_bears.rules.landing import corners
from referee.games.bulls_and_bears.rules.state import CERTIFICATE, CORNER, SEAT, SEAT_PRICE, WARRANT, Bill, Exchange
from referee.games.bulls_and_bears.rules.waiting import need
from referee.games.bulls_and_bears.seats import deals

_CHANCE_THAT_GENTLE_CLAIMS = 0.6


def seen_from(state: Exchange, player: str) -> Exchange:
    """The table screen shows who has a corner and who must raise cash, but no amounts."""
    books = {account: {stock: CORNER * CERTIFICATE for stock, _ in corners(state, account)} for account in state.names}
    return replace(
        state,
        books={**books, BANK: {}, player: state.books[player]},
        bills={debtor: bill if debtor == player else Bill() for debtor, bill in state.bills.items()},
        fees=tuple(fee for fee in state.fees if fee.holder == player),
    )


def moves(state: Exchange, player: str, level: Level) -> Iterator[SeatMove]:
    now, is_on_turn = need(state), state.turn == player
    if now in ("stock", "board", "space"):
        return
    if state.fees and _notices_its_fees(state, player, level):
        yield (Claim(player),)
    if bills.ordered(state, player):
        yield (Settle(),)
    elif player in state.bills and (sale := raising_cash(state, player)).goods:
        yield (sale,)
    elif now == "seat" and is_on_turn:
        if level != "gentle" and state.held(player, CASH) >= SEAT_PRICE + 2 * deals.CASH_KEPT:
            yield (TakeSeat(player),)
        yield (Settle(),)
    elif now == "throw" and is_on_turn and state.held(player, WARRANT):
        yield from ((UseWarrant(player, stock),) for stock in deals.wanted(state, player))


def _notices_its_fees(state: Exchange, player: str, level: Level) -> bool:
    fee = state.fees[-1]
    chance = whim(state, player, fee, state.position(fee.debtor), len(state.drawn))
    return level != "gentle" or chance.random() < _CHANCE_THAT_GENTLE_CLAIMS


def raising_cash(state: Exchange, player: str) -> SellBack:
    """Sells whatever promises least for the cash that it brings. A corner is broken only when nothing else is left."""
    state, sold = state.fork(), Counter[str]()
    while (short := bills.owes(state, player) - state.held(player, CASH)) > 0:
        if not (held := [asset for asset in (*state.stocks, SEAT) if state.held(player, asset)]):
            break
        _, _, asset = min(
            (
                deals.breaks_a_corner(state, player, asset, 1),
                -deals.promise(state, player, asset, -1) / min(short, state.par(asset)),
                asset,
            )
            for asset in held
        )
        sold[asset] += state.unit(asset)
        state.post(player, BANK, asset, state.unit(asset))
        state.post(BANK, player, CASH, state.par(asset))
    return SellBack(player, tuple(sold.items()))


def own_step(state: Exchange) -> OwnStep | None:
    now, player = need(state), state.on_turn() or ""
    if now in ("opening", "throw"):
        return OwnStep("roll random", player, suits_a_phone=True)
    return OwnStep("card random", player) if now == "card" else None


STRATEGY = Strategy(
    kinds=(Claim, Deal, SellBack, Settle, TakeSeat, UseWarrant),
    seen_from=seen_from,
    moves=moves,
    own_step=own_step,
    offer=deals.offer,
    accepts=deals.accepts,
    dealers=deals.dealers,
)
