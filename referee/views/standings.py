"""The table as it stands, for `show`."""

from typing import Any

from referee.core.state import CASH, State
from referee.core.text import dollars
from referee.core.views import Block, Document, Grid, Item, Items, Text
from referee.record.history import History, Moment


def _rows(state: State) -> list[tuple[str, str, str, str, str]]:
    """In order of worth once the game is over, and in seating order until then."""
    places = {place.player: place for place in state.standings()}
    rows = []
    for player in places if state.finished else state.playing:
        holdings = [state.describe(asset, n) for asset, n in state.books[player].items() if n and asset != CASH]
        holdings += [f"on {name} {value}" for name, value in state.figures(player).items() if not state.finished]
        money = dollars(state.held(player, CASH)), dollars(places[player].worth)
        rows.append((str(places[player].rank), state.name(player), *money, ", ".join(holdings)))
    return rows + [("", state.name(player), "", "", why) for player, why in state.out.items()]


def standings(state: State) -> Grid:
    title = "Final standings" if state.finished else "Standings"
    return Grid(title, ("Place", "Player", "Cash", "Worth", "Holdings"), tuple(_rows(state)), "><>><")


def standings_list(state: State) -> Items:
    """The same, for a screen too narrow for columns."""
    items = (
        Item(f"{rank}. {name}", worth, f"{cash} cash{holdings and ', '}{holdings}") if rank else Item(name, holdings)
        for rank, name, cash, worth, holdings in _rows(state)
    )
    return Items("Final standings" if state.finished else "Standings", tuple(items))


def heading(history: History, moment: Moment) -> list[Block]:
    game, state = history.game, moment.state
    edition = " (invented edition)" * state.invented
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
