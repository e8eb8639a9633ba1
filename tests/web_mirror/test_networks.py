"""Filters, reverse proxies and other awkward ways to the mirror, all on loopback."""

import errno
import json
import re
import shutil
import socket
import ssl
import sys
import zlib
from contextlib import closing
from http.client import HTTPConnection
from types import SimpleNamespace
from urllib.parse import urlsplit

import ifaddr
import pytest
from playwright.sync_api import expect

from referee.joining.room_code import WRONG_CODES_A_MINUTE
from tests.support.host import YEAR_ONE, referee
from tests.support.proxies import proxy, self_signed
from tests.support.served import Served, fetch, text_of
from web_mirror.mirror import Mirror
from web_mirror.network import addresses
from web_mirror.network.addresses import adapters

many_loopbacks = pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere loopback has only the one address.")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def test_behind_a_filter_that_holds_each_response_a_page_polls(served, visit):
    served.play(YEAR_ONE)
    link = urlsplit(served.link("ann"))
    with proxy(link.port, holds=True) as port:
        page = visit(f"http://127.0.0.1:{port}{link.path}")
        for line, cash in (("ann buy 10 metro", "$3,760"), ("undo", "$5,000")):
            served.play(line)
            expect(page.locator("#cash")).to_have_text(cash)  # Sooner than the held stream ends.
            expect(page.locator("#stale")).to_be_hidden()
        served.play("qr ann new")
        expect(page.locator("#revoked")).to_be_visible()


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_a_class_joins_and_plays_through_a_reverse_proxy(visit, tmp_path, scheme):
    if scheme == "https" and not shutil.which("openssl"):
        pytest.skip("No openssl on PATH to make a certificate.")
    port = free_port()
    with proxy(port, certificate=scheme == "https" and self_signed(tmp_path)) as outside:
        public = f"{scheme}://localhost:{outside}"
        served = Served(tmp_path / "g.game", "--port", str(port), "--public-url", f"{public}/")
        said = served.play("new stocks-and-bonds ann bob\ntickets auto\nqr join")
        join_link = re.search(r"For everyone: (\S+)", said)[1]
        assert join_link.startswith(f"{public}/j/") and f"to http://127.0.0.1:{port}." in said
        assert f"For Bob: {public}/" in served.play("qr bob")
        assert f"{public}/" in text_of(served.play("qr sheet").split()[-1])
        on_this_computer = re.search(r"On this computer: (\S+)", served.play("qr table"))[1]
        assert public.removeprefix("http://") in text_of(on_this_computer)
        page = visit(public, ignore_https_errors=True)
        page.fill("[name=code]", re.search(r"room code (\w+)", said)[1])
        page.click("button")
        page.click("text=Ann")
        served.play("7\n8\nnone")
        page.click("text=Type a ticket")
        page.fill("[name=line]", "buy 10 metro")
        page.click("text=Send")
        expect(page.locator("#cash")).to_have_text("$3,760")
        page.goto(public)  # The cookie leads back to the seat.
        served.play("undo")
        page.get_by_role("button", name="Yes, I am Ann").click()
        expect(page.locator("#cash")).to_have_text("$5,000")
        assert {cookie["secure"] for cookie in page.context.cookies()} == {scheme == "https"}
        assert not served.stop()


@many_loopbacks
def test_behind_a_proxy_wrong_codes_count_against_the_phone_that_sent_them(tmp_path):
    def type_code(code, phone, to, **headers):
        with closing(HTTPConnection("127.0.0.1", to, source_address=(phone, 0))) as connection:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
            connection.request("POST", "/", f"code={code}", headers)
            return connection.getresponse().status

    port = free_port()
    with proxy(port) as outside:
        served = Served(tmp_path / "g.game", "--port", str(port), "--public-url", f"http://localhost:{outside}")
        code = re.search(r"room code (\w+)", served.play("new stocks-and-bonds ann bob\nqr join"))[1]
        for _ in range(WRONG_CODES_A_MINUTE):
            type_code("000000", "127.0.0.2", outside)
        assert [type_code(code, phone, outside) for phone in ("127.0.0.2", "127.0.0.3")] == [403, 303]
        assert type_code(code, "127.0.0.2", port, **{"X-Forwarded-For": "127.0.0.4"}) == 403
        assert not served.stop()


@pytest.mark.parametrize("url", ["game.example.org", "https://example.org/game", "ftp://example.org", "https://"])
def test_a_public_url_that_links_cannot_begin_with_is_refused(url, tmp_path):
    run = referee("play", tmp_path / "g.game", "--public-url", url, stdin=YEAR_ONE)
    assert run.returncode == 2 and "with no path" in run.stderr and not (tmp_path / "g.game").exists()


def test_a_tunnels_port_is_never_swapped_for_another(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        options = "--port", taken.getsockname()[1], "--public-url", "https://localhost"
        run = referee("play", tmp_path / "g.game", *options, stdin=YEAR_ONE + "qr ann")
    assert "is taken" in run.stderr and "https://" not in run.stdout


def test_an_attempt_at_https_is_cut_off_and_not_left_waiting(served):
    served.play(YEAR_ONE)
    link = served.link("ann")
    connection = socket.create_connection(("127.0.0.1", urlsplit(link).port), timeout=10)
    with connection, pytest.raises((ssl.SSLError, ConnectionError)):
        ssl.create_default_context().wrap_socket(connection, server_hostname="localhost")
    assert "$5,000" in text_of(link)


@many_loopbacks
@pytest.mark.parametrize("before_the_command", [True, False])
def test_a_flag_beats_the_environment_wherever_it_stands(tmp_path, monkeypatch, before_the_command):
    monkeypatch.setenv("REFEREE_PORT", str(free_port()))
    flags, command = ("--host", "127.0.0.2", "--port", port := free_port()), ("play", tmp_path / "g.game")
    run = referee(*(flags + command if before_the_command else command + flags), stdin=YEAR_ONE + "qr ann")
    assert f"http://127.0.0.2:{port}/" in run.stdout


@many_loopbacks
def test_the_table_screen_has_a_localhost_link_that_shows_the_rooms_address(play, visit):
    with closing(Mirror(play(YEAR_ONE).table, "127.0.0.2", 0)) as mirror:
        mirror.join_link()
        page = visit(mirror.local_table_link())
        assert page.url.startswith("http://localhost:") and page.evaluate("'wakeLock' in navigator")
        expect(page.locator("#join-code")).to_contain_text("127.0.0.2:")


def test_an_adapter_that_is_down_is_not_listed(monkeypatch):
    def bind(self, address):
        if address[0] == "192.168.1.5":
            raise OSError(errno.EADDRNOTAVAIL, "The requested address is not valid in its context")

    listed = [("192.168.1.5", "Intel(R) Wi-Fi 6"), ("10.0.0.7", "Realtek Ethernet")]
    made_up = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for ip, name in listed]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: made_up)
    monkeypatch.setattr(socket.socket, "bind", bind)
    assert addresses.likeliest(adapters()) == "10.0.0.7"


@many_loopbacks
def test_a_failed_bind_goes_on_to_the_next_address_and_stays_there(play, monkeypatch):
    def create_server(address, real=socket.create_server):
        if address[0] == "127.0.0.2":
            raise OSError(errno.EADDRNOTAVAIL, "Cannot assign requested address")
        return real(address)

    monkeypatch.setattr(addresses, "reachable", lambda found: ["127.0.0.2", "127.0.0.3"])
    monkeypatch.setattr(socket, "create_server", create_server)
    with closing(Mirror(play(YEAR_ONE).table, None, 0)) as mirror:
        link = mirror.link("1.0")
        assert "//127.0.0.3:" in link and mirror.link("1.0") == link and "$5,000" in text_of(link)


def test_no_field_is_autocorrected(served):
    served.play(YEAR_ONE)
    join_link = served.link("join")
    for url in (join_link, join_link.split("/j/")[0], served.link("ann") + "/pad"):
        fields = [field for field in re.findall("<input[^>]*>", text_of(url)) if "hidden" not in field]
        assert fields and all('autocorrect="off"' in field for field in fields)


def test_a_compressed_stream_can_be_read_a_frame_at_a_time_and_a_poll_as_a_whole(served):
    served.play(YEAR_ONE)
    link, unpacker, text = served.link("ann"), zlib.decompressobj(wbits=31), b""
    with fetch(f"{link}/stream", **{"Accept-Encoding": "gzip"}) as stream:
        for line, cash in (("ann buy 10 metro", b"$3,760"), ("ann buy 10 metro", b"$2,520")):
            served.play(line)
            while cash not in text or not text.endswith(b"\n\n"):
                text += unpacker.decompress(stream.read1() or pytest.fail("The stream ended."))
    with fetch(f"{link}/stream?poll", **{"Accept-Encoding": "gzip"}) as poll:
        assert json.loads(zlib.decompress(poll.read(), wbits=31)[6:])["seal"].startswith("6-")
