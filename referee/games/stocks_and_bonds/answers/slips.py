"""The ways in which a trade of Stocks & Bonds can be mistyped or missed."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

from msgspec.structs import replace

from referee.core.entries import Entry, Roll
from referee.core.hooks.slips import GameSlips, Slip, SlipOfAnySize, Slips
from referee.core.steps import Step
from referee.games.stocks_and_bonds.rules.entries import Buy, Draw, Lot, Next, Repay, Sell, Trade
from referee.games.stocks_and_bonds.rules.events.money import Dealt
from referee.games.stocks_and_bonds.rules.state import BALANCES, BONDS, LABELS, Card, Market
from referee.games.stocks_and_bonds.rules.trading import round_lot

_SAMPLE_LOAN = 1000


def _market(step: Step) -> Market:
    assert isinstance(step.state, Market)
    return step.state


def _with_lot(trade: Trade, place: int, lot: Lot) -> Trade:
    return replace(trade, lots=(*trade.lots[:place], lot, *trade.lots[place + 1 :]))


def _resized(trade: Trade, place: int, size: int) -> Trade:
    lot = trade.lots[place]
    return _with_lot(trade, place, Lot(lot.security, size * round_lot(lot.security), lot.margin))


def mistyped(step: Step) -> Slips:
    trade = step.entry
    if not isinstance(trade, Trade):
        return
    deals = [event for event in step.events if isinstance(event, Dealt)]
    for place, (lot, deal) in enumerate(zip(trade.lots, deals, strict=True)):
        security, one_lot = lot.security, round_lot(lot.security)
        resized = partial(_resized, trade, place)
        yield SlipOfAnySize("quantity", step, LABELS[security], security, one_lot, resized, deal.quantity // one_lot)
        if isinstance(trade, Buy) and step.state.house["margin"] == "on":
            yield Slip("margin", step, _with_lot(trade, place, replace(lot, margin=not lot.margin)))
        if security != BONDS:
            for stock in (other for other in step.state.quotes() if other != security):
                yield Slip("stock", step, _with_lot(trade, place, replace(lot, security=stock)))


def missed(steps: Sequence[Step], player: str) -> Slips:
    """A sale goes as early in its year as it can and a purchase as late, so that the cash is there for both."""
    for _, same_year in groupby(reversed(steps), key=lambda step: step.state.period):
        floors = [step for step in same_year if _market(step).floor != "closed" and player in step.state.playing]
        floors = [step for step in floors if not step.state.finished]
        if not floors:
            continue
        last, first = floors[0], floors[-1]
        for security in LABELS:
            if _market(last).floor != "selling":
                yield _missed_trade(last, Buy(player, (Lot(security, 0),)))
                if last.state.house["margin"] == "on":
                    yield _missed_trade(last, Buy(player, (Lot(security, 0, margin=True),)))
            if _market(first).floor != "buying" and first.state.held(player, security):
                yield _missed_trade(first, Sell(player, (Lot(security, 0),)))
            if balance := _market(last).balance(player, security):
                yield Slip("missed", last, Repay(player, security, balance, whole=True))


def _missed_trade(after: Step, trade: Trade) -> SlipOfAnySize:
    (lot,) = trade.lots
    about = "A sale" if isinstance(trade, Sell) else "A purchase on margin" if lot.margin else "A purchase"
    return SlipOfAnySize("missed", after, about, lot.security, round_lot(lot.security), partial(_resized, trade, 0))


def other_results(step: Step) -> list[Entry]:
    if isinstance(step.entry, Roll):
        return [Roll((total,)) for total in range(2, 13)]
    market = _market(step)
    cards = [*market.deck.values(), Card()]
    if market.house["market"] != "card":  # The banner counts for nothing, so cards with the same effects are one.
        cards = [replace(card, banner=None) for card in cards]
    return [Draw(card) for card in sorted(set(cards), key=lambda card: (card.effects, card.banner or ""))]


def depends_on_holdings(step: Step, player: str) -> bool:
    """A posting pays income and splits shares. A sale, a repayment and the last `next` can clear a balance."""
    if isinstance(step.entry, Sell | Repay):
        return step.entry.player == player
    is_the_last_next = isinstance(step.entry, Next) and _market(step).closing
    return is_the_last_next or any(event.sets_price for event in step.events)


def samples(state: Market) -> dict[str, int]:
    loans = dict.fromkeys(BALANCES.values(), _SAMPLE_LOAN) if state.house["margin"] == "on" else {}
    return {security: round_lot(security) for security in LABELS} | loans


SLIPS = GameSlips(
    mistyped=mistyped,
    missed=missed,
    other_results=other_results,
    depends_on_holdings=depends_on_holdings,
    samples=samples,
    for_one_player=lambda state, player: replace(state, playing=(player,)),  # Nobody's books affect another's.
)
