"""Every topic, with every modifier, answers without a fault after every kind of repair."""

from random import Random

import pytest

from tests.support.asking import situation
from tests.support.every_question import ask_everything

REPAIRS = {
    "sb-past": [
        "amend 3 roll 9 trim",
        "strike 6 trim",
        "insert 4 gran buy 10 shady trim",
        "remove bob",
        "remove lily\njoin Lily",
        "amend 1 new stocks-and-bonds Gran Bob Zed trim",
        "margin=off trim",
        "rename bob Robert\nundo to 12",
        "gran leave\njoin Gran\nstrike 5\nundo\nredo",
    ],
    "bb-past": [
        "undo to 7\njoin Zed\nzed sell steel\nremove zed",
        "undo to 7\ninsert 2 join Zed trim",
        "fees=auto trim",
        "undo to 9\namend 9 roll 1 2 trim",
        "undo to 9\nstrike 3 trim",
    ],
}


@pytest.mark.parametrize(("name", "repair"), [(name, repair) for name, lines in REPAIRS.items() for repair in lines])
def test_every_topic_answers_with_every_modifier(play, name, repair):
    assert ask_everything(play(situation(name) + repair).table, Random(repair)) > 150
