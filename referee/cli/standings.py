"""`referee standings`."""

from __future__ import annotations

from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from referee.cli.asking import carry_out, force_option
from referee.cli.common import GRAMMARS
from referee.console import loaded
from referee.console.draw import say
from referee.core.conversation import Conversation
from referee.core.rules import Refusal
from referee.core.text import fold, listed
from referee.core.views import Document, Text
from referee.papers.files import Permission, write_exports
from referee.papers.spreadsheets import WORKBOOK

# The command imports the rest when it runs, so that no other command waits for it.
if TYPE_CHECKING:
    from referee.standings.groups import Group

_PAGE_ENDINGS, _TEXT_ENDINGS = (".html", ".htm"), (".csv", ".tsv", ".txt")
_file = click.Path(path_type=Path, dir_okay=False)


@click.command()
@click.argument("places", nargs=-1, type=click.Path(path_type=Path, readable=False), metavar="[FILE or FOLDER]...")
@click.option("--since", type=click.DateTime(["%Y-%m-%d"]), metavar="DATE", help="Games that ended then or later.")
@click.option("--group", metavar="NAME", help="Only this group's games.")
@click.option("--roster", type=_file, help="Your gradebook, as CSV or .xlsx. It is written again to -o, filled in.")
@click.option("--column", metavar="HEADING", help="The gradebook's column for the mark. It is added if need be.")
@click.option("--out-of", metavar="N", help="The highest mark, if the gradebook gives none.  [default: 100]")
@click.option("--ask-again", is_flag=True, help="Ask about doubtful rows that you have answered for before.")
@click.option("-o", "--output", type=_file, help="Write a page (.html) or a spreadsheet (.csv or .xlsx).")
@force_option
def standings(
    places: tuple[Path, ...],
    since: datetime | None,
    group: str | None,
    roster: Path | None,
    column: str | None,
    out_of: str | None,
    ask_again: bool,
    output: Path | None,
    force: bool,
) -> None:
    """Rank the players over several games, or fill in a gradebook.

    With no FILE, it takes every finished game that `referee` lists. A DATE is written 2030-01-31.
    """
    from referee.standings import ranking, showing
    from referee.standings.gradebook import columns, marking, rolls

    _check_the_options(output, roster, column, out_of)
    maximum = columns.maximum_typed(out_of) if out_of else marking.USUAL_MAXIMUM
    if roster:
        rolls.read_gradebook(roster)  # A bad file is refused before any game is read.
    loaded()
    groups = _groups(places, since, group)
    if not output:
        say([*showing.tables(ranking.rankings(groups)), *showing.assumptions(groups)])
        return

    def write(conversation: Conversation | None) -> Document:
        if roster:
            gradebook = rolls.read_gradebook(roster)
            filling = marking.Marking(gradebook, groups, conversation, ask_again)
            told = filling.fill_mark(column.strip(), lambda: maximum) if column else filling.fill_standings()
            data = gradebook.changed()
        elif output.suffix.lower() in _PAGE_ENDINGS:
            told, data = showing.assumptions(groups), showing.page(ranking.rankings(groups)).encode()
        else:
            told = showing.assumptions(groups)
            data = showing.as_spreadsheet(ranking.rankings(groups)).as_file(output.suffix)
        write_exports({output: data}, "marks" if roster else "standings", Permission(force, conversation))
        return [Text(f"Wrote {output}"), *told]

    carry_out(write)


def _groups(places: tuple[Path, ...], since: datetime | None, only: str | None) -> list[Group]:
    from referee.standings import gathering, groups, showing

    gathered = gathering.gather(GRAMMARS.game, places, since and since.date())
    say(showing.left_out(gathered.left_out))
    if not (found := groups.groups_of(gathered.games)):
        raise Refusal(f"There is no finished game{f' since {since.date()}' if since else ''} to rank.")
    if only is None:
        return found
    if chosen := [group for group in found if fold(only) in map(fold, (group.name, *group.labels))]:
        return chosen
    raise Refusal(f'No group is called "{only}".', instead=f"It can be {listed((one.name for one in found), 'or')}.")


def _check_the_options(output: Path | None, roster: Path | None, column: str | None, out_of: str | None) -> None:
    ending = output.suffix.lower() if output else ""
    if column is not None and not (roster and column.strip()):
        raise click.UsageError("--column takes a heading, and goes with --roster.")
    if out_of is not None and not column:
        raise click.UsageError("--out-of goes with --column.")
    if roster:
        endings = (WORKBOOK,) if roster.suffix.lower() == WORKBOOK else _TEXT_ENDINGS
        if not output or ending not in endings:
            raise click.UsageError(f"--roster needs a file of the same kind to write, as in `-o marks{endings[0]}`.")
        if output.exists() and roster.exists() and output.samefile(roster):
            raise click.BadParameter("That is the gradebook itself. Name another file.", param_hint="-o")
    elif output and ending not in (*_PAGE_ENDINGS, ".csv", WORKBOOK):
        advice = "End it with .html for a page to print, or with .csv or .xlsx for a spreadsheet."
        raise click.BadParameter(advice, param_hint="-o")
