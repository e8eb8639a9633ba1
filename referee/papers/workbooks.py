"""Reads somebody's Excel workbook, such as a class list or a gradebook. This module is slow to import."""

import io
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook

from referee.core.rules import Refusal

_MOST_BYTES_UNPACKED = 20_000_000
_MOST_CELLS = 2_000_000


def visible_sheets(name: str, data: bytes) -> dict[str, list[list[str]]]:
    """The rows of each sheet, by its title. The sheet that was open when the file was saved comes first."""
    with reading(name):
        if sum(part.file_size for part in ZipFile(io.BytesIO(data)).infolist()) > _MOST_BYTES_UNPACKED:
            raise Refusal(f"{name} holds too much.", instead="Copy the class's sheet to a workbook of its own.")
        # A name may come from a formula, so the cells are read as Excel last showed them.
        with closing(load_workbook(io.BytesIO(data), read_only=True, data_only=True)) as book:
            shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            shown.sort(key=lambda sheet: sheet is not book.active)
            return {sheet.title: _as_text(name, sheet) for sheet in shown}


@contextmanager
def reading(name: str) -> Iterator[None]:
    """Turns whatever goes wrong in the library into a refusal."""
    try:
        with warnings.catch_warnings(action="ignore"):  # The library would print them over the prompt.
            yield
    except Refusal:
        raise
    except Exception as error:  # The library has no one kind of error for a bad file.
        instead = "Save it again as an Excel workbook (.xlsx), with no password."
        raise Refusal(f"{name} cannot be read as a workbook: {error}.", instead=instead) from None


def _as_text(name: str, sheet: Any) -> list[list[str]]:
    """Empty cells that only have a style are left off the end of each row."""
    sheet.reset_dimensions()  # Some programs give a sheet's size wrongly, and the library would stop there.
    rows, cells = [], 0
    for row in sheet.values:
        if (cells := cells + len(row) + 1) > _MOST_CELLS:
            instead = "Copy the class's rows to a workbook of their own."
            raise Refusal(f"A sheet of {name} has more than {_MOST_CELLS:,} cells.", instead=instead)
        width = max((at for at, value in enumerate(row, 1) if value is not None), default=0)
        rows.append(["" if value is None else str(value) for value in row[:width]])
    return rows
