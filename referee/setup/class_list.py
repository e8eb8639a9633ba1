"""Reads what a host types or pastes as rows and columns, and makes a first guess at which of them hold the names.

The guess need not be right: the host sees it, and can correct it. So no list is refused.
"""

import csv
import re

from msgspec import Struct

from referee.core import limits
from referee.core.rules import Refusal
from referee.core.text import fold

MOST_COLUMNS = 26  # One for each letter.
MOST_LINES = 2_000
_LINES_OF_HEADINGS = 10
_LONGEST_CELL = 120  # Anything past this length cannot be part of a name.

_BULLET = re.compile(r"^\s*(?:[-*•]\s+|\d+[.)]\s+)")
_ADDRESS = re.compile(r"[-–(<]? ?[^\s<>(),;\"@]+@[^\s<>,;\"@]+\.\w+[>)]?")
_NUMBERING = re.compile(r"^\s*\d+[.) ]\s*(?=[^\W\d])| [(#]?\d{4,}\)?$")
_SUFFIX = re.compile(r",? ([JjSs]r\.?|II|III|IV)(?=[\s,;\"]|$)")
_TEAM = re.compile(r" ?([^:,;\t|\"]+?)(?::(?!\d)|(?<=\d) [-–] )(.*)")  # Its name, and its members.
_NUMBERED_TEAM = re.compile(r"(team|group|table) \w+", re.IGNORECASE)
_TEAM_AMONG_PUPILS = re.compile(r"((?:team|group|table) \w+): ?\w[^\t]*", re.IGNORECASE)
_NAME_AND_ID = re.compile(r"([^\d,;\t|:]+ [^\d,;\t|:]+) [(#]?\d+\)?")
_QUOTED = re.compile(r'"[^"]*"')
_TITLE = re.compile(r".*:|(class|period|form|year|grade) \d+\w?( list| roster| register)?", re.IGNORECASE)
_NOT_A_NAME = re.compile(r"(?s)\D*\d.*|\W*|present|absent|late|male|female", re.IGNORECASE)

# Headings are matched once they are folded.
_WHOSE = "(full|pupil|student|player|team|whatisyour|your)?s?"
_FIRST_NAME = re.compile(_WHOSE + r"(first|given|fore)(names?)?")
_LAST_NAME = re.compile(_WHOSE + r"(last|family|sur)(names?)?")
_NAME = re.compile(_WHOSE + r"(full)?names?|pupils?|students?|players?")
SECTION_HEADING = re.compile(
    r"(class)?(section|class|period|group|block|hour|form|homeroom|klasse|classe|clase)s?(name)?"
)
ID_HEADING = re.compile(
    r"(.*(student|user|login|defined))?id(number)?|identifier|studentnum(ber)?|email(address|adresse)?|username"
)
# Gradebooks add these rows. "Max" alone is not among them, since it is a name.
_NO_PUPIL = re.compile(
    r"pointspossible|possiblepoints|max(imum|(imum)?points)|outof|teststudent|(class)?(average|total)"
)

Cells = list[str]


class ClassList(Struct, frozen=True):
    rows: list[Cells]
    columns: tuple[int, ...]  # The columns that hold the name, first name first.
    headings: int  # How many rows come before the first pupil's.
    is_of_teams: bool
    id_columns: tuple[int, ...] = ()  # An id only tells two pupils of one name apart. It never enters a game.
    section_column: int | None = None

    def is_a_pupil(self, row: Cells) -> bool:
        return not _NO_PUPIL.fullmatch(fold(self.name_in(row)))

    def identity_in(self, row: Cells) -> tuple[str, ...]:
        """Two rows with the same identity are one pupil."""
        return fold(self.name_in(row)), self.section_in(row), *(row[at] for at in self.id_columns if at < len(row))

    def section_in(self, row: Cells) -> str:
        at = self.section_column
        return row[at] if at is not None and at < len(row) else ""

    def sections(self) -> dict[str, list[Cells]]:
        """The pupils' rows, by their section."""
        found: dict[str, list[Cells]] = {}
        for row in self.rows[self.headings :]:
            if self.section_in(row) and self.name_in(row) and self.is_a_pupil(row):
                found.setdefault(self.section_in(row), []).append(row)
        return dict(sorted(found.items()))

    def name_in(self, row: Cells) -> str:
        if team := len(row) == 1 and _TEAM_AMONG_PUPILS.fullmatch(row[0]):
            return team[1]
        return as_said(" ".join(in_order(row[at]) for at in self.columns if at < len(row)))


def names_on(line: str) -> list[str] | None:
    """The names on one line. None for plain words, which are read as in a `new` line."""
    if len(line) > limits.LINE:
        raise Refusal(f"That line is longer than {limits.LINE:,} characters.", instead="Put one name on each line.")
    line = _plain(line)
    if team := _TEAM.fullmatch(line):
        return [team[1].strip()]
    if not re.search("[,;\t]", line):
        return None
    cells = _cells(re.sub(r'("[^"]*")|[;\t]| & |\band\b', lambda found: found[1] or ",", line), ",")
    return [name for cell in cells if (name := as_said(in_order(_BULLET.sub("", cell))))]


def lines_of(text: str) -> list[str]:
    """A line for each player. One line is split at its semicolons if it reads as `Okafor, Ada; Lindqvist, Ben`."""
    lines = [line[: limits.LINE].strip(" ") for line in text.splitlines() if line.strip()]
    if len(lines) > 1 and "\t" not in text and all("   " in line for line in lines):  # Columns lined up with spaces.
        lines = [re.sub("  +", "\t", line) for line in lines]
    lines = list(map(_plain, lines))
    parts = [part for part in lines[0].split(";") if part.strip()] if len(lines) == 1 else []
    return parts if parts and all(part.count(",") == 1 or _TEAM.fullmatch(part) for part in parts) else lines


def class_list(lines: list[str]) -> ClassList:
    if all(map(_NUMBERING.search, lines[1:])):  # A number on only one line is part of a name, as in "3 Musketeers".
        lines = [_NUMBERING.sub("", line) for line in lines]
    lines = _without_short_ids([_BULLET.sub("", line) for line in lines])
    teams = [_TEAM.fullmatch(line) for line in lines]
    if sum(map(bool, teams)) * 2 > len(lines) and len({team[1] for team in teams if team}) > 1:
        rows = [[team[1].strip(), team[2]] if team else [line.strip()] for team, line in zip(teams, lines, strict=True)]
        return ClassList(rows, (0,), headings=0 if teams[0] else 1, is_of_teams=True)
    separator = _separator([line for line in lines if not _TEAM_AMONG_PUPILS.fullmatch(line)])
    rows = [[line] if _TEAM_AMONG_PUPILS.fullmatch(line) else _cells(line, separator) for line in lines]
    if separator == "\t" and 1 < len(rows[0]) < len(rows[1]):  # A paste loses the tabs that it begins with.
        rows[0] = [""] * (len(rows[1]) - len(rows[0])) + rows[0]
    is_a_team = [bool(_NUMBERED_TEAM.fullmatch(row[0])) for row in rows]
    if len(rows[-1]) > 1 and all(is_a_team[1:]) and len({row[0] for row in rows}) == len(rows):
        return ClassList(rows, (0,), headings=0 if is_a_team[0] else 1, is_of_teams=True)
    return class_list_of(rows, separator)


def class_list_of(rows: list[Cells], separator: str) -> ClassList:
    """The class list in rows that are already split into cells."""
    for at, row in enumerate(rows[:_LINES_OF_HEADINGS]):
        if (columns := headed_as_names(row)) and len(row) > 1:
            if "," in separator and len(columns) == 1:
                rows = [_rejoined(other, columns[0], len(row)) for other in rows]
            ids = tuple(place for place, cell in enumerate(row) if ID_HEADING.fullmatch(fold(cell)))
            sections = [place for place, cell in enumerate(row) if SECTION_HEADING.fullmatch(fold(cell))]
            section = min(sections, key=lambda place: fold(row[place]).startswith("group"), default=None)
            return ClassList(rows, columns, at + 1, is_of_teams=False, id_columns=ids, section_column=section)
    others = [row for row in rows[1:] if any(row)]
    headings = 1 if others and _is_a_heading(rows[0], others) else 0
    return ClassList(rows, _looking_like_names(rows[headings:], separator), headings, is_of_teams=False)


def _plain(line: str) -> str:
    """Without spare spaces, curly quotes, or the comma before "Jr.", which would part a name."""
    line = "\t".join(" ".join(cell.split()) for cell in line.split("\t"))
    return _SUFFIX.sub(r" \1", line.replace("“", '"').replace("”", '"'))


def _without_short_ids(lines: list[str]) -> list[str]:
    """A number after every whole name is an id, unless it is all that tells two of them apart."""
    names = [found[1] if (found := _NAME_AND_ID.fullmatch(line)) else line for line in lines]
    return names if all(map(_NAME_AND_ID.fullmatch, lines[1:])) and len(set(names)) == len(set(lines)) else lines


def _separator(lines: list[str]) -> str:
    """A program writes a bare comma between two cells. A person writes a space after it, as in `Okafor, Ada`."""
    text = _QUOTED.sub('""', "\n".join(line.rstrip(" ,") for line in lines))
    return next((mark for mark in "\t;|" if mark in text), "," if re.search(",[^ ]", text) else ", ")


def _cells(line: str, separator: str) -> Cells:
    cells = next(csv.reader([line], delimiter=separator[0], skipinitialspace=True))
    return [_ADDRESS.sub("", cell[:_LONGEST_CELL]).strip().strip('"-') for cell in cells] or [""]


def _rejoined(row: Cells, column: int, width: int) -> Cells:
    """A row that is one cell too long has a comma in its name."""
    if len(row) != width + 1:
        return row
    return [*row[:column], ", ".join(row[column : column + 2]), *row[column + 2 :]]


def headed_as_names(headings: Cells) -> tuple[int, ...]:
    """Beside "Surname", plain "Name" is the first name. A pupil's name comes before a team's."""

    def headed(kind: re.Pattern[str]) -> list[int]:
        found = [at for at, heading in enumerate(headings[:MOST_COLUMNS]) if kind.fullmatch(fold(heading))]
        return sorted(found, key=lambda at: fold(headings[at]).startswith("team"))[:1]

    return (*(headed(_FIRST_NAME) or headed(_NAME)), *headed(_LAST_NAME))


def _is_a_heading(first: Cells, others: list[Cells]) -> bool:
    """In any language, a heading has a word where every other row has a number or an address."""
    if len(first) == 1:
        is_a_title = _TITLE.fullmatch(first[0]) and not _TITLE.fullmatch(others[0][0])
        return bool(is_a_title or headed_as_names(first) or all(len(row) > 2 for row in others))
    return any(
        is_wordy(cell) and all(at < len(row) and not is_wordy(row[at]) for row in others)
        for at, cell in enumerate(first)
    )


def _looking_like_names(rows: list[Cells], separator: str) -> tuple[int, ...]:
    """The first two columns of words, or one of them if it holds whole names. A comma puts the last name first."""
    columns = {at: [row[at] for row in rows if at < len(row) and row[at]] for at in range(MOST_COLUMNS)}
    wordy = [at for at, cells in columns.items() if _most_of(list(map(is_wordy, cells)))]
    varied = [
        at for at in wordy if len(set(columns[at])) * 2 > len(columns[at])
    ]  # A column of houses or teams repeats.
    wordy = (varied if len(varied) > 1 else wordy)[:2]
    whole = [at for at in wordy if _most_of([" " in cell for cell in columns[at]])]
    if whole and separator != ", ":
        return (whole[0],)
    if not wordy:  # Such as "Team 1".
        return (next((at for at, cells in columns.items() if any(re.search(r"[^\W\d]", cell) for cell in cells)), 0),)
    return tuple(reversed(wordy) if "," in separator else wordy)


def _most_of(facts: list[bool]) -> bool:
    return sum(facts) * 2 > len(facts)


def in_order(cell: str) -> str:
    """`Okafor, Ada` is Ada Okafor."""
    return " ".join(reversed(_plain(cell).split(",", 1)))


def as_said(name: str) -> str:
    """With single spaces, and any "Jr." at the end."""
    words, suffix = name_and_suffix(name)
    return " ".join([*words, *suffix])


def name_and_suffix(name: str) -> tuple[list[str], list[str]]:
    return _SUFFIX.sub("", name).split(), _SUFFIX.findall(name)


def is_wordy(cell: str) -> bool:
    """Whether it could be a name, or part of one."""
    return not _NOT_A_NAME.fullmatch(cell)
