"""A gradebook in CSV. Every byte outside the changed cells stays as it was."""

import csv
import io
import re
from collections import Counter
from contextlib import suppress
from decimal import Decimal

from referee.core.rules import Refusal
from referee.core.text import fold
from referee.papers.spreadsheets import Cell, as_text
from referee.standings.gradebook.sheets import Sheet

_SEPARATORS = "\t;,"
_SAVE_AS = 'Save it as an Excel workbook (.xlsx), or as "CSV UTF-8".'
_PREAMBLE = re.compile(r"\ufeff?(?:sep=([\t;,])(?:\r\n|\r|\n))?")  # The marks that Excel reads before the first row.
_FRACTION = re.compile(r"-?\d+([.,])(?:\d\d?|\d{4,}) ?%?")  # Three digits after the mark may be thousands.
_ENGLISH_HEADINGS = {"firstname", "lastname", "surname", "fullname", "student", "studentname"}


class CsvFile:
    def __init__(self, name: str, data: bytes) -> None:
        text = _decoded(name, data)
        preamble = _PREAMBLE.match(text)
        assert preamble
        lines = io.StringIO(text[preamble.end() :], newline="").readlines()
        self._preamble, self._separator = preamble[0], preamble[1] or _separator(lines)
        self._texts: list[str] = []  # Each row as it stands in the file.
        reader, rows, start = csv.reader(lines, delimiter=self._separator, strict=True), [], 0
        try:
            for row in reader:
                rows.append(row)
                self._texts.append("".join(lines[start : reader.line_num]))
                start = reader.line_num
        except csv.Error as error:
            reason = f"Line {start + 1} of {name} cannot be read as CSV: {error}."
            raise Refusal(reason, instead=f"Check its quotes. {_SAVE_AS}") from None
        self.sheets = [Sheet("", rows)]
        self.warnings: list[str] = []

    def changed(self) -> bytes:
        sheet, decimal_mark = self.sheets[0], self._decimal_mark()
        rows = [self._cells_as_written(text.rstrip("\r\n")) for text in self._texts]
        width = max((column + 1 for _, column in sheet.changes), default=0)
        if width > sheet.width:  # A new column runs through every row.
            rows = [row + [""] * (width - len(row)) if row != [""] else row for row in rows]
        for (at, column), cell in sheet.changes.items():
            row = rows[at]
            row += [""] * (column + 1 - len(row))
            row[column] = self._written(cell, decimal_mark, was_quoted=row[column].startswith('"'))
        endings = (text[len(text.rstrip("\r\n")) :] for text in self._texts)
        texts = (self._separator.join(row) + ending for row, ending in zip(rows, endings, strict=True))
        return (self._preamble + "".join(texts)).encode()

    def _cells_as_written(self, text: str) -> list[str]:
        """With their quotes, which the csv module would take off."""
        separator = self._separator
        return re.findall(rf'("(?:[^"]|"")*"|[^{separator}]*){separator}', text + separator)

    def _written(self, cell: Cell, decimal_mark: str, was_quoted: bool) -> str:
        text = str(cell).replace(".", decimal_mark) if isinstance(cell, Decimal) else str(cell)
        text = as_text(text) if isinstance(cell, str) else text
        if was_quoted or re.search(f'["\r\n{self._separator}]', text):
            return '"' + text.replace('"', '""') + '"'
        return text

    def _decimal_mark(self) -> str:
        """The file's own figures decide. If it has none, semicolons go with commas, unless it is in English."""
        cells = [cell.strip() for row in self.sheets[0].rows for cell in row]
        if marks := Counter(figure[1] for cell in cells if (figure := _FRACTION.fullmatch(cell))):
            return marks.most_common(1)[0][0]
        return "," if self._separator == ";" and _ENGLISH_HEADINGS.isdisjoint(map(fold, cells)) else "."


def _decoded(name: str, data: bytes) -> str:
    with suppress(UnicodeDecodeError):
        if b"\0" not in data:
            return data.decode()
    raise Refusal(f"{name} is not UTF-8 text, so its names cannot be read for certain.", instead=_SAVE_AS)


def _separator(lines: list[str]) -> str:
    """The one that parts the most rows into the same number of cells."""

    def rows_alike(separator: str) -> int:
        widths: Counter[int] = Counter()
        with suppress(csv.Error):
            widths.update(len(row) for row in csv.reader(lines, delimiter=separator) if len(row) > 1)
        return max(widths.values(), default=0)

    best = max(_SEPARATORS, key=rows_alike)
    return best if rows_alike(best) else ","
