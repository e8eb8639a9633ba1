"""What a player may do from their phone in Bulls and Bears."""

from referee.core.entries import Entry, Roll
from referee.core.hooks.tickets import Deals, GameTickets, Terms
from referee.core.rules import Refusal
from referee.core.shared import require_playing
from referee.core.state import BANK, CASH, Goods
from referee.core.text import dollars
from referee.games.bulls_and_bears.rules.edition import require_hundreds
from referee.games.bulls_and_bears.rules.entries import Deal, PayInKind, Settle, UseWarrant
from referee.games.bulls_and_bears.rules.state import Exchange
from referee.games.bulls_and_bears.rules.trading import require_goods


def _require_own_move(state: Exchange, player: str, entry: Entry) -> None:
    if isinstance(entry, Roll | Settle) and state.on_turn() != player:
        raise Refusal("It is not your turn.")
    if isinstance(entry, Settle) and not state.orders and state.manuals:
        raise Refusal("The host settles a ruling by hand.")
    if isinstance(entry, UseWarrant) and entry.price not in (None, state.par(entry.stock)):
        raise Refusal("From a phone a Warrant buys at par. If the card names a price, tell the host.")


def _in_order(goods: Goods) -> Goods:
    """With cash last."""
    return tuple(sorted(goods, key=lambda good: (good[0] == CASH, good[0])))


def _terms(player: str, entry: Entry) -> Terms | None:
    if isinstance(entry, Deal) and player == entry.player:
        return Terms(entry.other, _in_order(entry.gives), _in_order(entry.takes))
    if isinstance(entry, Deal) and player == entry.other:
        return Terms(entry.player, _in_order(entry.takes), _in_order(entry.gives))
    if isinstance(entry, PayInKind) and player == entry.player:
        return Terms(entry.creditor, _in_order(entry.goods), ((CASH, entry.amount),), pays_a_debt=True)
    return None


def _entry(player: str, terms: Terms) -> Entry:
    if terms.pays_a_debt:
        return PayInKind(player, terms.other, terms.gives, dict(terms.gets)[CASH])
    if dict(terms.gives).keys() == {CASH}:  # A purchase is recorded as the other player's sale.
        return Deal(terms.other, player, terms.gets, terms.gives)
    return Deal(player, terms.other, terms.gives, terms.gets)


def _require_own_side(state: Exchange, player: str, entry: Entry) -> None:
    if not (terms := _terms(player, entry)):  # A creditor gives nothing.
        return
    require_playing(state, player, terms.other)
    if terms.other == player:
        raise Refusal("An offer goes to another player.")
    if dict(terms.gives).keys() & dict(terms.gets).keys():
        raise Refusal("The same thing is on both sides. Offer only the difference.")
    if CASH in dict(terms.gets):
        require_hundreds(dict(terms.gets)[CASH])
    require_goods(state, player, BANK, terms.gives, fills_order=True)
    owed = state.bills[player].owed.get(terms.other, 0) if player in state.bills else 0
    if terms.pays_a_debt and dict(terms.gets)[CASH] > owed:
        raise Refusal(f"You owe {state.name(terms.other)} {dollars(owed) if owed else 'nothing'}.")


def _turn(state: Exchange, verb: str) -> object:
    if verb in ("roll", "settle"):  # A double or a tie gives the same player another throw in the same turn.
        return state.period, state.on_turn(), state.contenders, state.doubles, state.dice, state.orders
    return state.period


TICKETS = GameTickets(
    verbs=("roll", "settle", "sell", "buy", "trade", "pay", "claim", "warrant"),
    one_at_a_time=("roll", "settle", "claim"),
    reach_rivals=("roll", "claim"),
    lasting=("claim",),
    meant_for=_turn,
    is_mid_move=lambda state: bool(state.pause or state.cards_due),
    require_own_move=_require_own_move,
    deals=Deals(_terms, _entry, _require_own_side),
)
