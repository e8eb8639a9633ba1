"""Reads the players' names from what a host types or pastes: a line of names, or a class list."""

import csv
import re

from referee.core.rules import Refusal
from referee.core.text import fold

_BULLET = re.compile(r"^\s*(?:[-*•]\s+|\d+[.)]\s+)")
_ADDRESS = re.compile(r"[-–(<]?\s*[^\s<>(),;\"]+@[^\s<>,;\"]+\.\w+[>)]?")
_NUMBERING = re.compile(r"^\s*\d+[.) ]\s*(?=[^\W\d])|\s+[(#]?\d{4,}\)?\s*$")
_TITLE = re.compile(r".*:|(class|period|form|year|grade) \d+\w?( list| roster| register)?", re.IGNORECASE)
_NOT_A_NAME = re.compile(r"\d.*|\S*\d{3}\S*|present|absent|late|male|female", re.IGNORECASE)  # 7B is a class.

# Headings are matched once they are folded.
_WHOSE = "(full|pupil|student|player|team|whatisyour|your)?s?"
_FIRST_NAME = re.compile(_WHOSE + r"(first|given|fore)(names?)?")
_LAST_NAME = re.compile(_WHOSE + r"(last|family|sur)(names?)?")
_NAME = re.compile(_WHOSE + r"(full)?names?|pupils?|students?|players?")
_OTHER_HEADING = re.compile(_WHOSE + r"(number|no|id|e?mail(address)?)|class(list)?|form|grade|#")


def names_in(text: str) -> list[str] | None:
    """None for plain words, which are read as in a `new` line. When there are several lines, each is one player."""
    lines = [line for line in text.replace("“", '"').replace("”", '"').splitlines() if line.strip()]
    if len(lines) > 1:
        return _one_to_a_line(lines)
    line = lines[0] if lines else ""
    if ";" in line and all(part.count(",") == 1 for part in line.split(";") if part.strip()):
        return _one_to_a_line([part for part in line.split(";") if part.strip()])  # Okafor, Ada; Lindqvist, Ben
    if not re.search("[,;\t]", line):
        return None
    cells = _cells(re.sub(r'("[^"]*")|[;\t]| & |\band\b', lambda found: found[1] or ",", line), ",")
    return [name for cell in cells if (name := _in_order(_BULLET.sub("", _tidy(cell))))]


def _one_to_a_line(lines: list[str]) -> list[str]:
    parted_by = next((mark for mark in "\t;|" if mark in "".join(lines)), ",")
    if _TITLE.fullmatch(lines[0].strip()) and not _TITLE.fullmatch(lines[1].strip()):
        lines = lines[1:]
    if all(map(_NUMBERING.search, lines)):  # On one line alone it is part of a name, as in "3 Musketeers".
        lines = [_NUMBERING.sub("", line) for line in lines]
    rows = [_cells(_BULLET.sub("", line), parted_by) for line in lines]
    headings = [fold(cell) for cell in rows[0]]
    columns = _name_columns(headings)
    if columns or (any(headings) and all(map(_OTHER_HEADING.fullmatch, filter(None, headings)))):
        rows = rows[1:]
    names = []
    for row in rows:
        # A row that is longer than the headings has a comma in the name, so its columns do not line up.
        if columns and len(headings) > 1 and len(row) <= len(headings):
            names.append(" ".join(_in_order(_tidy(row[at])) for at in columns if at < len(row)).strip())
        else:
            names.append(_name(row, last_name_first=parted_by == ","))
    return [name for name in names if name]


def _cells(line: str, parted_by: str) -> list[str]:
    return next(csv.reader([line], delimiter=parted_by, skipinitialspace=True), [])


def _name_columns(headings: list[str]) -> list[int]:
    """In the order that a name is said. Beside "Surname", plain "Name" is the first name."""

    def headed(kind: re.Pattern[str]) -> list[int]:
        return [at for at, heading in enumerate(headings) if kind.fullmatch(heading)][:1]

    return (headed(_FIRST_NAME) or headed(_NAME)) + headed(_LAST_NAME)


def _name(row: list[str], last_name_first: bool) -> str:
    cells = [_tidy(cell) for cell in row]
    if len(cells) > 1:
        cells = [cell for cell in cells if cell and not _NOT_A_NAME.fullmatch(cell)]
    if len(cells) > 2:
        raise Refusal(f'I cannot tell the name in "{", ".join(row)}".', instead="Paste only the names, one to a line.")
    return " ".join(map(_in_order, reversed(cells) if last_name_first else cells))


def _tidy(cell: str) -> str:
    return _ADDRESS.sub("", cell).strip().strip('"')


def _in_order(cell: str) -> str:
    """`Okafor, Ada` is Ada Okafor."""
    return " ".join(part.strip() for part in reversed(cell.split(",", 1))).strip()
