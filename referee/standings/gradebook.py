"""A teacher's own CSV file, which is written again with more columns and every byte of its own as it was."""

import csv
import io
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from pathlib import Path

from msgspec import Struct

from referee.core.rules import Refusal
from referee.papers.spreadsheets import Cell, as_text

MOST_BYTES = 2_000_000
_SEPARATORS = "\t;,"
_SAVE_AS = 'Save it as "CSV UTF-8".'
_PREAMBLE = re.compile(r"\ufeff?(?:sep=([\t;,])(?:\r\n|\r|\n))?")  # The marks that Excel reads before the first row.


class Gradebook(Struct, frozen=True):
    preamble: str
    separator: str
    rows: list[list[str]]
    texts: list[str]  # Each row as it stands in the file.

    def with_columns(self, added: Mapping[int, Sequence[Cell]], width: int) -> str:
        """`added` holds the new cells by the row's place. The other rows get empty ones."""
        own_width, decimal_mark = max(map(len, self.rows)), self._decimal_mark()
        texts = []
        for at, (row, text) in enumerate(zip(self.rows, self.texts, strict=True)):
            cells = [_written(cell, decimal_mark) for cell in added.get(at, [""] * width)]
            own = text.rstrip("\r\n")
            more = self._joined([*[""] * (own_width - len(row)), *cells]) if row else ""
            texts.append(own + more + text[len(own) :])
        return self.preamble + "".join(texts)

    def _joined(self, cells: list[str]) -> str:
        """With a separator before each."""
        output = io.StringIO()
        csv.writer(output, delimiter=self.separator, lineterminator="").writerow(["", *cells])
        return output.getvalue()

    def _decimal_mark(self) -> str:
        """Semicolons go with decimal commas. Tabs go with either, so the file's own figures say which."""
        has_commas = any(re.fullmatch(r"-?\d+,\d\d?", cell) for row in self.rows for cell in row)
        return "," if self.separator == ";" or (self.separator == "\t" and has_commas) else "."


def read_gradebook(path: Path) -> Gradebook:
    text = _text_of(path)
    preamble = _PREAMBLE.match(text)
    assert preamble
    lines = io.StringIO(text[preamble.end() :], newline="").readlines()
    separator = preamble[1] or _separator(lines)
    reader, rows, texts, start = csv.reader(lines, delimiter=separator, strict=True), [], [], 0
    try:
        for row in reader:
            rows.append(row)
            texts.append("".join(lines[start : reader.line_num]))
            start = reader.line_num
    except csv.Error as error:
        reason = f"Line {start + 1} of {path} cannot be read as CSV: {error}."
        raise Refusal(reason, instead=f"Check its quotes. {_SAVE_AS}") from None
    if not any(cell.strip() for row in rows for cell in row):
        raise Refusal(f"{path} is empty.")
    return Gradebook(preamble[0], separator, rows, texts)


def _text_of(path: Path) -> str:
    with path.open("rb") as file:
        data = file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise Refusal(f"{path} is larger than {MOST_BYTES:,} bytes.", instead="Export fewer classes at a time.")
    with suppress(UnicodeDecodeError):
        if b"\0" not in data:
            return data.decode()
    raise Refusal(f"{path} is not UTF-8 text. It may be a workbook, or in another encoding.", instead=_SAVE_AS)


def _separator(lines: list[str]) -> str:
    """The one that parts the most rows into the same number of cells."""

    def rows_alike(separator: str) -> int:
        widths: Counter[int] = Counter()
        with suppress(csv.Error):
            widths.update(len(row) for row in csv.reader(lines, delimiter=separator) if len(row) > 1)
        return max(widths.values(), default=0)

    best = max(_SEPARATORS, key=rows_alike)
    return best if rows_alike(best) else ","


def _written(cell: Cell, decimal_mark: str) -> str:
    if isinstance(cell, Decimal):
        return str(cell).replace(".", decimal_mark)
    return as_text(cell) if isinstance(cell, str) else str(cell)
