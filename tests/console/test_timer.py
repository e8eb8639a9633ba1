"""`timer` when the clocks change, and when a bare number may be minutes."""

import time
from datetime import UTC, datetime

import pytest

from referee.core.rules import Refusal
from referee.sitting.timer import asked_for
from tests.support.host import YEAR_ONE, converse


@pytest.fixture
def new_york(monkeypatch):
    """Gives the local time at a moment in UTC. In 2027 the clocks change on 14 March and 7 November."""
    monkeypatch.setenv("TZ", "EST5EDT,M3.2.0,M11.1.0")
    time.tzset()
    yield lambda *utc: datetime.fromtimestamp(datetime(2027, *utc, tzinfo=UTC).timestamp())
    monkeypatch.undo()
    time.tzset()


@pytest.mark.parametrize(
    ("utc", "typed", "minutes"),
    [
        ((11, 7, 5, 30), "1:45am", 15),  # The first 1:30.
        ((11, 7, 6, 30), "1:45am", 15),  # The second 1:30.
        ((11, 7, 5, 50), "1:45am", 55),  # The first 1:50, so 1:45 comes again.
        ((11, 7, 5, 50), "until 1:45", 55),
        ((11, 7, 5, 30), "2am", 90),
        ((11, 7, 6, 30), "2am", 30),
        ((3, 14, 6, 30), "3am", 30),  # 1:30, and the clocks skip from 2 to 3.
        ((3, 14, 6, 45), "2:30am", 45),
    ],
)
def test_a_time_of_day_is_the_next_time_that_the_clocks_show_it(new_york, utc, typed, minutes):
    assert asked_for(typed, new_york(*utc))[0] == minutes * 60


def test_a_time_that_has_come_twice_has_passed(new_york):
    with pytest.raises(Refusal, match="has passed"):
        asked_for("1:45am", new_york(11, 7, 6, 50))


@pytest.mark.parametrize(
    ("line", "answers", "seconds"), [("2", [""], 120), ("2", ["n"], 2), ("90", [], 90), ("2s", [], 2)]
)
def test_a_terminal_asks_whether_a_small_number_is_minutes(play, line, answers, seconds):
    table = play(YEAR_ONE).table
    converse(table, f"timer {line}", *answers)
    assert table.timer.seconds_left() == pytest.approx(seconds, abs=10)


def test_a_pipe_takes_a_bare_number_as_seconds(play):
    assert "from 0:02" in play(YEAR_ONE).play("timer 2")
