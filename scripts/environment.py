"""Gives a script its virtual environment, making it on first use. Needs only Python."""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
HOME = ROOT / ".venv"
BIN = HOME / ("Scripts" if os.name == "nt" else "bin")
LOCKS = {"play": ROOT / "requirements.lock", "dev": ROOT / "requirements-dev.lock"}


def prepare(kind):
    """Installs the locked packages, unless they are there already: a game night may have no internet."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Table Referee needs Python 3.11 or later.")
    wanted = hashlib.sha256(LOCKS[kind].read_bytes() + (ROOT / "pyproject.toml").read_bytes())
    stamp = HOME / f"{kind}.installed"
    if HOME.exists() and not _python_works():
        print("The Python that this was set up with has gone, so it is set up again.", file=sys.stderr)
        _call([sys.executable, "-m", "venv", "--clear", HOME])
    if stamp.exists() and stamp.read_text() == wanted.hexdigest():
        return
    print("Setting up. This happens once, and needs the internet.", file=sys.stderr)
    pip = [BIN / "python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    _call([sys.executable, "-m", "venv", HOME])
    _call([*pip, "-r", LOCKS[kind]])
    _call([*pip, "--no-deps", "-e", ROOT])
    stamp.write_text(wanted.hexdigest())


def _python_works():
    """An environment only points to the Python that made it, which may since have been removed or replaced."""
    if os.name != "nt":
        python = (BIN / "python").resolve()
        if python.name.startswith("python3."):  # Its packages are kept under its version's name.
            return python.exists() and (HOME / "lib" / python.name).is_dir()
        return python.exists()
    try:
        return subprocess.run([BIN / "python", "-c", ""], capture_output=True).returncode == 0
    except OSError:
        return False


def _call(command):
    if subprocess.call(command, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        sys.exit("Setting up failed: see the message above.")


def run(*arguments):
    """Runs the environment's Python in place of this one."""
    command = [str(BIN / "python"), *map(str, arguments)]
    os.environ["PATH"] = f"{BIN}{os.pathsep}{os.environ.get('PATH', '')}"
    os.environ["PYTHONPATH"] = str(ROOT)  # The environment names the folder where the clone was when it was set up.
    if os.name == "nt":  # There, exec would hand the terminal back to the shell at once.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


def enter(kind):
    """Starts the calling script again inside the environment, where it can import the tests' helpers."""
    if Path(sys.prefix).resolve() != HOME.resolve():
        prepare(kind)
        run(*sys.argv)
    sys.path.insert(0, str(ROOT))
