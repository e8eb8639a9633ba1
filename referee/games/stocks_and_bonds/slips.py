"""A slip's own effect, for a game that has gone too far to be ruled again."""

from collections.abc import Sequence

from referee.core.entries import Entry
from referee.core.game import Step
from referee.core.state import BANK
from referee.games.stocks_and_bonds.events import PricePosted
from referee.games.stocks_and_bonds.state import Market


def compare(wrong: Market, right: Market, later: Sequence[Step], present: Market) -> tuple[Market, Market, list[Entry]]:
    """Shares are counted as they would be today: doubled by each split since, and lost in a bankruptcy."""
    wrong, right = wrong.fork(), right.fork()
    for event in (event for step in later for event in step.events if isinstance(event, PricePosted)):
        growth = -1 if not event.price else event.rule == "split"
        for state in (wrong, right):
            for player in state.playing:
                state.post(BANK, player, event.stock, growth * state.held(player, event.stock))
    return wrong, right, []
