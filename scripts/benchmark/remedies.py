"""Times the Record Sheet, the choice of remedies and reports after repairs, through each interface that has them."""

import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from statistics import median

from benchmark.features import copy_of, kilobytes_of, ten_years, time_of
from benchmark.tickets import NAMES
from benchmark.timing import REFEREE, Console, Phones, in_turns, since, whole_process
from tests.support.host_page import RunningPage
from tests.support.served import Served, text_of

RUNS = 5
SHEET = f"show {NAMES[1]} sheet"
REPAIR = "amend 4 card metro +3"  # It is Year 1's card, so all ten years are played again.
SIX_REPAIRS = [f"amend 3 roll {throw} trim" for throw in (5, 9, 4, 10, 3, 11)]  # Each moves every later price.
SECONDS_TO_READ_THE_RESULTS = 1


def _median(work, then=lambda: None):
    times = []
    for _ in range(RUNS):
        start = time.perf_counter()
        work()
        times.append(since(start))
        then()
    return median(times)


def in_a_pipe_and_on_a_phone(path):
    served = Served(copy_of(path, "piped"))
    link, undo = served.link(NAMES[1]), partial(served.play, "undo")
    figures = {
        "A Record Sheet, piped": _median(partial(served.play, SHEET)),
        "A Record Sheet and statement, on a phone": _median(partial(text_of, f"{link}/statement")),
        "A compensation for Year 1, piped": _median(partial(served.play, f"{REPAIR} compensate"), undo),
    }
    served.stop()
    return figures


def at_the_console(path):
    def answer(line, awaited, then):
        console.press(line)
        start = time.perf_counter()
        console.child.send("\r")
        console.wait_for(awaited)
        taken = since(start)
        console.press(then)
        return taken

    with closing(Console(REFEREE, "play", copy_of(path, "console"))) as console:
        console.wait_for("──")
        console.settle(1)
        return {
            "A Record Sheet, at the console": median(answer(SHEET, "Amount", "") for _ in range(RUNS)),
            "The choice of remedies, at the console": median(
                answer(REPAIR, "decide later", "\x03") for _ in range(RUNS)
            ),
        }


def on_the_hosts_page(path):
    page = RunningPage(copy_of(path, "page"))
    seen = page.seen()
    figures = {
        "A Record Sheet, on the host's page": _median(partial(page.send, SHEET, seen)),
        "The choice of remedies, on the host's page": _median(partial(page.send, REPAIR, seen)),
    }
    page.stop()
    return figures


def _after(lines, path, name):
    game = copy_of(path, name)
    subprocess.run([REFEREE, "play", game], input="\n".join(lines).encode(), check=True, stdout=subprocess.DEVNULL)
    return game


def _every_phones_report(game, players, pause):
    """The game ends while the phones are open, and after a pause all of them ask at once. Each run is a new process."""
    served = Served(copy_of(game, "ended"))
    links = [served.link(name) for name in NAMES[:players]]
    with closing(Phones(links)) as phones, ThreadPoolExecutor(players) as pool:
        served.play("finish")
        phones.wait()
        time.sleep(pause)
        taken = time_of(lambda: list(pool.map(kilobytes_of, [f"{link}/report" for link in links])))
    served.stop()
    return taken


def reports(path, players, folder):
    repairs = {"before any repair": [], "after six repairs": SIX_REPAIRS}
    measures = {}
    for name, lines in repairs.items():
        playing, ended = _after(lines, path, f"on{len(lines)}"), _after([*lines, "finish"], path, f"over{len(lines)}")
        export = [REFEREE, "export", ended, "--format", "reports", "-o", folder / f"reports-{len(lines)}"]
        for when, pause in (("", SECONDS_TO_READ_THE_RESULTS), (" with no pause", 0)):
            measures[f"Every phone's report{when}, {name}"] = partial(_every_phones_report, playing, players, pause)
        measures[f"referee export --format reports, {name}"] = partial(whole_process, export)
    return in_turns(measures, RUNS)


def measure(players, folder, seed):
    (folder := folder / f"remedies-{players}").mkdir()
    path = ten_years(players, folder, seed)
    figures = in_a_pipe_and_on_a_phone(path) | at_the_console(path) | on_the_hosts_page(path)
    return figures | reports(path, players, folder)
