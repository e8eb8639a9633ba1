"""Evenings that mix every feature at random. `scripts/simulate` plays many more."""

from collections import Counter

import pytest

from tests.mixed.deeds import COMPUTER, STRANGER
from tests.mixed.opening import an_evening
from tests.mixed.twins import twin_evenings
from tests.support.bots import BOTS

IN_EVERY_MIX = (
    *("waiting", "entered", "refused", "accept", "decline", "answer", "mute", "qr", "replay", "ask", "rematch"),
    *("Join", "Leave", "Rename", "Undo", "Redo", "Repair", "remove", "Title", "Autoplay", "throws", "forget"),
    *("finish", COMPUTER, STRANGER),
)


def tally_of(evening, game, seeds, tmp_path):
    total = Counter()
    for seed in seeds:
        (folder := tmp_path / str(seed)).mkdir()
        total += evening(game, seed, folder)
    return total


@pytest.mark.parametrize("game", BOTS)
def test_any_file_that_verifies_opens_in_the_console_the_log_every_export_and_every_page(game, tmp_path):
    total = tally_of(an_evening, game, range(8), tmp_path)
    assert [deed for deed in IN_EVERY_MIX if not total[deed]] == []
    assert total["files"] > 8


@pytest.mark.parametrize("game", BOTS)
def test_a_phone_gets_the_same_bytes_whatever_a_rival_holds_until_it_is_told(game, tmp_path):
    total = tally_of(twin_evenings, game, range(5), tmp_path)
    assert total["compared"] > 150 and total["compared a ticket"] > 25
