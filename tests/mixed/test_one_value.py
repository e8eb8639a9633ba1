"""The whole games of both kinds give each figure one value. The seeded evenings hold the same property."""

import pytest

from tests.mixed.one_value import require_one_value
from tests.support.host import entries_of


@pytest.mark.parametrize(
    "name", ["bb-whole-game.txt", "bb-bankruptcy.txt", "sb-margin.txt", "sb-whole-game-margin.txt"]
)
def test_a_worth_gain_or_place_is_the_same_everywhere(play, name):
    require_one_value(play("\n".join(entries_of(name))).table)
