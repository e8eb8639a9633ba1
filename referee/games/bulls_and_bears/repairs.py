"""A slip's own effect, for a game that has gone too far to be ruled again."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from referee.core.entries import Entry
from referee.core.game_repairs import GameRepairs
from referee.core.state import BANK, CASH
from referee.core.steps import Draft, Step
from referee.games.bulls_and_bears import bills, landing
from referee.games.bulls_and_bears.entries import Claim, Deal, Move, PayInKind, SellBack, TakeSeat, UseWarrant
from referee.games.bulls_and_bears.state import Exchange


def compare(
    wrong: Exchange, right: Exchange, later: Sequence[Step], present: Exchange
) -> tuple[Exchange, Exchange, list[Entry]]:
    wrong, right = _played_out(wrong, present), _played_out(right, present)
    moves: list[Entry] = [
        Move(player, (present.position(player) + gap) % present.size)
        for player in present.playing
        if (gap := right.position(player) - wrong.position(player))
    ]
    return wrong, right, moves


def _played_out(state: Exchange, present: Exchange) -> Exchange:
    """The state once the space is known, the Sell order filled at the Exchange, and every bill paid."""
    draft = Draft(state.fork(), 0)
    state = draft.state
    if state.pause and state.pause.space in present.spaces and state.stocks == present.stocks:
        state.spaces = present.spaces | state.spaces
        landing.obey(draft, state.pause.rest, state.pause.visited, arriving=True)
    while state.orders:
        bills.fill_order(draft)
    for debtor, bill in state.bills.items():
        for creditor, amount in bill.owed.items():
            state.post(debtor, creditor, CASH, amount)
        for asset in bill.goods:
            state.post(BANK, debtor, asset, state.unit(asset))
    return state


def smaller_trades(state: Exchange, entry: Entry) -> Iterator[Entry] | None:
    """A sale to the Exchange can shrink. Terms that two players agreed can only stand or go."""
    if isinstance(entry, SellBack) and entry.player in state.playing:
        goods = ((asset, min(amount, state.held(entry.player, asset))) for asset, amount in entry.goods)
        kept = tuple(good for good in goods if good[1])
        return iter([replace(entry, goods=kept)] if kept else [])
    return iter([]) if isinstance(entry, SellBack | Deal | PayInKind | TakeSeat | UseWarrant | Claim) else None


REPAIRS = GameRepairs(smaller_trades=smaller_trades, slip=compare)
