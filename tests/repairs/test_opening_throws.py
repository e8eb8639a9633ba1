"""Repairs to the seating and to the throws that choose the Treasurer."""

from itertools import permutations

import pytest

from tests.support.host import BOX, converse, referee

SET_UP = f"new bulls-and-bears Ann Bob Dee Carl {BOX}"  # Entries 1 to 5.
# Bob and Carl tie on 9, and Carl wins the second round.
OPENING = SET_UP + "3 4\n5 4\n2 1\n6 3\n1 2\n4 4\n"
PLAYED = OPENING + "2 3\nteach space 5: buy acme\n"


def treasurer(host):
    return host.table.state.name(host.table.state.treasurer)


@pytest.mark.parametrize("order", list(permutations(["Ann", "Bob", "Dee", "Carl"]))[1::3])
def test_the_treasurer_and_the_first_move_stay_with_their_player_in_any_seating(play, order):
    host = play(PLAYED)
    books = host.table.state.books
    told = host.play(f"amend 1 new bulls-and-bears {' '.join(order)}")
    assert (treasurer(host), host.table.state.books) == ("Carl", books)
    assert "passes from" not in told and "Treasurer changes" not in told
    host.play(f"check turn {order[(order.index('Carl') + 1) % 4]}\nverify")


@pytest.mark.parametrize("names", ["Ann Bob Carl Dee", "Ann Bob Carl", "Ann Bob Dee Carl Eve"])
def test_a_terminal_asks_only_whether_to_reseat_and_the_record_verifies(play, names):
    host = play(PLAYED)
    converse(host.table, f"amend 1 new bulls-and-bears {names}", "y")
    assert treasurer(host) == "Carl" and len(host.table.state.names) == len(names.split())
    host.close()
    assert referee("verify", host.path).returncode == 0


def test_reseating_in_the_middle_of_the_opening_gives_nobody_another_players_throw(play):
    host = play(SET_UP + "3 4\n5 4\n6 6")
    assert "#8 roll 6 6 is dropped" in host.play("amend 1 new bulls-and-bears Ann Bob Carl Dee")
    host.play("1 2\n6 6")
    assert treasurer(host) == "Dee"


def test_a_repair_that_changes_the_treasurer_says_so(play):
    assert "The Treasurer changes from Carl to Bob." in play(PLAYED).play("amend 10 roll 6 5")


def test_spare_opening_throws_do_not_become_moves(play):
    host = play(PLAYED)
    books = host.table.state.books
    assert "was an opening throw, and would become a move" in host.refused("amend 9 treasurer carl")
    host.play("amend 9 treasurer carl trim")
    assert host.table.state.books == books
    host.play("undo")
    converse(host.table, "amend 9 treasurer carl", "", "", "y")
    assert host.last == "amend 9 treasurer Carl" and host.table.state.books == books


def test_a_move_does_not_become_an_opening_throw(play):
    host = play(PLAYED)
    books = host.table.state.books
    for line in ("amend 11 roll 2 1", "amend 11 roll 2 1 trim"):  # Another tie.
        assert "was a move, and would become an opening throw" in host.refused(line)
    converse(host.table, "amend 11 roll 2 1", "insert", "treasurer carl", "y")
    assert host.last == "amend 11 roll 2 1" and host.table.state.books == books


def test_an_opening_throw_that_was_typed_twice_can_be_struck(play):
    host = play(SET_UP + "1 2\n1 2\n3 4\n1 3\n6 5")
    assert "#10 roll 6 5 was a move, and is now an opening throw." in host.play("strike 7")
    host.play("undo")
    converse(host.table, "strike 7", "keep", "y")
    assert treasurer(host) == "Carl"


def test_a_player_who_left_before_the_opening_is_no_change_of_seating(play):
    host = play(SET_UP + "3 4\n5 4\n2 1\n1 2")
    host.play("insert 5 carl leave trim")
    assert treasurer(host) == "Bob" and host.table.history.now.number == 10  # No step was added.
