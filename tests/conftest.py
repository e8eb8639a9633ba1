import pytest
from hypothesis import settings

from tests.support.host import Host, referee
from tests.support.served import Served
from tests.support.terminal import Terminal
from web_mirror.network import addresses

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_data_folder(tmp_path, monkeypatch):
    """No test sees the user's games, and none listens beyond loopback."""
    monkeypatch.setenv("REFEREE_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("REFEREE_HOST", "127.0.0.1")
    monkeypatch.setenv("REFEREE_PORT", "0")
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setattr(addresses, "adapters", lambda: [("127.0.0.1", "lo")])


@pytest.fixture
def play(tmp_path):
    """Plays a transcript into a new game file, and returns its host."""
    hosts = []

    def start(transcript):
        hosts.append(Host(tmp_path / f"{len(hosts)}.game"))
        hosts[-1].play(transcript)
        return hosts[-1]

    yield start
    for host in hosts:
        host.close()


@pytest.fixture
def terminal():
    """Starts `referee` with these arguments in a pseudo-terminal."""
    opened = []

    def start(*arguments, **options):
        opened.append(Terminal(*arguments, **options))
        return opened[-1]

    yield start
    for one in opened:
        one.close()


@pytest.fixture
def served(tmp_path):
    """A running referee. It must leave standard error empty, or it would have written over the prompt."""
    process = Served(tmp_path / "served.game")
    yield process
    assert process.stop() == ""


@pytest.fixture
def console(terminal, tmp_path):
    """The console on a game that has come this far."""

    def start(transcript, **options):
        assert referee("play", tmp_path / "g.game", stdin=transcript).returncode == 0
        return terminal("play", tmp_path / "g.game", **options).sees("── ")

    return start
