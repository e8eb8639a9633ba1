"""No ticket is entered twice, lost once confirmed, or filled in another year."""

from collections import Counter

from tests.support.ticket_simulation import simulate_tickets


def test_tickets_that_are_late_repeated_forbidden_or_cut_off_by_a_kill(tmp_path):
    total = sum((simulate_tickets(seed, tmp_path / f"{seed}.game") for seed in range(4)), Counter())
    assert min(total[kind] for kind in ("entered", "late", "repeated", "forbidden", "killed")) > 0
