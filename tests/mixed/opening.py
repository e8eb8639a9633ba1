"""The first property: a file that verifies opens everywhere."""

import csv
import io
import json
from collections import Counter
from contextlib import closing
from random import Random
from urllib.parse import urlencode

from click.testing import CliRunner
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output.plain_text import PlainTextOutput

from referee.audit.verify import verify
from referee.cli import referee
from referee.cli.common import GRAMMARS
from referee.console import terminal
from referee.console.panel import panel
from referee.console.replay import Replay
from referee.core.state import TABLE
from referee.papers.exporting import FORMATS
from referee.record.file import GameFile
from referee.standings.summaries import summary_of
from tests.mixed.actions import HOST, Action, Chooser
from tests.mixed.one_value import require_one_value
from tests.mixed.room import MirrorWithoutASocket, Room
from tests.support.bots import Investor
from tests.support.every_question import ask_everything
from tests.support.simulations.games import figures, replayed

MOST_ENTRIES = 150  # A game that the referee's seats have made longer is opened at that many of them.


def an_evening(game, seed, folder, actions=150):
    """Plays, and opens each of its files at the end. Returns a count of what happened."""
    rng, tally = Random(seed), Counter()
    chooser, source = Chooser(game, rng), _a_market(folder / "market.game", rng) if seed % 3 == 0 else None
    room, paths = Room(folder / "first.game", chooser.new(source=source), at_a_terminal=seed % 2 == 1), []
    try:
        for turn in range(actions):
            action = chooser.action(room.sitting)
            room.carry_out(action, f"{seed}-{turn}", tally)
            panel(room.sitting, room.phones, 79)
            room.page(rng.choice([TABLE, *room.state.names]))
            paths.append(room.sitting.path)
        if rng.random() < 0.5:
            room.carry_out(Action(HOST, "finish"), "last", tally)
    finally:
        room.close()
    for path in dict.fromkeys(paths):
        open_everywhere(path, rng)
        tally["files"] += 1
    return tally


def _a_market(path, rng):
    """A game that has not got far, so that one which copies it can overtake it."""
    with closing(Room(path, "new stocks-and-bonds Ann Bob")) as room:
        while room.state.period < 3:
            room.type(Investor(rng).lead_on(room.state, room.sitting.game.waiting(room.state).need))
    return path


def open_everywhere(path, rng):
    with closing(GameFile(path, GRAMMARS.game)) as file:
        verify(file, None)
    _at_the_console(path)
    with closing(Room(path)) as room:
        _by_command(path, room.sitting)
        history = room.sitting.history
        numbers = sorted(rng.sample(range(1, history.now.number + 1), min(history.now.number, MOST_ENTRIES)))
        _each_entry(room, numbers, rng)
        _every_page(room)
        require_one_value(room.sitting)
        ask_everything(room.sitting, rng)


def _at_the_console(path):
    screen = io.StringIO()
    with create_pipe_input() as keys, create_app_session(keys, PlainTextOutput(screen)):
        keys.send_text("quit\r")
        terminal.play(path, GRAMMARS, lambda sitting: MirrorWithoutASocket(sitting, None, None))
    assert "Saved, with seal" in screen.getvalue() and "Unexpected fault" not in screen.getvalue()


def _run(*arguments):
    result = CliRunner().invoke(referee, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def _by_command(path, sitting):
    state, last = sitting.state, sitting.history.now.number
    assert f"#{last} " in _run("log", path) and json.loads(_run("log", path, "--json"))
    assert json.loads(_run("show", path, "--json"))
    written = {form: path.with_name(f"{path.stem}-{form}") for form in FORMATS}
    for form, target in written.items():
        _run("export", path, "--format", form, "-o", target)
    results = csv.DictReader(written["results"].read_text("utf-8-sig").splitlines())
    assert len(list(results)) == len(state.names) == len(list(written["reports"].glob("report-*")))
    lines = written["transcript"].read_text("utf-8").splitlines()
    with closing(replayed(lines, path.with_suffix(".again"))) as again:
        assert figures(again) == figures(sitting)
    if state.finished and not summary_of(sitting.saved).was_played_alone:
        _run("standings", path, "-o", path.with_suffix(".html"))


def _each_entry(room, numbers, rng):
    history = room.sitting.history
    replay = Replay(history, 1, room.sitting.show_the_past)
    for number in numbers:
        assert room.type(f"why {number}"), number
        replay.go(number)
        assert replay.screen(79, 24) and room.type(f"replay {number}")
        assert f"Replay: entry {number} " in room.page(TABLE)
        player = rng.choice(list(room.state.names))
        status, _ = room.fetch(f"{room.link(player)}/entry/{number}")
        steps = [history.at(number).head, *(step for step in history.now.head.path() if step.number == number)]
        assert status == (200 if any(player in step.state.names for step in steps) else 404)
    room.type("replay off")


def _every_page(room):
    assert all(room.type(line) for line in ("show", "log", "tickets", "verify", "standings all"))
    for viewer in (TABLE, *room.state.names):
        room.page(viewer)
        assert json.loads(room.page(viewer, "/stream?poll").removeprefix("data:"))["sections"]
        assert room.fetch(f"{room.link(viewer)}/report")[0] == (200 if room.state.finished else 404)
    for player in room.state.names:
        for rest in ("/statement", "/statement/stream?poll", "/pad"):
            room.page(player, rest)
        for pad in room.sitting.game.forms.pads:
            room.page(player, f"/pad?{urlencode({'name': pad})}")
