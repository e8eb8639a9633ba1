"""What a game lets a player do from their own phone."""

from collections.abc import Callable, Sequence
from typing import Generic

from msgspec import Struct

from referee.core.entries import Entry
from referee.core.events import Event
from referee.core.hooks.forms import own_line
from referee.core.state import Goods, State
from referee.core.steps import S, Step
from referee.core.text import listed


class Terms(Struct, frozen=True):
    """A deal as one of its two players sees it. The same deal has the same terms, however it was typed."""

    other: str  # The player who must agree.
    gives: Goods
    gets: Goods
    pays_a_debt: bool = False  # The cash that they get is taken off their debt, and not paid to them.


def goods_in_words(state: State, goods: Goods) -> str:
    return listed(state.describe(asset, amount) for asset, amount in goods) or "nothing"


def terms_in_words(state: State, terms: Terms) -> str:
    """The words read on from "Ann offers Bob"."""
    gives, gets = goods_in_words(state, terms.gives), goods_in_words(state, terms.gets)
    return f"{gives} to pay {gets} of the debt" if terms.pays_a_debt else f"{gives} for {gets}"


class Deals(Struct, Generic[S], frozen=True):
    terms: Callable[[str, Entry], Terms | None]
    """None unless the entry is a deal that this player could offer to another."""
    entry: Callable[[str, Terms], Entry]
    """The entry that makes this player's deal."""
    require_own_side: Callable[[S, str, Entry], None]
    """Refuses a deal whose part this player could not honour."""


class GameTickets(Struct, Generic[S], frozen=True, kw_only=True):
    """A game gives only the hooks that it needs. No hook reads another player's books."""

    verbs: tuple[str, ...] = ()
    """The only verbs that a ticket may use."""
    one_at_a_time: tuple[str, ...] = ()
    """A player can have only one ticket waiting with each of these verbs."""
    reach_rivals: tuple[str, ...] = ()
    """What these verbs do depends on other players' books. So they are never previewed, and come last on a ticket."""
    lasting: tuple[str, ...] = ()
    """A ticket with one of these verbs outlasts its turn, and stands for as long as it is legal."""
    meant_for: Callable[[S, str], object] = lambda state, verb: state.period
    """Identifies the floor or the turn that a line with this verb is meant for. Its ticket lapses when that changes."""
    is_still_needed: Callable[[S, str, str], bool] = lambda state, player, verb: False
    """Whether play cannot go on without this player's move, which therefore does not lapse with its turn."""
    must_wait: Callable[[S, str, str], bool] = lambda state, player, verb: False
    """Whether this player's move is due, but something else must go in first. Its ticket waits for that."""
    is_mid_move: Callable[[S], bool] = lambda state: False
    """Whether the host has yet to enter the rest of a move that the table has already seen."""
    require_own_move: Callable[[S, str, Entry], None] = lambda state, player, entry: None
    """Refuses an entry that is not this player's to make."""
    changes_nothing: Callable[[S, Entry], bool] = lambda state, entry: False
    """An entry that changes nothing is left out of its ticket."""
    in_words: Callable[[S, str, Entry], str] = own_line
    """The player's entry as their phone names it, with no console words."""
    is_outdated: Callable[[S, Step], bool] = lambda state, step: False
    """An outdated step is left out of its ticket's receipt, where it would pass for the present."""
    is_repeated: Callable[[Event, Sequence[Event]], bool] = lambda event, among: False
    """Whether another of a receipt's events says the same, so that this one is left out."""
    in_short: Callable[[Event, S], str] = lambda event, state: event.tell(state)
    """An event as the two lines above a phone's buttons tell it. Empty if the page tells it elsewhere."""
    deals: Deals[S] | None = None
    unfinished: Callable[[S], list[str] | None] = lambda state: None
    """The players who have yet to say that they are done. None unless this is a time when everyone acts at once."""
