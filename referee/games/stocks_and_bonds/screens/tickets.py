"""What a player may do from their phone in Stocks & Bonds."""

from referee.core.hooks.tickets import GameTickets
from referee.games.stocks_and_bonds.rules.state import Market


def _floor(state: Market, verb: str) -> object:
    return state.period, state.floor, state.quotes()


TICKETS = GameTickets(
    verbs=("buy", "sell", "repay", "pass"),
    occasion=_floor,
    unfinished=lambda state: None if state.floor == "closed" or state.finished else state.unfinished(),
)
