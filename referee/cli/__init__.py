"""The `referee` command."""

import io
import sys

from referee.cli import reading
from referee.cli.box import box
from referee.cli.page import page
from referee.cli.playing import referee
from referee.cli.standings import standings
from referee.console.draw import plain
from referee.core.rules import Refusal, unexpected
from referee.core.views import Text
from referee.record.errors import FileTrouble

for command in (*reading.COMMANDS, standings, box, page):
    referee.add_command(command)


def run() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        referee(prog_name="referee")
    except OSError as error:
        sys.exit(plain([Text(f"{error.filename}: {error.strerror}." if error.filename else str(error))]).rstrip())
    except (Refusal, FileTrouble) as error:
        sys.exit(plain([Text(error.told() if isinstance(error, Refusal) else str(error))]).rstrip())
    except Exception as error:
        sys.exit(unexpected(error))
