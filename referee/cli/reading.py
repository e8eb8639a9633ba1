"""The commands that read a saved game, and change nothing."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click
from msgspec import json

from referee.cli.asking import carry_out, force_option
from referee.cli.common import GRAMMARS, file_argument
from referee.console.draw import say
from referee.core.conversation import Conversation
from referee.core.rules import Refusal
from referee.core.views import Document, Text
from referee.papers import exporting
from referee.papers.files import Permission
from referee.record import folder, seal
from referee.record.errors import FileTrouble

# Each command imports the rest of what it needs, so that it does not wait for what the others need.
if TYPE_CHECKING:
    from referee.sitting.sitting import Sitting


_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def _latest(file: Path | None) -> Path:
    if not file and not (file := next(iter(folder.saved_games()), None)):
        raise FileTrouble("There is no saved game yet. `referee` starts one.")
    return file


@contextmanager
def _reading(file: Path | None) -> Iterator[Sitting]:
    """A damaged game is shown up to the damage, and the command then fails."""
    from referee.sitting.sitting import Sitting

    with closing(Sitting(_latest(file), GRAMMARS)) as sitting:
        yield sitting
    if sitting.saved.damage:
        raise FileTrouble(f"{sitting.saved.damage} Only the entries before it are shown.")


def _opened(file: Path | None) -> Sitting:
    return click.get_current_context().with_resource(_reading(file))


def _print_json(data: object) -> None:
    print(json.format(json.encode(data)).decode())


@click.command()
@file_argument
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


@click.command()
@file_argument
@click.option("--player", metavar="NAME", help="Only this player's entries.")
@click.option("--stock", metavar="NAME", help="Only entries about this stock.")
@click.option("--year", "--turn", "period", type=int, metavar="N", help="Only this year or turn.")
@_json
def log(file: Path | None, player: str | None, stock: str | None, period: int | None, as_json: bool) -> None:
    """List the entries and their events."""
    from referee.audit import log as audit_log
    from referee.language.words import Words

    sitting = _opened(file)
    asset = stock and Words.of(f'"{stock}"').name(sitting.state.assets(), "a stock")
    only = audit_log.Filter(_player(sitting, player), asset, period)
    if as_json:
        _print_json(audit_log.as_data(sitting.history, only))
    else:
        say(audit_log.log(sitting.history, only))


def _player(sitting: Sitting, name: str | None) -> str | None:
    from referee.language.words import Words

    return sitting.context().player(Words.of(f'"{name}"')) if name is not None else None


@click.command()
@file_argument
def replay(file: Path | None) -> None:
    """Step through a game with the arrow keys."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise click.UsageError("replay needs a terminal. `referee show --at N` and `referee log` do not.")
    from referee.console import replay

    replay.run(_opened(file).history)


@click.command()
@file_argument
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
    os._exit(0)  # Everything is printed and closed. A normal exit would first free a long game piece by piece.


@click.command()
@file_argument
@click.option("--format", "form", type=click.Choice(exporting.FORMATS), help="Without it, the ending of -o chooses.")
@click.option("--player", metavar="NAME", help="With html: only this player's report.")
@click.option("-o", "--output", type=click.Path(path_type=Path), help="Write to this file, or reports to this folder.")
@force_option
def export(file: Path | None, form: str | None, player: str | None, output: Path | None, force: bool) -> None:
    """Take the game home."""
    if player is not None and form not in (None, "html"):
        raise click.UsageError("--player goes with --format html.")
    if output and output.is_dir() and form != "reports":
        raise click.BadParameter(f"{output} is a folder. Name a file, or use --format reports.", param_hint="-o")
    sitting = _opened(file)
    whose = _player(sitting, player)
    if form == "reports":
        output = output or exporting.usual_path(sitting.path, form, sitting.state, None)
    if not output:
        text = exporting.exported(sitting.history, form or ("html" if whose else "transcript"), whose)
        sys.stdout.buffer.write(text.encode())
        return

    def write(conversation: Conversation | None) -> Document:
        written = exporting.export_to(output, sitting.history, form, whose, Permission(force, conversation))
        return [Text(f"Wrote {len(written)} reports in {output}")] if form == "reports" else []

    carry_out(write)


COMMANDS = (show, log, replay, verify, export)
