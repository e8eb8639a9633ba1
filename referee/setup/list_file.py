"""Reads a class list from a file, as the text that pasting it would give."""

from pathlib import Path
from zipfile import ZipFile

from referee.core.rules import Refusal
from referee.setup.class_list import MOST_COLUMNS, MOST_LINES

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")
_MOST_BYTES = 10_000_000
_CHOOSE = "Choose a spreadsheet (.xlsx or .csv) or a text file, or paste the names."
_INSTEAD = "Save it as CSV UTF-8 or as an .xlsx workbook, or paste the names."


def text_of(path: Path) -> str:
    if path.suffix.lower() not in SUFFIXES:
        raise Refusal(f"{path.name} is not a list of names.", instead=_CHOOSE)
    try:
        _require_room(path, path.stat().st_size)
        text = _first_sheet(path) if path.suffix.lower() == ".xlsx" else path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise Refusal(f"{path.name} cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise Refusal(f"{path.name} is not UTF-8 text.", instead=_INSTEAD) from None
    if "\0" in text:
        raise Refusal(f"{path.name} is not a list of names.", instead=_CHOOSE)
    return text


def _first_sheet(path: Path) -> str:
    from openpyxl import load_workbook  # The library is slow to load.

    try:
        with path.open("rb") as file:
            _require_room(path, sum(part.file_size for part in ZipFile(file).infolist()))
            sheet = load_workbook(file, read_only=True, data_only=True).worksheets[0]
            rows = list(sheet.iter_rows(max_row=MOST_LINES + 1, max_col=MOST_COLUMNS, values_only=True))
    except Refusal:
        raise
    except Exception:  # openpyxl raises many kinds of error for a damaged workbook.
        raise Refusal(f"{path.name} cannot be read as a workbook.", instead=_INSTEAD) from None
    return "\n".join("\t".join(" ".join(str(cell or "").split()) for cell in row).rstrip("\t") for row in rows)


def _require_room(path: Path, size: int) -> None:
    if size > _MOST_BYTES:
        raise Refusal(f"{path.name} holds more than {_MOST_BYTES // 10**6} MB.", instead="Give one class at a time.")
