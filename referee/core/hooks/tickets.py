"""What a game lets a player do from their own phone."""

from collections.abc import Callable
from typing import Generic

from msgspec import Struct

from referee.core.entries import Entry
from referee.core.state import Goods, State
from referee.core.steps import S, Step
from referee.core.text import listed


class Terms(Struct, frozen=True):
    """A deal as one of its two players sees it. The same deal has the same terms, however it was typed."""

    other: str  # The player who must agree.
    gives: Goods
    gets: Goods
    pays_a_debt: bool = False  # What they get is that much off their debt.


def goods_in_words(state: State, goods: Goods) -> str:
    return listed(state.describe(asset, amount) for asset, amount in goods) or "nothing"


def terms_in_words(state: State, terms: Terms) -> str:
    """It reads on from "Ann offers Bob"."""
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
    """A game gives only those that it needs. None of them reads another player's books."""

    verbs: tuple[str, ...] = ()
    """The only verbs that a ticket may use."""
    one_at_a_time: tuple[str, ...] = ()
    """A player can have only one ticket waiting with each of these verbs."""
    reach_rivals: tuple[str, ...] = ()
    """What these do depends on other players' books. So they are never previewed, and nothing may follow them."""
    lasting: tuple[str, ...] = ()
    """These stand for as long as they are legal. Until they are, they queue behind a move that is under way."""
    meant_for: Callable[[S, str], object] = lambda state, verb: state.period
    """The floor or the turn that a line with any other verb is meant for. It lapses once this has changed."""
    is_mid_move: Callable[[S], bool] = lambda state: False
    """Whether the host has yet to enter the rest of a move that the table has already seen."""
    require_own_move: Callable[[S, str, Entry], None] = lambda state, player, entry: None
    """Refuses an entry that is not this player's to make."""
    changes_nothing: Callable[[S, Entry], bool] = lambda state, entry: False
    """Such an entry is left out of its ticket."""
    is_outdated: Callable[[S, Step], bool] = lambda state, step: False
    """Such a step is left out of its ticket's receipt, where it would pass for the present."""
    deals: Deals[S] | None = None
    unfinished: Callable[[S], list[str] | None] = lambda state: None
    """Who has yet to say that they are done. None unless this is a time when everyone acts at once.
    At such a time the game's status ends with a row about them, and a table that uses tickets has its own instead."""
