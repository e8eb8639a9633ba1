"""A paired device can change the game, and its owner may be in a room of pupils."""

import http.client
import json
import re
from contextlib import closing
from urllib.parse import urlsplit

import pytest

from referee.core import limits
from referee.core.state import TABLE
from referee.hosting import pairing
from referee.papers.exporting import PAPERS
from tests.support.host import YEAR_ONE, referee
from tests.support.host_page import HostLink, link_in, paired, post, scan
from tests.support.served import fetch, text_of
from web_mirror.mirror import Mirror
from web_mirror.network import addresses

NEW = "new stocks-and-bonds Ann Bob"


def status_of_a_line(link, line="note hello"):
    with post(f"{link}/lines", {"line": line, "id": "1", "seen": "4"}, Accept="application/json") as response:
        return response.status


def token_of(host):
    return host.link.rpartition("/")[2]


def test_scanning_a_code_gives_only_a_number_until_the_host_gives_that_number(served):
    served.play(YEAR_ONE)
    code = link_in(served.play("pair"))
    assert "<button" in text_of(code) and "pairing-number" not in text_of(code)
    (pupil, pupils_number), (own, number) = scan(code), scan(code)
    assert pupils_number != number and "Ann" not in own.page() and number in own.page()
    assert status_of_a_line(own.link) == 404
    assert all(fetch(own.link + rest).status == 404 for rest in ("/stream?poll", "/papers/html", "/entries", "/table"))

    assert "now paired" in served.play(f"pair {number}")
    assert "Ann" in own.page() and own.send("note hello")["status"] == "done"
    assert fetch(code).status == post(code).status == fetch(pupil.link).status == status_of_a_line(pupil.link) == 404
    assert own.send(f"pair {pupils_number}")["status"] == "refused"


def test_a_code_lasts_two_minutes_and_takes_no_number_that_nobody_shows(play, monkeypatch):
    now = [1000.0]
    monkeypatch.setattr(pairing, "monotonic", lambda: now[0])
    with closing(Mirror(play(YEAR_ONE).table, "127.0.0.1", 0)) as mirror:
        code = mirror.pairing_link()
        now[0] += 119
        device, number = scan(code)
        with pytest.raises(pairing.Refusal, match="No device shows"):
            mirror.pairing.pair(1000 + (int(number) + 1) % 9000)
        now[0] += 2
        assert fetch(code).status == post(code).status == fetch(device.link).status == 404
        with pytest.raises(pairing.Refusal, match="two minutes"):
            mirror.pairing.pair(int(number))


def test_a_room_cannot_fill_the_numbers(served):
    served.play(YEAR_ONE)
    code = link_in(served.play("pair"))
    assert len({scan(code)[1] for _ in range(pairing.MOST_ASKING)}) == pairing.MOST_ASKING
    assert post(code).status == 429


def test_a_hosts_link_is_its_own_secret_and_is_shown_nowhere(running, tmp_path):
    host = running(tmp_path / "g.game")
    host.play(NEW, "7", "8", "none")
    device = paired(host.play)
    anns, tables = link_in(host.play("qr ann")), link_in(host.play("qr table"))
    told = host.play("log all", "show", "tickets", "verify", "why 2", "pair")
    host.send("finish", question="End the game now, and show everyone's books?", answer="y")
    papers = [text_of(f"{host.link}/papers/{form}") for form in PAPERS]
    pages = [text_of(link + rest) for link in (anns, tables) for rest in ("", "/report", "/stream?poll")]
    files = [path.read_bytes().decode("latin-1") for path in (tmp_path / "g.game", *tmp_path.glob("data/logs/*"))]
    for token in map(token_of, (host, device)):
        assert re.fullmatch(r"[\w-]{22}", token)  # That is 128 bits.
        assert not any(token in text for text in (told, *papers, *pages, *files))
    assert token_of(host) not in device.page() and token_of(device) not in host.page()


def test_neither_a_players_link_nor_this_computers_address_stands_in_for_it(running):
    host = running()
    host.play(NEW)
    anns = link_in(host.play("qr ann"))
    origin, _, token = anns.rpartition("/")
    for link in (anns, f"{origin}/host/{token}", f"{origin}/host", f"{origin}/host/{'x' * 22}"):
        assert status_of_a_line(link) in (404, 405)
    assert fetch(f"{origin}/host/{token}").status == fetch(f"{origin}/{token_of(host)}").status == 404
    assert host.seen() == 1


def test_this_computers_own_link_is_no_good_to_someone_who_reads_it_off_the_projector(running):
    host = running()
    device = paired(host.play)

    def status_from_another_address(link):
        address = urlsplit(link)
        with closing(http.client.HTTPConnection(address.netloc, source_address=("127.0.0.9", 0))) as connection:
            connection.request("GET", address.path)
            return connection.getresponse().status

    assert (status_from_another_address(host.link), status_from_another_address(device.link)) == (404, 200)


def test_links_survive_a_rematch_and_a_restart_until_pair_off(running):
    host = running()
    host.play(NEW)
    device, first_link = paired(host.play), host.link
    assert host.send("rematch", question="This game is not over. Leave it saved, and start another?", answer="y")[
        "entered"
    ]
    device.play("7")
    host.kill()
    host.start()
    assert host.link == first_link and device.seen() == 0
    assert device.send(NEW)["status"] == "done"
    assert "1 device" in host.play("pair off")
    assert fetch(device.link).status == status_of_a_line(device.link) == 404 and host.seen() == 1


def test_a_device_paired_at_the_console_survives_its_restart(served):
    served.play(YEAR_ONE)
    device = paired(served.play)
    served.kill()
    served.start()
    served.play("")
    device.play("ann buy 10 metro")
    served.play("check ann metro 10")
    assert device.send("quit")["status"] == "refused"


def test_the_console_and_every_other_page_hear_of_a_pairing_and_the_record_marks_a_pages_entries(served):
    served.play(YEAR_ONE)
    first = paired(served.play)
    first.page()
    second = paired(first.play)
    second.page()
    paired(first.play)
    assert "A device is now paired" in second.page()
    first.play("ann buy 10 metro")
    told = served.play("bob buy 10 metro\nlog")
    assert told.count("A device is now paired") == 2
    assert "#5 Ann buy 10 Metro  [from a host's page]" in told and "#6 Bob buy 10 Metro  [" not in told
    entries = json.loads(referee("log", served.path, "--json").stdout)
    assert [entry["number"] for entry in entries if entry["from_page"]] == [5]
    assert referee("verify", served.path).returncode == 0


def test_a_page_never_names_a_path(running, tmp_path):
    secret, market = tmp_path / "secret.txt", tmp_path / "market.game"
    secret.write_text("teach dividend growth 9\n")
    referee("play", market, stdin=YEAR_ONE)
    host = running()
    for line in (f'{NEW} edition="{secret}"', f'{NEW} throws="{market}"'):
        assert "cannot name a file" in host.send(line)["told"]
        assert "cannot name a file" in host.send("", question="anything", answer=line)["told"]
    host.play(NEW, "7")
    written = tmp_path / "written.html"
    lines = (f"export {written}", f"export reports to {written}", f'amend 1 edition="{secret}"', f'edition="{secret}"')
    for line in (*lines, f'rematch throws="{market}"', f'amend 1 {NEW} edition="{secret}"'):
        answer = host.send(line)
        assert answer["status"] == "refused" and "cannot name a file" in answer["told"], line
    assert "cannot name a file" in text_of(f"{host.link}/preview?line=amend+1+edition%3D{secret}")
    assert str(tmp_path) not in host.play("verify")
    assert not written.exists() and host.seen() == 2


def test_only_this_computer_can_reach_it_until_a_code_is_asked_for(monkeypatch):
    monkeypatch.setattr(addresses, "reachable", lambda found: ["127.0.0.2"])
    with closing(Mirror(None, None, 0)) as mirror:
        own = mirror.serve_this_computer()
        from_afar = own.replace("127.0.0.1", "127.0.0.2").partition("/host")[0]
        with pytest.raises(OSError, match="refused"):
            fetch(from_afar)
        code = mirror.pairing_link()
        assert code.startswith("http://127.0.0.2:") and fetch(code).status == 200
        assert fetch(f"{own}/entries").status == 404  # Its own link is still served, though there is no game.


@pytest.mark.parametrize("asks_for_a_code", [False, True])
def test_a_table_screen_on_this_computer_does_not_open_the_next_start_to_the_network(
    play, monkeypatch, asks_for_a_code
):
    monkeypatch.setattr(addresses, "reachable", lambda found: ["127.0.0.2"])
    host = play(YEAR_ONE)
    with closing(Mirror(host.table, None, 0)) as mirror:
        assert fetch(f"{mirror.serve_this_computer()}/table").status == 200
        mirror.pairing_link()  # Pairing is no code of the game's either.
        if asks_for_a_code:
            mirror.link(TABLE)
    host.reopen()
    with closing(Mirror(host.table, None, 0)) as mirror:
        mirror.resume()
        assert mirror.origin.startswith("http://127.0.0.2:") if asks_for_a_code else not mirror.origin


def _status_for_a_body_of(size, url):
    """Only the headers are sent, so a server that waited for the body would time out."""
    address = urlsplit(url)
    with closing(http.client.HTTPConnection(address.netloc, timeout=20)) as connection:
        connection.request("POST", address.path, headers={"Content-Length": str(size)})
        return connection.getresponse().status


def test_only_a_hosts_link_takes_a_large_request(running):
    host = running()
    host.play(NEW)
    anns, code = link_in(host.play("qr ann")), link_in(host.play("pair"))
    unpaired = scan(code)[0]
    for url in (f"{anns}/tickets", code, f"{unpaired.link}/lines"):
        assert _status_for_a_body_of(20_000, url) == 413
    assert _status_for_a_body_of(2 * limits.UPLOAD, f"{host.link}/lines") == 413
    assert "longer than 2,000" in HostLink(host.link).send("x" * 100_000)["told"]
