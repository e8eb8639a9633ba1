"""The game's report: standings, results, charts, and each player's record."""

from collections.abc import Sequence

from referee.core.game import Game
from referee.core.state import CASH, State
from referee.core.steps import Step
from referee.core.text import dollars, signed_dollars
from referee.core.views import Block, Chart, Grid, Item, Items, Row
from referee.record.history import History
from referee.views.corrections import by_name
from referee.views.results import final_blocks, period_ends, ranked, result_grids, results
from referee.views.standings import standings, standings_list
from referee.views.statement import Statements

_MOST_POINTS = 120
_MOST_CHARTED = 7  # With the two plans, as many lines as there are colours.


def report(history: History, player: str | None = None) -> list[Block]:
    """One player's leaves out the others' figures until the end."""
    now, game = history.now, history.game
    state, steps = now.state, now.head.path()
    players = [player] if player else list(state.names)
    ends = {"Start": steps[0], **period_ends(game, steps, _MOST_POINTS)}
    blocks: list[Block] = []
    if player:
        blocks += [_own_standing(state, player), *final_blocks(game, now.head, player)]
        if state.finished:
            blocks.append(standings_list(state))
    else:
        blocks += [standings(state), *result_grids(game, now.head)]
    if len(ends) > 1:
        blocks.append(_worth_chart(game, ends, now.head, players))
    if game.results.market:
        blocks += game.results.market(steps)
    elif state.finished or not player:
        blocks += game.views.summary(state)
    for one in players:
        if game.results.sheet:
            blocks.append(_titled(game.results.sheet(steps, one), state.name(one)))
        elif not player:
            blocks.append(_titled(_account(steps, one), state.name(one)))
    if player:
        blocks.append(_titled(_statement(history, player), state.name(player)))
    return blocks


def _own_standing(state: State, player: str) -> Items:
    items = [Item("Worth", dollars(state.worth(player)))]
    for asset, value in state.values(player).items():
        items.append(
            Item("Cash" if asset == CASH else state.describe(asset, state.held(player, asset)), dollars(value))
        )
    return Items(f"{state.name(player)}: {state.out.get(player, 'holdings')}", tuple(items))


def _titled(grid: Grid, name: str) -> Grid:
    return Grid(f"{name}: {grid.title}", grid.columns, grid.rows, grid.align, grid.note)


def _labels(ends: dict[str, Step]) -> Row:
    return tuple(period.split()[-1] for period in ends)


def _worth_chart(game: Game[State], ends: dict[str, Step], head: Step, players: Sequence[str]) -> Chart:
    state = head.state
    charted = [player for player in ranked(state) if player in players][:_MOST_CHARTED]
    series = [(state.name(player), tuple(_worth(step, player) for step in ends.values())) for player in charted]
    for plan in results(game, head).plans:
        series.append((plan.name, tuple(plan.worths[step.depth] for step in ends.values())))
    leaders = f": the first {len(charted)}" if len(charted) < len(players) else ""
    return Chart(f"Worth by {state.period_name}{leaders}", _labels(ends), tuple(series))


def _worth(step: Step, player: str) -> int | None:
    state = step.state
    return state.worth(player) if player in state.names and state.out.get(player) != "left" else None


def _account(steps: Sequence[Step], player: str) -> Grid:
    """The player's part in the entries that stand."""
    rows, cash = [], 0
    for step in steps:
        for event in step.events:
            if player in event.parties():
                change = event.changes(player).get(CASH, 0)
                cash += change
                money = signed_dollars(change) if change else "", dollars(cash)
                rows.append((str(step.number), str(step.before.period), event.tell(step.state), *money))
    return Grid("Account", ("Entry", steps[0].state.period_name.title(), "What", "Change", "Cash"), tuple(rows), ">><")


def _statement(history: History, player: str) -> Grid:
    """The statement that the player's phone shows, whole and from the start."""
    rows = []
    statements = Statements(history, tell=by_name)
    for line in reversed(statements.latest(history.now, player, history.now.number)):
        what = [line.summary, *line.workings] if line.is_correction else [*line.workings]
        if line.mark:
            what.append(f"[{line.mark}. Now: {line.now}]" if line.now else f"[{line.mark}]")
        rows.append((str(line.number), line.when.split()[-1], " ".join(what), line.amount, line.balance))
    note = "A line keeps the figures that it first had. An undo or a repair has its own line for the difference."
    return Grid(
        "Account", ("Entry", history.now.state.period_name.title(), "What", "Change", "Cash"), tuple(rows), ">><", note
    )
