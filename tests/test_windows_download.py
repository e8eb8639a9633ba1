"""The Windows download, through its own launchers. `scripts/windows` runs these with the download's Python."""

import re
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.support.host import transcript_path
from tests.support.served import text_of

DOWNLOAD = Path(sys.prefix).parent
pytestmark = pytest.mark.skipif(not (DOWNLOAD / "referee.cmd").exists(), reason="needs the Windows download")


def test_the_command_plays_a_whole_game(tmp_path):
    game = transcript_path("sb-whole-game.txt").read_bytes()
    done = subprocess.run([DOWNLOAD / "referee.cmd", "play", tmp_path / "g.game"], input=game, capture_output=True)
    assert done.returncode == 0 and b"The game is over" in done.stdout, done.stderr


def test_the_launcher_serves_the_hosts_page():
    command = [DOWNLOAD / "Table Referee.cmd", "--no-browser"]
    launcher = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, encoding="utf-8")
    link = next(found[0] for line in launcher.stdout if (found := re.search(r"http://\S+", line)))
    assert "Bulls and Bears" in text_of(link)
    build_opener(ProxyHandler({})).open(f"{link}/lines", b"line=quit&id=1&seen=0").close()
    assert launcher.wait(60) == 0
