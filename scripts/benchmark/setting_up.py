"""Times set-up's slowest answer at the console and on the host's page, and a game's start with a group from a pipe."""

import json
import os
import re
import subprocess
import time
from contextlib import closing
from html import unescape

from benchmark.tickets import NAMES
from benchmark.timing import REFEREE, Console, since
from tests.support.host_page import RunningPage

EARLIER_GAMES = 8


def _new_line(players, group):
    return f"new stocks-and-bonds {' '.join(NAMES[:players])} group={group} away={NAMES[0]}\n"


def _from_a_pipe(players, group):
    start = time.perf_counter()
    subprocess.run([REFEREE], input=_new_line(players, group), text=True, check=True, capture_output=True)
    return since(start)


def _answers(players):
    """A new game for the latest group, with its first member away. Each answer has the words that follow it."""
    start = [("n", "Which game"), ("1", "Who is playing"), ("1", "Is anyone away")]
    if players > 8:
        return [*start, ("1", "class settings"), ("", "Play it this way"), ("", "room code")]
    return [*start, ("1", "Play it this way"), ("", "Who is the host"), ("", "their phones?"), ("", "room code")]


def _at_the_console(players):
    with closing(Console(REFEREE)) as console:
        console.wait_for("Which")
        times = []
        for answer, follows in _answers(players):
            console.settle(0.3)
            start = time.perf_counter()
            console.child.send(f"{answer}\r")
            console.wait_for(follows)
            times.append(since(start))
    return max(times[:-1]), times[-1]


def _on_the_page(players):
    page, answers, times = RunningPage(), {}, []
    html = page.page()
    for answer, _ in _answers(players):
        answers[unescape(re.search(r'name="question" value="([^"]*)"', html)[1])] = answer
        start = time.perf_counter()
        reply = page.send("", seen=0, answers=json.dumps(answers))
        times.append(since(start))
        html = reply["dialog"]
    page.stop()
    assert reply["status"] == "done"
    return max(times[:-1]), times[-1]


def measure(players, folder, seed):
    usual_home, figures = os.environ["REFEREE_HOME"], {}
    os.environ["REFEREE_HOME"] = str(folder / f"set-up-{players}")
    starts = sorted(_from_a_pipe(players, f"Period{number}") for number in range(EARLIER_GAMES))
    figures["`new` with a group from a pipe, whole process"] = starts[len(starts) // 2]
    for where, timed in (("at the console", _at_the_console), ("on the page", _on_the_page)):
        figures[f"Set-up {where}: the slowest answer"], figures[f"Set-up {where}: the game starts"] = timed(players)
    os.environ["REFEREE_HOME"] = usual_home
    return figures
