"""Times what a whole class waits for, and each feature, through the pipe, the console, the command line and a phone."""

import shutil
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from random import Random
from statistics import median

from benchmark.tickets import NAMES
from benchmark.timing import REFEREE, Console, Phones, in_turns, since, whole_process
from tests.support.host import ROOT
from tests.support.served import Served, fetch

RUNS = 7
STOCKS = ("growth", "metro", "pioneer", "shady", "united", "valley")
QUESTION = f"what was {NAMES[1]} worth in year 4"


def ten_years(players, folder, seed):
    """Each player makes three entries a year, so 40 make a game of 1,240. It waits at the last `next`."""
    rng, served = Random(seed), Served(folder / f"class-{players}.game")
    served.play(f"new stocks-and-bonds {' '.join(NAMES[:players])} floor=open books=leaderboard cash=100000")
    for year in range(10):
        served.play("next" if year else "")
        served.play(f"roll {6 + year % 2}\nroll {rng.randint(6, 8)}\ncard none")  # No stock goes bankrupt.
        for name in NAMES[:players]:
            stock = rng.choice(STOCKS)
            served.play(f"{name} buy 20 {stock}\n{name} sell 10 {stock}\n{name} pass")
    served.stop()
    return served.path


def copy_of(path, name="copy"):
    return shutil.copy(path, path.with_suffix(f".{name}"))


def time_of(work, *arguments):
    time.sleep(0.05)
    start = time.perf_counter()
    work(*arguments)
    return since(start)


def to_phones(served, links, lines):
    """For each line, the time from writing it to the last phone having its page, and the kB that each was sent."""
    figures = []
    time.sleep(1)  # For the server to notice that the last streams have closed.
    with closing(Phones(links)) as phones:
        for line in lines:
            time.sleep(0.1)
            start, before = time.perf_counter(), phones.bytes_heard
            served.process.stdin.write(line + "\n")
            served.process.stdin.flush()
            phones.wait()
            figures.append((since(start), (phones.bytes_heard - before) / len(links) / 1000))
            served.play("")
    return figures


def medians(figures):
    return [median(column) for column in zip(*figures, strict=True)]


def kilobytes_of(url):
    with fetch(url, **{"Accept-Encoding": "gzip"}) as response:
        assert response.status == 200
        return len(response.read()) / 1000


def on_phones(path, players):
    served, figures = Served(copy_of(path)), {}
    links = [served.link(name) for name in NAMES[:players]]
    figures["A whole statement"] = median(time_of(kilobytes_of, f"{link}/statement") for link in links[:RUNS])
    cards = [line for points in range(1, RUNS + 1) for line in (f"card metro +{points}", "undo")]
    served.play("next\nroll 7\nroll 7")
    figures["The last card, and its results, to every phone"] = medians(to_phones(served, links, cards)[::2])[0]
    reports, addresses = [], [f"{link}/report" for link in links]
    with ThreadPoolExecutor(players) as pool:
        for card in cards[::2]:
            served.play(card)
            reports.append((time_of(lambda: list(pool.map(kilobytes_of, addresses))), kilobytes_of(addresses[0])))
            served.play("undo")
    figures["Every phone opens its report"], figures["A report, kB on the wire"] = medians(reports)
    served.play(f"undo to {9 * (3 * players + 4) + 3}")  # Just before Year 10's card.
    timed = to_phones(served, links, cards)[::2]
    figures["A year's card, to every phone"], figures["A year's card, kB to each"] = medians(timed)
    served.stop()
    return figures


def repairs_to_phones(path, players):
    served, figures = Served(copy_of(path)), {}
    links = [served.link(name) for name in NAMES[:players]]
    for verb, line in (("amend", "amend 3 roll 9"), ("remove", f"remove {NAMES[2]}")):
        timed = to_phones(served, links, [line, "undo"] * RUNS)
        figures[f"`{verb}` in Year 1, to every phone"] = medians(timed[::2])[0]
        figures[f"`undo` of that `{verb}`, to every phone"] = medians(timed[1::2])[0]
    served.stop()
    return figures


def in_a_pipe(path, players, folder):
    served = Served(copy_of(path))
    served.play(f"undo to {9 * (3 * players + 4) + 4}\n{QUESTION}")  # Year 10's floor has just opened.

    def line(text, then=""):
        taken = time_of(served.play, text)
        served.play(then)
        return taken

    figures = {
        "A plain question, piped": median(line(QUESTION) for _ in range(RUNS)),
        "`title`, piped": median(line(f'title "Period {number}"') for number in range(RUNS)),
        "A strong seat's move, piped": median(line(f"autoplay {NAMES[0]} strong", "undo") for _ in range(RUNS)),
    }
    served.stop()
    copier = Served(folder / f"copier-{players}.game")
    copier.play(f"new stocks-and-bonds {' '.join(NAMES[:players])} floor=open throws={path}")
    copies = [time_of(copier.play, text) for _ in range(RUNS) for text in ("roll random", "undo")][::2]
    copier.stop()
    return figures | {"A throw copied from another game, piped": median(copies)}


def at_the_console(path):
    with closing(Console(REFEREE, "play", copy_of(path))) as console:
        console.wait_for("──")
        console.settle(1)
        keys = sorted(console.press(key) for key in (*QUESTION, "\x03"))
        answers = [console.press(text) for _ in range(RUNS) for text in (QUESTION, "\r")][1::2]
    return {"A key of a plain question, 95th percentile": keys[len(keys) * 95 // 100], "Its Enter": median(answers)}


def on_the_command_line(path, folder):
    finished = copy_of(path)
    subprocess.run([REFEREE, "play", finished], input=b"finish", check=True, stdout=subprocess.DEVNULL)
    practice = ROOT / "referee" / "games" / "bulls_and_bears" / "practice.txt"
    commands = {
        "referee export --format results": ["export", finished, "--format", "results"],
        "referee export --format reports": ["export", finished, "--format", "reports", "-o", folder / "reports"],
        "referee standings, one game": ["standings", finished],
        "referee box -o, the practice box": ["box", shutil.copy(practice, folder), "-o", folder / "box.html"],
    }
    return in_turns({name: partial(whole_process, [REFEREE, *command]) for name, command in commands.items()}, 3)


def measure(players, folder, seed):
    path = ten_years(players, folder, seed)
    return (
        on_phones(path, players)
        | repairs_to_phones(path, players)
        | in_a_pipe(path, players, folder)
        | at_the_console(path)
        | on_the_command_line(path, folder)
    )
