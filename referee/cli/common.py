"""What the commands share. Only here are the games named."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from referee.language.grammars import Grammars

# Each command imports the rest of what it needs, so that it does not wait for what the others need.
if TYPE_CHECKING:
    pass


GRAMMARS = Grammars(
    {"stocks-and-bonds": "referee.games.stocks_and_bonds", "bulls-and-bears": "referee.games.bulls_and_bears"}
)

file_argument = click.argument("file", required=False, type=click.Path(path_type=Path, readable=False))
