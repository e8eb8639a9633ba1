"""Two simple plans, played by the game's own rules under the throws and cards that the table had."""

from collections.abc import Sequence

from msgspec.structs import replace

from referee.core.entries import Lesson, Roll
from referee.core.events import Seated
from referee.core.hooks.results import Decide, Yardstick
from referee.core.state import BANK, CASH
from referee.core.steps import Step, evolve
from referee.games.stocks_and_bonds.rules.entries import Buy, Draw, Lot, Next
from referee.games.stocks_and_bonds.rules.state import BONDS, Market
from referee.games.stocks_and_bonds.rules.trading import buys

_SAVER, _SPREADER = "saver", "spreader"
# The usual stake cannot buy a round lot of all nine stocks. So that plan plays with a stake
# this many times as large, and its worth is scaled back down.
_SCALE = 10_000


def yardsticks(decide: Decide, steps: Sequence[Step], first_year: int) -> list[Yardstick]:
    first = steps[0].state
    assert isinstance(first, Market)
    stake = int(first.house["cash"])
    empty_table = replace(first, names={}, playing=(), books={BANK: {}})
    state = evolve(empty_table, [Seated(_SAVER, _SAVER, stake), Seated(_SPREADER, _SPREADER, stake * _SCALE)])
    saved, spread = [], []
    for step in steps:
        if isinstance(step.entry, Roll | Draw | Next | Lesson):
            state = decide(state, step.entry).state
            may_buy = state.floor in ("buying", "open") and state.period >= first_year and not state.finished
            if may_buy and not isinstance(step.entry, Lesson):
                state = _invest(decide, state, _SAVER, [BONDS])
                state = _invest(decide, state, _SPREADER, [stock for stock, price in state.quotes().items() if price])
        saved.append(state.worth(_SAVER))
        spread.append((state.worth(_SPREADER) + _SCALE // 2) // _SCALE)
    return [
        Yardstick("All bonds", "Each year, buys every $1,000 bond that its cash allows.", tuple(saved)),
        Yardstick(
            "Even spread",
            "Each year, splits its cash equally among the stocks, in fractions of a lot. It never sells.",
            tuple(spread),
        ),
    ]


def _invest(decide: Decide, state: Market, player: str, securities: list[str]) -> Market:
    lots = []
    for security in securities:
        if quantity := buys(state.held(player, CASH) // len(securities), security, state.prices[security]):
            lots.append(Lot(security, quantity))
    return decide(state, Buy(player, tuple(lots))).state if lots else state
