"""What the report says of Stocks & Bonds."""

from collections.abc import Sequence

from referee.core.events import Event
from referee.core.game_results import GameResults
from referee.core.state import CASH
from referee.core.steps import Step
from referee.core.text import dollars, sentence
from referee.core.views import Grid, Row
from referee.games.stocks_and_bonds.events import Dealt, DividendPaid, InterestPaid, MarginCharged
from referee.games.stocks_and_bonds.state import BALANCES, BONDS, LABELS


def sheet(steps: Sequence[Step], player: str) -> Grid:
    """The Record Sheet."""
    rows: list[Row] = []
    cash = owed = 0
    for step in steps:
        for event in step.events:
            if not (changes := event.changes(player)):
                continue
            cash += changes.get(CASH, 0)
            owed += sum(changes.get(balance, 0) for balance in BALANCES.values())
            year = step.before.when().removeprefix("Year ")
            rows.append(
                (str(step.number), year, *_sheet_cells(event, changes), dollars(cash), dollars(owed) if owed else "")
            )
    columns = ("Entry", "Year", "Security", "Shares", "Price", "Paid", "Received", "Dividends and interest")
    return Grid("Record Sheet", (*columns, "Margin charges", "Cash", "Margin total"), tuple(rows), ">><")


def _sheet_cells(event: Event, changes: dict[str, int]) -> Row:
    security = event.subject() or next((asset for asset in changes if asset in LABELS), "")
    shares = f"{changes[security]:+,}" if security in changes else ""
    price = f"${event.price}" if isinstance(event, Dealt) and security != BONDS else ""
    what = LABELS.get(security, "")
    cash = changes.get(CASH, 0)
    column = (
        2 if isinstance(event, DividendPaid | InterestPaid) else 3 if isinstance(event, MarginCharged) else cash > 0
    )
    if event.rule not in ("buying", "selling", "dividends", "bonds"):
        note = "on margin" if event.rule == "margin" else event.gist
        what = f"{what} ({note})" if what else sentence(note)
    return (what, shares, price, *(dollars(abs(cash)) if cash and at == column else "" for at in range(4)))


RESULTS = GameResults(sheet=sheet)
