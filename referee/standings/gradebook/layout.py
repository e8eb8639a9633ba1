"""Finds a gradebook's headings, and its columns for names, teams and sections. No other column decides a match."""

import re
from collections.abc import Container, Iterator
from itertools import combinations

from msgspec import Struct

from referee.core.rules import Refusal
from referee.core.text import fold
from referee.language.names import plain_letters
from referee.setup.class_list import ID_HEADING, SECTION_HEADING, as_said, headed_as_names, in_order, is_wordy
from referee.standings.gradebook.sheets import Sheet

_MOST_ROWS_OF_HEADINGS = 30
_COLUMNS_TRIED = 8

# Headings are matched once they are folded.
_TEAM = re.compile(r"(team|group|table|company|firm|equipe|equipo|gruppe|groupe|grupo)s?(name|number|no)?")
_SOMEONE_ELSE = re.compile(r".*(teacher|tutor|partner|parent|guardian|advis[eo]r|instructor|lehr|enseignant|prof).*")
_FOREIGN_FIRST_NAME = ("vorname", "prenom", "voornaam")  # Beside one of these, "Name" holds only the surname.
_NUMBERED_TEAM = re.compile(r"(team|group|table) ?\d+", re.IGNORECASE)


class Pupil(Struct, frozen=True):
    """A row below the headings, which may turn out to be no pupil's."""

    row: int
    name_parts: list[str]
    teams: list[str]
    section: tuple[str, ...]  # Each thing that the file says of it.
    ids: tuple[str, ...]  # They only tell one row from another, when an answer is remembered.

    @property
    def name(self) -> str:
        return _name_from(self.name_parts)


class Layout(Struct, frozen=True):
    sheet: Sheet
    heading_row: int | None
    name_columns: tuple[int, ...]

    @property
    def first_row(self) -> int:
        """The first that may be a pupil's."""
        return 0 if self.heading_row is None else self.heading_row + 1

    @property
    def headings(self) -> list[str]:
        return [] if self.heading_row is None else [cell.strip() for cell in self.sheet.rows[self.heading_row]]

    def headed(self, *kinds: re.Pattern[str]) -> list[int]:
        return [at for at, heading in enumerate(self.headings) if any(kind.fullmatch(fold(heading)) for kind in kinds)]

    def columns_that_identify(self) -> set[int]:
        return {*self.name_columns, *self.headed(_TEAM, SECTION_HEADING, ID_HEADING)}

    def notes(self) -> dict[str, str]:
        """Lines above the headings, such as `Points Possible:,20`, by their folded labels."""
        lines = ([cell.strip() for cell in row if cell.strip()] for row in self.sheet.rows[: self.heading_row or 0])
        return {fold(line[0]): line[1] for line in lines if len(line) == 2}

    def pupils(self) -> list[Pupil]:
        sheet, teams, sections, ids = (
            self.sheet,
            self.headed(_TEAM),
            self.headed(SECTION_HEADING),
            self.headed(ID_HEADING),
        )
        of_the_sheet = [
            sheet.title,
            *(note for label, note in self.notes().items() if SECTION_HEADING.fullmatch(label)),
        ]
        pupils = []
        for row in range(self.first_row, len(sheet.rows)):
            if any(parts := [sheet.cell(row, at) for at in self.name_columns]):
                numbered_teams = filter(_NUMBERED_TEAM.fullmatch, sheet.rows[row])  # These need no heading.
                own_teams = [*self._labels(row, teams), *numbered_teams]
                section = tuple(self._labels(row, sections)) or tuple(filter(None, of_the_sheet))
                pupils.append(Pupil(row, parts, own_teams, section, tuple(sheet.cell(row, at) for at in ids)))
        return pupils

    def _labels(self, row: int, columns: list[int]) -> Iterator[str]:
        """A 3 under "Team" is also Team 3."""
        for at in columns:
            if cell := self.sheet.cell(row, at):
                yield from (cell, f"{self.sheet.cell(self.heading_row or 0, at)} {cell}")


def layout_of(sheet: Sheet, spellings: Container[str]) -> Layout:
    """`spellings` are those of the players' names. Headings in another language are known by the names under them."""
    top = [row[: start_of_our_columns(row)] for row in sheet.rows[:_MOST_ROWS_OF_HEADINGS]]
    headed = [at for at, row in enumerate(top) if headed_as_names(row)]
    if not headed:
        return _layout_by_names(sheet, spellings)
    at = max(headed, key=lambda at: sum(map(bool, top[at])))
    columns = headed_as_names(top[at])
    _require_commas_quoted(sheet, at, columns[0])
    first_names = [other for other, heading in enumerate(top[at]) if fold(heading) in _FOREIGN_FIRST_NAME]
    return Layout(sheet, at, (*first_names[:1], *columns))


def _layout_by_names(sheet: Sheet, spellings: Container[str]) -> Layout:
    """The names are in the one or two columns that spell the most players, or else in the first column of words."""
    rows = [row for row in sheet.rows if any(row)]
    width = min([sheet.width, *(start_of_our_columns(row) for row in rows if start_of_our_columns(row) < len(row))])
    wordy = [at for at in range(width) if any(at < len(row) and is_wordy(row[at]) for row in rows)]
    own = [at for at in wordy if not _SOMEONE_ELSE.fullmatch(fold("".join(rows[0][at : at + 1])))][:_COLUMNS_TRIED]
    candidates = [*combinations(own, 1), *combinations(own, 2)] or [(0,)]
    columns = max(candidates, key=lambda columns: len(_rows_named(sheet, columns, spellings)))
    first_named = min(_rows_named(sheet, columns, spellings), default=len(sheet.rows))
    filled = {at: count for at in range(first_named) if (count := sum(map(bool, sheet.rows[at])))}
    return Layout(sheet, max(filled, key=filled.__getitem__, default=None), columns)


def start_of_our_columns(headings: list[str]) -> int:
    """Where the standings that an earlier run added begin, or else the end of the row."""
    names = [heading.partition(" (")[0] for heading in headings]
    return next((at for at in range(len(names)) if names[at : at + 3] == ["player", "games", "wins"]), len(names))


def _rows_named(sheet: Sheet, columns: tuple[int, ...], spellings: Container[str]) -> list[int]:
    """Those in which these columns, all of them filled, spell a player."""
    rows = ((row, [sheet.cell(row, at) for at in columns]) for row in range(len(sheet.rows)))
    return [row for row, parts in rows if all(parts) and plain_letters(_name_from(parts)) in spellings]


def _name_from(parts: list[str]) -> str:
    """`Okafor, Ada` is Ada Okafor."""
    return as_said(" ".join(map(in_order, parts)))


def _require_commas_quoted(sheet: Sheet, heading_row: int, name_column: int) -> None:
    """An unquoted `Okafor, Ada` is two cells, and would put the mark in the wrong column."""
    for at, row in enumerate(sheet.rows[heading_row:], heading_row + 1):
        if len(row) > len(sheet.rows[heading_row]) and re.match(r" \w", row[name_column + 1]):
            reason = f"Row {at} has more cells than there are headings."
            raise Refusal(reason, instead='A name with a comma needs quotes, as in "Okafor, Ada".')
