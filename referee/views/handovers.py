"""What must change hands at the table, for the paper to match the books."""

from collections import Counter
from collections.abc import Sequence

from referee.core.entries import Lesson
from referee.core.events import DEAL
from referee.core.state import CASH, State
from referee.core.steps import Step
from referee.core.views import Text

_Route = tuple[str, str]
"""The names of a giver and a taker."""


def _net(gone: Sequence[Step], come: Sequence[Step], present: State, with_cash: bool) -> dict[_Route, dict[str, str]]:
    """Each route's assets in words, with cash first."""
    net: Counter[tuple[str, str, str]] = Counter()
    states: dict[tuple[str, str, str], State] = {}  # Each can name a stock or a player that a repair removed.
    # The advice before the first throw already says what a new lesson deals.
    is_advised = len(gone) + len(come) == 1 and isinstance((gone or come)[0].entry, Lesson)
    for sign, steps in ((-1, gone), (1, come)):
        for step in steps:
            for event in step.events:
                for source, target, asset, amount in () if is_advised and event.rule == DEAL else event.transfers():
                    if (target, source, asset) in net:
                        source, target, amount = target, source, -amount
                    net[source, target, asset] += sign * amount
                    states[source, target, asset] = step.state
    bundles: dict[_Route, dict[str, str]] = {}
    for (source, target, asset), amount in sorted(net.items(), key=lambda item: item[0][2] != CASH):
        state = states[source, target, asset]
        if amount and (state.in_hand(asset) or (with_cash and asset == CASH)):
            ends = (source, target) if amount > 0 else (target, source)
            giver, taker = (present.names.get(account) or state.name(account) for account in ends)
            bundles.setdefault((giver, taker), {})[asset] = state.describe(asset, abs(amount))
    return bundles


def handovers(gone: Sequence[Step], come: Sequence[Step], present: State) -> list[Text]:
    """For the steps that no longer stand, and those that now do. A class has no certificates to hand over."""
    return [] if present.is_a_class else _line(_net(gone, come, present, with_cash=False), {})


def handovers_in_brief(step: Step, with_cash: bool) -> list[Text]:
    """A price follows its goods. `with_cash` gives it even where money is kept on paper and not handed over."""
    if step.state.is_a_class:
        return []
    bundles, prices = _net([], [step], step.state, with_cash), {}
    for (giver, taker), things in list(bundles.items()):
        if list(things) == [CASH] and (taker, giver) in bundles:
            prices[taker, giver] = f" for {bundles.pop((giver, taker))[CASH]}"
        elif list(things) == [CASH] and not step.state.in_hand(CASH):
            del bundles[giver, taker]
    return _line(bundles, prices)


def _line(bundles: dict[_Route, dict[str, str]], prices: dict[_Route, str]) -> list[Text]:
    routes = tuple(
        f"{giver} → {taker} {', '.join(things.values())}{prices.get((giver, taker), '')}"
        for (giver, taker), things in bundles.items()
    )
    return [Text("; ".join(routes), "handover", 2, parts=routes)] if bundles else []
