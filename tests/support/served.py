"""A real referee process that is fed through a pipe and serves its mirror on loopback."""

import re
import shutil
import subprocess
from contextlib import contextmanager
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

from tests.support.host import REFEREE

_MARKER = "help quit"  # Its answer shows that every line before it is done.
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--no-proxy-server"]


class Served:
    def __init__(self, path, *options, command=REFEREE, **popen):
        self._command, self._popen = [*command, "play", str(path), "--host", "127.0.0.1", *options], popen
        self.path = path
        self.start()

    def start(self):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        self.process = subprocess.Popen(self._command, encoding="utf-8", **pipes, **self._popen)

    def play(self, transcript):
        self.process.stdin.write(f"{transcript}\n{_MARKER}\n")
        self.process.stdin.flush()
        said = []
        while (line := self.process.stdout.readline()) != "  quit\n":
            assert line, self.process.stderr.read()
            said.append(line)
        return "".join(said[:-1])

    def link(self, viewer):
        return re.search(r"http://\S+", self.play(f"qr {viewer}"))[0]

    def stop(self):
        """Returns what went to standard error."""
        if self.process.stdin.closed:
            return ""
        return self.process.communicate(timeout=30)[1]

    def kill(self):
        self.process.kill()
        self.process.communicate()


def fetch(url, method="GET", **headers):
    try:
        return build_opener(ProxyHandler({})).open(Request(url, method=method, headers=headers), timeout=20)
    except HTTPError as error:
        return error


def text_of(url):
    with fetch(url) as response:
        return response.read().decode()


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=_QUIET)
        yield browser
        browser.close()


def find_chromium():
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
