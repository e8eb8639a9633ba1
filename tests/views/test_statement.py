"""A player's statement, through undos and repairs."""

import re
from contextlib import closing

import pytest

from referee.papers.exporting import report_page
from referee.views.repeats import repeat_notice
from referee.views.statement import Statements
from tests.support.bots import BOTS
from tests.support.host import FIRST_THROW, YEAR_ONE
from tests.support.scenes import words
from tests.support.simulations.games import simulate
from tests.support.simulations.phones import Phones
from web_mirror.frames import page_for

ANN, BOB, CY = "1.0", "1.1", "1.2"
TRADES = YEAR_ONE + "ann buy 10 valley\nann buy 30 stryker\nbob buy 10 metro\n"  # At $115, $95 and $124.


def lines_of(host, player):
    history = host.table.history
    return Statements(history).whole(history.now, player).lines[::-1]


def figures(host, player):
    lines = lines_of(host, player)[1:]
    return [(line.number, line.amount, line.old_amount, line.balance, line.old_balance, line.mark) for line in lines]


def test_an_undone_entry_stays_marked_and_the_undo_has_its_own_line(play):
    host = play(YEAR_ONE + "ann buy 10 valley\nundo")
    assert figures(host, ANN) == [(5, "", "-$1,150", "", "", "Undone by entry 6."), (6, "", "", "", "", "")]
    assert "Cash $3,850 → $5,000" in lines_of(host, ANN)[-1].summary
    host.play("redo")
    assert figures(host, ANN)[0] == (5, "-$1,150", "", "$3,850", "", "")
    assert "Cash $5,000 → $3,850" in lines_of(host, ANN)[-1].summary
    assert figures(host, BOB) == []


def test_lines_give_the_books_as_they_stand_with_the_old_figure_beside_each_that_changed(play):
    host = play(TRADES + "amend 5 ann buy 30 valley trim\nstrike 7")
    reason = "With Stryker at $95, you could not afford it. 30 Stryker would take $2,850, and you have $1,550."
    assert figures(host, ANN)[:2] == [
        (5, "-$3,450", "-$1,150", "$1,550", "$3,850", "Amended by entry 8."),
        (6, "-$950", "-$2,850", "$600", "$1,000", "Trimmed by entry 8."),
    ]
    *_, trimmed, repair = lines_of(host, ANN)
    assert trimmed.reason == reason
    assert "10 Stryker" in trimmed.summary and "30 Stryker" in trimmed.old_words and "$1,000 → $600" in repair.summary
    assert figures(host, BOB) == [(7, "", "-$1,240", "", "", "Struck by entry 9."), (9, "", "", "", "", "")]
    host.play("undo to 7")
    assert [line.mark for line in lines_of(host, ANN)] == ["", "", "", "Undone by entry 10.", ""]


def test_a_purchase_that_was_dropped_says_why_on_the_phone_and_at_the_console(play):
    host = play(YEAR_ONE + "ann buy 30 valley\nann buy 10 metro\namend 4 card metro +20 valley +10 trim")
    assert "Dropped by entry 7. With Metro at $144, you could not afford it." in words(host.table.screens.now(ANN))
    assert "The repair #7 dropped it. With Metro at $144, Ann could not afford it." in host.play("why 6")


def test_the_reason_for_a_dropped_deal_tells_nothing_of_the_other_players_books(play):
    host = play(FIRST_THROW + "bob sell kodak\nbob sell steel to ann for 900\namend 7 bob sell steel trim")
    assert lines_of(host, ANN)[-2].reason == "In the corrected game, the rules did not allow it."
    assert "Bob has no U.S. Steel" in host.play("why 8")
    report = report_page(host.table.history, ANN)
    assert "the rules did not allow it" in report and "Bob has no" not in report


def test_an_inserted_entry_has_its_line_where_it_now_stands(play):
    host = play(TRADES + "insert 4 ann buy 1000 bonds")
    assert figures(host, ANN)[:2] == [
        (8, "-$1,000", "", "$4,000", "", "Added by entry 8."),
        (5, "-$1,150", "", "$2,850", "$3,850", ""),
    ]


def test_an_entry_given_to_another_player_tells_neither_of_the_other(play):
    host = play(TRADES + "amend 7 cy buy 20 valley")
    bobs, cys = repr(lines_of(host, BOB)), repr(lines_of(host, CY))
    assert "Amended by entry 8" in bobs and "Cy" not in bobs and "Valley" not in bobs
    assert "You buy 20 Valley" in cys and "Bob" not in cys and "Metro" not in cys
    assert len(lines_of(host, ANN)) == 3


def test_a_repair_that_only_moves_a_price_tells_the_holder(play):
    host = play(TRADES + "next\nroll 5\nroll 5\ncard none\namend 11 card metro +10")  # Metro was posted at $114.
    assert re.search(r"Worth \$[\d,]+ → \$[\d,]+", lines_of(host, BOB)[-1].summary)
    assert len(lines_of(host, CY)) == 1


def test_a_step_that_a_repair_adds_has_its_own_line_and_can_be_amended_in_turn(play):
    host = play(FIRST_THROW + "teach space 6: nothing\nroll 2 4\nroll 2 4")
    host.play("amend 8 roll 4 5; teach space 9: sell motors; settle\namend 11 ann sell motors to bob for 1000")
    assert (11, "+$1,000", "+$900", "$8,500", "$8,400", "Amended by entry 13.") in figures(host, ANN)
    repair = lines_of(host, ANN)[-2]
    assert "Entry 11 was inserted. You sell 1 General Motors to the Exchange for $900." in repair.workings
    assert figures(host, BOB)[-2] == (11, "-$1,000", "", "$6,500", "", "Amended by entry 13.")


def test_an_amended_first_entry_marks_the_starting_cash_and_opens_a_newcomers_statement(play):
    host = play(TRADES + "amend 1 new stocks-and-bonds Bob Ann Cy Dee cash=6000")
    start, *_, last, _ = lines_of(host, ANN)
    assert (start.summary, start.old_words) == ("You start with $6,000.", "You start with $5,000.")
    assert (start.mark, last.old_balance, last.balance) == ("Amended by entry 8.", "$1,000", "$2,000")
    assert [(line.amount, line.balance) for line in lines_of(host, "8.3")] == [("+$6,000", "$6,000")]


def test_a_line_speaks_to_its_player_as_you_throughout(play):
    host = play(FIRST_THROW + "teach space 6: buy kodak\nroll 2 4\nann sell steel to bob for 900")
    assert "Ann" not in repr(lines_of(host, ANN)) and "You throw 2 + 4" in repr(lines_of(host, ANN))


def test_a_players_report_in_mid_game_shows_the_marks_and_nothing_of_the_others(play):
    page = report_page(play(TRADES + "strike 7\namend 6 ann buy 20 stryker").table.history, ANN)
    assert "Amended by entry 9. Was: Ann buys 30 Stryker" in page and "-$1,900 (was -$2,850)" in page
    assert "Bob" not in page and "1,240" not in page


@pytest.mark.parametrize(("game", "seed"), [(game, seed) for game in BOTS for seed in range(40, 44)])
def test_each_statement_accounts_for_every_change_in_the_cash_that_the_phone_showed(game, seed, tmp_path):
    phones = Phones()
    with closing(simulate(game, seed, tmp_path / "g.game", phones.look)[0]) as table:
        phones.check_statements(table)
        for player in table.state.names:  # One that was kept up to date all along is the same as a fresh one.
            assert (
                Statements(table.history).whole(table.history.now, player) in table.screens.statement(player).sections
            )


@pytest.mark.parametrize(
    ("lines", "noticed"),
    [
        (YEAR_ONE + "ann buy 10 metro\na b 10 m", True),
        (YEAR_ONE + "ann buy 10 metro\nbob buy 10 metro", False),
        (YEAR_ONE + "ann buy 10 metro\nundo\nann buy 10 metro", False),
        (YEAR_ONE + "next\n5\n5", False),
        (YEAR_ONE + "next\n5\n5\nnone\nnext\nnext", False),
        (YEAR_ONE + "ann pass\nann pass", False),
        (FIRST_THROW + "transfer 100 from ann to bob tip\ntransfer 100 from ann to bob tip", True),
    ],
)
def test_an_entry_that_repeats_the_one_before_is_noticed(play, lines, noticed):
    assert bool(repeat_notice(play(lines).table.history.now.head)) == noticed


def test_the_line_under_the_cash_says_what_a_repair_did(play):
    host = play("new stocks-and-bonds Ann Bob margin=on\n7\n8\nnone\nann buy 20 stryker, 10 uranium, 10 shady")
    host.play("next\n5\n5\nnone")
    cash = host.table.state.held(ANN, "cash")
    host.play("amend 8 roll 6")
    line = host.table.screens.now(ANN).sections[1].latest
    assert host.table.state.held(ANN, "cash") == cash and line.amount == ""
    assert line.summary.startswith("Entry 8 was amended. 40 → 20 Stryker; worth ") and "Cash" not in line.summary


def test_a_repaired_entry_of_several_parts_shows_its_new_sums(play):
    host = play(YEAR_ONE + "ann buy 10 valley, 10 stryker, 10 metro\namend 4 card metro -2")
    _, purchase, repair = lines_of(host, ANN)
    assert "You buy 10 Metro at $122 = $1,220." in purchase.workings
    assert (purchase.amount, purchase.old_amount) == ("-$3,320", "-$3,340")
    (workings,) = repair.workings
    assert "$124 = $1,240. In all, -$3,340. Now: " in workings and workings.endswith("$122 = $1,220. In all, -$3,320.")


def test_a_phones_page_tells_a_few_of_a_repairs_changes_and_the_statement_all(play):
    host = play(YEAR_ONE + "ann buy 10 metro\n" * 4 + "amend 4 card metro -2")
    on_the_page = host.table.screens.now(ANN).sections[-1].lines[0].workings
    assert len(on_the_page) == 3 and on_the_page[-1] == "Your whole statement has the other 2."
    assert len(lines_of(host, ANN)[-1].workings) == 4


@pytest.mark.parametrize("view", ["now", "statement"])
@pytest.mark.parametrize("silence", ["tickets off", "mute ann"])
def test_a_phone_that_only_watches_is_offered_no_question(play, view, silence):
    host = play(TRADES)
    assert "question it" in words(page_for(host.table, ANN, view, "").screen)
    host.play(silence)
    page = page_for(host.table, ANN, view, "")
    assert "?" not in words(page.screen) and "You buy 10 Valley" in words(page.screen) and not page.may_send


def test_a_split_that_a_repair_moves_to_a_later_year_is_told_in_both(play):
    # Stryker goes from $95 to $80 + $70, where it splits. A point less in Year 1 puts that off for a year.
    host = play(YEAR_ONE + "ann buy 30 stryker\nnext\nroll 8\nroll 7\ncard stryker +70\nnext\nnext")
    host.play("roll 8\nroll 7\ncard stryker +20\namend 4 card stryker -1")
    *_, gone, moved, repair = lines_of(host, ANN)
    assert (gone.summary, gone.counts, moved.summary) == ("Your 30 Stryker shares become 60.", False, gone.summary)
    assert "Ruled again by entry 15. This did not happen." in words(page_for(host.table, ANN, "statement", "").screen)
    assert repair.workings[-2:] == (
        "Entry 9 was ruled again. No longer: Your 30 Stryker shares become 60.",
        "Entry 14 was ruled again. Now, in Year 3: Your 30 Stryker shares become 60.",
    )
