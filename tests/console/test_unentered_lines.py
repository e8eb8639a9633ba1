"""The floor does not close over a trade that was typed and never entered."""

import pytest

from referee.console.draw import plain
from referee.table.replies import Asked, Done, Instead
from tests.support.host import FIRST_THROW, YEAR_ONE, converse

SAM = YEAR_ONE.replace("cy", "sam")


def typed_over(host, line, instead):
    assert converse(host.table, line, instead) == Instead(instead)


@pytest.mark.parametrize("line", ["sam 20 valey", "20 valey", "sam buy 10 u"])
@pytest.mark.parametrize("closing", ["next", "finish", "ann pass; next", "nxet"])
def test_closing_the_floor_asks_about_it(play, line, closing):
    host = play(SAM)
    typed_over(host, line, "next")
    asked = converse(host.table, closing, *(["y"] if closing == "nxet" else []))
    assert plain(asked.question.intro) == f"This line was never entered: {line}\n"


def test_the_host_may_record_it_or_go_on_without_it(play):
    host = play(SAM)
    typed_over(host, "sam 20 valey", "next")
    assert converse(host.table, "next", "") == Instead("sam 20 valey")
    assert isinstance(converse(host.table, "next", "n"), Done)
    host.play("7\n8\nnone")
    assert isinstance(converse(host.table, "next"), Done)


@pytest.mark.parametrize(
    ("later", "is_asked"),
    [
        ("sam buy 10 valley", False),
        ("sam buy 10 metro", True),
        ("bob buy 20 valley", True),
        ("sam buy 20 valley\nundo", True),
    ],
)
def test_only_the_same_trade_makes_it_good(play, later, is_asked):
    host = play(SAM)
    typed_over(host, "sam 20 valey", "ann pass")
    host.play(later)
    assert isinstance(converse(host.table, "next"), Asked) == is_asked


@pytest.mark.parametrize("line", ["shwo sam", "hlep", "what did sam pay for valley"])
def test_a_line_that_is_no_trade_is_let_go(play, line):
    host = play(SAM)
    host.table.note_as_unentered(line)
    assert isinstance(converse(host.table, "next"), Done)


def test_the_dice_do_not_pass_over_a_lost_deal(play):
    host = play(FIRST_THROW + "teach space 5: nothing")
    typed_over(host, "ann sell stele to bob for 900", "23")
    assert "never entered" in plain(converse(host.table, "23").question.intro)


def test_at_the_console_a_guess_and_a_refused_line_are_both_recovered(console):
    host = console(SAM).enter("sam 20 valey", "next").sees("never entered: sam 20 valey", "Record it first?")
    host.enter("").sees("Did you mean: Sam buy 20 Valley").enter("").sees("#5 Sam buy 20 Valley")
    host.enter("bob buy 15 metro").sees("Refused").enter("next").sees("never entered: bob buy 15 metro")
    host.enter("n").sees("Year 1 is over")
