"""The downloads that need no Python. The Linux one is run, and the other two are looked into."""

import os
import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.support.host import ROOT
from tests.support.host_browser import HostsBrowser
from tests.support.host_page import RunningPage
from tests.support.served import chromium
from tests.support.terminal import Terminal
from tests.test_install import downloads, play_both_games

pytestmark = [
    downloads,
    pytest.mark.skipif(sys.platform != "linux" or not shutil.which("micromamba"), reason="needs Linux and micromamba"),
]


def unpacked(system, folder):
    """Builds the archive and unpacks it. Gives the archive and its one folder."""
    subprocess.run([sys.executable, ROOT / "scripts" / "bundle", system, "-o", folder / "built"], check=True)
    (archive,) = (folder / "built").iterdir()
    shutil.unpack_archive(archive, folder / "unpacked")
    (download,) = (folder / "unpacked").iterdir()
    return archive, download


def contents(folder):
    return {path: path.lstat().st_mtime_ns for path in folder.rglob("*")}


@pytest.fixture(scope="module")
def linux(tmp_path_factory):
    """The Linux download, moved to a read-only folder with spaces and accents."""
    folder = tmp_path_factory.mktemp("download")
    download = unpacked("linux", folder)[1].rename(folder / "Spiele für Zoë & Co")
    subprocess.run(["chmod", "-R", "a-w", download], check=True)
    as_unpacked = contents(download)
    yield download
    assert contents(download) == as_unpacked
    subprocess.run(["chmod", "-R", "u+w", download], check=True)


@pytest.fixture(autouse=True)
def no_screen(monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)


def spoil_the_computers_python(monkeypatch, folder):
    (folder / "click.py").write_text("raise SystemExit('The wrong click was imported.')")
    for name in ("PYTHONHOME", "PYTHONPATH", "PYTHONUSERBASE", "PYTHONPYCACHEPREFIX"):
        monkeypatch.setenv(name, str(folder))


def test_the_linux_download_plays_both_games_whatever_python_is_set_to(linux, tmp_path, monkeypatch):
    spoil_the_computers_python(monkeypatch, tmp_path)
    play_both_games(linux, tmp_path)


def test_a_family_hosts_a_game_by_taps_from_the_linux_launcher(linux, tmp_path, monkeypatch):
    with chromium() as browser:
        spoil_the_computers_python(monkeypatch, tmp_path)
        launcher = RunningPage(command=[linux / "Table Referee.sh"])
        host = HostsBrowser(browser.new_page())
        host.page.goto(launcher.link)
        host.tap("Stocks & Bonds")
        host.write("Ann, Bob")
        host.take_the_suggestions()
        host.tap("7", "8", "No card")
        launcher.play("ann buy 10 metro")  # At $124. It pays no dividend, and a second bull 8 adds 24 more.
        host.tap("Next")
        host.take_the_suggestions()
        host.tap("7", "8", "No card", "More", "Finish", "Yes")
        expect(host.page.locator("#keys h2")).to_contain_text("Ann wins")
        expect(host.page.locator("body")).to_contain_text("$5,240")
        launcher.play("quit")
    assert launcher.process.wait(30) == 0 and launcher.stop() == ""
    assert len(list((tmp_path / "data" / "games").glob("*.game"))) == 1


def test_a_launchers_window_stays_to_say_why_it_failed(linux, tmp_path):
    (tmp_path / "broken.game").write_text("This is no game.")
    window = Terminal("play", tmp_path / "broken.game", command=[str(linux / "Table Referee console.sh")])
    window.sees("not a game file").sees("Press Enter to close")
    window.close()


def test_every_module_has_its_bytecode_and_none_names_this_computer(linux):
    sources = list(linux.rglob("*.py"))
    compiled = [source.parent / "__pycache__" / f"{source.stem}.cpython-312.pyc" for source in sources]
    assert len(sources) > 1000 and not any(os.fsencode(ROOT) in path.read_bytes() for path in compiled)


@pytest.mark.parametrize(
    ("system", "launchers", "programs", "needs"),
    [
        (
            "windows",
            ["Table Referee.cmd", "referee.cmd"],
            "*.pyd",
            rb"\0((?:lib|sqlite|ffi|vcr|msvcp|zlib)[\w-]*\.dll)\0",
        ),
        ("macos", ["Table Referee.command", "referee"], "*.so", rb"@rpath/(lib[\w.]+\.dylib)"),
    ],
)
def test_the_other_downloads_are_small_and_hold_all_that_they_need(system, launchers, programs, needs, tmp_path):
    archive, download = unpacked(system, tmp_path)
    assert archive.stat().st_size < 30_000_000
    assert all((download / name).exists() for name in (*launchers, "Start here.txt", "licences/python/LICENSE"))
    needed = {name for path in download.rglob(programs) for name in re.findall(needs, path.read_bytes(), re.IGNORECASE)}
    present = {os.fsencode(path.name.lower()) for path in download.rglob("*") if path.exists()}
    assert len(needed) > 5 and {name.lower() for name in needed} <= present
