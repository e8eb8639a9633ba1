"""What differs between the downloads for Windows, macOS and Linux."""

import platform
from typing import NamedTuple

PYTHON = "3.12"
THIS_PROCESSOR = platform.machine()


class System(NamedTuple):
    name: str  # Ends the archive's name.
    conda_platform: str
    wheel_platform: str
    library: str  # The standard library's folder, within Python's.
    launchers: dict[str, str]  # The file in `launchers/` that each is made from, by its name in the archive.
    first_start: str  # What the one-page start says that this system will ask.

    @property
    def is_windows(self):
        return self.conda_platform == "win-64"


def _launchers(ending, window, command):
    return {f"Table Referee{ending}": window, f"Table Referee console{ending}": window, command: command}


_WINDOWS = System(
    "windows",
    "win-64",
    "x86_64-pc-windows-msvc",
    "Lib",
    _launchers(".cmd", "window.cmd", "referee.cmd"),
    "Unpack the archive first, with Extract All. This download is not signed, so Windows may say that it has "
    "protected your PC: choose More info, and then Run anyway. When the firewall asks about Python, allow it on "
    "private networks, or phones cannot join.",
)
_MACOS = System(
    "macos",
    "osx-arm64",
    "aarch64-apple-darwin",
    f"lib/python{PYTHON}",
    _launchers(".command", "window.sh", "referee"),
    "This download is for Apple silicon with macOS 13 or later, and has never been run on a Mac. It is not signed, so "
    "macOS will refuse it at first. Open System Settings, choose Privacy & Security, and then Open Anyway, which asks "
    "for an administrator's password. Allow incoming connections and the local network if you are asked, or phones "
    "cannot join.",
)


def system_named(name, processor=THIS_PROCESSOR):
    if name != "linux":
        return {"windows": _WINDOWS, "macos": _MACOS}[name]
    return System(
        f"linux-{processor}",
        {"x86_64": "linux-64", "aarch64": "linux-aarch64"}[processor],
        f"{processor}-manylinux_2_28",
        f"lib/python{PYTHON}",
        _launchers(".sh", "window.sh", "referee"),
        "If the file opens in an editor, right-click it and choose Run as a Program. This download is not signed.",
    )
