"""The game as text to take home: its transcript, its edition, and spreadsheets of transfers and results."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from referee.core.entries import New
from referee.core.game import Game
from referee.core.limits import AT_A_TABLE
from referee.core.state import CASH, State
from referee.core.steps import Step
from referee.papers.spreadsheets import Cell, Spreadsheet
from referee.views.results import attendances, period_ends, player_results, review

MOST_WORTH_COLUMNS = 100


def transcript(game: Game[State], head: Step, is_a_class: bool = False) -> list[str]:
    """A class that has lost players must say that it is one, or its replay would show who is last."""
    first, *steps = head.path()
    assert isinstance(first.entry, New)
    house = first.state.as_a_class().house if is_a_class and len(head.state.names) <= AT_A_TABLE else first.entry.house
    opening = replace(first.entry, edition="", house=house).spell(first.state)
    lines = [step.entry.spell(step.before) for step in steps]
    if any(step.state.autoplay for step in steps):  # The transcript holds the moves of the referee's seats.
        lines = ["autoplay all pause", *lines, "autoplay all resume"]
    return [opening, *game.edition(first.state), *lines]


def transfers_sheet(head: Step) -> Spreadsheet:
    columns = ("entry", head.state.period_name, "event", "from", "to", "asset", "amount", "rule", "description")
    name, label = head.state.name, head.state.label
    rows: list[Sequence[Cell]] = []
    for step in head.path():
        state = replace(step.state, names=head.state.names)
        for event in step.events:
            for source, target, asset, amount in event.transfers():
                what = str(event.__struct_config__.tag), name(source), name(target), label(asset)
                rows.append((step.number, step.before.period, *what, amount, event.rule, event.tell(state)))
    return Spreadsheet(columns, rows)


def results_sheet(game: Game[State], head: Step) -> Spreadsheet:
    """A row for each player, in rank order."""
    state, steps = head.state, head.path()
    income = game.results.income(steps)
    trades = Counter(player for step in steps for event in step.events for player in game.results.traders(event))
    ends = period_ends(game, head, MOST_WORTH_COLUMNS)
    columns = ["place", "player", "worth", "cash", "return_percent", "income", "trades", "status"]
    columns += [f"worth_{end.name.lower().replace(' ', '_')}" for end in ends]
    choices, attended = review(game, head), attendances(game, head)
    last_cells = {player: choices.columns(player) if choices else {} for player in state.names}
    if any(attendance.by_referee for attendance in attended.values()):
        for player, cells in last_cells.items():
            cells[f"{state.period_name}s_by_referee"] = attended[player].by_referee
    columns += next(iter(last_cells.values()), ())
    rows: list[Sequence[Cell]] = []
    for result in player_results(game, head):
        player, percent = result.player, result.return_percent
        money = result.worth, state.held(player, CASH), "" if percent is None else round(percent, 2)
        worths = (end.step.state.worth(player) if player in end.step.state.playing else "" for end in ends)
        play = income.get(player, 0), trades[player], result.status
        rows.append((result.place or "", result.name, *money, *play, *worths, *last_cells[player].values()))
    return Spreadsheet(columns, rows)
