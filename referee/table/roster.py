"""Reads the players' names from what a host types or pastes: a line of names, or a class list."""

import csv
import re

from referee.core.rules import Refusal
from referee.core.text import fold

_BULLET = re.compile(r"^\s*(?:[-*•]\s+|\d+[.)]\s+)")
_ADDRESS = re.compile(r"<?[^\s<>,;\"]+@[^\s<>,;\"]+\.\w+>?")
_HEADING = re.compile(r"(pupil|student)?(number|no|id)|(pupil|student)?e?mail(address)?|class(list)?|form|grade|#")
_FIRST_NAME = re.compile(r"(first|given|fore)(names?)?")
_LAST_NAME = re.compile(r"(last|family|sur)(names?)?")
_NAME = re.compile(r"(full|pupil|student|player|team)?names?|pupils?|students?|players?")


def names_in(text: str) -> list[str] | None:
    """None for plain words, which are read as in a `new` line. When there are several lines, each is one player."""
    lines = [line for line in text.splitlines() if line.strip()]
    if len(lines) > 1:
        return _one_to_a_line(lines)
    line = lines[0] if lines else ""
    if ";" in line and all(part.count(",") == 1 for part in line.split(";") if part.strip()):
        return _one_to_a_line([part for part in line.split(";") if part.strip()])  # Okafor, Ada; Lindqvist, Ben
    if not re.search("[,;\t]", line):
        return None
    names = (_BULLET.sub("", _ADDRESS.sub("", name)).strip(' "') for name in re.split(r"[,;\t]|\band\b", line))
    return [name for name in names if name]


def _one_to_a_line(lines: list[str]) -> list[str]:
    parted_by = next((mark for mark in "\t;" if mark in "".join(lines)), ",")
    lines = [_BULLET.sub("", line).replace("“", '"').replace("”", '"') for line in lines]
    rows = [next(csv.reader([line], delimiter=parted_by, skipinitialspace=True), []) for line in lines]
    headings = [fold(cell) for cell in rows[0]]
    columns = _columns(headings, _FIRST_NAME) + _columns(headings, _LAST_NAME) or _columns(headings, _NAME)[:1]
    if columns or (any(headings) and all(map(_HEADING.fullmatch, filter(None, headings)))):
        rows = rows[1:]
        if columns and len(headings) > 1:
            names = (" ".join(_in_order(row[at]) for at in columns if at < len(row)) for row in rows)
            return [name.strip() for name in names if name.strip()]
    return [name for row in rows if (name := _name(row, last_name_first=parted_by == ","))]


def _columns(headings: list[str], kind: re.Pattern[str]) -> list[int]:
    return [at for at, heading in enumerate(headings) if kind.fullmatch(heading)]


def _name(row: list[str], last_name_first: bool) -> str:
    cells = [_ADDRESS.sub("", cell).strip() for cell in row]
    if len(cells) > 1:  # Leave out numbers, dates and classes such as 7B.
        cells = [cell for cell in cells if cell and not re.fullmatch(r"\d.*|\S*\d{3}\S*", cell)]
    if len(cells) > 2:
        raise Refusal(f'I cannot tell the name in "{", ".join(row)}".', instead="Paste only the names, one to a line.")
    return " ".join(map(_in_order, reversed(cells) if last_name_first else cells))


def _in_order(cell: str) -> str:
    """`Okafor, Ada` is Ada Okafor."""
    return " ".join(part.strip() for part in reversed(cell.split(",", 1))).strip()
