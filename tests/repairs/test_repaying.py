"""A repayment through a repair. In Year 2 Metro is at $76, or at $79 once the card is amended."""

import pytest

from referee.papers.exports import transcript

ON_MARGIN = """
new stocks-and-bonds Sam Bob margin=on
7; 8; none; sam buy 10 valley; next
5; 5; none; next
sam buy 20 metro margin
"""
DEARER = "amend 9 card metro +6"


@pytest.mark.parametrize("line", ["sam repay", "sam repay metro", "sam repay all metro"])
def test_a_repayment_in_full_stays_in_full(play, line):
    host = play(ON_MARGIN + line)
    assert "Sam loses $60" in host.play(DEARER)
    host.play("check sam margin 0\ncheck sam cash 2300")  # $3,850, and $30 of dividends, less 20 at $79.
    assert transcript(host.table.game, host.table.history.now.head)[-1] == "Sam repay all Metro"


def test_a_sum_that_was_named_stays_that_sum_and_a_debt_is_never_called_a_gain(play):
    host = play(ON_MARGIN + "sam repay metro 760")
    assert "Sam loses $30, owes another $30 of margin on Metro" in host.play(DEARER)
    assert "Sam gains $30, no longer owes $30 of margin on Metro" in host.play("amend 9 card none")


def test_a_repayment_in_full_that_can_no_longer_be_afforded_is_trimmed(play):
    host = play(ON_MARGIN + "sam repay")
    host.play("amend 5 sam buy 30 valley trim")  # $1,550, and $90 of dividends, less $760 down, leaves $880.
    host.play("check sam cash 120\ncheck sam margin 0")
    assert "becomes Sam repay Metro" in host.play("amend 9 card metro +20 trim")
