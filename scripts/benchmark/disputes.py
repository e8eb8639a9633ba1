"""Times the search for a slip, a dispute and an unanswered question, in a pipe, at the console and on the page."""

import re
import subprocess
from contextlib import closing
from statistics import median

from benchmark.features import RUNS, copy_of, ten_years, time_of
from benchmark.tickets import NAMES
from benchmark.timing import REFEREE, Console
from tests.support.host_page import RunningPage
from tests.support.served import Served

NAME = NAMES[1].title()
UNANSWERED = f"did {NAME} regret buying metro in year 4"


def with_a_slip(path):
    """Mistypes one of Year 2's purchases. Gives the file, and the `check` lines that her true figures make."""
    served = Served(slipped := copy_of(path))
    paper = [re.search(r": \$([\d,]+)", served.play(f"ask cash {NAME} year {year}"))[1] for year in range(1, 11)]
    number, stock = re.search(rf"#(\d+) {NAME} buy 20 (\S+)", served.play(f"log {NAME} year 2")).groups()
    served.play(f"amend {number} {NAME} buy 30 {stock}")
    served.stop()
    checks = {"sheet": f"check {NAME} sheet {' '.join(paper)}", "cash": f"check {NAME} cash {paper[-1]}"}
    return slipped.rename(path.with_suffix(".slipped")), checks


def on_the_page(path, checks):
    page, figures = RunningPage(copy_of(path)), {}
    seen = page.seen()
    for _ in range(RUNS):  # The lines take turns, since the last search is remembered.
        for name, line in (*checks.items(), ("dispute", f"dispute {NAME}"), ("question", UNANSWERED)):
            figures.setdefault(name, []).append(time_of(page.send, line, seen))
    page.stop()
    names = {
        "sheet": "`check … sheet` finds a slip, on the host's page",
        "cash": "`check … cash` finds it, on the host's page",
        "dispute": "A dispute's first question, on the host's page",
        "question": '"You could ask", on the host\'s page',
    }
    return {names[name]: median(times) for name, times in figures.items()}


def at_the_console(path, checks):
    with closing(Console(REFEREE, "play", copy_of(path))) as console:
        console.wait_for("──")
        console.settle(1)
        console.press(f"dispute {NAME}")
        steps = [console.press(keys) for keys in ("\r", "4\r", "2\r")]
        console.press("\x03")
        console.press(checks["sheet"])
        search = time_of(lambda: (console.child.send("\r"), console.wait_for("Try:")))
    return {"A dispute's slowest question, at the console": max(steps), "`check … sheet`, at the console": search}


def in_a_pipe(path, checks):
    """A failed check ends a pipe, so this is the whole process."""

    def run():
        done = subprocess.run([REFEREE, "play", path], input=checks["sheet"], capture_output=True, text=True)
        assert "Try: amend" in done.stderr

    return {"`check … sheet`, piped, whole process": median(time_of(run) for _ in range(3))}


def measure(players, folder, seed):
    path, checks = with_a_slip(ten_years(players, folder, seed))
    return on_the_page(path, checks) | at_the_console(path, checks) | in_a_pipe(path, checks)
