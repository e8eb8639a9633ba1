"""A gradebook that is an Excel workbook. Its other cells, formulas and sheets are kept."""

import io
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.cell.cell import MergedCell

from referee.core.rules import Refusal
from referee.papers.spreadsheets import put
from referee.standings.gradebook.sheets import Sheet

_MOST_BYTES_UNPACKED = 20_000_000
_MOST_CELLS = 2_000_000


class Workbook:
    def __init__(self, name: str, data: bytes) -> None:
        self._name, self._data = name, data
        with self._reading():
            parts = ZipFile(io.BytesIO(data)).infolist()
            if sum(part.file_size for part in parts) > _MOST_BYTES_UNPACKED:
                raise Refusal(f"{name} holds too much.", instead="Copy the class's sheet to a workbook of its own.")
            # A name may come from a formula, so the cells are read as Excel last showed them.
            with closing(load_workbook(io.BytesIO(data), read_only=True, data_only=True)) as book:
                shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
                shown.sort(key=lambda sheet: sheet is not book.active)
                self.sheets = [Sheet(sheet.title, self._as_text(sheet)) for sheet in shown]
        has_drawings = any(part.filename.startswith("xl/drawings/drawing") for part in parts)
        self.warnings = ["Check its pictures and charts, which may not all be kept."] if has_drawings else []

    def changed(self) -> bytes:
        with self._reading():
            book, output = load_workbook(io.BytesIO(self._data), rich_text=True), io.BytesIO()
        for sheet in self.sheets:
            for (row, column), value in sheet.changes.items():
                if isinstance(cell := book[sheet.title].cell(row + 1, column + 1), MergedCell):
                    raise Refusal(f"Cell {cell.coordinate} of {sheet.title} is merged.", instead="Unmerge it first.")
                put(book[sheet.title], row + 1, column + 1, value)
        book.save(output)
        return output.getvalue()

    def _as_text(self, sheet: Any) -> list[list[str]]:
        """Empty cells that only have a style are left off the end of each row."""
        sheet.reset_dimensions()  # Some programs give a sheet's size wrongly, and the library would stop there.
        rows, cells = [], 0
        for row in sheet.values:
            if (cells := cells + len(row) + 1) > _MOST_CELLS:
                instead = "Copy the class's rows to a workbook of their own."
                raise Refusal(f"A sheet of {self._name} has more than {_MOST_CELLS:,} cells.", instead=instead)
            width = max((at for at, value in enumerate(row, 1) if value is not None), default=0)
            rows.append(["" if value is None else str(value) for value in row[:width]])
        return rows

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            with warnings.catch_warnings(action="ignore"):  # The library would print them over the prompt.
                yield
        except Refusal:
            raise
        except Exception as error:  # The library has no one kind of error for a bad file.
            instead = "Save it again as an Excel workbook (.xlsx), with no password."
            raise Refusal(f"{self._name} cannot be read as a workbook: {error}.", instead=instead) from None
