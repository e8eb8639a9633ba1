"""What a player may do from their phone in Bulls and Bears."""

from referee.core.entries import Entry, Roll
from referee.core.hooks.tickets import GameTickets, Terms
from referee.core.rules import Refusal
from referee.core.shared import require_playing
from referee.core.state import BANK, CASH
from referee.core.text import dollars, listed
from referee.games.bulls_and_bears.rules.edition import require_hundreds
from referee.games.bulls_and_bears.rules.entries import Deal, Goods, PayInKind, Settle, UseWarrant
from referee.games.bulls_and_bears.rules.state import Exchange
from referee.games.bulls_and_bears.rules.trading import require_goods


def _require_own_move(state: Exchange, player: str, entry: Entry) -> None:
    if isinstance(entry, Roll | Settle) and state.on_turn() != player:
        raise Refusal("It is not your turn.")
    if isinstance(entry, Settle) and not state.orders and state.manuals:
        raise Refusal("The Treasurer settles a ruling by hand.")
    if isinstance(entry, UseWarrant) and entry.price not in (None, state.par(entry.stock)):
        raise Refusal(
            "From a phone a Warrant buys at par.",
            instead="If the card names a price, tell the Treasurer.",
            for_anyone=True,
        )
    if isinstance(entry, Deal):
        _require_a_sound_offer(state, player, *_sides(player, entry))
    if isinstance(entry, PayInKind):
        _require_a_sound_offer(state, player, entry.creditor, entry.goods, ((CASH, entry.amount),))
        owed = state.bills[player].owed.get(entry.creditor, 0) if player in state.bills else 0
        if entry.amount > owed:
            raise Refusal(f"You owe {state.name(entry.creditor)} {dollars(owed) if owed else 'nothing'}.")


def _sides(player: str, deal: Deal) -> tuple[str, Goods, Goods]:
    """The other player, what this one gives, and what this one gets."""
    return (deal.other, deal.gives, deal.takes) if deal.player == player else (deal.player, deal.takes, deal.gives)


def _require_a_sound_offer(state: Exchange, player: str, other: str, given: Goods, got: Goods) -> None:
    """Only the sender's side of an offer is tested until the other player has agreed."""
    require_playing(state, other)
    if other == player:
        raise Refusal("An offer goes to another player.")
    if dict(given).keys() & dict(got).keys():
        raise Refusal("The same thing is on both sides.", instead="Offer only the difference.", for_anyone=True)
    if CASH in dict(got):
        require_hundreds(dict(got)[CASH])
    require_goods(state, player, BANK, given, fills_order=True)


def described(state: Exchange, goods: Goods) -> str:
    """In one order, with cash last."""
    in_order = sorted(goods, key=lambda good: (good[0] == CASH, good[0]))
    return listed(state.describe(asset, amount) for asset, amount in in_order) or "nothing"


def _terms(state: Exchange, player: str, entry: Entry) -> Terms | None:
    if isinstance(entry, Deal) and player in (entry.player, entry.other):
        other, given, got = _sides(player, entry)
        return Terms(other, f"{described(state, given)} for {described(state, got)}")
    if isinstance(entry, PayInKind) and player == entry.player:
        return Terms(entry.creditor, f"{described(state, entry.goods)} to pay {dollars(entry.amount)} of the debt")
    return None


def _turn(state: Exchange, verb: str) -> object:
    if verb in ("roll", "settle"):  # A double or a tie gives the same player another throw in the same turn.
        return state.period, state.on_turn(), state.contenders, state.doubles, state.dice, state.orders
    return state.period


TICKETS = GameTickets(
    verbs=("roll", "settle", "sell", "buy", "trade", "pay", "claim", "warrant"),
    occasion=_turn,
    require_own_move=_require_own_move,
    terms=_terms,
)
