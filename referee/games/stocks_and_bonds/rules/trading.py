"""Buying, selling and repaying."""

from bisect import bisect_left

from referee.core import limits, shared
from referee.core.entries import HandTransfer
from referee.core.rules import Refusal
from referee.core.state import CASH
from referee.core.steps import Draft
from referee.core.text import dollars
from referee.games.stocks_and_bonds.rules import margin
from referee.games.stocks_and_bonds.rules.entries import Buy, Pass, Repay, Sell, Trade
from referee.games.stocks_and_bonds.rules.events.money import Bought, MarginRepaid, Sold
from referee.games.stocks_and_bonds.rules.events.year import Passed
from referee.games.stocks_and_bonds.rules.state import BONDS, LABELS, Market
from referee.games.stocks_and_bonds.rules.waiting import out_of_order


def round_lot(security: str) -> int:
    return 1000 if security == BONDS else 10


def loan_on(cost: int) -> int:
    """What a buyer on margin owes."""
    return cost // 2


def spare_cash(state: Market, player: str) -> int:
    cash, total = state.held(player, CASH), state.margin(player)
    return max(0, cash - margin.reserve(state, total)) if total else cash


def buys(cash: int, security: str, price: int) -> int:
    """How much of the security this cash pays for, in round lots."""
    return min(cash // price, limits.AMOUNT) // round_lot(security) * round_lot(security) if price else 0


def affordable(state: Market, player: str, security: str, on_margin: bool = False) -> int:
    """The most that the player can buy and still hold the reserve."""
    spare, price = spare_cash(state, player), state.prices[security]
    if not on_margin:
        return buys(spare, security, price)
    cash, total = state.held(player, CASH), state.margin(player)

    def too_many(quantity: int) -> bool:
        half = loan_on(quantity * price)
        return cash - half < margin.reserve(state, total + half)

    size = round_lot(security)
    return bisect_left(range(size, buys(2 * spare, security, price) + 1, size), True, key=too_many) * size


def may_sell(state: Market, player: str) -> bool:
    return state.floor in ("selling", "open") or (state.floor == "buying" and margin.shortfall(state, player) > 0)


def _require_floor(state: Market, player: str) -> None:
    shared.require_playing(state, player)
    if state.floor == "closed":
        raise out_of_order(state, "The floor is closed until this year's prices are posted.")


def _require_lot(state: Market, security: str, quantity: int) -> None:
    size = round_lot(security)
    if not state.prices[security]:
        raise Refusal(
            f"{LABELS[security]} is bankrupt this year.",
            "bankrupt-stock",
            "It trades again next year.",
            for_anyone=True,
        )
    if quantity > limits.AMOUNT:
        raise Refusal(f"One trade goes up to {limits.AMOUNT:,}.", "lots", "Make several.", for_anyone=True)
    if quantity <= 0 or quantity % size:
        unit = "Bonds are counted in dollars, by the thousand" if security == BONDS else "Shares go in tens"
        below = quantity // size * size
        raise Refusal(
            f"{unit}, not {quantity:,}.",
            "lots",
            f"Try {f'{below} or ' if below else ''}{below + size}.",
            for_anyone=True,
        )


def _reserve_needed(state: Market, player: str, cash: int, total: int) -> str:
    what = "the margin total" if state.period == state.years else "next year's margin charge"
    needed = dollars(margin.reserve(state, total))
    return f"That would leave {state.party(player)} {dollars(cash)}, less than {what} of {needed}."


def buy(draft: Draft[Market], entry: Buy) -> None:
    state, player = draft.state, entry.player
    _require_floor(state, player)
    margin.require_no_debt(state, player)
    if state.floor == "selling":
        raise Refusal("Buying opens after selling.", "floors", "Type `next` when everyone has sold.")
    for lot in entry.lots:
        _require_lot(state, lot.security, lot.quantity)
        if lot.margin:
            margin.require_credit(state, player, lot.security)
        price = state.prices[lot.security]
        borrowed = loan_on(lot.quantity * price) if lot.margin else 0
        cash, down = state.held(player, CASH), lot.quantity * price - borrowed
        total = state.margin(player) + borrowed
        if cash - down < margin.reserve(state, total):
            most = affordable(state, player, lot.security, lot.margin)
            instead = f"The most is {state.describe(lot.security, most)}." if most else "Not even one lot fits."
            if cash >= down:
                raise Refusal(
                    _reserve_needed(state, player, cash - down, total), "shortage", instead, for_anyone=True
                ).about(player)
            cost = f"{state.describe(lot.security, lot.quantity)} would take {dollars(down)}"
            cost += " as its down payment" if borrowed else ""
            verb = ("would have", "would have") if draft.events else ("has", "have")
            has = f"{state.does(player, *verb, opening=False)} {dollars(cash)}"
            raise Refusal(f"{cost}, and {has}.", "buying", instead, for_anyone=True).about(player)
        draft.emit(Bought(player, lot.security, lot.quantity, price, borrowed, "margin" if borrowed else "buying"))


def sell(draft: Draft[Market], entry: Sell) -> None:
    state, player = draft.state, entry.player
    _require_floor(state, player)
    if not may_sell(state, player):
        raise Refusal(
            "The floor is open for buying only.", "floors", "Sales come first each year, from Year 2.", for_anyone=True
        )
    for lot in entry.lots:
        held = state.held(player, lot.security)
        quantity = held if lot.whole and held else lot.quantity
        _require_lot(state, lot.security, quantity)
        shared.require_holding(state, player, lot.security, quantity, "selling")
        draft.emit(Sold(player, lot.security, quantity, state.prices[lot.security]))
    balances = {lot.security: balance for lot in entry.lots if (balance := state.balance(player, lot.security))}
    if (cash := state.held(player, CASH)) < (due := sum(balances.values())):
        reason = f"Any sale must repay all {dollars(due)} of its margin, and this one leaves only {dollars(cash)}."
        raise Refusal(reason, "repaying", "Sell more of it, or something else too.", for_anyone=True).about(player)
    for security, balance in balances.items():
        draft.emit(MarginRepaid(player, security, balance, rule="repaying"))


def repay(draft: Draft[Market], entry: Repay) -> None:
    state, player = draft.state, entry.player
    _require_floor(state, player)
    margin.require_no_debt(state, player)
    balance = state.balance(player, entry.security)
    amount = balance if entry.whole else entry.amount
    if not 0 < amount <= balance:
        owes = f"{state.does(player, 'owes', 'owe')} {dollars(balance) if balance else 'nothing'}"
        raise Refusal(
            f"{owes} on {LABELS[entry.security]}.", "repaying", "Repay all or part of a balance.", for_anyone=True
        ).about(player)
    shared.require_holding(state, player, CASH, amount, "repaying")
    draft.emit(MarginRepaid(player, entry.security, amount, rule="repaying"))
    if margin.shortfall(state, player):
        reason = _reserve_needed(state, player, state.held(player, CASH), state.margin(player))
        raise Refusal(
            reason,
            "shortage",
            "Sell first." if state.period == state.years else "Repay less, or sell first.",
            for_anyone=True,
        ).about(player)


def pass_floor(draft: Draft[Market], entry: Pass) -> None:
    _require_floor(draft.state, entry.player)
    draft.emit(Passed(entry.player))


def hand_transfer(draft: Draft[Market], entry: HandTransfer) -> None:
    if entry.asset != CASH:
        _require_lot(draft.state, entry.asset, entry.amount)
    shared.hand_transfer(draft, entry)


def largest(state: Market, trade: Trade, security: str, on_margin: bool = False) -> int:
    """The largest lot that could follow those already in the trade."""
    if isinstance(trade, Buy):
        draft = Draft(state.fork(), 0)
        buy(draft, trade)
        return affordable(draft.state, trade.player, security, on_margin)
    shared.require_playing(state, trade.player)
    earlier = [lot for lot in trade.lots if lot.security == security]
    if any(lot.whole for lot in earlier):
        return 0
    return max(0, state.held(trade.player, security) - sum(lot.quantity for lot in earlier))
