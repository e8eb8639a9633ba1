"""What the results say of Bulls and Bears."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from referee.core.events import Event
from referee.core.hooks.results import Earning, GameResults
from referee.core.state import BANK, State
from referee.core.steps import Step
from referee.core.text import dollars
from referee.games.bulls_and_bears.answers.money import charges_paid
from referee.games.bulls_and_bears.rules.events.charges import FeeCharged, FeeLapsed, PurchaseOrdered, TollCharged
from referee.games.bulls_and_bears.rules.events.money import Collected, Sold, Traded, WarrantUsed
from referee.games.bulls_and_bears.rules.state import CERTIFICATE


def corners(steps: Sequence[Step]) -> list[Earning]:
    """What each corner brought its holder, the best first."""
    paid: defaultdict[tuple[str, str], int] = defaultdict(int)
    unclaimed: Counter[tuple[str, str]] = Counter()
    for _, charge, amount in charges_paid(steps):
        if isinstance(charge, FeeCharged | TollCharged) and charge.creditor != BANK:
            paid[charge.creditor, charge.subject()] += amount
    for event in (event for step in steps for event in step.events):
        if isinstance(event, FeeLapsed):
            unclaimed[event.fee.holder, event.fee.stock] += event.fee.amount
    earnings = []
    for holder, stock in dict.fromkeys([*paid, *unclaimed]):
        missed = unclaimed[holder, stock]
        detail = f"{dollars(missed)} more was never claimed" if missed else ""
        earnings.append(Earning(holder, steps[-1].state.label(stock), paid[holder, stock], detail))
    return sorted(earnings, key=lambda earning: -earning.amount)


def income(steps: Sequence[Step]) -> dict[str, int]:
    """Money collected from spaces and cards, and what corners earned."""
    totals: Counter[str] = Counter()
    for event in (event for step in steps for event in step.events):
        if isinstance(event, Collected):
            totals[event.player] += event.amount
    for corner in corners(steps):
        totals[corner.player] += corner.amount
    return totals


def traders(event: Event) -> tuple[str, ...]:
    if isinstance(event, Traded):
        return event.player, event.other
    if isinstance(event, PurchaseOrdered):
        return (event.debtor,)
    return (event.player,) if isinstance(event, Sold | WarrantUsed) else ()


def lot(state: State, asset: str) -> int:
    return CERTIFICATE if asset in state.quotes() else 1


RESULTS = GameResults(
    income=income, traders=traders, lot=lot, earnings_title="What each corner earned", earnings=corners
)
