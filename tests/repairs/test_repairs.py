"""Undo, redo, amend, strike and insert."""

from contextlib import closing

import pytest

from referee.core.entries import Join
from tests.support.bots import BOTS
from tests.support.host import FIRST_THROW, YEAR_ONE
from tests.support.simulations.games import figures, replayed, simulate, transcript

random_games = pytest.mark.parametrize(("game", "seed"), [(game, seed) for game in BOTS for seed in range(12)])


@random_games
def test_undo_restores_the_earlier_state_and_redo_the_later(game, seed, tmp_path):
    with closing(simulate(game, seed, tmp_path / "g.game")[0]) as table:
        states = [standing.head.state for standing in table.history.now.last_in_force.stack()]
        for earlier in states[1:]:
            table.enter("undo")
            assert table.state == earlier
        for later in states[-2::-1]:
            table.enter("redo")
            assert table.state == later


@random_games
def test_a_transcript_replays_to_the_same_figures(game, seed, tmp_path):
    with closing(simulate(game, seed, tmp_path / "g.game")[0]) as table:
        lines = transcript(table)
        assert not any(line.startswith(("undo", "redo", "amend", "strike", "insert")) for line in lines)
        with closing(replayed(lines, tmp_path / "again.game")) as again:
            assert figures(again) == figures(table)


def test_undo_says_what_it_took_back_what_stands_last_and_what_to_hand_back(play):
    answer = play(YEAR_ONE + "ann buy 10 metro\nbob buy 20 shady").play("undo")
    assert "Took back #6 Bob buy 20 Shady" in answer
    assert "Last standing: #5 Ann buy 10 Metro" in answer
    assert answer.endswith("Bob → Broker 20 Shady\n")


def test_undo_to_is_one_entry_that_one_redo_reverses(play):
    play(YEAR_ONE + "a b 10 m\nb b 10 m\nc b 10 m\nundo to 5\ncheck bob metro 0\ncheck ann metro 10").play(
        "redo\ncheck cy metro 10\n#! redo"
    )


def test_new_is_never_undone_and_another_entry_ends_redo(play):
    play(
        "new stocks-and-bonds ann bob\n#! undo\nroll 7\nundo\n#! undo\nroll 6\n#! redo\n#! amend 1 roll 7\n#! strike 2"
    )


def test_undo_reopens_a_finished_game(play):
    play(YEAR_ONE + "finish\n#! ann buy 10 metro\nundo\nann buy 10 metro")


def test_an_inserted_entry_takes_the_number_of_the_insert(play):
    play(
        YEAR_ONE
        + "next\ninsert 4 ann buy 10 metro\namend 6 ann buy 20 metro\ncheck ann metro 20\nstrike 6\ncheck ann metro 0"
    )


def test_a_conflict_is_named_and_trim_cuts_each_trade_to_what_is_legal(play):
    host = play(YEAR_ONE + "ann buy 10 shady\nann buy 20 metro, 10 valley")
    message = host.refused("amend 5 ann buy 30 shady")
    assert "Entry 6 (Ann buy 20 Metro, 10 Valley)" in message and "`trim`" in message
    # 30 Shady at 109 leave 1,730: ten Metro at 124, and then too little for Valley at 115.
    answer = host.play("amend 5 ann buy 30 shady trim\ncheck ann metro 10\ncheck ann valley 0\ncheck ann cash 490")
    assert "becomes Ann buy 10 Metro" in answer
    assert "Broker → Ann 20 Shady" in answer and "Ann → Broker 10 Metro, 10 Valley" in answer


def test_trim_does_not_drop_a_throw(play):
    assert "Entry 4 (card none)" in play(YEAR_ONE).refused("strike 3 trim")


def test_a_repair_is_read_with_the_players_present_names(play):
    play(
        YEAR_ONE
        + "ann buy 10 metro\nrename ann Zed\namend 5 zed buy 20 metro\namend 5 ann buy 30 metro\ncheck zed metro 30"
    )


def test_striking_a_join_conflicts_with_that_players_entries(play):
    host = play(YEAR_ONE + "join Dee\ndee buy 10 metro\n#! strike 5\nstrike 5 trim")
    assert "Dee" not in host.play("show")


BOARD = (
    FIRST_THROW
    + "".join(f"teach space {n}: nothing\n" for n in (2, 4, 7))
    + "teach space 3: pay 500\nteach space 5: buy kodak\n"
)


def test_a_repair_says_who_gains_and_which_throws_pass_to_another_player(play):
    answer = play(BOARD + "roll 1 2\nroll 1 3").play("amend 12 roll 1 1\nteach space 6: nothing")
    assert "The throw at #13 passes from Bob to Ann." in answer
    assert "Ann gains $500" in answer
    assert "Exchange → Ann $500" in answer


def test_a_repair_that_lacks_a_step_says_so_and_offers_no_transfers(play):
    # Ann really threw 5, not 3. From there her next throw would reach a space that nobody taught.
    host = play(BOARD + "roll 1 2\nroll 1 3\nroll 1 3\nroll 1 3\nroll 1 2")
    message = host.refused("amend 12 roll 2 3")
    assert "A step is missing" in message and "`;`" in message and "transfer" not in message


def test_at_shows_the_table_as_it_was_known_then(play):
    host = play(YEAR_ONE + "ann buy 10 metro\namend 5 ann buy 20 metro")
    assert "10 Metro" in host.play("at 5") and "20 Metro" in host.play("at 6")


def test_what_changes_hands_is_told_by_present_names(play):
    host = play(YEAR_ONE + "ann buy 10 metro\nrename ann Zed\nrename bob Ann")
    assert host.play("amend 5 zed buy 20 metro").endswith("Broker → Zed 10 Metro\n")


def test_a_later_players_name_is_not_taken_for_an_earlier_ones(play):
    host = play(YEAR_ONE.replace("ann", "anna") + "join Ann")
    assert "not joined" in host.refused("insert 4 Ann buy 10 valley")


def test_a_join_cannot_take_over_another_players_id_and_phone(play):
    assert "`rename`" in play(YEAR_ONE + "join Dee").refused("amend 5 join Eve")


def test_an_inserted_join_says_what_to_deal(play):
    answer = play(FIRST_THROW).play("insert 1 join Eve")
    assert "Eve joins." in answer and "Exchange → Eve $7,500, 1 Boston & Maine" in answer


@pytest.mark.parametrize("line", ["roll random", "amend 2 roll random"])
def test_a_preview_does_not_give_away_the_referees_dice(play, line):
    assert play("new stocks-and-bonds ann bob\nroll 7").table.preview(line) == "The referee's own throw or draw."


@pytest.mark.parametrize("line", ["strike 4; card metro +10 trim", "strike 4 trim; card metro +10"])
def test_a_strike_takes_the_step_that_goes_in_its_place(play, line):
    host = play(YEAR_ONE + "ann buy 40 metro")
    host.play(line)  # Metro was at $124. Forty at $134 would cost $5,360.
    host.play("check price metro 134\ncheck ann metro 30\ncheck ann cash 980")


def test_a_note_among_a_strikes_steps_keeps_the_word_trim(play):
    host = play(YEAR_ONE + "ann buy 10 metro")
    assert "Noted: Bob needs a trim" in host.play("strike 5; note Bob needs a trim\nlog")


def test_a_repair_says_when_a_lower_price_is_a_split(play):
    host = play(YEAR_ONE)  # Metro rose from $100 to $124. With 26 more it reaches $150, and is halved.
    assert "Metro is at $75, not $124. It now splits." in host.play("amend 4 card metro +26")
    assert "Metro is at $149, not $75. It no longer splits." in host.play("amend 4 card metro +25")


def test_several_entries_from_one_part_of_a_repair_are_kept_as_entries(play):
    host = play(YEAR_ONE + "next")
    host.play("insert 4 join Dee, Eve; eve buy 10 metro")
    assert host.last == "insert 4 join Dee; join Eve; eve buy 10 metro"
    host.reopen()
    assert host.table.history.now.record.header.entry.more == (Join("Eve"),)
    host.play("check eve metro 10\ncheck dee cash 5000")


def test_a_split_that_a_repair_makes_in_an_earlier_year_is_dated(play):
    assert "It now splits in Year 1." in play(YEAR_ONE + "next; 7; 7; none").play("amend 4 card metro +26")
