"""Opens a gradebook, finds the sheets that list a class, and says how their rows were matched."""

from collections.abc import Callable, Sequence
from pathlib import Path

from msgspec import Struct

from referee.core.rules import Refusal
from referee.core.text import listed, named_few, stopped
from referee.papers.spreadsheets import WORKBOOK
from referee.standings.gradebook.columns import is_a_label
from referee.standings.gradebook.csv_file import CsvFile
from referee.standings.gradebook.layout import Layout, Pupil, layout_of
from referee.standings.gradebook.matching import Matcher, Matches, spellings_of
from referee.standings.gradebook.sheets import Gradebook
from referee.standings.groups import Group, Person

MOST_BYTES = 2_000_000
MOST_ROWS = 10_000
MOST_NAMED = 40
_MOST_STRANGERS_NAMED = 8


class Roll(Struct, frozen=True):
    """A sheet that lists a class."""

    layout: Layout
    pupils: list[Pupil]
    matches: Matches


def read_gradebook(path: Path) -> Gradebook:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror}.") from None
    if len(data) > MOST_BYTES:
        raise Refusal(f"{path.name} is larger than {MOST_BYTES:,} bytes.", instead="Export fewer classes at a time.")
    gradebook: Gradebook
    if path.suffix.lower() == WORKBOOK:
        from referee.standings.gradebook.workbook import Workbook  # Its library is slow to load.

        gradebook = Workbook(path.name, data)
    else:
        gradebook = CsvFile(path.name, data)
    gradebook.sheets = [sheet for sheet in gradebook.sheets if any("".join(row).strip() for row in sheet.rows)]
    if not gradebook.sheets:
        raise Refusal(f"{path.name} is empty.")
    if sum(any(row) for sheet in gradebook.sheets for row in sheet.rows) > MOST_ROWS:
        raise Refusal(f"{path.name} has more than {MOST_ROWS:,} rows.", instead="Export fewer classes at a time.")
    return gradebook


def rolls_in(gradebook: Gradebook, groups: Sequence[Group]) -> list[Roll]:
    """Each sheet that names a player, or else the first."""
    rolls, spellings = [], spellings_of(groups)
    for sheet in gradebook.sheets:
        layout = layout_of(sheet, spellings)
        pupils = layout.pupils()
        rolls.append(Roll(layout, pupils, Matcher(pupils, groups).matches()))
    if named := [roll for roll in rolls if roll.matches.people()]:
        return named
    if gradebook.sheets[0].width == 1:
        raise Refusal("The gradebook names no player, and has no commas, semicolons or tabs between its columns.")
    return rolls[:1]


def one_for_each_class(rolls: list[Roll], has_the_column: Callable[[Layout], bool]) -> list[Roll]:
    """A workbook may have a sheet for each section. One that lists the same pupils again is left alone."""
    with_the_column = [roll for roll in rolls if has_the_column(roll.layout)]
    longest_first = sorted(rolls, key=lambda roll: len(roll.matches.people()), reverse=True)
    chosen: list[Roll] = []
    taken: set[Person] = set()
    for roll in with_the_column + longest_first:
        people = roll.matches.people()
        if not chosen or 2 * len(people & taken) < len(people):
            chosen.append(roll)
            taken |= people
    return chosen


def about_the_matches(rolls: list[Roll], groups: Sequence[Group]) -> list[str]:
    told = [sentence for roll in rolls for sentence in _about_the_rows(roll)]
    with_a_row = set[Person]().union(*(roll.matches.people() for roll in rolls))
    unlisted = [group.name for group in groups if with_a_row and with_a_row.isdisjoint(group.people)]
    for group in (group for group in groups if group.name not in unlisted):
        people = (one for one in group.people if one.results and not one.is_a_referees_seat)
        if names := [person.name for person in people if person not in with_a_row]:
            whose = f" of {group.name}" if groups[1:] and group.labels else ""
            told.append(stopped(f"No row for these players{whose}: {named_few(names, MOST_NAMED)}"))
    if unlisted:
        told.append(stopped(f"Nobody in these groups has a row: {'; '.join(unlisted)}"))
    return told


def _about_the_rows(roll: Roll) -> list[str]:
    matches, told = roll.matches, []
    names = {pupil.row: pupil.name for pupil in roll.pupils}
    if teams := list(dict.fromkeys(matches.certain[row].name for row in sorted(matches.by_team))):
        told.append(stopped(f"Matched by team: {named_few(teams, MOST_NAMED)}"))
    for row in sorted(matches.by_part_of_a_name):
        told.append(f"Check row {row + 1}: {names[row]} is taken for {matches.certain[row].name}, by part of the name.")
    unknown = (row for row in names if row not in matches.certain and row not in matches.doubtful)
    marked = {names[row] for row in matches.certain}  # A namesake needs a row's number to tell the two apart.
    pupils = (row for row in unknown if not is_a_label(names[row]))
    if strangers := [f"{names[row]} (row {row + 1})" if names[row] in marked else names[row] for row in pupils]:
        told.append(
            stopped(f"In no finished game, so left as they were: {named_few(strangers, _MOST_STRANGERS_NAMED)}")
        )
    rows_in_doubt: dict[tuple[Person, ...], list[int]] = {}
    for row, people in sorted(matches.doubtful.items()):
        rows_in_doubt.setdefault(tuple(people), []).append(row)
    for candidates, rows in rows_in_doubt.items():
        which = named_few([f"{row + 1} ({names[row]})" for row in rows], MOST_NAMED) + roll.layout.sheet.where
        who = listed((person.described for person in candidates), "or")
        subject = f"Rows {which} stay unfilled: each" if rows[1:] else f"Row {which} stays unfilled: it"
        told.append(stopped(f"{subject} could be {who}"))
    return told
