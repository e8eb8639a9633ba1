"""The address for phones, on made-up lists of adapters. Servers here listen only on loopback."""

import json
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.host import YEAR_ONE
from tests.support.served import text_of
from web_mirror.mirror import Mirror
from web_mirror.network import addresses

HOSTS = {host["host"]: host for host in json.loads(Path(__file__).with_name("adapters.json").read_text())}


@pytest.mark.parametrize("name", HOSTS)
def test_the_address_is_the_one_that_phones_reach_in_whatever_order_adapters_come(name):
    found, expected = HOSTS[name]["adapters"], HOSTS[name]["phones_reach"] or addresses.LOOPBACK
    assert addresses.likeliest(found) == addresses.likeliest(reversed(found)) == expected


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("A Mac with no network, and a virtual machine", "No Wi-Fi"),
        ("A Mac on an IPv6-only hotspot", "only IPv6"),
        ("Inside WSL2", "WSL"),
    ],
)
def test_where_there_is_no_address_the_host_is_told_why(play, monkeypatch, name, reason):
    monkeypatch.setattr(addresses, "adapters", lambda: [(ip, adapter) for ip, adapter in HOSTS[name]["adapters"]])
    with closing(Mirror(play(YEAR_ONE).table, None, 0)) as mirror:
        assert mirror.link("1.0").startswith("http://127.0.0.1:") and reason in mirror.notice


@pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere loopback has only the one address.")
def test_the_next_code_follows_the_computer_to_another_network(play, monkeypatch):
    network = []
    monkeypatch.setattr(addresses, "reachable", lambda found: network)
    with closing(Mirror(play(YEAR_ONE).table, None, 0)) as mirror:
        assert "//127.0.0.1:" in mirror.link("1.0") and "No Wi-Fi" in mirror.notice
        for address in ("127.0.0.2", "127.0.0.3"):
            network[:] = [address]
            link = mirror.link("1.0")
            assert f"//{address}:" in link and "scan again" in mirror.notice
            assert "$5,000" in text_of(link)
