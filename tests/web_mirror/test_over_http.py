"""Tickets and joining as an outside script meets them, against a piped console. In Year 1 Metro is at $124."""

import json
import os
import re
import socket
from contextlib import ExitStack
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from referee.joining.room_code import WRONG_CODES_A_MINUTE
from tests.support.host import FIRST_THROW, YEAR_ONE
from tests.support.plain_browser import Browser
from tests.support.served import Served, fetch, text_of
from tests.support.simulations.tickets import post


def seal_on(link):
    return re.search(r'id="seal">([^<]+)', text_of(link))[1]


def restart(served):
    served.kill()
    served.start()
    served.play("")


def test_an_id_gives_its_tickets_present_status_across_crashes(served):
    served.play(YEAR_ONE)
    ann = served.link("ann")
    waiting = post(ann, id="a", line="buy 30 metro; pass", seal=seal_on(ann))
    assert waiting == {
        "status": "waiting",
        "entry": None,
        "told": "You buy 30 Metro at $124 = $3,720. You are done buying.",
    }
    assert post(ann, id="b", line="buy 15 metro")["status"] == "refused"
    restart(served)
    assert post(ann, id="a", line="buy 30 metro; pass") == waiting
    served.play("accept ann")
    restart(served)
    assert post(ann, id="a", line="x" * 600)["status"] == "refused"
    assert post(ann, id="a", line="buy 30 metro; pass") == waiting | {"status": "entered", "entry": 5}
    assert post(ann, id="b", line="buy 10 metro")["status"] == "refused"
    assert "Ann's phone" in served.play("check ann metro 30\nwhy 5")


def test_a_ticket_lapses_or_is_withdrawn_for_good(served):
    served.play(YEAR_ONE)
    ann, bob = served.link("ann"), served.link("bob")
    old_seal = seal_on(ann)
    post(ann, id="a", line="buy 10 metro"), post(bob, id="a", line="buy 10 metro")
    post(bob, id="b", line="withdraw a")
    restart(served)
    assert "withdrew" in post(bob, id="a", line="buy 10 metro")["told"]
    served.play("next\nroll 7\nroll 8\ncard none\nnext")
    restart(served)
    assert "Lapsed" in post(ann, id="a", line="buy 10 metro")["told"]
    for ticket_id, seal in (("b", old_seal), ("c", "nonsense"), ("d", "9" * 5000)):
        assert post(ann, id=ticket_id, line="buy 10 metro", seal=seal)["status"] == "refused"
    served.play("accept\ncheck ann metro 0\ncheck bob metro 0")


@pytest.mark.parametrize(
    "line",
    [
        *("buy 9 kodak from bob for 100", "trade steel to bob for all kodak", "sell steel to bob for 9000"),
        *("buy seat from bob for 100", "bob sell 9 kodak", "claim bob", "pay bob with steel for 100", "question 8"),
    ],
)
def test_an_answer_is_the_same_whatever_the_other_player_holds(play, line):
    answers = []
    for gift in ("4 kodak", "1 seat", "5000"):
        queue = play(f"{FIRST_THROW}note x\ntransfer {gift} from bank to bob gift\ntickets auto").table.queue
        answers.append(queue.send("1.0", "a", line))
    assert answers[0] == answers[1] == answers[2]


def test_what_is_no_ticket_is_turned_away(served):
    served.play(YEAR_ONE + "tickets auto")
    ann, table, browser = served.link("ann"), served.link("table"), Browser()
    assert [post(ann, **form)["status"] for form in ({"line": "pass"}, {"id": "a"})] == ["refused"] * 2
    for link, line, status in ((table, "pass", 403), (ann[:-3] + "xyz", "pass", 404)):
        browser.open(f"{link}/tickets", id="b", line=line)
        assert browser.status == status
    assert "Shares go in tens" in browser.open(f"{ann}/tickets", id="c", line="buy 15 metro")
    assert "Entered as #5" in browser.open(f"{ann}/tickets", id="d", line="buy 10 metro")


@pytest.mark.parametrize("accept", ["application/json", "text/plain, application/json"])
def test_a_scripts_ticket_is_answered_alike_with_and_without_flask(served, accept):
    served.play(YEAR_ONE + "tickets auto")

    def send(link):
        request = Request(f"{link}/tickets", b"id=%C3%A9&line=buy+10%20metro&line=pass&seal=", {"Accept": accept})
        return build_opener(ProxyHandler({})).open(request, timeout=20)

    ann = served.link("ann")
    with send(ann) as response:
        assert json.load(response) == {"status": "entered", "entry": 5, "told": "You buy 10 Metro at $124 = $1,240."}
        assert (response.headers["Cache-Control"], response.headers["Content-Type"]) == ("no-store", "application/json")
        assert "default-src 'none'" in response.headers["Content-Security-Policy"]
    served.play("qr ann new")
    for link, status in ((ann, 404), (served.link("table"), 403)):
        with pytest.raises(HTTPError) as refused:
            send(link)
        with refused.value as response:
            assert response.status == status


def test_one_pupils_wrong_codes_do_not_stop_another_behind_the_same_router(served):
    served.play("new stocks-and-bonds ann bob")
    address, code = re.search(r"go to (\S+) and type the room code (\w+)", served.play("qr join")).groups()
    guesser, ann, late = Browser(), Browser(), Browser()
    for browser in (guesser, ann, late):
        browser.open(f"http://{address}/")
    for _ in range(WRONG_CODES_A_MINUTE):
        guesser.open(f"http://{address}/", code="000000")
    assert "Too many" in guesser.open(f"http://{address}/", code=code)
    for browser in (ann, late):
        assert "Bob" in browser.open(f"http://{address}/", code=code)
    assert "$5,000" in ann.open(ann.url, seat="1.0")
    assert "That seat is taken" in late.open(late.url, seat="1.0")
    assert "Add an initial" in late.open(late.url, name="ann")
    assert "If it is yours, ask the host" in late.open(late.url, name="ann")


@pytest.mark.skipif(os.name != "posix", reason="Only POSIX has a limit on descriptors.")
def test_500_idle_connections_and_100_tabs_shut_nobody_out_under_256_descriptors(tmp_path):
    import resource

    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(limits[0], 1024), limits[1]))
    served = Served(tmp_path / "g.game", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256)))
    with ExitStack() as stack:
        stack.callback(served.stop)
        served.play(YEAR_ONE + "tickets auto")
        ann, bob = urlsplit(served.link("ann")), served.link("bob")
        for count in range(600):
            connection = stack.enter_context(socket.create_connection((ann.hostname, ann.port)))
            if count < 100:
                connection.sendall(f"GET {ann.path}/stream HTTP/1.1\r\nHost: x\r\n\r\n".encode())
            elif count % 2:
                connection.sendall(b"GET / HT")
        assert "$5,000" in text_of(bob)
        frames = (json.loads(line[6:]) for line in stack.enter_context(fetch(f"{bob}/stream")) if line[:5] == b"data:")
        assert "wait" not in next(frames)
        served.play("bob buy 10 metro")
        assert "$3,760" in str(next(frames))
        assert post(bob, id="a", line="buy 10 metro")["entry"] == 6
        served.play("qr cy new\ncheck bob metro 20")
        assert served.stop() == ""
