"""Times the host's page: its start, a tap to that page and every phone, and what a tap opens."""

import http.client
import json
import time
from contextlib import closing
from itertools import count
from statistics import median
from urllib.parse import urlencode, urlsplit

from benchmark.features import RUNS, ten_years
from benchmark.tickets import NAMES
from benchmark.timing import Phones, since
from tests.support.host import referee
from tests.support.host_page import RunningPage, link_in
from tests.support.served import chromium, text_of

_FORM = {"Content-Type": "application/x-www-form-urlencoded", "Accept": "application/json"}
_A_YEAR = {"Next": "next", "A throw": "roll 7", "A second throw": "roll 8", "The card, with the posting": "card none"}


class _Thumb:
    """Taps over one connection, as a browser does."""

    def __init__(self, host):
        address = urlsplit(host.link)
        self._connection, self._path = http.client.HTTPConnection(address.netloc), address.path
        self._ids, self._seen = count(), host.seen()

    def tap(self, line):
        form = urlencode({"line": line, "id": f"{time.time()}-{next(self._ids)}", "seen": self._seen})
        self._connection.request("POST", f"{self._path}/lines", form, _FORM)
        answer = json.load(self._connection.getresponse())
        assert answer["status"] != "refused", answer
        self._seen = answer["entered"] or self._seen
        return self._seen

    def close(self):
        self._connection.close()


def _typical(work, *arguments):
    def once():
        time.sleep(0.05)
        start = time.perf_counter()
        work(*arguments)
        return since(start)

    return median(once() for _ in range(RUNS))


def _start(*file):
    start = time.perf_counter()
    host = RunningPage(*file)
    host.page()
    taken = since(start)
    host.stop()
    return taken


def _first_load(link):
    with chromium() as browser:
        page, answered = browser.new_page(), []
        page.on("requestfinished", lambda request: answered.append(request))
        page.goto(link)
        sizes = [request.sizes() for request in answered]
    return sum(size["responseHeadersSize"] + size["responseBodySize"] for size in sizes) / 1000


def _taps(path, host, thumb, links):
    """Year 10 is taken back, and then begun again and again."""
    entries = json.loads(referee("log", path, "--json").stdout)
    last_next = max(entry["number"] for entry in entries if entry["entry"] == "next")
    times = {label: [] for label in _A_YEAR}
    for _ in range(RUNS):
        time.sleep(1)  # For the server to notice that the last streams have closed.
        with closing(Phones(links)) as phones, closing(Phones([host.link])) as page:
            phones.wait(b'"seal":"%d-' % thumb.tap(f"undo to {last_next - 1}"))
            for label, line in _A_YEAR.items():
                time.sleep(0.15)
                start = time.perf_counter()
                seen = thumb.tap(line)
                page.wait(b'data-seen=\\"%d\\"' % seen)
                phones.wait(b'"seal":"%d-' % seen)
                times[label].append(since(start))
    return times


def measure(players, folder, seed):
    (folder := folder / f"page-{players}").mkdir()
    path = ten_years(players, folder, seed)
    figures = {
        "referee page, to the first question of set-up": median(_start() for _ in range(3)),
        "referee page FILE, to the page": median(_start(path) for _ in range(3)),
    }
    host = RunningPage(path)
    try:
        links = [link_in(host.play(f"qr {name}")) for name in NAMES[:players]]
        with closing(_Thumb(host)) as thumb:
            for label, times in _taps(path, host, thumb, links).items():
                figures[f"{label}: a tap, to the page and every phone"] = median(times)
            figures["An entry's account"] = _typical(thumb.tap, "why 20")
            figures["A Record Sheet"] = _typical(thumb.tap, f"show {NAMES[0]} sheet all")
        for label, address in {
            "The whole page": "",
            "A player": "/players/1.0",
            "A key of a player's pad": "/players/1.0/pads/trade?tap=metro&tap=more",
            "Older entries": "/entries?without-trades",
            "A typed key, with its preview": f"/preview?line={NAMES[0]}+buy+10+m",
        }.items():
            figures[label] = _typical(text_of, host.link + address)
        figures["The first load, kB"] = _first_load(host.link)
    finally:
        host.stop()
    return figures
