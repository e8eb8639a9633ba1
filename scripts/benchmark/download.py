"""Times the Linux download as it is first started."""

import os
import shutil
from statistics import median
from time import perf_counter
from unittest.mock import patch

from bundling.archive import build
from bundling.systems import system_named

from tests.support.host_page import RunningPage


def first_start(folder):
    """Each start has a folder that was just unpacked, and an empty data folder."""
    archive, times = build(system_named("linux"), folder), []
    for number in range(5):
        home = folder / f"download-{number}"
        shutil.unpack_archive(archive, home)
        with patch.dict(os.environ, REFEREE_HOME=str(home / "data")):
            started = perf_counter()
            launcher = RunningPage(command=[home / "Table Referee" / "Table Referee.sh"])
            assert "Stocks" in launcher.page()
            times.append(perf_counter() - started)
            launcher.play("quit")
            launcher.process.communicate()
    return median(times) * 1000
