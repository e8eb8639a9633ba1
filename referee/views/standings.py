"""The table as it stands, for `show`."""

from typing import Any, NamedTuple

from referee.core.state import CASH, State
from referee.core.text import dollars, listed
from referee.core.views import Block, Document, Grid, Item, Items, Text
from referee.record.history import History, Moment

_ROWS_IN_SIGHT = 10  # With more rows than this, a small terminal may have scrolled past the first.
_MOST_NAMED = 3


class _Row(NamedTuple):
    place: str
    name: str
    cash: str
    worth: str
    holdings: str


def _rows(state: State) -> list[_Row]:
    """Richest first, then those who are out."""
    rows = []
    for place in state.standings():
        player = place.player
        holdings = [state.describe(asset, n) for asset, n in state.books[player].items() if n and asset != CASH]
        if not state.finished:
            holdings += [f"on {name} {value}" for name, value in state.figures(player).items()]
        cash = dollars(state.held(player, CASH))
        rows.append(_Row(str(place.rank), state.name(player), cash, dollars(place.worth), ", ".join(holdings)))
    return rows + [_Row("", state.name(player), "", "", why) for player, why in state.out.items()]


def _title(state: State) -> str:
    return "Final standings" if state.finished else "Standings"


def _first_place(rows: list[_Row]) -> str:
    first = [row for row in rows if row.place == "1"]
    if not first:
        return ""
    names = listed(row.name for row in first) if len(first) <= _MOST_NAMED else f"{len(first)} players"
    return f"First: {names}, worth {first[0].worth}."


def standings(state: State) -> Grid:
    rows = _rows(state)
    note = _first_place(rows) if state.finished or len(rows) > _ROWS_IN_SIGHT else ""
    return Grid(_title(state), ("Place", "Player", "Cash", "Worth", "Holdings"), tuple(map(tuple, rows)), "><>><", note)


def standings_list(state: State) -> Items:
    """The same, for a screen too narrow for columns."""
    items = []
    for row in _rows(state):
        if row.place:
            detail = f"{row.cash} cash, {row.holdings}" if row.holdings else f"{row.cash} cash"
            items.append(Item(f"{row.place}. {row.name}", row.worth, detail))
        else:
            items.append(Item(row.name, row.holdings))
    return Items(_title(state), tuple(items), "Nobody is seated yet.")


def leaderboard(state: State) -> Items:
    """Rank and worth, and nothing of what anyone holds."""
    ranked = [Item(f"{place.rank}. {state.name(place.player)}", dollars(place.worth)) for place in state.standings()]
    out = [Item(state.name(player), why) for player, why in state.out.items()]
    title = "Final standings" if state.finished else "Leaderboard"
    return Items(title, (*ranked, *out), "Nobody is seated yet.", look="ranks")


def heading(history: History, moment: Moment) -> list[Block]:
    game, state = history.game, moment.state
    edition = " (invented edition)" if state.invented else ""
    return [
        Text(f"{game.title}{edition} · {game.waiting(state).headline}", "title"),
        Text(f"After entry {moment.number} · seal {moment.seal}", "faint"),
    ]


def show(history: History, moment: Moment) -> Document:
    return [*heading(history, moment), *history.game.views.summary(moment.state), standings(moment.state)]


def show_player(history: History, moment: Moment, player: str) -> Document:
    state = moment.state
    money = f"cash {dollars(state.held(player, CASH))}, worth {dollars(state.worth(player))}"
    return [
        Text(f"{state.name(player)}: {state.out.get(player, money)}", "title"),
        *history.game.views.holdings(state, player),
    ]


def as_data(history: History, moment: Moment) -> dict[str, Any]:
    state: State = moment.state
    waiting, ranks = history.game.waiting(state), {place.player: place.rank for place in state.standings()}
    players = [
        {
            "id": player,
            "name": name,
            "status": state.out.get(player, "playing"),
            "place": ranks.get(player),
            "worth": state.worth(player),
            **{total: sum(state.held(player, asset) for asset in assets) for total, assets in state.totals().items()},
            **state.figures(player),
            "holdings": {named.id: n for named in state.assets() if (n := state.held(player, named.id))},
        }
        for player, name in state.names.items()
    ]
    return {
        "game": history.game.key,
        "entry": moment.number,
        "seal": moment.seal,
        "house_rules": state.house,
        "invented": state.invented,
        state.period_name: state.period,
        "waiting": {"for": waiting.need, "headline": waiting.headline, "players": waiting.players},
        "finished": state.finished,
        "winners": [state.name(player) for player in state.winners()],
        "assets": {named.id: named.name for named in state.assets()},
        "prices": state.quotes(),
        "players": players,
    }
