"""Times the real program from outside. Every figure is in milliseconds unless it says otherwise."""

import gc
import os
import re
import selectors
import socket
import subprocess
import sys
import time
import zlib
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit

import pexpect

from referee.cli.common import GRAMMARS
from referee.record.history import History
from referee.sitting.sitting import Sitting
from tests.support.served import Served, chromium

REFEREE = str(Path(sys.executable).with_name("referee"))
PAUSE = 0.015  # Between entries, as for the peer.
ON_ONE_STREAM = 60  # Entries. After many more, the mirror ends a stream and the page opens another.


def since(start):
    return (time.perf_counter() - start) * 1000


def in_turns(measures, runs=9):
    """Medians of measures taken by turns, so that drift falls on all alike."""
    rounds = [{name: measure() for name, measure in measures.items()} for _ in range(runs + 1)][1:]
    return {name: median(one[name] for one in rounds) for name in measures}


def whole_process(command):
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return since(start)


class Console:
    """A terminal that answers the cursor query and does nothing else, so that it costs nothing."""

    def __init__(self, *command, home=None):
        env = {**os.environ, "TERM": "xterm-256color", "XDG_CONFIG_HOME": os.environ["REFEREE_HOME"]}
        if home:
            env["REFEREE_HOME"] = str(home)
        self.child = pexpect.spawn(str(command[0]), list(map(str, command[1:])), env=env, maxread=1 << 20)
        self.child.delaybeforesend = self.child.delayafterread = None

    def wait_for(self, text):
        while self.child.expect_exact([text.encode(), "\x1b[6n"]):
            self.child.send("\x1b[1;1R")

    def settle(self, quiet=0.04):
        """Reads until the screen is still. Returns when it last changed, and what was written."""
        last, written = time.perf_counter(), b""
        while True:
            try:
                data = self.child.read_nonblocking(1 << 20, quiet)
            except pexpect.TIMEOUT:
                return last, written
            last, written = time.perf_counter(), written + data
            if b"\x1b[6n" in data:
                self.child.send("\x1b[1;1R")

    def press(self, keys):
        start = time.perf_counter()
        self.child.send(keys)
        return (self.settle()[0] - start) * 1000

    def close(self):
        self.child.close(force=True)


def first_prompt(prompt, *command, home=None):
    start = time.perf_counter()
    with closing(Console(*command, home=home)) as console:
        console.wait_for(prompt)
        return since(start)


class _Stream:
    """A stream as a browser asks for it, which may be compressed. HTTP/1.0 spares this the chunks."""

    def __init__(self):
        self._head, self._unpacker = b"", zlib.decompressobj(16 + zlib.MAX_WBITS)

    def text_of(self, data):
        if b"\r\n\r\n" not in self._head:
            head, gap, data = (self._head + data).partition(b"\r\n\r\n")
            self._head = head + gap
        return self._unpacker.decompress(data) if b"Content-Encoding: gzip" in self._head else data


class Phones:
    def __init__(self, links):
        self._selector, self.bytes_heard = selectors.DefaultSelector(), 0
        for url in map(urlsplit, links):
            phone = socket.create_connection((url.hostname, url.port))
            phone.sendall(f"GET {url.path}/stream HTTP/1.0\r\nHost: referee\r\nAccept-Encoding: gzip\r\n\r\n".encode())
            self._selector.register(phone, selectors.EVENT_READ, _Stream())
        self.wait()

    def wait(self, mark=b""):
        waiting = {key.fileobj: b"" for key in self._selector.get_map().values()}
        while waiting:
            ready = self._selector.select(10)
            assert ready, "A phone heard nothing."
            for key, _ in ready:
                data = key.fileobj.recv(1 << 16)  # Asking for a megabyte would time the allocator.
                assert data, "A stream ended early."
                self.bytes_heard += len(data)
                text = key.data.text_of(data)
                if key.fileobj in waiting:
                    waiting[key.fileobj] += text
                    if mark in (heard := waiting[key.fileobj]) and b"}\n\n" in heard[heard.index(mark) :]:
                        del waiting[key.fileobj]

    def close(self):
        for key in list(self._selector.get_map().values()):
            key.fileobj.close()


def piped_entry(game, with_phones):
    """From writing a line to its answer, or to all eight phones having the new page."""
    served, times = Served(game.copy()), []
    with ExitStack() as stack:
        served.play("")
        if with_phones:
            phones = stack.enter_context(closing(Phones(map(served.link, game.viewers))))
        for line in game.more[:ON_ONE_STREAM]:
            start = time.perf_counter()
            served.process.stdin.write(line + "\n")
            served.process.stdin.flush()
            if with_phones:
                phones.wait()
                times.append(since(start))
            assert os.read(served.process.stdout.fileno(), 1 << 20)
            times += [] if with_phones else [since(start)]
            time.sleep(PAUSE)
    served.stop()
    return median(times)


def at_the_console(game):
    """Enter to eight phones, and a key, `undo` and `why` to a still screen."""
    served = Served(game.copy())
    links = list(map(served.link, game.viewers))
    served.stop()
    with closing(Console(REFEREE, "play", served.path)) as console:
        console.wait_for("──")
        console.settle(1)
        keys = sorted(console.press(key) for line in game.more[:8] for key in (*line, "\x03"))
        result = {"a key": median(keys), "a key, 95th percentile": keys[len(keys) * 95 // 100]}

        def answer(line):
            console.press(line)
            return console.press("\r")

        result["undo"] = median(answer("undo") for _ in range(9))
        for _ in range(9):
            answer("redo")
        for question in ("why 50", "why ann cash"):
            result[question] = median(answer(question) for _ in range(9))
        times = []
        with closing(Phones(links)) as phones:
            for line in game.more[:ON_ONE_STREAM]:
                console.child.send(line)
                console.settle(PAUSE)
                start = time.perf_counter()
                console.child.send("\r")
                phones.wait()
                times.append(since(start))
                console.settle()
    with closing(Console(REFEREE, "replay", game.path)) as console:
        console.wait_for("quits")
        console.press("\x1b[F")
        result["a step in replay"] = median(console.press("\x1b[D") for _ in range(30))
    return result | {"phones": median(times)}


def replay_rate(game):
    """Entries a second, folded from memory with the state after each one kept."""
    with closing(Sitting(game.path, GRAMMARS)) as table:
        records = [moment.record for moment in table.history.moments]
    gc.collect()
    gc.freeze()

    def once():
        start, history = time.perf_counter(), History(table.game)
        for record in records:
            history.add(record)
        return len(records) / since(start) * 1000

    return median(once() for _ in range(5))


def megabytes_with_forty_phones(folder):
    names, served = [f"p{n}" for n in range(40)], Served(folder / "class.game")
    served.play(f"new stocks-and-bonds {' '.join(names)} floor=open")
    links = [served.link(viewer) for viewer in (*names, "table")]
    served.stop()
    with closing(Console(REFEREE, "play", served.path)) as console:
        console.wait_for("──")
        console.settle(1)
        for year in range(10):
            with closing(Phones(links)) as phones:
                trades = (f"{name} {'sell all' if year % 2 else 'buy 10'} metro" for name in names)
                for line in ("7", "7", "none", *trades, "next"):
                    console.child.send(line + "\r")
                    phones.wait()
                    console.settle(0.005)
            console.settle(1)  # For the server to notice that those streams have closed.
        return int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{console.child.pid}/status").read_text())[1]) / 1024


def back_after_a_restart(game):
    """From the referee being reachable again to the page being current, at worst."""
    served, times = Served(game.copy()), []
    with chromium() as browser:
        page = browser.new_page()
        page.goto(served.link("ann"))
        for _ in range(5):
            served.kill()
            page.wait_for_selector("#stale")
            served.start()
            served.play("")
            start = time.perf_counter()
            page.wait_for_selector("#stale", state="hidden")
            times.append(since(start))
    served.stop()
    return max(times)


def first_load(game):
    """The bytes on the wire for a player's page and all that it loads, with nothing cached."""
    served, answered = Served(game.copy()), []
    with chromium() as browser:
        page = browser.new_page()
        page.on("requestfinished", lambda request: answered.append(request))
        page.goto(served.link("ann"))
        sizes = [request.sizes() for request in answered]
    served.stop()
    return sum(size["responseHeadersSize"] + size["responseBodySize"] for size in sizes)
