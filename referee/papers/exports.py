"""The game as text to take home: its transcript, its edition, and spreadsheets of transfers and results."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from decimal import Decimal

from msgspec.structs import replace

from referee.core.entries import New
from referee.core.game import Game
from referee.core.state import CASH, State
from referee.core.steps import Step
from referee.views.results import period_ends, ranked

MOST_WORTH_COLUMNS = 100

Cell = str | int | Decimal

# A spreadsheet may split a row at another separator than the comma, and then quotes protect nothing.
# So a formula can begin at the start of a cell, or after anything that may be taken for a separator.
_SIGNS = "=+@＝＋－＠-"
_FORMULA_START = re.compile(rf"""(?:^|[;,|\t\r\n])[\s"]*(?=[{_SIGNS}])|[\s:]"*(?=[{_SIGNS}]\S)""")


def transcript(game: Game[State], head: Step) -> list[str]:
    first, *steps = head.path()
    assert isinstance(first.entry, New)
    opening = replace(first.entry, edition="").spell(first.state)
    return [opening, *game.edition(first.state), *(step.entry.spell(step.before) for step in steps)]


def transfers_csv(head: Step) -> str:
    columns = ("entry", head.state.period_name, "event", "from", "to", "asset", "amount", "rule", "description")
    name, label = head.state.name, head.state.label
    rows: list[Sequence[Cell]] = []
    for step in head.path():
        state = replace(step.state, names=head.state.names)
        for event in step.events:
            for source, target, asset, amount in event.transfers():
                what = str(event.__struct_config__.tag), name(source), name(target), label(asset)
                rows.append((step.number, step.before.period, *what, amount, event.rule, event.tell(state)))
    return _spreadsheet(columns, rows)


def results_csv(game: Game[State], head: Step) -> str:
    """A row for each player, in rank order."""
    state, steps = head.state, head.path()
    places = {place.player: place.rank for place in state.standings()}
    stake, income = int(state.house["cash"]), game.results.income(steps)
    trades = Counter(player for step in steps for event in step.events for player in game.results.traders(event))
    ends = period_ends(game, steps, MOST_WORTH_COLUMNS)
    columns = ["place", "player", "worth", "cash", "return_percent", "income", "trades", "status"]
    columns += [f"worth_{period.lower().replace(' ', '_')}" for period in ends]
    rows: list[Sequence[Cell]] = []
    for player in ranked(state):
        worth, status = state.worth(player), state.out.get(player, "playing")
        # One who left handed everything back, and did not lose it.
        percent = _percent(worth - stake, stake) if stake and status != "left" else ""
        money = worth, state.held(player, CASH), percent, income.get(player, 0)
        worths = (end.state.worth(player) if player in end.state.playing else "" for end in ends.values())
        rows.append((places.get(player, ""), state.name(player), *money, trades[player], status, *worths))
    return _spreadsheet(columns, rows)


def _percent(part: int, whole: int) -> Decimal:
    return Decimal(f"{Decimal(100 * part) / whole:.2f}")


def _spreadsheet(columns: Sequence[str], rows: Iterable[Sequence[Cell]]) -> str:
    output = io.StringIO()
    csv.writer(output).writerow(columns)
    writer = csv.writer(output, quoting=csv.QUOTE_NONNUMERIC)
    for row in rows:
        writer.writerow(_as_text(cell) if isinstance(cell, str) else cell for cell in row)
    return output.getvalue()


def _as_text(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from reading what follows as a formula."""
    return _FORMULA_START.sub(r"\g<0>'", cell)
