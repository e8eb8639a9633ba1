"""Times a host who plays, with every rival hidden, at the console and on the host's page."""

import shutil
import time
from contextlib import closing
from statistics import median

from benchmark.features import RUNS, ten_years
from benchmark.tickets import NAMES
from benchmark.timing import REFEREE, Console, since
from tests.support.host_page import paired
from tests.support.served import Served, text_of

POSTING = "next; 7; 8; none"


def _hosted(players, folder, seed):
    """A game in its last year but one, in which everyone's page has been opened."""
    served = Served(shutil.copy(ten_years(players, folder, seed), folder / f"hosted-{players}.game"))
    last_year = 4 + 3 * players  # Its entries, with the `next` that began it.
    served.play(f"undo to {9 * last_year}\nhost {NAMES[0]}")
    for name in NAMES[:players]:
        text_of(served.link(name))
    return served


def _on_the_page(served):
    page, postings = paired(served.play), []
    for _ in range(RUNS):
        seen = page.seen()
        start = time.perf_counter()
        assert page.send(POSTING, seen)["status"] == "done"
        postings.append(since(start))
        served.play(f"undo to {seen}")
    return {"A year's posting on the host's page": median(postings)}


def _at_the_console(path):
    with closing(Console(REFEREE, "play", path)) as console:
        console.wait_for("──")
        console.settle(1)
        keys = sorted(console.press(key) for key in (*f"{NAMES[1]} buy 10 metro", "\x03"))
        shows = [console.press(text) for _ in range(RUNS) for text in ("show", "\r")][1::2]
        postings = [console.press(text) for _ in range(RUNS) for text in (POSTING, "\r", "undo; " * 3 + "undo\r")][1::3]
    return {
        "A key of a hidden player's trade, 95th percentile": keys[len(keys) * 95 // 100],
        "`show`, with rivals hidden": median(shows),
        "A year's posting at the console": median(postings),
    }


def measure(players, folder, seed):
    served = _hosted(players, folder, seed)
    figures = _on_the_page(served)
    served.stop()
    return figures | _at_the_console(served.path)
