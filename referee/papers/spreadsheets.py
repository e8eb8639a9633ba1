"""Writes rows as CSV or as a workbook, in which nobody's text can run as a formula."""

import csv
import io
import re
from collections.abc import Sequence
from decimal import Decimal
from typing import TYPE_CHECKING

from msgspec import Struct

if TYPE_CHECKING:
    from openpyxl.worksheet.worksheet import Worksheet

Cell = str | int | Decimal
WORKBOOK = ".xlsx"

# A spreadsheet may split a row at another separator than the comma, and then quotes protect nothing.
# So a formula can begin at the start of a cell, or after anything that may be taken for a separator.
_SIGNS = "=+@＝＋－＠-"
_FORMULA_START = rf"""(?:^|[;,|\t\r\n])[\s"]*(?=[{_SIGNS}])|[\s:]"*(?=[{_SIGNS}]\S)"""


class Spreadsheet(Struct, frozen=True):
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]

    def as_csv(self) -> str:
        output = io.StringIO()
        csv.writer(output).writerow(self.columns)
        writer = csv.writer(output, quoting=csv.QUOTE_NONNUMERIC)
        for row in self.rows:
            writer.writerow(as_text(cell) if isinstance(cell, str) else cell for cell in row)
        return output.getvalue()

    def as_file(self, ending: str) -> bytes:
        """A CSV file begins with a byte order mark, without which Excel misreads accents."""
        return self._as_workbook() if ending.lower() == WORKBOOK else self.as_csv().encode("utf-8-sig")

    def _as_workbook(self) -> bytes:
        from openpyxl import Workbook  # The library is slow to load.

        workbook, output = Workbook(), io.BytesIO()
        sheet = workbook.worksheets[0]
        for row_number, row in enumerate([self.columns, *self.rows], 1):
            for column_number, value in enumerate(row, 1):
                put(sheet, row_number, column_number, value)
        for cell in sheet[1]:
            sheet.column_dimensions[cell.coordinate.removesuffix("1")].width = max(len(str(cell.value)) + 2, 12)
        sheet.freeze_panes = "A2"
        workbook.save(output)
        return output.getvalue()


def put(sheet: "Worksheet", row: int, column: int, value: Cell) -> None:
    """Text is stored as text, although openpyxl takes whatever begins with `=` for a formula."""
    cell = sheet.cell(row, column)
    cell.value = None if value == "" else value
    if value and isinstance(value, str):
        cell.data_type = "s"


def as_text(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from reading what follows as a formula."""
    return re.sub(_FORMULA_START, r"\g<0>'", cell)
