"""Sets the standings out: as tables, as a page to print, as a spreadsheet, and as the line that ends a game."""

from collections.abc import Sequence
from datetime import date

from referee.core import limits
from referee.core.text import counted, dollars, named_few, stopped
from referee.core.views import Block, Grid, Row, Text
from referee.papers.spreadsheets import Cell, Spreadsheet
from referee.standings.groups import Group
from referee.standings.ranking import Ranking, Standing
from referee.views.standings import named_or_counted

_GAMES_LISTED = 12
_MOST_NAMED = 12


def tables(rankings: Sequence[Ranking]) -> list[Block]:
    blocks: list[Block] = []
    for ranking in rankings:
        blocks += [_games(ranking), _table(ranking), *_referees_part(ranking)]
        for group in ranking.groups:
            standings = [standing for standing in ranking.standings if standing.person.group == group.name]
            if 1 < len(standings) <= limits.AT_A_TABLE:
                blocks.append(_head_to_head(standings, f": {group.name}" if ranking.groups[1:] else ""))
    return blocks


def left_out(reasons: Sequence[str]) -> list[Block]:
    return [Text(f"Left out: {reason}", "faint") for reason in reasons]


def assumptions(groups: Sequence[Group]) -> list[Block]:
    remarks = [remark for group in groups for remark in group.remarks]
    return (
        [*map(Text, remarks), Text("", "faint", to_type="`group=NAME` at `new` keeps two groups apart.")]
        if remarks
        else []
    )


def page(rankings: Sequence[Ranking]) -> str:
    from referee.papers.documents import document  # Its templates are slow to load.

    games = counted(sum(len(ranking.played) for ranking in rankings), "game")
    return document("standings.html", title="Standings", date=date.today(), games=games, blocks=tables(rankings))


def as_spreadsheet(rankings: Sequence[Ranking]) -> Spreadsheet:
    columns = max((ranking.columns() for ranking in rankings), key=len)
    rows: list[list[Cell]] = []
    for ranking in rankings:
        blanks = [""] * (len(columns) - len(ranking.columns()))
        for one in ranking.standings:
            rows.append([*one.cells(), *blanks, ranking.game, " / ".join(one.titles), one.person.group, one.by_referee])
    return Spreadsheet([*columns, "game", "titles", "group", "played_by_referee"], rows)


def change(before: Ranking, after: Ranking) -> str:
    """It names only who leads, since a class may be watching."""
    leaders = after.leaders()
    were, are = ({standing.person for standing in ranking.leaders()} for ranking in (before, after))
    if len(leaders) > 1:
        lead = f"{_named(leaders)} {'still' if were == are else 'now'} share the lead"
    elif were == are:
        lead = f"{_named(leaders)} still leads"
    else:
        overtaken = [standing for standing in before.leaders() if standing.person not in are]
        lead = f"{_named(leaders)} takes the lead from {_named(overtaken)}"
    wins = counted(leaders[0].wins, "win")
    return f"After {counted(len(after.played), 'game')}, {lead}, with {wins}."


def _named(standings: list[Standing]) -> str:
    return named_or_counted([standing.name for standing in standings])


def _games(ranking: Ranking) -> Grid:
    rows = []
    for game in ranking.played[-_GAMES_LISTED:]:
        first = (finisher for finisher in game.finishers if finisher.place == 1)
        winners = [f"{one.name} (referee)" if one.is_the_referees else one.name for one in first]
        rows.append((game.ended[:10], game.title or game.group, str(len(game.finishers)), named_or_counted(winners)))
    earlier = len(ranking.played) - _GAMES_LISTED
    return Grid(
        f"{ranking.game}: {counted(len(ranking.played), 'game')}",
        ("Ended", "Title", "Players", "Won by"),
        tuple(rows),
        "<<><",
        f"These are the latest. The standings also count {earlier:,} more." if earlier > 0 else "",
    )


def _table(ranking: Ranking) -> Grid:
    several = len(ranking.groups) > 1
    columns = ["Player", *(["Group"] if several else []), "Games", "Wins", "Place", "Worth", "Return"]
    order = (
        "the last column, since the groups never met" if several else "wins, then by place, and then by the last column"
    )
    note = f"Ranked by {order}. Place, worth and return are means."
    if ranking.yardstick:
        columns.append("Beyond")
        note += f" Beyond is the return less that of the {ranking.yardstick}, which is fair across markets."
    rows = tuple(_row(standing, with_group=several) for standing in ranking.standings)
    return Grid("Standings", tuple(columns), rows, "<<" if several else "<", note)


def _row(standing: Standing, *, with_group: bool) -> Row:
    who = (standing.name, standing.person.group) if with_group else (standing.name,)
    counts = str(len(standing.places)), str(standing.wins), f"{standing.average_place:.2f}"
    percents = (f"{one:+z,.1f}%" for one in (standing.return_percent, standing.beyond_yardstick) if one is not None)
    return *who, *counts, dollars(round(standing.worth)), *percents


def _referees_part(ranking: Ranking) -> list[Block]:
    period, sentences = ranking.played[0].period_name, []
    if helped := [f"{counted(one.by_referee, period)} for {one.name}" for one in ranking.standings if one.by_referee]:
        sentences.append(f"The referee played {named_few(helped, _MOST_NAMED)}")
    if seats := list(
        dict.fromkeys(one.name for game in ranking.played for one in game.finishers if one.is_the_referees)
    ):
        sentences.append(
            f"A seat is not ranked in a game that the referee mostly played: {named_few(seats, _MOST_NAMED)}"
        )
    return [Text(stopped(sentence), "faint", 2) for sentence in sentences]


def _head_to_head(standings: list[Standing], of_whom: str) -> Grid:
    def against(standing: Standing) -> str:
        records = ((rival, standing.record_against(rival)) for rival in standings if rival is not standing)
        return " · ".join(f"{record[0]}–{record[1]} {rival.name}" for rival, record in records if record)

    rows = tuple((standing.name, against(standing)) for standing in standings)
    return Grid(f"Head to head{of_whom}", ("Player", "Games ahead of, and behind, each rival"), rows, "<<")
