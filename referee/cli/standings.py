"""`referee standings`."""

from datetime import datetime
from pathlib import Path

import click

from referee.cli.asking import carry_out, force_option
from referee.cli.common import GRAMMARS
from referee.console import loaded
from referee.console.draw import say
from referee.core.conversation import Conversation
from referee.core.rules import Refusal
from referee.core.views import Text
from referee.papers.files import Permission, write_exports

_PAGE_ENDINGS, _GRADEBOOK_ENDINGS = (".html", ".htm"), (".csv", ".tsv", ".txt")
_file = click.Path(path_type=Path, dir_okay=False)


@click.command()
@click.argument("places", nargs=-1, type=click.Path(path_type=Path, readable=False), metavar="[FILE or FOLDER]...")
@click.option("--since", type=click.DateTime(["%Y-%m-%d"]), metavar="DATE", help="Games that ended then or later.")
@click.option("--roster", type=_file, help="Your gradebook, as CSV. It is written again to -o, with marks added.")
@click.option("-o", "--output", type=_file, help="Write a page (.html) or a spreadsheet (.csv).")
@force_option
def standings(
    places: tuple[Path, ...], since: datetime | None, roster: Path | None, output: Path | None, force: bool
) -> None:
    """Rank the players over several games.

    With no FILE, it takes every finished game that `referee` lists. A DATE is written 2030-01-31.
    """
    # Imported only now, so that no other command waits for them.
    from referee.standings import gathering, gradebook, marks, ranking, showing, summaries

    _check_the_output(output, roster)
    own_file = gradebook.read_gradebook(roster) if roster else None
    loaded()
    paths = gathering.game_files(places)
    gathered = gathering.gather(paths, summaries.summaries(paths, GRAMMARS.game), since and since.date())
    say(showing.left_out(gathered.left_out))
    if not (rankings := ranking.rankings(gathered.games)):
        raise Refusal(f"There is no finished game{f' since {since.date()}' if since else ''} to rank.")
    if not output:
        say(showing.tables(rankings))
        return
    remarks: list[str] = []
    if own_file:
        text, remarks = marks.marked(own_file, rankings)
        kind, data = "marks", text.encode()
    elif output.suffix.lower() in _PAGE_ENDINGS:
        kind, data = "standings", showing.page(rankings).encode()
    else:
        kind, data = "standings", showing.as_spreadsheet(rankings).as_file(output.suffix)

    def write(conversation: Conversation | None) -> list[Text]:
        write_exports({output: data}, kind, Permission(force, conversation))
        return [Text(line) for line in (f"Wrote {output}", *remarks)]

    carry_out(write)


def _check_the_output(output: Path | None, roster: Path | None) -> None:
    if roster and not (output and output.suffix.lower() in _GRADEBOOK_ENDINGS):
        raise click.UsageError("--roster needs a file to write, as in `-o marks.csv`.")
    if roster and output and output.exists() and output.samefile(roster):
        raise click.BadParameter("That is the gradebook itself. Name another file.", param_hint="-o")
    if output and not roster and output.suffix.lower() not in (*_PAGE_ENDINGS, ".csv"):
        raise click.BadParameter("End it with .html for a page to print, or .csv for a spreadsheet.", param_hint="-o")
