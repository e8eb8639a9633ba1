"""What a player may do from their phone in Bulls and Bears."""

from referee.core.entries import Entry, Roll
from referee.core.game_tickets import GameTickets
from referee.core.rules import Refusal
from referee.core.shared import require_playing
from referee.core.state import BANK
from referee.games.bulls_and_bears.entries import Deal, Goods, PayInKind, Settle, UseWarrant
from referee.games.bulls_and_bears.state import Exchange
from referee.games.bulls_and_bears.trading import require_goods


def _other_party(state: Exchange, player: str, entry: Entry) -> str | None:
    if isinstance(entry, Roll | Settle) and state.on_turn() != player:
        raise Refusal("It is not your turn.")
    if isinstance(entry, Settle) and not state.orders and state.manuals:
        raise Refusal("The Treasurer settles a ruling by hand.")
    if isinstance(entry, UseWarrant) and entry.price not in (None, state.par(entry.stock)):
        raise Refusal("From a phone a Warrant buys at par.", instead="If the card names a price, tell the Treasurer.")
    if isinstance(entry, Deal):
        other, given = (entry.other, entry.gives) if entry.player == player else (entry.player, entry.takes)
        return _offer(state, player, other, given)
    if isinstance(entry, PayInKind):
        return _offer(state, player, entry.creditor, entry.goods)
    return None


def _offer(state: Exchange, player: str, other: str, given: Goods) -> str:
    """Only the sender's side of an offer is tested until the other player has agreed."""
    require_playing(state, other)
    if other == player:
        raise Refusal("An offer goes to another player.")
    require_goods(state, player, BANK, given, fills_order=True)
    return other


def _turn(state: Exchange, verb: str) -> object:
    if verb in ("roll", "settle"):  # A double or a tie gives the same player another throw in the same turn.
        return state.period, state.on_turn(), state.contenders, state.doubles, state.dice, state.orders
    return state.period


TICKETS = GameTickets(
    verbs=("roll", "settle", "sell", "buy", "trade", "pay", "claim", "warrant"),
    other_party=_other_party,
    occasion=_turn,
)
