"""A gradebook that is an Excel workbook. Its other cells, formulas and sheets are kept."""

import io
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.cell.cell import MergedCell

from referee.core.rules import Refusal
from referee.papers.spreadsheets import put
from referee.papers.workbooks import reading, visible_sheets
from referee.standings.gradebook.sheets import Sheet


class Workbook:
    def __init__(self, name: str, data: bytes) -> None:
        self._name, self._data = name, data
        self.sheets = [Sheet(title, rows) for title, rows in visible_sheets(name, data).items()]
        has_drawings = any(part.startswith("xl/drawings/drawing") for part in ZipFile(io.BytesIO(data)).namelist())
        self.warnings = ["Check its pictures and charts, which may not all be kept."] if has_drawings else []

    def changed(self) -> bytes:
        with reading(self._name):
            book, output = load_workbook(io.BytesIO(self._data), rich_text=True), io.BytesIO()
        for sheet in self.sheets:
            for (row, column), value in sheet.changes.items():
                if isinstance(cell := book[sheet.title].cell(row + 1, column + 1), MergedCell):
                    raise Refusal(f"Cell {cell.coordinate} of {sheet.title} is merged.", instead="Unmerge it first.")
                put(book[sheet.title], row + 1, column + 1, value)
        book.save(output)
        return output.getvalue()
