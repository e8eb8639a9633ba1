"""Evenings that mix every feature at random. `scripts/simulate` plays many more."""

from collections import Counter

import pytest

from tests.mixed.actions import COMPUTER, STRANGER
from tests.mixed.opening import an_evening
from tests.mixed.three_hosts import three_hosts
from tests.mixed.twins import twin_evenings
from tests.support.bots import BOTS

IN_EVERY_MIX = (
    *("waiting", "entered", "refused", "accept", "decline", "answer", "mute", "qr", "replay", "ask", "rematch"),
    *("Join", "Leave", "Rename", "Undo", "Redo", "Repair", "remove", "Title", "Autoplay", "throws", "forget"),
    *("finish", COMPUTER, STRANGER),
)
MOST_EVENINGS = 40


def play_until_all_has_happened(evening, game, tmp_path, evenings, wanted):
    """Plays that many, and more if need be, since any change to the product changes what a seed leads to."""
    total = Counter()
    for seed in range(MOST_EVENINGS):
        (folder := tmp_path / str(seed)).mkdir()
        total += evening(game, seed, folder)
        if seed + 1 >= evenings and total >= wanted:
            break
    assert not wanted - total


@pytest.mark.parametrize("game", BOTS)
def test_any_file_that_verifies_opens_in_the_console_the_log_every_export_and_every_page(game, tmp_path):
    play_until_all_has_happened(an_evening, game, tmp_path, 8, Counter(IN_EVERY_MIX, files=10))


@pytest.mark.parametrize("game", BOTS)
def test_a_phone_gets_the_same_bytes_whatever_a_rival_holds_until_it_is_told(game, tmp_path):
    play_until_all_has_happened(twin_evenings, game, tmp_path, 5, Counter({"compared": 300, "compared a ticket": 50}))


@pytest.mark.parametrize("game", BOTS)
def test_a_console_and_two_paired_pages_lose_nothing_and_double_nothing(game, tmp_path):
    happenings = ("entered at the console", "entered on a page", "out of date", "sent twice")
    wanted = Counter(dict.fromkeys(happenings, 20) | {"accepted": 1, "sent again after a restart": 2})
    play_until_all_has_happened(three_hosts, game, tmp_path, 4, wanted)
