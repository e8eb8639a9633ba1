"""A small version of `scripts/week`."""

from tests.standings.week import play_a_week
from tests.web_mirror.conftest import browser as browser


def test_two_sections_share_a_market_come_back_and_end_in_marks_and_sheets(browser, tmp_path):
    play_a_week(browser, tmp_path, pupils=9, devices=2, years=2, bell=1)
    assert len((tmp_path / "marks.csv").read_text(encoding="utf-8").splitlines()) == 2 + 2 * 9 + 1
