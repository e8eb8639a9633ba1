"""`referee page`: the referee behind the host's page, with no console."""

from __future__ import annotations

import signal
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from threading import Thread
from time import sleep
from typing import TYPE_CHECKING, Any

import click

from referee.cli.common import GRAMMARS, file_argument
from referee.cli.playing import network_options
from referee.console import loaded
from referee.record import folder
from referee.record.errors import FileTrouble

if TYPE_CHECKING:
    from web_mirror.mirror import Mirror

_RUNNING_AT = "running at"  # The setting that holds the link of the `referee page` that is running.
_SECONDS_TO_START = 10
_SECONDS_FOR_A_LAST_ANSWER = 0.2


@click.command()
@file_argument
@click.option("--no-browser", is_flag=True, help="Only print the link.")
@network_options
def page(file: Path | None, no_browser: bool, **network: Any) -> None:
    """Host a game by taps, in a browser."""
    from referee.record.lock import path_locked
    from web_mirror.mirror import Mirror

    # A shell starts a background job deaf to Ctrl-C's signal, and a system that shuts down sends another.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    with ExitStack() as held, suppress(KeyboardInterrupt):
        mirror = held.enter_context(closing(Mirror(None, **network)))
        try:
            held.enter_context(path_locked(folder.data_folder("hosts") / "page"))
        except FileTrouble:
            link = _link_of_the_first(mirror)
            if not link:
                raise
            click.echo(f"The referee is running already{f', and has not opened {file}' if file else ''}.")
            _show(link, no_browser).join()
        else:
            _run(mirror, file, no_browser)


def _link_of_the_first(mirror: Mirror) -> str:
    """After two double-clicks, the first may still be starting."""
    for _ in range(_SECONDS_TO_START * 10):
        if link := mirror.pairing.setting(_RUNNING_AT):
            return link
        sleep(0.1)
    return ""


def _run(mirror: Mirror, file: Path | None, no_browser: bool) -> None:
    mirror.pairing.keep_setting(_RUNNING_AT, "")

    from referee.hosting.standalone import Standalone
    from referee.setup.choosing import ChosenGame
    from referee.sitting.sitting import Sitting

    pages = mirror.host_pages
    standalone = Standalone(pages, file, GRAMMARS)
    sitting = Sitting(file, GRAMMARS, playing=True) if file and file.exists() else None
    try:
        with pages.looking():  # A page that is open from before must not be shown set-up meanwhile.
            link = mirror.serve_this_computer()
            pages.page(mirror.pairing.own_token())  # It follows the news from the start.
            if sitting:
                standalone.open(ChosenGame(sitting, is_new=False))
            mirror.resume()
        mirror.pairing.keep_setting(_RUNNING_AT, link)
        _show(link, no_browser)
        click.echo("Keep this window open while you play. Ctrl-C, or Quit on the page, stops the referee.")
        loaded()
        while not standalone.has_quit.wait(0.5):  # On Windows, Ctrl-C does not end a wait that has no limit.
            pass
        sleep(_SECONDS_FOR_A_LAST_ANSWER)
    finally:
        mirror.pairing.keep_setting(_RUNNING_AT, "")
        mirror.close()  # The servers stop first, or every open page would be told that its game has gone.
        if sitting := pages.sitting:
            sitting.make_sure_it_is_saved()
            for notice in sitting.saved.notices:
                click.echo(notice)
            click.echo(f"Saved, with seal {sitting.history.now.seal}, in {sitting.path}")
        standalone.close_the_game()


def _show(link: str, no_browser: bool) -> Thread:
    """Some browsers' commands return only when they close, so the browser is opened on a thread of its own."""
    import webbrowser

    click.echo(f"The host's page: {link}")
    opening = Thread(target=lambda: no_browser or webbrowser.open(link), daemon=True)
    opening.start()
    return opening
