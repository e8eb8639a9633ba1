"""The commands that play a game. They hand the console its mirror."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

import click

from referee.cli.common import GRAMMARS, file_argument
from referee.console.draw import say
from referee.language.transcripts import numbered_lines

# Each command imports the rest of what it needs, so that it does not wait for what the others need.
if TYPE_CHECKING:
    from referee.hosting.codes import Mirror
    from referee.sitting.sitting import Sitting


def _checked_url(context: click.Context, option: click.Parameter, url: str | None) -> str | None:
    if url is None:
        return None
    if not (
        match := re.fullmatch(r"(https?://([a-z0-9._-]{1,253}|\[[0-9a-f:]+\])(:[0-9]{1,5})?)/?", url.strip().lower())
    ):
        raise click.BadParameter("Give an address with no path, such as https://game.example.org.")
    return match[1]


def network_options(command: Callable[..., None], from_environment: bool = False) -> Callable[..., None]:
    """Only those before the command read the environment, so that a flag wins in either place."""

    def option(name: str, **details: Any) -> Callable[[Callable[..., None]], Callable[..., None]]:
        variable = f"REFEREE_{name.upper().replace('-', '_')}"
        return click.option(f"--{name}", envvar=variable if from_environment else None, **details)

    host = option("host", metavar="ADDRESS", help="The address that phones use.")
    port = option("port", type=click.IntRange(0, 65535), help="Its port.")
    about = "The address of your own tunnel or proxy, for every code and link."
    return host(port(option("public-url", metavar="URL", callback=_checked_url, help=about)(command)))


def _mirror(sitting: Sitting, **network: Any) -> Mirror:
    from web_mirror.mirror import Mirror

    return Mirror(sitting, **network)


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="table-referee")
@partial(network_options, from_environment=True)
@click.pass_context
def referee(context: click.Context, /, **network: Any) -> None:
    """An unofficial referee for Stocks & Bonds and Bulls and Bears.

    Alone, it offers your saved games or sets one up. Where FILE is left out, the latest game is meant.
    """
    context.default_map = {"play": network, "demo": network, "page": network}
    if context.invoked_subcommand:
        return
    if sys.stdin.isatty():
        _play(None, partial(_mirror, **network))
    else:
        from referee.console.pipe import with_a_hint

        _list_saved_games()
        _pipe(None, partial(_mirror, **network), with_a_hint(numbered_lines(sys.stdin.buffer)))


def _list_saved_games() -> None:
    from referee.sitting.listing import whole_list

    say(whole_list(GRAMMARS.game))


def _play(
    file: Path | None, mirror_for: Callable[[Sitting], Mirror], tour: Callable[[Sitting], str] | None = None
) -> None:
    if sys.stdin.isatty():
        from referee.console import terminal

        terminal.play(file, GRAMMARS, mirror_for, tour, mirror_modules=("web_mirror.site", "web_mirror.network.server"))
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
@network_options
def play(file: Path | None, script: IO[bytes] | None, **network: Any) -> None:
    """Play at the console, or from piped lines."""
    if script:
        _pipe(file, partial(_mirror, **network), numbered_lines(script))
    else:
        _play(file, partial(_mirror, **network))


@referee.command()
@network_options
def demo(**network: Any) -> None:
    """Take the two-minute tour, on a half-played game."""
    from tempfile import TemporaryDirectory

    from referee.sitting import demo as tour

    with TemporaryDirectory() as scratch:
        path = Path(scratch, "demo.game")
        tour.prepare(path, GRAMMARS)
        _play(path, partial(_mirror, **network), tour.begin)
