"""The three levels: what each sells and buys when a floor opens."""

from collections.abc import Iterator

from msgspec.structs import replace

from referee.core.autoplay import whim
from referee.core.hooks.seats import OwnStep, SeatMove, Strategy
from referee.core.state import Level
from referee.core.steps import Draft, evolve
from referee.games.stocks_and_bonds.rules import margin, posting, trading
from referee.games.stocks_and_bonds.rules.entries import Buy, Lot, Pass, Sell
from referee.games.stocks_and_bonds.rules.events.year import YearEnded
from referee.games.stocks_and_bonds.rules.state import BONDS, LABELS, Market
from referee.games.stocks_and_bonds.seats.outlook import Outlook, outlook
from referee.games.stocks_and_bonds.seats.portfolio import Shopper

_STOCKS_THAT_FAIR_STUDIES = 3


def seen_from(state: Market, player: str) -> Market:
    """The deck has no order to hide: a card is chosen only as it is drawn."""
    return replace(
        state,
        books={account: held if account == player else {} for account, held in state.books.items()},
        costs={player: state.costs.get(player, {})},
        first_cash_purchase={who: when for who, when in state.first_cash_purchase.items() if who == player},
        traded=state.traded & {player},
    )


def moves(state: Market, player: str, level: Level) -> Iterator[SeatMove]:
    if state.floor == "closed":
        return
    if must_raise_cash(state, player):
        yield from ((sale,) for sale in forced_sales(state, player))
    if player not in state.unfinished():
        return
    # With nothing left to its name, a seat has no decision to make, and may not be able to sell.
    if state.worth(player) > 0 and player not in margin.debtors(state):
        yield (*_trades(state, player, level), Pass(player))
    yield (Pass(player),)


def must_raise_cash(state: Market, player: str) -> bool:
    """A shortfall can wait for the seat's usual sales, if those are still to come."""
    will_sell = state.floor != "buying" and player in state.unfinished() and state.worth(player) > 0
    return player in margin.debtors(state) or (margin.shortfall(state, player) > 0 and not will_sell)


def forced_sales(state: Market, player: str) -> Iterator[Sell]:
    """Each holding whose sale frees cash, the most first. One that is sold at a loss can still cut the reserve."""
    freed = {
        security: state.value(player, security)
        - (owed := state.balance(player, security))
        + margin.reserve(state, owed)
        for security in LABELS
        if state.held(player, security)
    }
    for security in sorted(freed, key=lambda security: -freed[security]):
        if freed[security] >= -1:  # The charge is rounded, so a sale may free a dollar more than it seems to.
            yield Sell(player, (Lot(security, state.held(player, security)),))


def _trades(state: Market, player: str, level: Level) -> Iterator[Sell | Buy]:
    ahead = outlook(evolve(state, [YearEnded(state.period)]))
    if state.floor != "buying" and (lots := _lots_to_sell(state, player, level, ahead)):
        yield Sell(player, lots)
        state = _after_selling(state, player, lots)
    if state.floor != "selling" and (lots := _lots_to_buy(state, player, level, ahead)):
        yield Buy(player, lots)


def _lots_to_sell(state: Market, player: str, level: Level, ahead: Outlook) -> tuple[Lot, ...]:
    """Whatever it would not buy again if it sold everything."""
    everything = tuple(Lot(security, held) for security in LABELS if (held := state.held(player, security)))
    if state.margin(player):  # Any sale repays a whole balance, so it is simplest to borrow afresh each year.
        return everything
    if level == "gentle" or not everything:
        return ()
    wanted = _lots_to_buy(_after_selling(state, player, everything), player, level, ahead)
    kept = {lot.security: lot.quantity for lot in wanted if not lot.margin}
    excess = (Lot(lot.security, lot.quantity - kept.get(lot.security, 0)) for lot in everything)
    return tuple(lot for lot in excess if lot.quantity > 0)


def _after_selling(state: Market, player: str, lots: tuple[Lot, ...]) -> Market:
    draft = Draft(state.fork(), 0)
    trading.sell(draft, Sell(player, lots))
    return draft.state


def _lots_to_buy(state: Market, player: str, level: Level, ahead: Outlook) -> tuple[Lot, ...]:
    stocks = [stock for stock, price in state.quotes().items() if price]
    chance = whim(state, player, state.period, state.quotes())
    if level == "gentle":  # One lot of whatever takes its fancy, which is often a bond.
        security = chance.choice([*stocks, *[BONDS] * len(LABELS)])
        return (Lot(security, trading.round_lot(security)),) if trading.affordable(state, player, security) else ()
    if level == "fair":
        stocks = chance.sample(stocks, min(len(stocks), _STOCKS_THAT_FAIR_STUDIES))
    return Shopper(state, player, ahead, [*stocks, BONDS], borrows=level == "strong").best_lots()


def own_step(state: Market) -> OwnStep | None:
    if state.floor == "closed":
        return OwnStep("card random" if posting.due(state) == "card" else "roll random")
    return None if state.unfinished() else OwnStep("next")


STRATEGY = Strategy(kinds=(Sell, Buy, Pass), seen_from=seen_from, moves=moves, own_step=own_step)
