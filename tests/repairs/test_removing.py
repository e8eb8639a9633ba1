"""`remove` leaves the game that the others would have played alone."""

import pytest

from tests.record.test_record import verified
from tests.support.host import YEAR_ONE, converse
from tests.support.simulations.games import figures

POSTING = "roll 7\nroll 8\ncard none\n"
OTHERS = "ann buy 10 metro\n{0}next\n" + POSTING + "{1}bob pass\nnext\nbob buy 10 valley\nfinish\n"
HERS = (
    'dee buy 10 stryker\ntransfer 50 from dee to ann "a bet"\nrename dee Dolly\n',
    "dolly sell all stryker\ndolly pass\n",
)


@pytest.mark.parametrize("seating", ["ann dee bob\n", "ann bob\njoin Dee\n", "\njoin Ann, Dee, Bob\n"])
def test_a_pupil_goes_with_all_that_she_did(play, seating):
    host = play(f"new stocks-and-bonds {seating}{POSTING}{OTHERS.format(*HERS)}")
    before = figures(host.table)
    host.play("remove dolly")
    assert host.last == "remove Dolly"
    host.reopen()
    assert figures(host.table) == figures(play(f"new stocks-and-bonds ann bob\n{POSTING}{OTHERS.format('', '')}").table)
    assert verified(host.path) and "Dolly" in host.play("log") and "Dolly" not in host.play("show")
    host.play("undo")
    assert figures(host.table) == before


def test_a_purchase_that_her_gift_paid_for_is_trimmed_only_when_asked(play):
    host = play(YEAR_ONE + 'transfer 2000 from cy to ann "a gift"\nann buy 50 metro')
    assert "trim" in host.refused("remove cy")
    host.play("remove cy trim\ncheck ann metro 40\ncheck ann cash 40")  # $5,000 buys 40 at $124.


def test_a_terminal_asks_first(play):
    host = play(YEAR_ONE)
    converse(host.table, "remove cy", "n")
    assert len(host.table.state.names) == 3
    converse(host.table, "remove cy", "y")
    assert list(host.table.state.names.values()) == ["Ann", "Bob"]


@pytest.mark.parametrize("opening", ["treasurer ann", "65\n12\n13\n14"])
@pytest.mark.parametrize("removed", ["ann", "bob", "dee"])
def test_every_other_throw_stays_with_its_thrower(play, opening, removed):
    board = "teach stock Acme 300\nteach stock Delta 600\nteach stock Harbor 700\nteach board 40 toll 30\n"
    board += "".join(f"teach space {space}: pay {space}00\n" for space in (3, 4, 5, 6))
    host = play(f"new bulls-and-bears ann bob cy dee\n{board}{opening}\n12\n13\n14\n15\nremove {removed}")
    for name, space in {"ann": 3, "bob": 4, "cy": 5, "dee": 6}.items():
        if name != removed:
            host.play(f"check {name} space {space}\ncheck {name} cash {7500 - 100 * space}")
    assert len(host.table.state.names) == 3 and verified(host.path)


def test_what_cannot_be_removed_is_refused_plainly(play):
    assert "`strike 3`" in play(YEAR_ONE).refused("remove 3")
    assert "at least 2 players" in play("new stocks-and-bonds ann bob").refused("remove bob")


@pytest.mark.parametrize("verb", ["amend 2 ", "insert 2 ", "amend 2 insert 3 ", "amend 2 roll 6; "])
def test_a_repair_of_a_repair_is_refused_plainly(play, verb):
    host = play(YEAR_ONE)
    for times in (2, 1900 // len(verb)):
        assert "cannot hold another repair" in host.refused(verb * times + "roll 6")
