"""A real `referee page`, and a host's link as a script or a browser uses it."""

import json
import re
import signal
import subprocess
from itertools import count
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import ProxyHandler, Request, build_opener

from tests.support.host import REFEREE
from tests.support.served import text_of

_ids = count()


def post(url, fields=(), **headers):
    try:
        return build_opener(ProxyHandler({})).open(Request(url, urlencode(fields).encode(), headers), timeout=30)
    except HTTPError as error:
        return error


class HostLink:
    """It uses only the fields that the manual gives."""

    def __init__(self, link):
        self.link = link

    def page(self):
        return text_of(self.link)

    def seen(self):
        return int(re.search(r'data-seen="(\d+)"', self.page())[1])

    def send(self, line, seen=None, id=None, **more):
        """Without `seen`, it looks at the page first."""
        fields = {"line": line, "id": id or f"id-{next(_ids)}", "seen": self.seen() if seen is None else seen, **more}
        with post(f"{self.link}/lines", fields, Accept="application/json") as response:
            assert response.status == 200
            return json.load(response)

    def play(self, *lines):
        answers = [self.send(line) for line in lines]
        assert all(answer["status"] == "done" for answer in answers), answers
        return "\n".join(answer["told"] for answer in answers)


def link_in(told):
    return re.search(r"http://\S+", told)[0]


def scan(code):
    """Opens a pairing code and presses its button. Gives that device's link, and the number that it shows."""
    with post(code) as response:
        return HostLink(response.url), re.search(r'id="pairing-number">(\d{4})<', response.read().decode())[1]


def paired(play):
    """`play` gives the referee a line, and returns what it said."""
    device, number = scan(link_in(play("pair")))
    play(f"pair {number}")
    return device


class RunningPage(HostLink):
    def __init__(self, *arguments, command=(*REFEREE, "page")):
        self._command = [*command, "--no-browser", *map(str, arguments)]
        self.start()

    def start(self):
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        self.process = subprocess.Popen(self._command, encoding="utf-8", **pipes)
        first = self.process.stdout.readline()
        assert first, self.process.stderr.read()
        self.link = link_in(first)

    def stop(self):
        """By Ctrl-C. Gives what went to standard error."""
        if self.process.poll() is None:
            self.process.send_signal(signal.SIGINT)
        return self.process.communicate(timeout=30)[1] if not self.process.stderr.closed else ""

    def kill(self):
        self.process.kill()
        self.process.communicate()
