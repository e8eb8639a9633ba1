"""What a player may do from their phone in Stocks & Bonds."""

from referee.core.hooks.tickets import GameTickets
from referee.games.stocks_and_bonds.rules.entries import Pass
from referee.games.stocks_and_bonds.rules.state import Market


def _floor(state: Market, verb: str) -> object:
    return state.period, state.floor, state.prices


TICKETS = GameTickets(
    verbs=("buy", "sell", "repay", "pass"),
    meant_for=_floor,
    changes_nothing=lambda state, entry: isinstance(entry, Pass) and entry.player in state.passed,
    is_outdated=lambda state, step: isinstance(step.entry, Pass) and step.before.period != state.period,
    unfinished=lambda state: None if state.floor == "closed" or state.finished else state.unfinished(),
)
