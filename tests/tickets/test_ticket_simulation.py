"""No ticket is entered twice, lost once confirmed, or filled in another year or turn."""

from collections import Counter

import pytest

from tests.support.ticket_simulation import TICKET_GAMES


@pytest.mark.parametrize("game", TICKET_GAMES)
def test_tickets_that_are_late_repeated_forbidden_or_cut_off_by_a_kill(game, tmp_path):
    total = sum((TICKET_GAMES[game](seed, tmp_path / f"{seed}.game") for seed in range(3)), Counter())
    assert min(total[kind] for kind in ("entered", "late", "repeated", "forbidden", "killed")) > 0
