"""Finds or adds the column for a mark, and finds what that mark is out of."""

import re
from decimal import Decimal

from referee.core.conversation import Conversation
from referee.core.rules import Refusal
from referee.core.text import fold, listed
from referee.standings.gradebook.layout import Layout

_FIGURE = r"(\d{1,3}(?:,\d{3})+(?!\d)|\d+(?:[.,]\d+)?)"
_LONGEST_FIGURE = 12
_MAXIMUM_IN_A_HEADING = (
    re.compile(rf"(?:max ?points|total pts|out of|\bmax(?:imum)?\.?|\bsur)[: ]*(?:up to )?{_FIGURE}", re.IGNORECASE),
    re.compile(rf"[(\[] ?{_FIGURE} ?(?:pts?|points|marks|punkte)\b", re.IGNORECASE),
    re.compile(rf"(?<!\d)/ ?{_FIGURE}[)\]]?$"),
)
_MAXIMUM_OR_ID = re.compile(r"(?: Points Grade)? ?[(\[</][^(\[</\d]*\d.*")  # What follows a column's own name.
# These are matched once they are folded.
_MAXIMUM = re.compile(
    r"max(imum)?(points|score|grade|marks?)?|pointspossible|possiblepoints|outof"
    r"|bestwertung|notemaximale|calificacionmaxima|valutazionemassima|maximumcijfer"
)
_ROW_OF_MAXIMUMS = re.compile(rf"{_MAXIMUM.pattern}|points|totalpoints|openclassroom")
_SCORE = re.compile("score|grade|mark|points")
_END_OF_LINE = re.compile("endoflineindicator")


def columns_to_fill(layout: Layout) -> dict[int, str]:
    """The headings of the columns that a mark could go in."""
    taken, sheet = layout.columns_that_identify() | set(layout.headed(_END_OF_LINE)), layout.sheet
    headings = {at: heading for at, heading in enumerate(layout.headings) if heading and at not in taken}
    top = range(layout.first_row, len(sheet.rows))[:3]  # Canvas marks its totals there.
    return {at: one for at, one in headings.items() if all(sheet.cell(row, at) != "(read only)" for row in top)}


def columns_called(layout: Layout, wanted: str) -> list[int]:
    """By the whole heading, or else by its start. Moodle begins a heading with its kind, as in `Assignment: `."""
    headings, typed = columns_to_fill(layout), _plain(wanted)
    return (
        [at for at, heading in headings.items() if _plain(heading) == typed]
        or [at for at, heading in headings.items() if _plain(_MAXIMUM_OR_ID.sub("", heading)) == typed]
        or [at for at, heading in headings.items() if _starts_with(heading, typed)]
        or [at for at, heading in headings.items() if _starts_with(heading.partition(": ")[2], typed)]
        or _headed_elsewhere(layout, typed)
    )


def find_column(layout: Layout, wanted: str, conversation: Conversation | None) -> int | None:
    headings = columns_to_fill(layout)
    if any(_plain(one) == _plain(wanted) and at not in headings for at, one in enumerate(layout.headings)):
        raise Refusal(f'The column "{wanted}" cannot take a mark.', instead="Name another, or a new one.")
    if len(found := columns_called(layout, wanted)) < 2:
        return next(iter(found), None)
    names = [f'"{headings.get(at, wanted)}"' for at in found]
    if not conversation:
        raise Refusal(f'"{wanted}" could be the column {listed(names, "or")}.', instead="Give more of its heading.")
    return found[conversation.pick(f"Which of these columns{layout.sheet.where} gets the marks?", names)]


def _headed_elsewhere(layout: Layout, typed: str) -> list[int]:
    """PowerSchool names the assignment above a column called Score, and Google Sheets has several rows of headings."""
    if _starts_with(layout.notes().get("assignmentname", ""), typed):
        return layout.headed(_SCORE)
    rows, after_the_names = layout.sheet.rows[: layout.first_row + 2], max(layout.name_columns) + 1
    cells = ((at, cell) for row in rows for at, cell in enumerate(row) if at >= after_the_names)
    return sorted({at for at, cell in cells if _plain(cell) == typed})


def add_columns(layout: Layout, headings: list[str]) -> list[int]:
    """They go at the end, but Brightspace's End-of-Line Indicator must stay last."""
    sheet = layout.sheet
    start = sheet.width
    if layout.headed(_END_OF_LINE) == [start - 1]:
        start -= 1
        for row in (row for row in range(len(sheet.rows)) if sheet.cell(row, start)):
            sheet.changes[row, start], sheet.changes[row, start + len(headings)] = "", sheet.cell(row, start)
    if layout.heading_row is not None:
        sheet.changes.update({(layout.heading_row, at): heading for at, heading in enumerate(headings, start)})
    return list(range(start, start + len(headings)))


def maximums(layout: Layout, column: int, heading: str, rows: list[int]) -> dict[int, Decimal]:
    """What the file says that each row's mark is out of: beside the mark, in its heading, or in a row of its own."""
    sheet = layout.sheet
    figures = [match[1] for pattern in _MAXIMUM_IN_A_HEADING if (match := pattern.search(heading))]
    for at in sorted(set(range(len(sheet.rows))) - {*rows, layout.heading_row}):
        if any(_ROW_OF_MAXIMUMS.fullmatch(fold(cell)) for cell in sheet.rows[at] if cell):
            figures.append(sheet.cell(at, column))
    if _SCORE.fullmatch(fold(heading)):
        figures += [note for label, note in layout.notes().items() if _ROW_OF_MAXIMUMS.fullmatch(label)]
    beside = [at for at in layout.headed(_MAXIMUM) if at == column + 1 or _SCORE.fullmatch(fold(heading))][:1]
    found = {}
    for row in rows:
        own = [sheet.cell(row, at) for at in beside]
        if numbers := [number for text in own + figures if (number := _number(text))]:
            found[row] = numbers[0]
    return found


def is_a_label(name: str) -> bool:
    """Whether what stands in a row's place for a name only says what the row holds."""
    return bool(_ROW_OF_MAXIMUMS.fullmatch(fold(name))) or fold(name) in ("date", "classaverage", "average")


def maximum_typed(text: str) -> Decimal:
    if not (maximum := _number(text.strip())):
        raise Refusal(f'A mark cannot be out of "{text}".', instead="Give a number above 0, such as 20.")
    return maximum


def _number(text: str) -> Decimal | None:
    if not re.fullmatch(_FIGURE, text) or len(text) > _LONGEST_FIGURE:
        return None
    return Decimal(re.sub(r",(?=\d{3}\b)", "", text).replace(",", "."))


def _starts_with(heading: str, typed: str) -> bool:
    """Only whole words count, or Quiz 1 would overwrite Quiz 10."""
    return bool(re.match(rf"{re.escape(typed)}(?![^\W_])", _plain(heading)))


def _plain(heading: str) -> str:
    return " ".join(heading.casefold().split())
