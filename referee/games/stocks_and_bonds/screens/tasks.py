"""What the banner tells a player to do next in Stocks & Bonds."""

from referee.core.autoplay import people
from referee.core.hooks.forms import Task
from referee.core.rules import THROWS
from referee.core.state import CASH
from referee.core.text import dollars
from referee.games.stocks_and_bonds.rules import margin
from referee.games.stocks_and_bonds.rules.state import DEBT, LABELS, Market
from referee.games.stocks_and_bonds.rules.waiting import waiting


def task(state: Market, player: str) -> Task:
    if state.floor == "closed":
        has_no_host = state.house.get(THROWS.name) == "referee" and len(people(state)) <= 1
        return Task(f"{waiting(state).headline}. Wait for the {'referee' if has_no_host else 'host'}", is_urgent=False)
    if need := need_to_sell(state, player):
        return Task(need, f"Tap {trade_button(state, player)}", ("sell", "repay"))
    floor = f"{state.when()}: {'trading' if state.floor == 'open' else state.floor} is open"
    # Who else is awaited goes unsaid, since on the selling floor it would tell who holds stock.
    if player in state.passed:
        return Task(f"{floor}. You are done: wait for the host", is_urgent=False)
    if state.floor == "selling" and not any(state.held(player, security) for security in LABELS):
        return Task(f"{floor}. You have nothing to sell: wait for the host", is_urgent=False)
    return Task(floor, f"Tap {trade_button(state, player)}, or I'm done", ("pass",), is_urgent=False)


def need_to_sell(state: Market, player: str) -> str:
    """Empty unless the year cannot go on until this player has raised cash."""
    if debt := state.held(player, DEBT):
        return f"Margin call. Sell to raise {dollars(debt - state.held(player, CASH))}"
    if state.floor in ("buying", "open") and (short := margin.shortfall(state, player)):
        purpose = "to repay your margin" if state.period == state.years else "for next year's margin charge"
        return f"Sell to raise {dollars(short)} {purpose}"
    return ""


def trade_button(state: Market, player: str) -> str:
    if state.floor == "selling" or need_to_sell(state, player):
        return "Sell"
    return "Buy" if state.floor == "buying" else "Trade"
