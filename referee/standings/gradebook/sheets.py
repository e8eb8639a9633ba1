"""What both kinds of gradebook have in common."""

from typing import Protocol

from msgspec import Struct

from referee.papers.spreadsheets import Cell


class Sheet(Struct, eq=False):
    """A table as it was read, and the changes to be made in it. Rows and columns are counted from 0."""

    title: str  # A workbook's tab. A CSV file has none.
    rows: list[list[str]]
    changes: dict[tuple[int, int], Cell] = {}

    @property
    def width(self) -> int:
        return max(map(len, self.rows), default=0)

    @property
    def where(self) -> str:
        return f' of the sheet "{self.title}"' if self.title else ""

    def cell(self, row: int, column: int) -> str:
        return self.rows[row][column].strip() if column < len(self.rows[row]) else ""


class Gradebook(Protocol):
    sheets: list[Sheet]  # The one that was open comes first.
    warnings: list[str]

    def changed(self) -> bytes:
        """The whole file, with each sheet's changes."""
