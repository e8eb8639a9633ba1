"""The `referee` command, and the only wiring: it hands the games to the table, and a mirror to the console."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import IO, TYPE_CHECKING

import click
from msgspec import json

from referee.console.draw import plain, say
from referee.core.rules import Refusal, unexpected
from referee.core.views import Text
from referee.language.grammars import Grammars
from referee.language.transcripts import numbered_lines
from referee.record import folder, seal
from referee.record.errors import FileTrouble
from referee.table import exporting

# Each command imports the rest of what it needs, so that it does not wait for what the others need.
if TYPE_CHECKING:
    from referee.console.phones import Mirror
    from referee.table.table import Table


GRAMMARS = Grammars(
    {"stocks-and-bonds": "referee.games.stocks_and_bonds", "bulls-and-bears": "referee.games.bulls_and_bears"}
)

_file = click.argument("file", required=False, type=click.Path(path_type=Path, readable=False))
_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
_host = click.option("--host", envvar="REFEREE_HOST", metavar="ADDRESS", help="The address that phones use.")
_port = click.option("--port", envvar="REFEREE_PORT", type=click.IntRange(0, 65535), help="Its port.")


def _mirror(host: str | None, port: int | None, table: Table) -> Mirror:
    from web_mirror.mirror import Mirror

    return Mirror(table, host, port)


def _latest(file: Path | None) -> Path:
    if not file and not (file := next(iter(folder.saved_games()), None)):
        raise FileTrouble("There is no saved game yet. `referee` starts one.")
    return file


@contextmanager
def _reading(file: Path | None) -> Iterator[Table]:
    """A damaged game is shown up to the damage, and the command then fails."""
    from referee.table.table import Table

    with closing(Table(_latest(file), GRAMMARS)) as table:
        yield table
    if table.saved.damage:
        raise FileTrouble(f"{table.saved.damage} Only the entries before it are shown.")


def _opened(file: Path | None) -> Table:
    return click.get_current_context().with_resource(_reading(file))


def _print_json(data: object) -> None:
    print(json.format(json.encode(data)).decode())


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
    from referee.table.setup import describe

    for game in saved_games(GRAMMARS.game):
        say([Text(str(game) if isinstance(game, FileTrouble) else f"{describe(game)} · {game.path}")])


def _play(file: Path | None, mirror_for: Callable[[Table], Mirror], tour: Callable[[Table], str] | None = None) -> None:
    if sys.stdin.isatty():
        from referee.console import terminal

        terminal.play(file, GRAMMARS, mirror_for, tour)
    else:
        _pipe(file, mirror_for, numbered_lines(sys.stdin.buffer), tour)


def _pipe(
    file: Path | None,
    mirror_for: Callable[[Table], Mirror],
    lines: Iterator[tuple[int, str]],
    tour: Callable[[Table], str] | None = None,
) -> None:
    from referee.console.pipe import Pipe

    Pipe(file, GRAMMARS, mirror_for, tour).play(lines)


@referee.command()
@_file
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

    from referee.table import demo as tour

    with TemporaryDirectory() as scratch:
        path = Path(scratch, "demo.game")
        tour.prepare(path, GRAMMARS)
        _play(path, partial(_mirror, host, port), tour.begin)


@referee.command()
@_file
@click.option("--at", type=int, metavar="N", help="As it stood just after entry N.")
@_json
def show(file: Path | None, at: int | None, as_json: bool) -> None:
    """Show holdings and prices."""
    from referee.views import standings

    history = _opened(file).history
    moment = history.now if at is None else history.at(at)
    if as_json:
        _print_json(standings.as_data(history, moment))
    else:
        say(standings.show(history, moment))


@referee.command()
@_file
@click.option("--player", metavar="NAME", help="Only this player's entries.")
@click.option("--stock", metavar="NAME", help="Only entries about this stock.")
@click.option("--year", "--turn", "period", type=int, metavar="N", help="Only this year or turn.")
@_json
def log(file: Path | None, player: str | None, stock: str | None, period: int | None, as_json: bool) -> None:
    """List the entries and their events."""
    from referee.audit import log as audit_log
    from referee.language.words import Words

    table = _opened(file)
    asset = stock and Words.of(f'"{stock}"').name(table.state.assets(), "a stock")
    only = audit_log.Filter(_player(table, player), asset, period)
    if as_json:
        _print_json(audit_log.as_data(table.history, only))
    else:
        say(audit_log.log(table.history, only))


def _player(table: Table, name: str | None) -> str | None:
    from referee.language.words import Words

    return table.context().player(Words.of(f'"{name}"')) if name is not None else None


@referee.command()
@_file
def replay(file: Path | None) -> None:
    """Step through a game with the arrow keys."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise click.UsageError("replay needs a terminal. `referee show --at N` and `referee log` do not.")
    from referee.console import replay

    replay.run(_opened(file).history)


@referee.command()
@_file
@click.option("--seal", "code", metavar="CODE", help="Also prove that the record contains this seal.")
def verify(file: Path | None, code: str | None) -> None:
    """Prove that the record is whole and follows the rules."""
    from referee.audit import verify as audit_verify
    from referee.record.file import GameFile

    try:
        code = None if code is None else seal.parse(code)[1]
    except Refusal as refusal:
        raise click.BadParameter(refusal.told(), param_hint="--seal") from None
    with closing(GameFile(_latest(file), GRAMMARS.game)) as game_file:
        say([Text(line) for line in audit_verify.verify(game_file, code)])
    os._exit(0)  # All is said and closed. Returning would first free a long game piece by piece.


@referee.command()
@_file
@click.option("--format", "form", type=click.Choice(exporting.FORMATS), help="Without it, the ending of -o chooses.")
@click.option("--player", metavar="NAME", help="With html: only this player's report.")
@click.option("-o", "--output", type=click.Path(path_type=Path), help="Write to this file, or reports to this folder.")
def export(file: Path | None, form: str | None, player: str | None, output: Path | None) -> None:
    """Take the game home."""
    if player is not None and form not in (None, "html"):
        raise click.UsageError("--player goes with --format html.")
    if output and output.is_dir() and form != "reports":
        raise click.BadParameter(f"{output} is a folder. Name a file, or use --format reports.", param_hint="-o")
    table = _opened(file)
    whose = _player(table, player)
    if form == "reports":
        output = output or exporting.usual_path(table.path, form, table.state, None)
        say([Text(f"Wrote {len(exporting.export_to(output, table.history, form, whose))} reports in {output}")])
    elif output:
        exporting.export_to(output, table.history, form, whose)
    else:
        sys.stdout.buffer.write(
            exporting.exported(table.history, form or ("html" if whose else "transcript"), whose).encode()
        )


def run() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        referee()
    except OSError as error:
        sys.exit(plain([Text(f"{error.filename}: {error.strerror}." if error.filename else str(error))]).rstrip())
    except (Refusal, FileTrouble) as error:
        sys.exit(plain([Text(error.told() if isinstance(error, Refusal) else str(error))]).rstrip())
    except Exception as error:
        sys.exit(unexpected(error))
