"""What a repair needs to know of Stocks & Bonds: the steps of a year, and how a trade can shrink."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations

from msgspec.structs import replace

from referee.core.entries import Entry, Roll
from referee.core.hooks.repairs import Awaited, GameRepairs
from referee.core.rules import Refusal
from referee.core.state import CASH
from referee.core.steps import Draft, Step
from referee.core.text import dollars, listed
from referee.games.stocks_and_bonds.rules import compensation, margin, posting
from referee.games.stocks_and_bonds.rules.entries import Buy, Compensate, Draw, Lot, Next, Repay, Sell, Trade
from referee.games.stocks_and_bonds.rules.events.year import FloorOpened
from referee.games.stocks_and_bonds.rules.state import BONDS, LABELS, STOCKS, Card, Market
from referee.games.stocks_and_bonds.rules.trading import buy, largest


def awaited(state: Market) -> Awaited:
    if state.finished or len(state.names) < 2:
        return ()
    if state.floor == "closed":
        return (posting.due(state),)
    debtors = margin.debtors(state)
    return ("margin call", *debtors) if debtors else ()


def stocks_not_thrown_for(state: Market) -> int:
    return len(STOCKS) - len(state.throws)


def likely_steps(state: Market) -> list[Entry]:
    if state.floor != "closed":
        short = dict.fromkeys((*margin.debtors(state), *margin.who_is_short(state)))
        holdings = ((player, security, state.held(player, security)) for player in short for security in LABELS)
        return [Sell(player, (Lot(security, held, whole=True),)) for player, security, held in holdings if held]
    if posting.due(state) != "card":
        return [Roll((total,)) for total in range(2, 13)]
    by_card = state.house["market"] == "card"
    return [Draw(card if by_card else replace(card, banner=None)) for card in (Card(), *state.undrawn())]


def no_longer_applies(state: Market, step: Step) -> bool:
    """A `next` that went from selling to buying would end the year, if the floor is now open to both."""
    opened_buying = isinstance(step.entry, Next) and any(isinstance(event, FloorOpened) for event in step.events)
    return opened_buying and state.floor == "open"


def step_before(state: Market, step: Step) -> Entry | None:
    """A floor that was open to both, and is now ordered, needs a `next` between selling and buying."""
    was_open = isinstance(step.before, Market) and step.before.floor == "open"
    return Next() if was_open and state.floor == "selling" and isinstance(step.entry, Buy | Next) else None


def doubt(state: Market, step: Step, year_changed: bool) -> str:
    """A sale that the referee demanded may not be one that the player made."""
    if not isinstance(step.entry, Sell) or not isinstance(step.before, Market):
        return ""
    player = step.entry.player
    if player in state.playing and _must_sell(step.before, player) and not _must_sell(state, player):
        return f"{state.name(player)} had to sell to cover margin, and no longer has to. Did this really happen?"
    return ""


def _must_sell(state: Market, player: str) -> bool:
    is_short = state.floor != "selling" and margin.shortfall(state, player) > 0
    return is_short or player in margin.debtors(state)


def smaller_trades(state: Market, entry: Entry) -> Iterator[Entry] | None:
    if isinstance(entry, Trade):
        return _cut_trade(state, entry)
    if isinstance(entry, Compensate):
        return compensation.smaller_collections(state, entry)
    return _cut_repayment(state, entry) if isinstance(entry, Repay) else None


def _cut_trade(state: Market, trade: Trade) -> Iterator[Entry]:
    kept: tuple[Lot, ...] = ()
    for lot in trade.lots:
        with suppress(Refusal):
            most = largest(state, replace(trade, lots=kept), lot.security, lot.margin)
            lots = (*kept, lot if lot.whole else replace(lot, quantity=min(lot.quantity, most)))
            if isinstance(trade, Buy):
                buy(Draft(state.fork(), 0), replace(trade, lots=lots))
            kept = lots if most else kept
    # A sale can also fail on one lot's margin balance, whatever its size.
    for size in range(len(kept), 0, -1):
        yield from (replace(trade, lots=lots) for lots in combinations(kept, size))


def _cut_repayment(state: Market, entry: Repay) -> Iterator[Entry]:
    if entry.player in state.playing:
        cash, total = state.held(entry.player, CASH), state.margin(entry.player)
        balance = state.balance(entry.player, entry.security)
        amount = min(balance if entry.whole else entry.amount, balance, cash)
        # Each dollar less frees a dollar of cash and needs at most a dollar more of reserve.
        while (
            amount > 0
            and state.period < state.years
            and (gap := margin.charge_on(total - amount) - (cash - amount)) > 0
        ):
            amount -= gap
        yield replace(entry, amount=amount, whole=False)


def why_refused(state: Market, entry: Entry, refusal: Refusal) -> str:
    if not isinstance(entry, Buy) or refusal.rule not in ("buying", "shortage"):
        return refusal.reason
    stocks = dict.fromkeys(lot.security for lot in entry.lots if lot.security != BONDS)
    prices = listed(f"{state.label(stock)} at {dollars(state.prices[stock])}" for stock in stocks)
    who = f"With {prices}, {state.party(entry.player)}" if prices else state.subject(entry.player)
    return f"{who} could not afford it. {refusal.reason}"


REPAIRS = GameRepairs(
    smaller_trades=smaller_trades,
    awaited=awaited,
    still_needed=stocks_not_thrown_for,
    no_longer_applies=no_longer_applies,
    forced_step=step_before,
    likely_steps=likely_steps,
    doubt=doubt,
    why_refused=why_refused,
    compensation=compensation.work_out,
    compensates_for=compensation.is_for,
)
