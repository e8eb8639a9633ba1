"""Reads a class list from a file, as the text that pasting it would give."""

from pathlib import Path

from referee.core.rules import Refusal
from referee.setup.class_list import MOST_COLUMNS

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")
_MOST_BYTES = 10_000_000
_CHOOSE = "Choose a spreadsheet (.xlsx or .csv) or a text file, or paste the names."
_INSTEAD = "Save it as CSV UTF-8 or as an .xlsx workbook, or paste the names."


def text_of(path: Path) -> str:
    if path.suffix.lower() not in SUFFIXES:
        raise Refusal(f"{path.name} is not a list of names.", instead=_CHOOSE)
    try:
        if path.stat().st_size > _MOST_BYTES:
            raise Refusal(f"{path.name} is over {_MOST_BYTES // 10**6} MB.", instead="Give one class at a time.")
        text = _open_sheet(path) if path.suffix.lower() == ".xlsx" else path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise Refusal(f"{path.name} cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise Refusal(f"{path.name} is not UTF-8 text.", instead=_INSTEAD) from None
    if "\0" in text:
        raise Refusal(f"{path.name} is not a list of names.", instead=_CHOOSE)
    return text


def _open_sheet(path: Path) -> str:
    """The sheet that was open when the workbook was saved, unless that one is empty."""
    from referee.papers.workbooks import visible_sheets

    sheets = visible_sheets(path.name, path.read_bytes()).values()
    rows = next((rows for rows in sheets if any(rows)), [])
    lines = ("\t".join(" ".join(cell.split()) for cell in row[:MOST_COLUMNS]).rstrip("\t") for row in rows)
    return "\n".join(lines).rstrip()
