"""The quick form of `scripts/simulate`, and of `scripts/tune`."""

from collections import Counter

import pytest

from tests.support.bots import BOTS
from tests.support.simulations.games import simulate
from tests.support.simulations.practice import LIMIT, play_out


@pytest.mark.parametrize("game", BOTS)
def test_random_games_keep_every_invariant_and_reach_their_end(game, tmp_path):
    total = Counter()
    for seed in range(100, 160):
        table, tally = simulate(game, seed, tmp_path / f"{seed}.game")
        table.close()
        total += tally
    assert min(total[kind] for kind in ("refused", "Undo", "Redo", "Repair", "Roll", "HandTransfer")) > 0
    assert min(total[mishap] for mishap in ("copied", "put back", "swapped", "deleted")) > 0


def test_nine_in_ten_practice_games_end_in_time_and_corners_decide_them():
    results = [play_out(seed) for seed in range(50)]
    assert sum(result.throws <= LIMIT for result in results) >= 45
    assert sum(result.winner_cornered for result in results) >= 40
