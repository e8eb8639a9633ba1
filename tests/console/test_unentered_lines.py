"""The floor does not close over a trade that was typed and never entered."""

import re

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
    assert plain(asked.question.intro) == f'"{line}" was never entered.\n'


def test_the_host_may_record_it_or_go_on_without_it(play):
    host = play(SAM)
    typed_over(host, "sam 20 valey", "next")
    assert converse(host.table, "next", "") == Instead("Sam buy 20 Valley; next")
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


def test_a_line_that_cannot_go_in_is_not_offered(play):
    host = play(SAM)
    host.table.note_as_unentered("sam 90 valey")
    assert converse(host.table, "next").question.label == "Stop, to correct it?"
    assert converse(host.table, "next", "").reason == "Nothing was changed."
    assert isinstance(converse(host.table, "next", "n"), Done)


def test_at_the_console_a_lost_trade_goes_in_and_the_floor_then_closes(console):
    host = console(SAM).enter("sam 20 valey", "next").sees("was never entered", "Record Sam buy 20 Valley first?")
    host.enter("").sees("#5 Sam buy 20 Valley", "#6 next").at("Year 2 of 10 market throw>")
    assert "Not entered: next" not in host.scrollback


def test_trades_typed_ahead_at_a_question_are_all_kept_and_wrong_answers_are_not_reported(console):
    host = console(SAM + "ann buy 10 shady\nnext\n7\n8\nnone\ntickets ask").enter("next").sees("Go on all the same?")
    host.enter("sam buy 10 uranium", "ann buy 10 metro", "show sam", "y").at("Year 2 of 10 buying: Ann>")
    assert re.findall("Not entered: (.*)", host.scrollback) == ["sam buy 10 uranium", "ann buy 10 metro"]
    host.enter("next").sees("Record Sam buy 10 Uranium first?").enter("y").sees("Record Ann buy 10 Metro first?")
    host.enter("y").sees("1 of 3 has not finished: Bob").enter("y")
    host.sees("Sam buy 10 Uranium", "Ann buy 10 Metro", "Year 2 is over")
