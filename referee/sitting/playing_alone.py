"""Lets someone who plays alone against the referee start another game from their phone."""

from referee.core.rules import Refusal
from referee.core.views import Text
from referee.language.grammar import Query
from referee.record.errors import FileTrouble
from referee.sitting.sitting import Sitting
from referee.table.requests import Request
from referee.tickets.action_bar import REMATCH, may_start_a_rematch
from referee.tickets.receipts import Receipt, refused


def rematch(sitting: Sitting, link: str) -> Receipt:
    """Sends the host's own line. A second tap finds a game that is not over, and so starts no other."""
    with sitting.visited_by(link) as player:
        if not (player and may_start_a_rematch(sitting, sitting.queue, player)):
            return refused("Only someone who plays alone can start another game, once theirs is over.")
        asks = Text(f"{sitting.state.name(player)}'s phone starts a rematch.", "loud")
        try:
            plan = sitting.plan(Request(REMATCH))
            assert isinstance(plan, Query)
            sitting.news.add([asks, *plan.answer()])
        except (Refusal, FileTrouble) as trouble:
            sitting.warn(f"A phone's rematch could not begin. {trouble}")
            return refused("The new game could not begin. Tell the host.")
        sitting.news.add(sitting.seats.begin_with_no_host())
    return Receipt("entered", 1, "A new game has begun.")
