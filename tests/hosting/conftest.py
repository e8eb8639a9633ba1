import pytest

from tests.support.host_page import RunningPage


@pytest.fixture
def running():
    """Starts `referee page`. It must leave standard error empty."""
    started = []

    def start(*arguments):
        started.append(RunningPage(*arguments))
        return started[-1]

    yield start
    assert [one.stop() for one in started] == [""] * len(started)
