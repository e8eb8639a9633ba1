"""The screens after an undo, a repair, a new name or a removal, and during a replay."""

import pytest

from referee.core.state import TABLE
from referee.papers.exporting import exported, report_page
from referee.papers.report import LinkedReports
from tests.support.host import FIRST_THROW, YEAR_ONE
from tests.support.scenes import seat, seen, text_in, words
from web_mirror.frames import page_for


def replayed(host, number):
    host.table.replaying = host.table.history.at(number)
    return words(page_for(host.table, TABLE, "now", "http://127.0.0.1").screen)


@pytest.mark.parametrize(
    "game", [YEAR_ONE + "ann buy 10 metro\n", FIRST_THROW + "ann sell steel to bob for 3700\n"], ids=["sb", "bb"]
)
def test_an_ending_that_was_undone_opens_nobodys_books(play, game):
    host = play(game + "finish")
    ending = host.table.history.now.number
    assert "Final standings" in replayed(host, ending) and "cash" in replayed(host, ending)
    host.play("undo")
    shown = replayed(host, ending)
    assert "later undone" in shown and "The game ended here, and was reopened" in shown
    assert not [word for word in ("standings", " win", "cash", "3,760", "11,200", "gain") if word in shown]


def test_a_replay_marks_what_was_corrected_and_says_what_stands(play):
    host = play(YEAR_ONE.replace("none", "metro +10") + "ann buy 10 metro\nbob buy 10 valley\nnext")
    host.play("undo\namend 4 card metro -8\nstrike 6")
    card = replayed(host, 4)
    assert "Replay: entry 4 of 10, later amended by #9" in card
    now, then = card.split("What entry 4 did")
    assert "What stands now" in now and "Metro -8" in now and "Metro +10" in then
    assert "later ruled again by #9" in replayed(host, 5) and "10 Metro" not in replayed(host, 5)
    assert "later struck by #10" in replayed(host, 6) and "no longer counts" in replayed(host, 6)
    assert "later undone" in replayed(host, 7)
    assert "later" not in replayed(host, 3) and "What stands" not in replayed(host, 3)


def test_a_replayed_entry_begins_with_what_is_announced(play):
    host = play(YEAR_ONE.replace("cy", "cy books=open") + "ann buy 10 metro, 10 valley\nann leave")
    assert "What entry 6 did Ann has left the game." in replayed(host, 6)


def test_an_undo_is_announced_until_the_year_ends(play):
    host = play(YEAR_ONE + "ann buy 10 metro\nundo\nbob buy 10 metro\ncy pass")
    assert all("An undo went back to entry 4." in seen(host, viewer) for viewer in (TABLE, "ann", "cy"))
    host.play("next")
    assert "undo" not in seen(host, TABLE) + seen(host, "cy")
    assert "An undo went back" in words(host.table.screens.statement(seat(host, "cy")))


def test_a_repair_that_is_undone_is_no_longer_announced(play):
    host = play(YEAR_ONE + "amend 4 card metro -8")
    assert "Entry 4 was amended, and later entries were ruled again." in seen(host, TABLE)
    host.play("undo")
    assert "amended" not in seen(host, TABLE)


def test_screens_and_reports_use_todays_names(play):
    host = play(YEAR_ONE + "transfer 100 from bob to cy tip")
    assert "$100 from Bob to Cy" in seen(host, TABLE) and "from Bob to you" in seen(host, "cy")
    host.play("rename bob Robert\nrename cy Bob")
    history = host.table.history
    own = text_in(report_page(history, "1.2"))
    for text in (seen(host, TABLE), seen(host, "ann"), replayed(host, 5), own):
        assert "$100 from Robert to Bob" in text and "Cy" not in text
    assert "from Robert to you" in seen(host, "bob") and "Bob starts with" in own
    assert "before #6, Bob is today's Robert and before #7, Cy is today's Bob" in text_in(report_page(history))


@pytest.mark.parametrize("game", [YEAR_ONE, FIRST_THROW], ids=["sb", "bb"])
def test_only_the_hosts_log_keeps_the_name_of_a_player_who_was_removed(play, game):
    host = play(game.replace("cy", "cy rudy books=open") + "transfer 100 from rudy to bob tip\nrename rudy Rudyard")
    assert "Rudyard" in seen(host, "bob")
    host.play("remove rudyard")
    assert "A player was removed" in seen(host, TABLE)
    host.play("finish")
    history, screens = host.table.history, host.table.screens
    shown = [seen(host, TABLE), exported(history, "results"), LinkedReports().page(history, TABLE)]
    shown += [replayed(host, number) for number in range(1, history.now.number + 1)]
    for player in host.table.state.names:
        shown += [words(screens.now(player)), words(screens.statement(player)), report_page(history, player)]
    assert not [text for text in shown if "Rudy" in text]
    assert "Rudy" in report_page(history)


def test_the_title_is_on_every_screen_and_report(play):
    host = play(YEAR_ONE + 'title "Period 1"')
    history = host.table.history
    pages = text_in(report_page(history)), text_in(report_page(history, "1.0"))
    for text in (seen(host, TABLE), seen(host, "ann"), replayed(host, 2), host.play("show"), *pages):
        assert "Period 1 · Stocks & Bonds" in text


def test_a_throw_does_not_pass_to_its_own_player_under_a_corrected_name(play):
    host = play("new bulls-and-bears Ann Bob Cy Dee edition=practice\nrename ann Anna\n3 4")
    assert "passes from" not in host.play("amend 2 rename ann Annie")
    assert "Annie" in host.table.state.names.values()


def test_the_repair_that_amended_an_entry_is_named_although_a_later_one_ruled_it_again(play):
    host = play(YEAR_ONE + "ann buy 10 metro\namend 5 ann buy 20 metro\namend 3 roll 9")
    for text in (host.play("why 5"), host.play("log"), replayed(host, 5)):
        assert "amended by #6" in text and "amended by #7 to: Ann" not in text
    assert "[ruled again by #7]" in host.play("why 5")


@pytest.mark.parametrize("books", ["open", "private"])
def test_a_replay_tells_a_card_that_a_repair_added(play, books):
    host = play(
        FIRST_THROW.replace("cy", f"cy books={books}") + "teach space 6: nothing\nteach space 9: draw\nroll 2 4"
    )
    host.play("amend 9 roll 4 5; card Windfall: collect 300")
    assert "Ann draws: Windfall" in replayed(host, 10) and "Nothing that" not in replayed(host, 10)
