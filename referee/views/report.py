"""The game's report: standings, charts, each player's record and the log."""

from collections.abc import Callable, Sequence
from typing import Any

from referee.core.state import CASH
from referee.core.steps import Step
from referee.core.text import dollars, signed_dollars
from referee.core.views import Block, Chart, Grid
from referee.record.history import History
from referee.views.standings import standings_list

_MOST_POINTS = 120


def report(history: History, player: str | None = None) -> list[Block]:
    """One player's leaves out the others' figures until the end."""
    now, game = history.now, history.game
    state, steps = now.state, now.head.path()
    players = [player] if player else list(state.names)
    ends = _period_ends(steps)
    blocks: list[Block] = [standings_list(state)] if state.finished or not player else []
    if any(step.state.quotes() != state.quotes() for step in ends[1:]):
        prices = {state.label(stock): stock for stock in state.quotes()}
        blocks.append(_chart("Prices", ends, prices, lambda then, stock: then.quotes().get(stock)))
    else:
        blocks += [block for block in game.views.summary(state) if not player or state.finished]
    worths = {state.name(player): player for player in players}
    blocks.append(_chart("Worth", ends, worths, lambda then, p: then.worth(p) if p in then.names else None))
    for one in players:
        sheet = (game.results.sheet or _account)(steps, one)
        blocks.append(Grid(f"{state.name(one)}: {sheet.title}", sheet.columns, sheet.rows, sheet.align))
    return blocks


def _period_ends(steps: Sequence[Step]) -> list[Step]:
    ends = list({step.before.period: step for step in steps}.values())
    stride = -(-len(ends) // _MOST_POINTS)
    return [steps[0], *ends[::-stride][::-1]]


def _chart(title: str, ends: Sequence[Step], keys: dict[str, str], value: Callable[[Any, str], int | None]) -> Chart:
    labels = ("Start", *(step.before.when().split()[-1] for step in ends[1:]))
    series = tuple((name, tuple(value(step.state, key) for step in ends)) for name, key in keys.items())
    return Chart(f"{title} by {ends[0].state.period_name}", labels, series)


def _account(steps: Sequence[Step], player: str) -> Grid:
    rows, cash = [], 0
    for step in steps:
        for event in step.events:
            if player in event.parties():
                change = event.changes(player).get(CASH, 0)
                cash += change
                told = event.tell(step.state)
                rows.append(
                    (
                        str(step.number),
                        str(step.before.period),
                        told,
                        signed_dollars(change) if change else "",
                        dollars(cash),
                    )
                )
    return Grid("Account", ("Entry", steps[0].state.period_name.title(), "What", "Change", "Cash"), tuple(rows), ">><")
