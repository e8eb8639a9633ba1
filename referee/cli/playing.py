"""The commands that play a game. They hand the console its mirror."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import IO, TYPE_CHECKING

import click

from referee.cli.common import GRAMMARS, file_argument
from referee.console.draw import say
from referee.core.views import Text
from referee.language.transcripts import numbered_lines
from referee.record.errors import FileTrouble

# Each command imports the rest of what it needs, so that it does not wait for what the others need.
if TYPE_CHECKING:
    from referee.console.phones import Mirror
    from referee.sitting.sitting import Sitting


_host = click.option("--host", envvar="REFEREE_HOST", metavar="ADDRESS", help="The address that phones use.")
_port = click.option("--port", envvar="REFEREE_PORT", type=click.IntRange(0, 65535), help="Its port.")


def _mirror(host: str | None, port: int | None, sitting: Sitting) -> Mirror:
    from web_mirror.mirror import Mirror

    return Mirror(sitting, host, port)


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="table-referee")
@_host
@_port
@click.pass_context
def referee(context: click.Context, host: str | None, port: int | None) -> None:
    """An unofficial referee for Stocks & Bonds and Bulls and Bears.

    Alone, it offers your saved games or sets one up. Where FILE is left out, the latest game is meant.
    """
    context.default_map = {command: {"host": host, "port": port} for command in ("play", "demo")}
    if context.invoked_subcommand:
        return
    if sys.stdin.isatty():
        _play(None, partial(_mirror, host, port))
    else:
        from referee.console.pipe import with_a_hint

        _list_saved_games()
        _pipe(None, partial(_mirror, host, port), with_a_hint(numbered_lines(sys.stdin.buffer)))


def _list_saved_games() -> None:
    from referee.record.saved import saved_games
    from referee.setup.choosing import describe

    for game in saved_games(GRAMMARS.game):
        say([Text(str(game) if isinstance(game, FileTrouble) else f"{describe(game)} · {game.path}")])


def _play(
    file: Path | None, mirror_for: Callable[[Sitting], Mirror], tour: Callable[[Sitting], str] | None = None
) -> None:
    if sys.stdin.isatty():
        from referee.console import terminal

        terminal.play(file, GRAMMARS, mirror_for, tour)
    else:
        _pipe(file, mirror_for, numbered_lines(sys.stdin.buffer), tour)


def _pipe(
    file: Path | None,
    mirror_for: Callable[[Sitting], Mirror],
    lines: Iterator[tuple[int, str]],
    tour: Callable[[Sitting], str] | None = None,
) -> None:
    from referee.console.pipe import Pipe

    Pipe(file, GRAMMARS, mirror_for, tour).play(lines)


@referee.command()
@file_argument
@click.option("--from", "script", type=click.File("rb"), metavar="TRANSCRIPT", help="Take the lines from this file.")
@_host
@_port
def play(file: Path | None, script: IO[bytes] | None, host: str | None, port: int | None) -> None:
    """Play at the console, or from piped lines."""
    if script:
        _pipe(file, partial(_mirror, host, port), numbered_lines(script))
    else:
        _play(file, partial(_mirror, host, port))


@referee.command()
@_host
@_port
def demo(host: str | None, port: int | None) -> None:
    """Take the two-minute tour, on a half-played game."""
    from tempfile import TemporaryDirectory

    from referee.sitting import demo as tour

    with TemporaryDirectory() as scratch:
        path = Path(scratch, "demo.game")
        tour.prepare(path, GRAMMARS)
        _play(path, partial(_mirror, host, port), tour.begin)
