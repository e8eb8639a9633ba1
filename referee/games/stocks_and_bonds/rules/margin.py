"""Margin: who may borrow, the charge, calls, and the reserve."""

from itertools import combinations

from referee.core import shared
from referee.core.rules import Refusal
from referee.core.state import CASH
from referee.core.steps import Draft
from referee.core.text import dollars, listed
from referee.games.stocks_and_bonds.rules.events.money import (
    DebtPaid,
    MarginCalled,
    MarginCharged,
    MarginRepaid,
    Ruined,
)
from referee.games.stocks_and_bonds.rules.state import BONDS, DEBT, LABELS, Market

CALL_PRICE = 25


def charge_on(total: int) -> int:
    return total // 20


def reserve(state: Market, total: int) -> int:
    """The cash that a player with this margin total must hold as the year ends."""
    return total if state.period == state.years else charge_on(total)


def shortfall(state: Market, player: str) -> int:
    owed = state.margin(player)
    return max(0, reserve(state, owed) - state.held(player, CASH)) if owed else 0


def who_is_short(state: Market) -> tuple[str, ...]:
    if state.house["margin"] == "off":
        return ()
    return tuple(player for player in state.playing if shortfall(state, player))


def debtors(state: Market) -> list[str]:
    if state.house["margin"] == "off":
        return []
    return [player for player in state.playing if DEBT in state.books[player] and state.held(player, DEBT)]


def can_raise(state: Market, player: str) -> int:
    surpluses = (state.value(player, security) - state.balance(player, security) for security in LABELS)
    return state.held(player, CASH) + sum(surplus for surplus in surpluses if surplus > 0)


def require_credit(state: Market, player: str, security: str) -> None:
    instead = "Leave out `margin` to pay cash."
    if state.house["margin"] == "off":
        raise Refusal("This game is played without margin.", "margin=", instead)
    if state.first_cash_purchase.get(player, state.period) >= state.period:
        reason = f"{state.subject(player)} may buy on margin only from the year after a first cash purchase."
        raise Refusal(reason, "margin", instead).about(player)
    if state.period == state.years:
        raise Refusal("Nobody buys on margin in the last year.", "margin", instead)
    if security != BONDS and state.prices[security] <= CALL_PRICE:
        reason = f"{LABELS[security]} is at ${state.prices[security]}, where a balance would be called at once."
        raise Refusal(reason, "margin-limits", instead)


def require_no_debt(state: Market, player: str) -> None:
    if debt := state.held(player, DEBT):
        has = f"{'have' if player == state.reader else 'has'} {dollars(state.held(player, CASH))}"
        reason = f"{state.does(player, 'owes', 'owe')} a called {dollars(debt)} and {has}."
        raise Refusal(reason, "called-debt", f"{state.subject(player)} must sell first.", for_anyone=True).about(player)


def charge_and_call(draft: Draft[Market]) -> None:
    state = draft.state
    for player in state.playing:
        if not (total := state.margin(player)):
            continue
        charge = charge_on(total)
        draft.emit(MarginCharged(player, total, charge, max(0, charge - state.held(player, CASH))))
        for stock, price in state.quotes().items():
            if price <= CALL_PRICE and (balance := state.balance(player, stock)):
                draft.emit(MarginCalled(player, stock, price, balance))
        if (debt := state.held(player, DEBT)) and (most := can_raise(state, player)) < debt:
            _ruin(draft, player, debt, most, "called-debt")
    collect_debts(draft)


def collect_debts(draft: Draft[Market]) -> None:
    state = draft.state
    for player in debtors(state):
        debt = state.held(player, DEBT)
        if state.held(player, CASH) >= debt:
            draft.emit(DebtPaid(player, debt))
        elif can_raise(state, player) < debt:
            reason = f"That would leave {state.party(player)} unable to raise the called {dollars(debt)}."
            raise Refusal(
                reason, "called-debt", "First sell what is worth more than its balance.", for_anyone=True
            ).about(player)


def close_year(draft: Draft[Market]) -> None:
    """Holds everyone to the reserve, and in the last year repays all balances."""
    state = draft.state
    short = {player: _best_position(state, player) for player in state.playing if shortfall(state, player)}
    if able := [player for player, (cash, needs) in short.items() if cash >= needs]:
        what = "the whole margin total" if state.period == state.years else "next year's margin charge"
        gaps = listed(f"{state.name(player)} is {dollars(shortfall(state, player))} short" for player in able)
        raise Refusal(f"{gaps} of {what}.", "reserve", f"{listed(map(state.name, able))} must sell first.").about(*able)
    for player, (cash, needs) in short.items():
        _ruin(draft, player, needs, cash, "shortage")
    if state.period == state.years:
        for player in state.playing:
            for security in LABELS:
                if balance := state.balance(player, security):
                    draft.emit(MarginRepaid(player, security, balance, rule="reserve"))


def _best_position(state: Market, player: str) -> tuple[int, int]:
    """The cash held and the reserve needed after whichever sales leave the player best off."""
    holdings = [(state.value(player, security), state.balance(player, security)) for security in LABELS]
    # Selling at a loss can still help, since it also takes a balance out of the charge.
    losing = [(value, balance) for value, balance in holdings if value < balance]
    positions = []
    for size in range(len(losing) + 1):
        for sold in combinations(losing, size):
            cash = can_raise(state, player) + sum(value - balance for value, balance in sold)
            total = sum(balance for _, balance in losing) - sum(balance for _, balance in sold)
            positions.append((cash, reserve(state, total)))
    return max(positions, key=lambda position: position[0] - position[1])


def _ruin(draft: Draft[Market], player: str, needs: int, most: int, rule: str) -> None:
    draft.emit(Ruined(player, needs, most, rule=rule))
    shared.retire(draft, player, "bankrupt", rule)
