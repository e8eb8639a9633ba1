"""Writes rows as CSV, in which nobody's text can run as a formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal

Cell = str | int | Decimal

# A spreadsheet may split a row at another separator than the comma, and then quotes protect nothing.
# So a formula can begin at the start of a cell, or after anything that may be taken for a separator.
_SIGNS = "=+@＝＋－＠-"
_FORMULA_START = rf"""(?:^|[;,|\t\r\n])[\s"]*(?=[{_SIGNS}])|[\s:]"*(?=[{_SIGNS}]\S)"""


def spreadsheet(columns: Sequence[str], rows: Iterable[Sequence[Cell]]) -> str:
    output = io.StringIO()
    csv.writer(output).writerow(columns)
    writer = csv.writer(output, quoting=csv.QUOTE_NONNUMERIC)
    for row in rows:
        writer.writerow(as_text(cell) if isinstance(cell, str) else cell for cell in row)
    return output.getvalue()


def as_text(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from reading what follows as a formula."""
    return re.sub(_FORMULA_START, r"\g<0>'", cell)
