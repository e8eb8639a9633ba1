"""A saved game in one line."""

from datetime import datetime

from referee.core.text import listed
from referee.table import Table

_NAMES_SHOWN = 6


def describe(table: Table) -> str:
    state = table.state
    names = list(state.names.values())
    players = listed(names if len(names) <= _NAMES_SHOWN else [*names[:3], f"{len(names) - 3} more"])
    winners = listed(map(state.name, state.winners()))
    stands = (f"won by {winners}" if winners else "over") if state.finished else state.when()
    day = datetime.fromtimestamp(table.path.stat().st_mtime)
    return (
        f"{table.game.title}{' (invented edition)' * state.invented}: {players} · {stands} · {day.day} {day:%b %H:%M}"
    )
