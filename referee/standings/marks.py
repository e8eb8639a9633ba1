"""Puts the standings into a gradebook."""

from collections.abc import Sequence

from referee.core.rules import Refusal
from referee.core.text import counted, listed, stopped
from referee.papers.spreadsheets import Cell
from referee.setup.class_list import ClassList, class_list_of
from referee.standings.gradebook import Gradebook
from referee.standings.matching import Matches, match
from referee.standings.ranking import Ranking

_MOST_NAMED = 60


def marked(gradebook: Gradebook, rankings: Sequence[Ranking]) -> tuple[str, list[str]]:
    """The file's new text, and what the teacher must be told. A game that none of its rows played adds no columns."""
    class_list = class_list_of([[cell.strip() for cell in row] for row in gradebook.rows], gradebook.separator)
    matched = [(ranking, match(class_list, [one.name for one in ranking.standings])) for ranking in rankings]
    with_marks = [(ranking, matches) for ranking, matches in matched if matches.players] or matched[:1]
    rows = sorted({at for _, matches in with_marks for at in matches.players})
    if not rows and max(map(len, gradebook.rows)) == 1 and not any(matches.remarks for _, matches in matched):
        raise Refusal("The gradebook names no player, and has no commas, semicolons or tabs between its columns.")
    columns: list[Cell] = []
    added: dict[int, list[Cell]] = {at: [] for at in rows}
    for ranking, matches in with_marks:
        columns += (f"{name} ({ranking.game})" if len(with_marks) > 1 else name for name in ranking.columns())
        cells_of = {standing.name: standing.cells() for standing in ranking.standings}
        for at, cells in added.items():
            cells += cells_of[matches.players[at]] if at in matches.players else [""] * len(ranking.columns())
    remarks = [f"Marks are in {counted(len(rows), 'row')}."]
    if (headings := _row_of_headings(class_list, rows)) is None:
        remarks.append(f"It has no row of headings. The new columns are {listed(map(str, columns))}.")
    else:
        added[headings] = columns
    for ranking, matches in matched:
        remarks += _remarks(ranking, matches)
    return gradebook.with_columns(added, len(columns)), remarks


def _row_of_headings(class_list: ClassList, marked_rows: list[int]) -> int | None:
    """Headings that were not recognised are the fullest row above the first mark."""
    above = range(marked_rows[0] if marked_rows else len(class_list.rows))
    if class_list.headings and len(class_list.rows[class_list.headings - 1]) == max(map(len, class_list.rows)):
        return class_list.headings - 1
    filled = {at: count for at in above if (count := sum(map(bool, class_list.rows[at])))}
    return max(filled, key=filled.__getitem__, default=None)


def _remarks(ranking: Ranking, matches: Matches) -> list[str]:
    remarks = matches.remarks.copy()
    teams = [standing for standing in ranking.standings if standing.name in matches.teams]
    if teams:
        remarks.append(f"Matched as teams, by another cell than the name: {listed(team.name for team in teams)}.")
    for team in teams:
        if len(team.places) > 1:
            games = f" ({listed(team.titles)})" if team.titles else ""
            remarks.append(f"Check {team.name}: its marks cover {len(team.places)} games{games}, taken as one team's.")
    if names := [standing.name for standing in ranking.standings if standing.name not in matches.claimed]:
        more = [f"{len(names) - _MOST_NAMED:,} more"] if len(names) > _MOST_NAMED else []
        remarks.append(stopped(f"No row for these players of {ranking.game}: {listed(names[:_MOST_NAMED] + more)}"))
    return remarks
