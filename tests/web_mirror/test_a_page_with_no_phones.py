"""The host's page at a table that has no phones, or no box."""

import pytest

from tests.support.host import referee
from tests.support.host_page import RunningPage
from tests.support.scenes import text_in


@pytest.fixture
def page_of(tmp_path):
    def drawn(transcript):
        referee("play", tmp_path / "g.game", stdin=transcript)
        running = RunningPage(tmp_path / "g.game")
        try:
            return text_in(running.page())
        finally:
            running.stop()

    return drawn


def test_nobody_who_never_had_a_phone_is_called_not_connected_and_the_end_gives_worth(page_of):
    text = page_of("new stocks-and-bonds ann bob\n7\n8\nnone\nann buy 40 metro\nfinish")
    assert "not connected" not in text and "Players Ann worth $5,000 Bob worth $5,000" in text


def test_the_practice_board_is_one_tap_away(page_of):
    assert "See the practice board" in page_of("new bulls-and-bears ann bob cy edition=practice\ntreasurer ann")
