"""The effects that move money, shares or a seat: who is on each side, and how much passes."""

from referee.core.state import BANK
from referee.core.steps import Draft
from referee.games.bulls_and_bears.rules import bills
from referee.games.bulls_and_bears.rules.effects import Effect
from referee.games.bulls_and_bears.rules.events.charges import Levied
from referee.games.bulls_and_bears.rules.events.money import Collected, NothingOwed, Received
from referee.games.bulls_and_bears.rules.state import CERTIFICATE, SEAT, Exchange


def seats_of(state: Exchange, player: str) -> int:
    """Held, or awaited."""
    return state.held(player, SEAT) + (state.bills[player].goods.count(SEAT) if player in state.bills else 0)


def _other_side(state: Exchange, player: str, effect: Effect) -> list[str]:
    """Empty when the Treasurer would be dealing with the Treasurer."""
    if effect.each:
        return state.leftward(player)
    if effect.party == "left":
        return [state.leftward(player)[0]]
    if effect.party == "right":
        return [state.leftward(player)[-1]]
    if effect.party == "treasurer" and state.treasurer in state.playing:
        return [] if state.treasurer == player else [state.treasurer]
    return [BANK]


def _times(state: Exchange, player: str, effect: Effect) -> int:
    """How many times over the effect's amount is due."""
    if not effect.per:
        return 1
    if effect.per == "throw":
        return sum(state.dice)
    shares = sum(state.held(player, stock) for stock in ([effect.stock] if effect.stock else state.stocks))
    return shares if effect.per == "share" else shares // CERTIFICATE


def money(draft: Draft[Exchange], player: str, effect: Effect, label: str, rule: str) -> None:
    times, others = _times(draft.state, player, effect), _other_side(draft.state, player, effect)
    amount = times * effect.amount
    if not (amount and others):
        if not effect.who:  # When all obey, saying who is left out would tell the table what they hold.
            draft.emit(NothingOwed(player, rule=rule if others else "neighbours"))
        return
    for other in others:
        if effect.outgoing:
            draft.emit(Levied(player, other, amount, effect, times, label, rule=rule))
        elif other == BANK:
            draft.emit(Collected(player, amount, effect, times, label, rule=rule))
        else:
            draft.emit(Levied(other, player, amount, effect, times, label, rule=rule))


def goods(draft: Draft[Exchange], player: str, effect: Effect) -> None:
    """Shares or a seat change hands for nothing, as far as the giver has them."""
    state, asset, before = draft.state, effect.stock or SEAT, len(draft.events)
    for other in _other_side(state, player, effect):
        giver, taker = (player, other) if effect.outgoing else (other, player)
        spare = state.count(giver, asset) - bills.ordered(state, giver).count(asset) * CERTIFICATE
        amount = min(effect.amount if effect.stock else 1, spare)
        second_seat = asset == SEAT and taker != BANK and seats_of(state, taker)
        if amount and not second_seat:
            draft.emit(Received(giver, taker, asset, amount, rule="gifts"))
    if len(draft.events) == before and not effect.who:
        draft.emit(NothingOwed(player, rule="gifts"))
