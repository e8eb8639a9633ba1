"""Runs a released version itself, taken from the repository's history."""

import io
import os
import shutil
import subprocess
import sys
import tarfile

import pytest

from tests.support.host import ROOT

RELEASES = {1: "e3889b5", 2: "699b94f", 3: "56699d3"}  # By the file format that each brought in.


def released(file_format, folder):
    """Unpacks it in that folder, and gives a function that runs its command."""
    archive = shutil.which("git") and subprocess.run(
        ["git", "archive", RELEASES[file_format], "referee", "web_mirror"], cwd=ROOT, capture_output=True
    )
    if not archive or archive.returncode:
        pytest.skip("This checkout does not have that release's commit.")
    source = folder / f"release-{file_format}"
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extraction_filter = getattr(tarfile, "data_filter", None)
        files.extractall(source)

    def run(*arguments, stdin=""):
        command = [sys.executable, "-m", "referee", *map(str, arguments)]
        environment = os.environ | {"PYTHONPATH": str(source)}
        return subprocess.run(command, cwd=source, env=environment, input=stdin, capture_output=True, encoding="utf-8")

    return run
