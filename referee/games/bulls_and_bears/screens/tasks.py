"""What the banner tells a player to do next in Bulls and Bears."""

from referee.core.hooks.forms import DEAL, Task
from referee.core.rules import THROWS
from referee.core.state import CASH
from referee.core.text import dollars
from referee.games.bulls_and_bears.rules import bills
from referee.games.bulls_and_bears.rules.state import SEAT_PRICE, Exchange
from referee.games.bulls_and_bears.rules.waiting import need


def task(state: Exchange, player: str) -> Task | None:
    now = need(state)
    if now in ("stock", "board") or state.walk:
        return Task("Wait while the host teaches the referee your box", is_urgent=False)
    if now == "bill" and player in state.bills:
        return _raising_cash(state, player)
    return _on_their_turn(state, now) if player == state.on_turn() else None


def _raising_cash(state: Exchange, player: str) -> Task:
    owed = bills.owes(state, player)
    if debtor := _debtor_to_wait_for(state, player):
        return Task(f"You owe {dollars(owed)}. Wait for {state.name(debtor)} to pay you first", is_urgent=False)
    words = f"You owe {dollars(owed)}. Sell to raise {dollars(owed - state.held(player, CASH))}"
    return Task(words, "Tap Sell, then Cover my bill", ("sell", "claim", "warrant", DEAL))


def _debtor_to_wait_for(state: Exchange, player: str) -> str:
    """Someone whose payment may spare this player a sale. Of two who owe each other, the earlier bill goes first."""
    debtors = list(state.bills)
    for debtor, bill in state.bills.items():
        is_owed_too = any(debtor in other.owed for other in state.bills.values())
        if player in bill.owed and (not is_owed_too or debtors.index(debtor) < debtors.index(player)):
            return debtor
    return ""


def _on_their_turn(state: Exchange, now: str) -> Task | None:
    if state.pause:
        return Task(f"Read out space {state.pause.space} to the host")
    if now == "order":
        words = f"Sell 1 {state.label(state.orders[0])}: the Exchange pays {dollars(state.throw_price)}"
        return Task(words, "Tap Settle", ("settle", DEAL))
    if now == "card" and state.house.get(THROWS.name) == "referee" and state.cards:
        return Task("Wait for the referee to draw your card", is_urgent=False)
    tasks = {
        "opening": Task("Throw for Treasurer", "Tap Throw", ("roll",)),
        "throw": Task("Throw again" if state.doubles else "Your throw", "Tap Throw", ("roll",)),
        "seat": Task(f"You may buy a seat for {dollars(SEAT_PRICE)}", "Tap Seat", ("buy", "settle", DEAL)),
        "card": Task("Ask the host to draw your card" if state.invented else "Draw a card, and read it to the host"),
        "manual": Task("Settle this move with the host"),
    }
    return tasks.get(now)


def is_due_to_throw(state: Exchange, player: str) -> bool:
    """The next throw is this player's, although a fee that was claimed meanwhile may have to be paid first."""
    return state.on_turn() == player and not state.throwing and need(state) in ("opening", "throw", "bill")
