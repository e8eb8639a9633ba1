"""The lock that keeps two consoles apart."""

import subprocess
import sys
from contextlib import ExitStack
from threading import Timer

import pytest

from referee.record.locks import lock
from tests.support.host import ROOT

HOLDER = "import sys; from referee.record.locks import lock\nwith lock(sys.argv[1]): print(flush=True); input()"


def test_a_lock_keeps_others_out_until_its_process_dies(tmp_path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", HOLDER, tmp_path / "lock"], cwd=ROOT, **pipes) as holder:
        holder.stdout.readline()
        with pytest.raises(TimeoutError), lock(tmp_path / "lock"):
            pass
        holder.kill()
    with lock(tmp_path / "lock", seconds_to_wait=5):
        assert [path.name for path in tmp_path.iterdir()] == ["lock"]


def test_a_refused_attempt_does_not_free_the_lock_and_a_patient_one_gets_it(tmp_path):
    held = ExitStack()
    held.enter_context(lock(tmp_path / "lock"))
    with pytest.raises(TimeoutError), lock(tmp_path / "lock"):
        pass
    other = subprocess.run(
        [sys.executable, "-c", HOLDER, tmp_path / "lock"], cwd=ROOT, input=b"\n", capture_output=True
    )
    assert b"TimeoutError" in other.stderr
    Timer(0.05, held.close).start()
    with lock(tmp_path / "lock", seconds_to_wait=30):
        pass


def test_a_lock_that_cannot_be_made_is_no_timeout(tmp_path):
    with pytest.raises(OSError, match="unable to open") as caught, lock(tmp_path / "missing" / "lock"):
        pass
    assert not isinstance(caught.value, TimeoutError)
