"""Times tickets, the guesser and a repair's conversation. Figures are in milliseconds."""

import selectors
import socket
import time
from contextlib import closing
from statistics import median
from urllib.parse import urlencode, urlsplit

from benchmark.timing import REFEREE, Console, Phones, since
from tests.support.served import Served
from tests.support.simulations.tickets import post
from tests.support.terminal import Terminal

NAMES = [f"pupil{letter}{other}" for letter in "abcde" for other in "stuvwxyz"]
RUSHES = 15


def class_game(path):
    served = Served(path)
    served.play(f"new stocks-and-bonds {' '.join(NAMES)} floor=open cash=1000000\n7\n8\nnone\ntickets auto")
    return served


def _send(connections, ticket_id):
    """Sends a ticket on each open connection, and waits until all are confirmed."""
    body = urlencode({"line": "buy 10 metro", "id": ticket_id})
    form = f"Accept: application/json\r\nContent-Type: application/x-www-form-urlencoded\r\nContent-Length: {len(body)}"
    with selectors.DefaultSelector() as selector:
        for connection, path in connections:
            connection.sendall(f"POST {path}/tickets HTTP/1.1\r\nHost: referee\r\n{form}\r\n\r\n{body}".encode())
            selector.register(connection, selectors.EVENT_READ, bytearray())
        while selector.get_map():
            ready = selector.select(10)
            assert ready, "A ticket was not answered."
            for key, _ in ready:
                key.data.extend(key.fileobj.recv(1 << 16))
                if key.data.rstrip().endswith(b"}"):
                    assert b'"entered"' in key.data, key.data
                    selector.unregister(key.fileobj)


def rush(folder):
    """One ticket stored and confirmed; and 40 at once, all confirmed and on all 40 streams."""
    served = class_game(folder / "rush.game")
    links = [served.link(name) for name in NAMES]
    connections = [(socket.create_connection((url.hostname, url.port)), url.path) for url in map(urlsplit, links)]
    singles, rushes, entries = [], [], 4 + len(NAMES)
    for connection in connections:
        time.sleep(0.1)  # As for the peer.
        start = time.perf_counter()
        _send([connection], "single")
        singles.append(since(start))
    with closing(Phones(links)) as phones:
        for number in range(RUSHES):
            served.play("")  # Reads what the pipe has printed.
            time.sleep(0.1)
            start = time.perf_counter()
            _send(connections, f"rush{number}")
            entries += len(NAMES)
            phones.wait(b'"seal":"%d-' % entries)
            rushes.append(since(start))
    served.stop()
    return {"one": median(singles), "forty": median(rushes)}


def at_the_console(folder):
    """A key with preview, completion and guess among 40 players, and each step of a repair's conversation."""
    served = class_game(folder / "keys.game")
    served.play("\n".join(f"{name} buy 4000 metro\n{name} buy 4000 valley" for name in NAMES))
    served.stop()
    spoken = [f"{NAMES[7]} grabs twenty more of the shady stock", f"put {NAMES[30]} down for 10 pionner"]
    with closing(Console(REFEREE, "play", served.path)) as console:
        console.wait_for("──")
        console.settle(1)
        keys = sorted(console.press(key) for line in spoken for key in (*line, "\x03"))
        steps = []
        for _ in range(5):
            console.press(f"amend 5 {NAMES[0]} buy 6000 metro")
            # Start it, ask to see each conflict, trim the one that there is, and decline.
            steps += [console.press(keys) for keys in ("\r", "ask\r", "\r", "\r")]
    return {"key": keys[len(keys) * 95 // 100], "repair": median(steps)}


def keys_in_a_year(folder, pupils):
    """What the host presses from one year's first prompt to the next one's, while every pupil trades by phone."""
    served = Served(folder / f"year-{pupils}.game")
    served.play(f"new stocks-and-bonds {' '.join(NAMES[:pupils])} floor=open\ntickets auto")
    links = [served.link(name) for name in NAMES[:pupils]]
    served.stop()
    with closing(Terminal("play", served.path)) as host:
        host.sees("No phone is connected").enter("7", "8", "st+17").sees("Stryker 112")
        for link in links:
            assert post(link, id="1", line="buy 10 metro; pass")["status"] == "entered"
        host.sees(f"{pupils} of {pupils} done")
        time.sleep(0.6)  # The host reads the last ticket before typing.
        return host.enter("n").sees("Year 2").keystrokes
