"""Sets the standings out: as tables, as a page to print, as a spreadsheet, and as the line that ends a game."""

from collections.abc import Sequence
from datetime import date

from referee.core.text import counted, dollars, fold
from referee.core.views import Block, Grid, Row, Text
from referee.papers.spreadsheets import Spreadsheet
from referee.standings.ranking import Ranking, Standing
from referee.standings.summaries import Summary
from referee.views.standings import named_or_counted

_LARGEST_SMALL_GROUP = 8
_GAMES_LISTED = 12


def tables(rankings: Sequence[Ranking]) -> list[Block]:
    blocks: list[Block] = []
    for ranking in rankings:
        blocks += [_games(ranking), _table(ranking)]
        if 1 < len(ranking.standings) <= _LARGEST_SMALL_GROUP:
            blocks.append(_head_to_head(ranking.standings))
    return blocks


def left_out(reasons: Sequence[str]) -> list[Block]:
    return [Text(f"Left out: {reason}", "faint") for reason in reasons]


def page(rankings: Sequence[Ranking]) -> str:
    from referee.papers.documents import document  # Its templates are slow to load.

    games = counted(sum(len(ranking.played) for ranking in rankings), "game")
    return document("standings.html", title="Standings", date=date.today(), games=games, blocks=tables(rankings))


def as_spreadsheet(rankings: Sequence[Ranking]) -> Spreadsheet:
    columns = max((ranking.columns() for ranking in rankings), key=len)
    rows = [
        [*standing.cells(), *[""] * (len(columns) - len(ranking.columns())), ranking.game, " / ".join(standing.titles)]
        for ranking in rankings
        for standing in ranking.standings
    ]
    return Spreadsheet([*columns, "game", "titles"], rows)


def change(before: Ranking, after: Ranking) -> str:
    """It names only who leads, since a class may be watching."""
    leaders = after.leaders()
    were, are = ({fold(standing.name) for standing in ranking.leaders()} for ranking in (before, after))
    if len(leaders) > 1:
        lead = f"{_named(leaders)} {'still' if were == are else 'now'} share the lead"
    elif were == are:
        lead = f"{_named(leaders)} still leads"
    else:
        overtaken = [standing for standing in before.leaders() if fold(standing.name) not in are]
        lead = f"{_named(leaders)} takes the lead from {_named(overtaken)}"
    wins = counted(leaders[0].wins, "win")
    return f"After {counted(len(after.played), 'game')}, {lead}, with {wins}. `standings all` shows everyone."


def _named(standings: list[Standing]) -> str:
    return named_or_counted([standing.name for standing in standings])


def _games(ranking: Ranking) -> Grid:
    def row(summary: Summary) -> Row:
        winners = [finisher.name for finisher in summary.finishers if finisher.place == 1]
        return summary.ended[:10], summary.title, str(len(summary.finishers)), named_or_counted(winners)

    earlier = len(ranking.played) - _GAMES_LISTED
    return Grid(
        f"{ranking.game}: {counted(len(ranking.played), 'game')}",
        ("Ended", "Title", "Players", "Won by"),
        tuple(map(row, ranking.played[-_GAMES_LISTED:])),
        "<<><",
        f"These are the latest. The standings also count {earlier:,} more." if earlier > 0 else "",
    )


def _table(ranking: Ranking) -> Grid:
    columns = ["Player", "Games", "Wins", "Place", "Worth", "Return"]
    note = "Ranked by wins, then by place, and then by the last column. Place, worth and return are means."
    if ranking.yardstick:
        columns.append("Beyond")
        note += f" Beyond is the return less that of the {ranking.yardstick}, which is fair across markets."
    return Grid("Standings", tuple(columns), tuple(map(_row, ranking.standings)), note=note)


def _row(standing: Standing) -> Row:
    counts = str(len(standing.places)), str(standing.wins), f"{standing.average_place:.2f}"
    percents = (f"{one:+z,.1f}%" for one in (standing.return_percent, standing.beyond_yardstick) if one is not None)
    return standing.name, *counts, dollars(round(standing.worth)), *percents


def _head_to_head(standings: list[Standing]) -> Grid:
    def against(standing: Standing) -> str:
        records = ((rival, standing.record_against(rival)) for rival in standings if rival is not standing)
        return " · ".join(f"{record[0]}–{record[1]} {rival.name}" for rival, record in records if record)

    rows = tuple((standing.name, against(standing)) for standing in standings)
    return Grid("Head to head", ("Player", "Games ahead of, and behind, each rival"), rows, "<<")
