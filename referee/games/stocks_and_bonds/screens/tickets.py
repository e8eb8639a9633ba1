"""What a player may do from their phone in Stocks & Bonds."""

from referee.core.entries import Entry
from referee.core.hooks.tickets import GameTickets
from referee.core.text import dollars, listed
from referee.games.stocks_and_bonds.rules.entries import Lot, Pass, Repay, Trade
from referee.games.stocks_and_bonds.rules.state import LABELS, Market


def _floor(state: Market, verb: str) -> object:
    return state.period, state.floor, state.prices


def in_words(state: Market, player: str, entry: Entry) -> str:
    if isinstance(entry, Trade):
        return f"{entry.verb} {listed(_lot_in_words(state, lot) for lot in entry.lots)}"
    if isinstance(entry, Repay):
        return f"repay {'all' if entry.whole else dollars(entry.amount)} of the margin on {LABELS[entry.security]}"
    return "I'm done"


def _lot_in_words(state: Market, lot: Lot) -> str:
    words = f"all {LABELS[lot.security]}" if lot.whole else state.describe(lot.security, lot.quantity)
    return f"{words} on margin" if lot.margin else words


TICKETS = GameTickets(
    verbs=("buy", "sell", "repay", "pass"),
    meant_for=_floor,
    changes_nothing=lambda state, entry: isinstance(entry, Pass) and entry.player in state.passed,
    in_words=in_words,
    is_outdated=lambda state, step: isinstance(step.entry, Pass) and step.before.period != state.period,
    unfinished=lambda state: None if state.floor == "closed" or state.finished else state.unfinished(),
)
