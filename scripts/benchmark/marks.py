"""Times the end of a game, the standings and the marks, through each interface."""

import json
import os
from contextlib import closing
from functools import partial
from statistics import median
from unittest.mock import patch
from urllib.request import ProxyHandler, Request, build_opener
from uuid import uuid4

from openpyxl import Workbook
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from benchmark.features import RUNS, ten_years, time_of, to_phones
from benchmark.tickets import NAMES
from benchmark.timing import REFEREE, Console, in_turns, whole_process
from tests.support.host_page import RunningPage
from tests.support.served import Served, text_of

_CLOSING = "next\n7\n8\n"


def _gradebooks(players, folder):
    rows = [["Student", "ID", "Stock game /20"], *([name, str(n), ""] for n, name in enumerate(NAMES[:players]))]
    (folder / "book.csv").write_text("\n".join(map(",".join, rows)), encoding="utf-8")
    workbook = Workbook()
    for row in rows:
        workbook.active.append(row)
    workbook.save(folder / "book.xlsx")
    return folder / "book.csv", folder / "book.xlsx"


def _ending(path, players):
    served = Served(path)
    served.play(_CLOSING)
    links = [served.link(name) for name in NAMES[:players]]
    on_phones = median(taken for taken, _ in to_phones(served, links, ["none", "undo"] * RUNS)[::2])
    piped = [time_of(served.play, line) for _ in range(RUNS) for line in ("none", "undo")][::2]
    served.play("none")
    standings = median(time_of(served.play, "standings all") for _ in range(RUNS))
    served.stop()
    return {
        "The last card, to every phone": on_phones,
        "The last card, piped": median(piped),
        "`standings all`, piped": standings,
    }


def _at_the_console(path, gradebook):
    with closing(Console(REFEREE, "play", path)) as console:
        console.wait_for("──")
        console.settle(1)
        keys = ("marks", "\r", str(gradebook), "\r", "1", "\r")
        runs = [max([console.press(key) for key in keys][1::2]) for _ in range(RUNS)]
    assert gradebook.with_stem("book-marks").exists()
    return {f"`marks` at the console, slowest step, {gradebook.suffix}": median(runs)}


def _on_the_page(path, gradebooks):
    page = RunningPage(path)
    sheets = median(time_of(text_of, f"{page.link}/papers/sheets") for _ in range(RUNS))
    figures, seen = {"The players' sheets, from the host's page": sheets}, page.seen()

    def upload_and_choose(gradebook):
        fields = {"line": "marks", "id": uuid4().hex, "seen": str(seen), "question": "gradebook"}
        fields |= {"answers": json.dumps({"column": "1"}), "file": FileStorage(gradebook.open("rb"), gradebook.name)}
        boundary, body = encode_multipart(fields)
        headers = {"Content-Type": f"multipart/form-data; boundary={boundary}", "Accept": "application/json"}
        with build_opener(ProxyHandler({})).open(Request(f"{page.link}/lines", body, headers)) as response:
            assert json.load(response)["status"] == "done"

    for book in gradebooks:
        figures[f"`marks` on the page, {book.suffix}"] = median(time_of(upload_and_choose, book) for _ in range(RUNS))
    page.stop()
    return figures


def _on_the_command_line(path, gradebooks, folder):
    commands = {"referee export -o results.xlsx": ["export", path, "-o", folder / "results.xlsx"]}
    for book in gradebooks:
        files = "--roster", book, "-o", book.with_stem("marks")
        commands[f"referee standings --column, {book.suffix}"] = ["standings", path, "--column", "Stock game", *files]
    return in_turns({name: partial(whole_process, [REFEREE, *command]) for name, command in commands.items()}, 3)


def measure(players, folder, seed):
    """It has a data folder of its own, since the marks come from every game that is known."""
    (folder := folder / f"marks-{players}").mkdir()
    with patch.dict(os.environ, REFEREE_HOME=str(folder)):
        path, gradebooks = ten_years(players, folder, seed), _gradebooks(players, folder)
        figures = _ending(path, players)
        for gradebook in gradebooks:
            figures |= _at_the_console(path, gradebook)
        return figures | _on_the_page(path, gradebooks) | _on_the_command_line(path, gradebooks, folder)
