"""What a game provides for the console, the phones and the table screen."""

from collections.abc import Callable
from typing import Generic

from msgspec import Struct

from referee.core.events import Event
from referee.core.sight import Sight
from referee.core.state import CASH, State
from referee.core.steps import S, Step
from referee.core.text import dollars
from referee.core.views import Block, Grid, Item, Items
from referee.core.waiting import Waiting


def cash_row(state: State, sight: Sight) -> list[list[str]]:
    shown = (player for player in state.playing if sight.shows_cash(state, player))
    return [[f"{state.seat_name(player)} {dollars(state.held(player, CASH))}" for player in shown]]


def prices(state: State) -> list[Block]:
    rows = tuple((state.label(stock), dollars(price)) for stock, price in state.quotes().items())
    return [Grid("", ("Stock", "Price"), rows)]


def valued_holdings(state: State, player: str) -> list[Items]:
    values = {asset: value for asset, value in state.values(player).items() if asset != CASH}
    items = (Item(state.describe(asset, state.held(player, asset)), dollars(value)) for asset, value in values.items())
    return [Items("Holdings", tuple(items), "Nothing yet.", look="holdings")]


class GameViews(Struct, Generic[S], frozen=True, kw_only=True):
    """Each view has a default, so a game gives only those that it can improve on."""

    status: Callable[[S, Sight], list[list[str]]] = cash_row
    """The console's panel: rows of short phrases."""
    not_done: Callable[[S], list[str]] = lambda state: []
    """One more row of the panel, for a table that sends no tickets."""
    summary: Callable[[S], list[Block]] = prices
    """The stocks, for `show`."""
    board: Callable[[S], list[Block]] = prices
    """What everyone may see."""
    holdings: Callable[[S, str], list[Items]] = valued_holdings
    """What one player may see."""
    holdings_depend_on: Callable[[S, str], object] = lambda state, player: state
    """What a player's holdings and worth depend on, besides that player's books, the seating and the house rules."""
    quantity: Callable[[S, str, int], str] = lambda state, asset, amount: f"{amount:,}"
    """An amount of an asset other than cash, without the asset's name."""
    in_public: Callable[[Event, S], str] = lambda event, state: ""
    """An event as it may be told while the books are private. Empty if it may not be told."""
    in_few_words: Callable[[Event, Step, Sight], str | None] = lambda event, step, sight: None
    """An event for the host's screens. None leaves it to the event's own words, if those may be shown."""
    tables: Callable[[Step, Sight], list[Block]] = lambda step, sight: []
    """Whatever of an entry the host's screens show in columns."""
    milestones: Callable[[S, S], list[str]] = lambda before, after: []
    """Sentences for changes that the table should hear of and that no single event tells, such as a corner."""
    waiting_for: Callable[[Waiting, S, Sight], Waiting] = lambda waiting, state, sight: waiting
    """What the rules need, in words that give away no hidden books."""
    news_lasts: int = 1
    """For how many periods an announcement stays on the screens."""
    reference: Callable[[S], Grid] | None = None
    """A card that every player may consult."""
    latest_throw: Callable[[Step, Callable[[Event, S], str]], list[Items]] | None = None
    """What the latest throw did, where the board does not show it. The function tells an event as the books allow."""
    last_round: Callable[[Step, Callable[[Event, S], str]], list[Items]] = lambda step, tell: []
    """What the whole table has seen lately, for every phone. The function is as for `latest_throw`."""
