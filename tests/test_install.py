"""The product as it is installed, away from the checkout."""

import os
import shutil
import subprocess
import sys
import tomllib

import pytest

from tests.support.host import ROOT, transcript_path
from tests.support.served import Served, text_of
from tests.support.terminal import Terminal


def run(*command):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


downloads = pytest.mark.skipif(not os.environ.get("CI"), reason="It downloads packages: set CI=true to run it.")


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "build", "--outdir", folder, ROOT)
    return next(folder.glob("*.whl"))


@pytest.fixture
def programs(tmp_path, monkeypatch):
    """Where the commands of a new environment, `env`, will be. Nothing of the checkout is on its path."""
    monkeypatch.delenv("PYTHONPATH", raising=False)
    return tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")


def play_both_games(programs, folder):
    for game in ("sb-whole-game", "bb-whole-game"):
        served = Served(folder / f"{game}.game", command=[str(programs / "referee")], cwd=folder)
        assert "The game is over" in served.play(transcript_path(f"{game}.txt").read_text(encoding="utf-8"))
        link = served.link("ann")
        assert "Final standings" in text_of(link) and "Worth by" in text_of(f"{link}/report")
        assert "header" in text_of(link.rsplit("/", 1)[0] + "/static/style.css")
        assert "the books balance" in served.play("verify\nexport reports")
        assert served.stop() == ""
        console = Terminal("play", served.path, command=[str(programs / "referee")])
        console.sees("── ").enter("show bob").sees("Bob:")
        console.close()


@downloads
def test_the_built_wheel_plays_both_games_and_serves_its_pages(wheel, programs, tmp_path):
    run(sys.executable, "-m", "venv", programs.parent)
    run(programs / "python", "-m", "pip", "install", "-c", ROOT / "requirements.lock", wheel)
    play_both_games(programs, tmp_path)


@downloads
def test_both_games_play_on_the_newest_python_with_no_deprecation(wheel, programs, tmp_path, monkeypatch):
    if shutil.which("micromamba"):
        run("micromamba", "create", "--yes", "--prefix", programs.parent, "--channel", "conda-forge", "python", "pip")
    else:
        run(sys.executable, "-m", "uv", "venv", "--seed", "--managed-python", "--python", ">=3.14", programs.parent)
    run(programs / "python", "-c", "import sys; assert sys.version_info >= (3, 14), sys.version")
    run(programs / "python", "-m", "pip", "install", "-c", ROOT / "requirements.lock", wheel)
    monkeypatch.setenv("PYTHONWARNINGS", "error::DeprecationWarning,error::PendingDeprecationWarning")
    play_both_games(programs, tmp_path)


@downloads
def test_both_games_play_on_the_lowest_libraries_allowed(wheel, programs, tmp_path):
    needs = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["dependencies"]
    run(sys.executable, "-m", "venv", programs.parent)
    run(programs / "python", "-m", "pip", "install", *(need.replace(">=", "==") for need in needs), wheel)
    play_both_games(programs, tmp_path)


@downloads
def test_a_clone_still_plays_after_a_move_with_no_internet(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    shutil.copytree(ROOT, tmp_path / "clone", ignore=shutil.ignore_patterns(".*", "tests"))
    run(sys.executable, tmp_path / "clone" / "scripts" / "play", "--help")
    play = (tmp_path / "clone").rename(tmp_path / "moved here") / "scripts" / "play"
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    game = transcript_path("sb-whole-game.txt").read_text(encoding="utf-8")
    done = subprocess.run([sys.executable, play], input=game, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert "The game is over" in done.stdout and "Setting up" not in done.stderr


@pytest.mark.skipif(os.name != "posix", reason="needs symbolic links")
def test_an_environment_whose_python_has_gone_is_made_again(tmp_path):
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    for name in ("requirements.lock", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    python = tmp_path / ".venv" / "bin" / "python"
    python.parent.mkdir(parents=True)
    python.symlink_to(tmp_path / "removed" / "python3.11")
    offline = os.environ | {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(tmp_path)}
    done = subprocess.run([sys.executable, tmp_path / "scripts" / "play"], env=offline, capture_output=True, text=True)
    assert "set up again" in done.stderr and "Traceback" not in done.stderr
    assert python.exists()


def test_the_product_imports_no_unix_only_module():
    unix_only = {"fcntl", "termios", "tty", "pty", "pwd", "grp", "resource", "curses", "readline", "syslog"}
    sources = [
        path.read_text(encoding="utf-8") for top in ("referee", "web_mirror") for path in (ROOT / top).rglob("*.py")
    ]
    imports = (line.split() for source in sources for line in source.splitlines())
    assert not unix_only & {words[1] for words in imports if words[:1] in (["import"], ["from"]) and words[1:]}
