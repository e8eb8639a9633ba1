"""A slip's own effect, for a game that has gone too far to be ruled again."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations

from msgspec.structs import replace

from referee.core.entries import Entry
from referee.core.game_repairs import GameRepairs
from referee.core.rules import Refusal
from referee.core.state import BANK, CASH
from referee.core.steps import Draft, Step
from referee.games.stocks_and_bonds import margin
from referee.games.stocks_and_bonds.entries import Buy, Lot, Repay, Trade
from referee.games.stocks_and_bonds.events import PricePosted
from referee.games.stocks_and_bonds.state import Market
from referee.games.stocks_and_bonds.trading import buy, largest


def compare(wrong: Market, right: Market, later: Sequence[Step], present: Market) -> tuple[Market, Market, list[Entry]]:
    """Shares are counted as they would be today: doubled by each split since, and lost in a bankruptcy."""
    wrong, right = wrong.fork(), right.fork()
    for event in (event for step in later for event in step.events if isinstance(event, PricePosted)):
        growth = -1 if not event.price else event.rule == "split"
        for state in (wrong, right):
            for player in state.playing:
                state.post(BANK, player, event.stock, growth * state.held(player, event.stock))
    return wrong, right, []


def smaller_trades(state: Market, entry: Entry) -> Iterator[Entry] | None:
    if isinstance(entry, Trade):
        return _cut_trade(state, entry)
    return _cut_repayment(state, entry) if isinstance(entry, Repay) else None


def _cut_trade(state: Market, trade: Trade) -> Iterator[Entry]:
    kept: tuple[Lot, ...] = ()
    for lot in trade.lots:
        with suppress(Refusal):
            most = largest(state, replace(trade, lots=kept), lot.security, lot.margin)
            lots = (*kept, replace(lot, quantity=min(lot.quantity, most)))
            if isinstance(trade, Buy):
                buy(Draft(state.fork(), 0), replace(trade, lots=lots))
            kept = lots if most else kept
    # A sale can also fail on one lot's margin balance, whatever its size.
    for size in range(len(kept), 0, -1):
        yield from (replace(trade, lots=lots) for lots in combinations(kept, size))


def _cut_repayment(state: Market, entry: Repay) -> Iterator[Entry]:
    if entry.player in state.playing:
        cash, total = state.held(entry.player, CASH), state.margin(entry.player)
        amount = min(entry.amount, state.balance(entry.player, entry.security), cash)
        # Each dollar less frees a dollar of cash and needs at most a dollar more of reserve.
        while (
            amount > 0
            and state.period < state.years
            and (gap := margin.charge_on(total - amount) - (cash - amount)) > 0
        ):
            amount -= gap
        yield replace(entry, amount=amount)


REPAIRS = GameRepairs(smaller_trades=smaller_trades, slip=compare)
