"""One writer, and the conversations that it holds, with no terminal."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from referee.console.draw import plain
from referee.sitting.sitting import Request
from referee.table.replies import Asked, Done, Instead, Refused
from tests.support.host import FIRST_THROW, YEAR_ONE, converse, referee


def test_eight_threads_of_a_hundred_lines_give_eight_hundred_entries_that_verify(play):
    host = play(YEAR_ONE)

    def enter_a_hundred(thread):
        return [host.table.submit(Request(f"transfer 1 from bank to ann thread{thread}")) for _ in range(100)]

    with ThreadPoolExecutor(8) as pool:
        numbers = [reply.entered for replies in pool.map(enter_a_hundred, range(8)) for reply in replies]
    assert sorted(numbers) == list(range(5, 805))
    host.play("check ann cash 5800")
    assert "all 804 entries" in referee("verify", host.path).stdout


def test_an_ambiguous_name_is_a_question_with_its_choices(play):
    host = play(YEAR_ONE)
    assert converse(host.table, "ann buy 10 u").question.choices == {"1": "United", "2": "Uranium"}
    assert converse(host.table, "ann buy 10 u", "7") == Refused("Type a number from 1 to 2.")
    assert converse(host.table, "ann buy 10 u", "bob buy 10 metro") == Instead("bob buy 10 metro")
    assert converse(host.table, "ann buy 10 u; bob buy 10 metro", "ura").entered == 6
    host.play("check ann uranium 10\ncheck bob metro 10")


@pytest.mark.parametrize("line", ["finish", "ann leave"])
def test_finish_and_leave_ask_first_and_enter_alone_says_no(play, line):
    table = play(YEAR_ONE).table
    assert isinstance(converse(table, line), Asked)
    assert converse(table, line, "") == Refused("Nothing was changed.", final=True)
    assert converse(table, line, "y").entered == 5


def test_a_repair_with_the_referees_dice_shows_nothing_until_it_is_saved(play):
    host = play(YEAR_ONE)
    asked = converse(host.table, "amend 3 roll random")
    assert not re.search(r"\d", plain(asked.question.intro) + asked.question.label)
    assert converse(host.table, "amend 3 roll random", "y").entered == 5
    assert re.fullmatch(r"amend 3 roll \d \d random", host.last)


def test_the_referees_result_is_recorded_even_if_the_repair_cannot_be_made(play):
    host = play(YEAR_ONE.replace("roll 8", "teach calculator bull metro" + " +40" * 11 + "\nroll 8"))
    host.play("amend 4 roll 8 random\nundo\nann buy 30 metro\nteach calculator bear metro" + " +49" * 11)
    host.play("transfer 800 from ann to bank spent")
    host.play("insert 3 teach calculator bull metro" + " +49" * 6 + " +40" + " +49" * 4)
    for _ in range(20):  # Any throw but 8 now makes Metro too dear for Ann's later entries.
        before = host.table.history.now.number
        host.play("amend 4 roll random")
        assert host.table.history.now.number == before + 1
        assert re.search(r"amend 4 roll \d \d random", host.last)


def test_the_referees_dice_cannot_be_tried_out_on_a_line_that_may_then_be_refused(play):
    assert "comes last" in play("new stocks-and-bonds ann bob").refused("roll random; roll 8")


def test_the_preview_of_an_undo_leaves_a_notes_words_alone(play):
    table = play(YEAR_ONE + "note Took a break").table
    assert table.preview("undo") == 'Takes back #5 note "Took a break"'


def test_a_query_does_not_share_a_line(play):
    assert "Only entries" in play(YEAR_ONE).refused("ann buy 10 metro; show")


def test_a_timer_ends_nothing_and_has_a_limit(play):
    host = play(YEAR_ONE)
    assert "1:30" in host.play("timer 90") and "2:00" in host.play("timer 2 minutes")
    assert "3,600" in host.refused("timer 9999")
    host.play("timer off")
    assert (host.table.timer.ends, host.table.history.now.number) == (None, 4)


def test_verify_and_export_work_from_the_console(play, tmp_path):
    host = play(YEAR_ONE + "ann buy 10 metro")
    assert "all 5 entries are whole" in host.play(f"verify {host.table.history.at(2).seal}")
    host.play(f"export {tmp_path / 'my grades.csv'}\nexport")
    assert "Ann,Broker,cash,1240" in (tmp_path / "my grades.csv").read_text(encoding="utf-8-sig").replace('"', "")
    assert [path.suffix for path in tmp_path.glob("0-*")] == [".html"]
    assert "is a game file" in host.refused(f"export csv to {host.path}")


def test_a_rematch_keeps_the_players_the_rules_the_box_and_the_links(play):
    host = play(FIRST_THROW.replace("cy", "cy dee fees=auto") + "teach space 5: pay 300\ndee leave\nfinish")
    first, token = host.table.path, host.table.links.token("1.1")
    assert isinstance(converse(host.table, "rematch"), Done)
    state = host.table.state
    assert (list(state.names.values()), state.house["fees"]) == (["Ann", "Bob", "Cy"], "auto")
    assert state.name(host.table.links.viewer(token)) == "Bob"
    host.play("treasurer ann\nroll 2 3\ncheck ann cash 7200")
    assert host.table.path != first and "Final standings" in referee("show", first).stdout


def test_players_may_still_be_called_as_the_newer_verbs(play):
    play("new stocks-and-bonds Timer Export Accept\n7\n8\nnone\ntimer buy 10 metro\nexport buy 10 metro").play(
        "accept buy 10 metro\ncheck timer metro 10\ncheck export metro 10\ncheck accept metro 10"
    )


def test_one_watchers_trouble_reaches_neither_the_sender_nor_the_other_watchers(play):
    host, told = play(YEAR_ONE), []

    def fail():
        raise RuntimeError("no running event loop")

    host.table.watchers += [fail, lambda: told.append(host.last)]
    host.play("ann buy 10 metro")
    assert told == ["Ann buy 10 Metro"]
    assert "no running event loop" in plain(host.table.news.take())
