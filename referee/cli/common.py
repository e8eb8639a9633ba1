"""What the commands share. Only here are the games named."""

from pathlib import Path

import click

from referee.language.grammars import Grammars, KnownGame

GRAMMARS = Grammars(
    {
        "stocks-and-bonds": KnownGame("Stocks & Bonds", "referee.games.stocks_and_bonds"),
        "bulls-and-bears": KnownGame("Bulls and Bears", "referee.games.bulls_and_bears"),
    }
)

file_argument = click.argument("file", required=False, type=click.Path(path_type=Path, readable=False))
