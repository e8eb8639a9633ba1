"""The table as it stands: all of it for the host, and as much as the room may see."""

from functools import cached_property
from typing import Any, NamedTuple

from msgspec.structs import replace

from referee.core.game import Game
from referee.core.sight import EVERYTHING, Sight
from referee.core.state import CASH, Place, State
from referee.core.text import dollars, listed
from referee.core.views import Block, Document, Grid, Item, Items, Text
from referee.record.history import History, Moment

_ROWS_IN_SIGHT = 10  # With more rows than this, a small terminal may have scrolled past the first.
_MOST_NAMED = 3
_LEADERS = 5
_MOST_WITH_HOLDINGS = 6  # The final standings give only rank and worth at a larger table.


class _Row(NamedTuple):
    place: str
    name: str
    cash: str
    worth: str
    holdings: str


def _holdings(state: State, player: str) -> list[str]:
    holdings = [state.describe(asset, n) for asset, n in state.books[player].items() if n and asset != CASH]
    if not state.finished:
        holdings += [f"on {name} {value}" for name, value in state.figures(player).items()]
    return holdings


def _row(state: State, place: Place) -> _Row:
    player = place.player
    cash, holdings = dollars(state.held(player, CASH)), _holdings(state, player)
    return _Row(str(place.rank), state.seat_name(player), cash, dollars(place.worth), ", ".join(holdings))


def _rows(state: State) -> list[_Row]:
    """Richest first, then those who are out."""
    rows = [_row(state, place) for place in state.standings()]
    return rows + [_Row("", state.seat_name(player), "", "", state.out[player]) for player in state.out_in_order()]


def _title(state: State) -> str:
    return "Final standings" if state.finished else "Standings"


def named_or_counted(names: list[str]) -> str:
    """Many names are given as a count, since a whole class can tie."""
    return listed(names) if len(names) <= _MOST_NAMED else f"{len(names)} players"


def _first_place(state: State) -> str:
    first = [place for place in state.standings() if place.rank == 1]
    if not first:
        return ""
    who = named_or_counted([state.seat_name(place.player) for place in first])
    return f"First: {who}, worth {dollars(first[0].worth)}."


def standings(state: State) -> Grid:
    rows = _rows(state)
    note = _first_place(state) if state.finished or len(rows) > _ROWS_IN_SIGHT else ""
    columns = ("Place", "Player", "Cash", "Worth", "Holdings")
    return Grid(_title(state), columns, tuple(map(tuple, rows)), "><>><", note, look="standings")


def _without_hidden_books(state: State, sight: Sight) -> Grid:
    """The players go in seating order and have no places, which would tell who is richer."""
    figures = {one.player: _row(state, one)[1:] for one in state.standings() if not sight.hides(one.player)}
    rows = tuple(
        figures.get(player) or (state.seat_name(player), "", "", state.out.get(player, "hidden"))
        for player in state.names
    )
    return Grid(
        "Players",
        ("Player", "Cash", "Worth", "Holdings"),
        rows,
        "<>><",
        to_type="`show NAME` asks first, and then shows hidden books.",
    )


def standings_list(state: State) -> Items:
    """The standings as a list, for a screen too narrow for columns."""
    items = []
    for place in state.standings():
        parts = (f"{dollars(state.held(place.player, CASH))} cash", *_holdings(state, place.player))
        name = f"{place.rank}. {state.seat_name(place.player)}"
        items.append(Item(name, dollars(place.worth), ", ".join(parts), parts=parts))
    items += [Item(state.seat_name(player), state.out[player]) for player in state.out_in_order()]
    return Items(_title(state), tuple(items), "Nobody is seated yet.")


def names_everyone(state: State) -> bool:
    """Nobody is shown at the bottom of a class, except to the host or under open books."""
    return not state.is_a_class or state.house["books"] == "open"


class PublicRanks:
    """The standings, as far as the table screen, the phones and a player's own report may show them."""

    def __init__(self, state: State) -> None:
        self._state = state

    @cached_property
    def _places(self) -> list[Place]:
        return self._state.standings()

    @cached_property
    def ranks(self) -> dict[str, int]:
        return {place.player: place.rank for place in self._places}

    @cached_property
    def _leaders(self) -> list[Place]:
        """A tie that runs past fifth place is left out whole, since naming it could single out the rest."""
        places = self._places
        return [place for place in places if len(places) <= _LEADERS or place.rank < places[_LEADERS].rank]

    @property
    def is_public(self) -> bool:
        return self._state.finished or self._state.house["books"] != "private"

    def named(self) -> list[str]:
        return list(self._state.names) if names_everyone(self._state) else [place.player for place in self._leaders]

    def headline(self, game: Game[State]) -> str:
        if self._state.finished and self._places and not self._leaders and not names_everyone(self._state):
            return f"{list(self.ranks.values()).count(1)} players share the win"
        return game.waiting(self._state).headline

    def for_the_table(self) -> list[Items]:
        if not self.is_public:
            return []
        if not names_everyone(self._state):
            return [replace(self.top_five, items=(*self.top_five.items, self.middle))]
        return [self._everyone]

    def for_a_player(self, player: str) -> list[Items]:
        """At a small table, the others' figures wait until the end."""
        if not self.is_public:
            return []
        if not self._state.is_a_class:
            return [self._everyone] if self._state.finished else []
        shows_all = self._state.finished and names_everyone(self._state)
        return [
            Items("In the class", (self.own_place(player), self.middle)),
            self._everyone if shows_all else self.top_five,
        ]

    def own_place(self, player: str) -> Item:
        rank = self.ranks.get(player)
        return Item("Your place", f"{rank} of {len(self._state.names)}" if rank else self._state.out[player])

    @cached_property
    def top_five(self) -> Items:
        items = [self._item(place) for place in self._leaders]
        if len(items) < _LEADERS < len(self._places):
            tied = [place for place in self._places if place.rank == len(items) + 1]
            items.append(Item(f"{tied[0].rank}. A tie of {len(tied)} players", dollars(tied[0].worth)))
        title = "Final standings: the top five" if self._state.finished else "Leaderboard: the top five"
        return Items(title, tuple(items), look="ranks")

    @cached_property
    def leaderboard(self) -> Items:
        """Everyone's rank and worth, and nothing of what anyone holds."""
        state = self._state
        out = [Item(state.seat_name(player), state.out[player]) for player in state.out_in_order()]
        title = "Final standings" if state.finished else "Leaderboard"
        return Items(title, (*map(self._item, self._places), *out), "Nobody is seated yet.", look="ranks")

    @cached_property
    def _everyone(self) -> Items:
        state = self._state
        with_holdings = len(state.names) <= _MOST_WITH_HOLDINGS if state.finished else state.house["books"] == "open"
        return standings_list(state) if with_holdings else self.leaderboard

    @cached_property
    def middle(self) -> Item:
        """The median. Whoever went bankrupt counts as worth nothing, and whoever left does not count."""
        bankrupt = [0 for why in self._state.out.values() if why == "bankrupt"]
        worths = sorted([*(place.worth for place in self._places), *bankrupt]) or [0]
        return Item("Middle of the class", dollars((worths[len(worths) // 2] + worths[(len(worths) - 1) // 2]) // 2))

    def _item(self, place: Place) -> Item:
        return Item(f"{place.rank}. {self._state.seat_name(place.player)}", dollars(place.worth))


def game_and_title(game: Game[State], state: State) -> str:
    return f"{state.title} · {game.title}" if state.title else game.title


def heading(history: History, moment: Moment) -> list[Block]:
    game, state = history.game, moment.state
    edition = " (invented edition)" if state.invented else ""
    return [
        Text(f"{game_and_title(game, state)}{edition} · {game.waiting(state).headline}", "title"),
        Text(f"After entry {moment.number} · seal {moment.seal}", "faint"),
    ]


def show(history: History, moment: Moment, sight: Sight = EVERYTHING) -> Document:
    state = moment.state
    players = _without_hidden_books(state, sight) if sight.hides(*state.names) else standings(state)
    return [*heading(history, moment), *history.game.views.summary(state), players]


def show_player(history: History, moment: Moment, player: str) -> Document:
    state = moment.state
    money = f"cash {dollars(state.held(player, CASH))}, worth {dollars(state.worth(player))}"
    return [
        Text(f"{state.seat_name(player)}: {state.out.get(player, money)}", "title"),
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
        "title": state.title,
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
