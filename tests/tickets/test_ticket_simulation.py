"""No ticket is entered twice, lost once confirmed, or filled in another year or turn."""

from collections import Counter

import pytest

from tests.support.simulations.ticket_promises import OPENINGS, Simulation
from tests.support.simulations.tickets import TICKET_GAMES


@pytest.mark.parametrize("game", TICKET_GAMES)
def test_tickets_that_are_late_repeated_forbidden_or_cut_off_by_a_kill(game, tmp_path):
    total = sum((TICKET_GAMES[game](seed, tmp_path / f"{seed}.game") for seed in range(3)), Counter())
    assert min(total[kind] for kind in ("entered", "late", "repeated", "forbidden", "killed")) > 0


@pytest.mark.parametrize("mode", ["ask", "auto"])
@pytest.mark.parametrize("game", OPENINGS)
def test_the_four_promises_of_a_ticket(game, mode, tmp_path):
    total = sum((Simulation(game, mode, seed, tmp_path / f"{seed}.game").run(90) for seed in range(2)), Counter())
    assert total["full disk"] and total["ended"]
    assert total["accepted"] or mode == "auto"
    assert total["claimed"] or game == "stocks-and-bonds"
