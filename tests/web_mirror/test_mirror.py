"""The mirror over real HTTP: links, privacy, headers, crowds and addresses."""

import json
import os
import re
import socket
import sys
from contextlib import ExitStack, closing
from urllib.parse import urlsplit

import pytest

from referee.core.rules import Refusal
from referee.views.markup import html
from tests.support.bots import BOTS
from tests.support.host import FIRST_THROW, YEAR_ONE, referee
from tests.support.served import Served, fetch, text_of
from tests.support.simulations.games import simulate
from web_mirror.mirror import Mirror
from web_mirror.network import addresses


def frame(stream):
    return json.loads(next(line for line in stream if line.startswith(b"data: "))[6:])


def test_nothing_listens_until_the_first_code_is_asked_for(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    served = Served(tmp_path / "g.game", "--port", str(port))
    served.play(YEAR_ONE)
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", port))
    assert served.link("ann").startswith(f"http://127.0.0.1:{port}/")
    served.stop()


def test_a_phone_shows_sums_too_large_for_64_bits(tmp_path):
    served = Served(tmp_path / "g.game")
    served.play("new stocks-and-bonds ann bob years=100 floor=open\n7\n8\nnone\nann buy 10 stryker")
    served.play("next\n7\n8\nstryker +200\n" * 70)  # It splits every year.
    with fetch(served.link("ann") + "/stream") as stream:
        assert f"{10 * 2**70:,} shares" in str(frame(stream))
    assert not served.stop()


def test_a_taken_port_is_handled(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        served = Served(tmp_path / "g.game", "--port", str(taken.getsockname()[1]))
        assert "is taken" in served.play(YEAR_ONE + "qr ann")
        assert "<h1>Ann</h1>" in text_of(served.link("ann"))
        served.stop()


@pytest.mark.parametrize(
    ("game", "secrets"),
    [
        (YEAR_ONE + "bob buy 30 shady\namend 5 bob buy 10 shady", ["3,910", "1,090", "3,270", "10 Shady", "Bob buy"]),
        (FIRST_THROW + "teach space 3: pay 9000\nbob sell kodak\nroll 1 2", ["8,300", "1,500"]),
    ],
)
def test_no_response_carries_another_players_link_or_figures(served, game, secrets):
    served.play(game)
    links = {viewer: served.link(viewer) for viewer in ("ann", "bob", "cy", "table")}
    assert secrets[0] in text_of(links["bob"])
    for viewer in ("cy", "table"):
        link = links[viewer]
        with fetch(f"{link}/stream") as stream:
            seen = str(frame(stream))
        seen += "".join(text_of(link + page) for page in ("", "/statement", "/report", "/x"))
        tokens = [other.rsplit("/")[-1] for other in links.values() if other != link]
        assert not [secret for secret in (*secrets, *tokens) if secret in seen]


@pytest.mark.parametrize("game", BOTS)
def test_a_screen_never_depends_on_another_players_books(game, tmp_path):
    """Changes everyone else's cash behind the screen's back, after every entry of random games."""

    def compare(table):
        state = table.state
        if state.finished or not state.playing:
            return
        for viewer in (state.playing[0], *["table"] * (state.house["books"] == "private")):
            seen, books = table.screens.now(viewer), state.books
            state.books = {
                a: held if a == viewer else {**held, "cash": held.get("cash", 0) + 7700} for a, held in books.items()
            }
            assert type(table.screens)(table.history).now(viewer) == seen
            state.books = books
            assert all(map(html, seen.sections))

    for seed in range(6):
        simulate(game, seed, tmp_path / f"{seed}.game", compare)[0].close()


def test_open_books_and_the_end_of_the_game_show_the_standings(served):
    served.play(YEAR_ONE.replace("cy", "cy books=open") + "bob buy 10 shady")
    assert "$3,910" in text_of(served.link("table")) and "$3,910" not in text_of(served.link("ann"))
    served.play("finish")
    assert "$3,910" in text_of(served.link("ann")) and "Bob: Record Sheet" in text_of(served.link("ann") + "/report")


def test_hand_transfers_and_repairs_are_announced_to_everyone(served):
    served.play(YEAR_ONE + 'transfer 300 from bank to bob "a prize"\namend 3 roll 9')
    for viewer in ("ann", "table"):
        page = text_of(served.link(viewer))
        assert "$300 from the Broker to Bob (a prize)" in page and "Entry 3 was amended" in page


def test_an_unknown_link_is_a_plain_404_and_nothing_can_be_changed(served):
    served.play(YEAR_ONE)
    link, before = served.link("ann"), served.path.read_bytes()
    root = link.rsplit("/", 1)[0]
    for url in (f"{root}/ann", link[:-1], f"{root}/%C3%A9/stream", f"{root}/static/../x", f"{link}/report"):
        with fetch(url) as response:
            assert (response.status, response.read()) == (404, b"Not Found\n")
    assert [fetch(link, method).status for method in ("POST", "PUT", "DELETE", "PATCH")] == [405] * 4
    assert served.path.read_bytes() == before


def test_pages_are_locked_down_and_never_cached(served):
    served.play(YEAR_ONE)
    for page in ("", "/statement", "/stream", "/missing"):
        with fetch(served.link("ann") + page) as response:
            headers = response.headers
        assert headers["Content-Security-Policy"].startswith("default-src 'none'")
        assert "unsafe" not in headers["Content-Security-Policy"]
        assert (headers["Referrer-Policy"], headers["Cache-Control"]) == ("no-referrer", "no-store")


def test_links_are_kept_owner_only_and_in_neither_the_game_file_nor_an_export(served, tmp_path):
    served.play(YEAR_ONE)
    token = served.link("ann").rsplit("/")[-1]
    exports = [referee("export", served.path, "--format", form).stdout for form in ("transcript", "csv", "html")]
    assert len(token) == 22 and token.encode() not in served.path.read_bytes() + "".join(exports).encode()
    assert token in (tmp_path / "data" / "sheets" / served.play("qr sheet").strip().rsplit("/")[-1]).read_text()
    for kept in (*(tmp_path / "data" / "links").iterdir(), *(tmp_path / "data" / "sheets").iterdir()):
        assert os.name == "nt" or kept.stat().st_mode & 0o777 == 0o600


def test_a_link_follows_its_player_through_a_rename_and_an_undo(served):
    served.play(YEAR_ONE + "join Dee")
    ann, dee = served.link("ann"), served.link("dee")
    served.play("undo\nredo")
    assert "<h1>Dee</h1>" in text_of(dee)
    served.play("undo\njoin Eve\nrename ann Anna")
    assert "<h1>Anna</h1>" in text_of(ann)
    assert "Eve" not in text_of(dee) and "$" not in text_of(dee)


def test_forty_phones_the_table_and_some_that_never_read_do_not_hold_up_the_game(served):
    names = [f"p{n}" for n in range(40)]
    served.play(f"new stocks-and-bonds {' '.join(names)}\n7\n8\nnone")
    links = [served.link(viewer) for viewer in (*names, "table")]
    with ExitStack() as stack:
        streams = [stack.enter_context(fetch(f"{link}/stream")) for link in links]
        url = urlsplit(links[0])
        for _ in range(30):  # More than there are streams or threads to spare.
            deaf = stack.enter_context(closing(socket.create_connection((url.hostname, url.port))))
            deaf.sendall(f"GET {url.path}/stream HTTP/1.1\r\nHost: x\r\n\r\n".encode())
        served.play("\n".join(f"{name} buy 10 metro" for name in names))
        assert "$3,760" in text_of(links[-2])
        for stream in streams:
            while not frame(stream)["seal"].startswith("44-"):
                pass
        with fetch(f"{links[1]}/stream") as over_the_limit:
            assert "$3,760" in str(frame(over_the_limit))


MACHINES = [
    ([("127.0.0.1", "lo"), ("172.17.0.1", "docker0"), ("10.8.0.2", "tun0"), ("10.0.0.7", "wlp3s0")], "10.0.0.7"),
    ([("100.101.1.1", "utun3"), ("192.168.64.1", "bridge100"), ("172.20.10.2", "en0")], "172.20.10.2"),
    (
        [("192.168.56.1", "VirtualBox Host-Only"), ("10.1.1.5", "Realtek Ethernet"), ("169.254.3.3", "Wi-Fi")],
        "10.1.1.5",
    ),
    ([("192.168.1.4", "eth0"), ("192.168.1.5", "Intel(R) Wireless-AC 9560")], "192.168.1.5"),
    ([("127.0.0.1", "lo"), ("172.17.0.1", "docker0"), ("10.2.0.2", "wg0"), ("93.184.0.9", "eth0")], "127.0.0.1"),
]


@pytest.mark.parametrize(("adapters", "expected"), MACHINES)
def test_the_address_is_the_wifis_not_dockers_or_a_vpns(adapters, expected):
    assert addresses.likeliest(adapters) == expected


def test_with_no_wifi_it_says_so_and_another_address_can_be_chosen(play):
    with closing(Mirror(play(YEAR_ONE).table, None, 0)) as mirror:
        assert mirror.link("1.0").startswith("http://127.0.0.1:") and "No Wi-Fi" in mirror.notice
        with pytest.raises(Refusal, match="not an IPv4 address"):
            mirror.move("my-laptop")
        if sys.platform == "linux":  # Elsewhere loopback has only the one address.
            mirror.move("127.0.0.2")
            assert re.search("<h1>Ann", text_of(mirror.link("1.0"))) and "127.0.0.2" in mirror.link("1.0")


def test_a_pupils_report_names_only_the_top_five_and_themselves(served):
    names = ["Ada", "Ben", "Cleo", "Dev", "Eli", "Fay", "Gus", "Hal", "Ivo", "Jun"]
    losses = [f"transfer {place}00 from {name} to bank fine" for place, name in enumerate(names, 1)]
    served.play("\n".join([f"new stocks-and-bonds {' '.join(names)}", "7", "8", "none", *losses, "finish"]))
    for viewer, named in (("hal", [*names[:5], "Hal"]), ("table", names[:5])):
        report = text_of(served.link(viewer) + "/report")
        assert [name for name in names if re.search(rf"\b{name}\b", report)] == named
