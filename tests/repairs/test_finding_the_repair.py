"""A host who has read no manual is led to the right repair, and a player sees what came of it."""

import pytest

from referee.console.draw import plain
from referee.console.replay import Replay
from tests.support.host import FIRST_THROW, YEAR_ONE
from web_mirror.panels import action_bar

ANN = "1.0"
# Entries 7 to 10. Ann throws 5, and Bob 3.
TWO_MOVES = FIRST_THROW + "2 3\nteach space 5: pay 100\n1 2\nteach space 3: nothing\n"
YEAR_TWO = YEAR_ONE + "ann buy 10 stryker\nnext\nroll 7\nroll 8\ncard none\n"


@pytest.mark.parametrize(
    ("game", "line"),
    [
        (TWO_MOVES, "ann's last throw was 4 2"),
        (TWO_MOVES, "sorry, Bob's last roll should have been 2 and 2"),
        (TWO_MOVES, "space 5 is pay 300"),
        (TWO_MOVES, "space 5 is Buy 100 Shares General Motors"),
        (TWO_MOVES, "space 22 says Buy 100 Shares General Motors"),
        (YEAR_TWO, "last year's card was stryker -15"),
        (YEAR_TWO, "this year's card should have been stryker down 15"),
        (YEAR_TWO, "year 1's card was stryker +5"),
    ],
)
def test_a_remark_about_an_earlier_entry_is_never_taken_for_a_new_one(play, game, line):
    refusal = play(game).refused(line)
    assert "`amend N …`" in refusal and "Did you mean" not in refusal


@pytest.mark.parametrize(
    ("line", "pointer"),
    [
        ("the seating order is wrong", "`amend 1 new bulls-and-bears Ann Bob Cy` in the right order"),
        ("swap bob and cy", "`amend 1 new bulls-and-bears Ann Cy Bob`"),
        ("we missed a throw", "`insert before N …`"),
        ("ann's last throw was wrong", "`log`"),
        ("space 5 is something odd", "`teach space 5: …`"),
    ],
)
def test_a_vague_one_is_refused_with_the_way_to_repair(play, line, pointer):
    assert pointer in play(TWO_MOVES).refused(line)


def test_a_name_alone_cannot_correct_a_deal_between_two(play):
    host = play(TWO_MOVES + "ann sell acme to cy for 100")
    assert "names both Ann and Cy: which of the two" in host.refused("that was bob")


@pytest.mark.parametrize("topic", ["seating", "repairs", "amend"])
def test_help_shows_how_to_correct_the_seating(play, topic):
    assert "amend 1 new" in play(TWO_MOVES).play(f"help {topic}")


def test_insert_before_goes_by_playing_order_and_a_wrong_number_names_its_neighbours(play):
    host = play(YEAR_ONE + "ann buy 10 metro\namend 5 ann buy 20 metro\ninsert 5 bob buy 10 metro\nnext")
    assert "#5 Ann buy 20 Metro, then #7 Bob buy 10 Metro" in host.refused("insert 6 cy buy 10 metro")
    assert "goes in after #7" in host.play("insert before 8 cy buy 10 metro")
    assert "goes in after #9" in host.play("insert before 8 cy buy 10 valley")
    assert "Nothing comes before entry 1" in host.refused("insert before 1 roll 7")


def test_a_question_shows_only_the_askers_part_and_the_reply_is_an_answer(play):
    host = play(YEAR_ONE + "ann buy 10 valley\nbob buy 10 valley\nnext\nroll 7\nroll 8\ncard none")
    host.table.queue.send(ANN, "q", "question 10")
    news = plain(host.table.news.take())
    assert "Ann collects 10 Valley" in news and "Bob" not in news
    question, how = news.splitlines()[-2:]
    assert question == "Ann questions entry 10." and "`answer Ann your reply`" in how
    host.play("answer ann it pays $3")
    page = action_bar(host.table, ANN)
    assert "The host answers: it pays $3" in page and "Refused" not in page


def test_an_answer_leaves_the_askers_other_tickets_waiting(play):
    host = play(YEAR_ONE + "ann buy 10 valley")
    for ticket_id, line in (("order", "buy 10 metro"), ("first", "question 5"), ("second", "question 1")):
        assert host.table.queue.send(ANN, ticket_id, line).status == "waiting"
    assert "entry 5. Still waiting from the same phone: 2 tickets" in host.play("answer ann the price was $110")
    assert [ticket.id for ticket in host.table.queue.waiting()] == ["order", "second"]
    host.play("answer ann everyone starts so\ndecline ann too late")
    assert "The host sent it back: too late" in action_bar(host.table, ANN) and not host.table.queue.waiting()


def test_an_answer_is_shown_however_many_tickets_were_sent_since_the_question(play):
    host = play(YEAR_ONE)
    for ticket_id, line in enumerate(("question 1", "buy 10 metro", "buy 10 shady", "buy 10 valley")):
        host.table.queue.send(ANN, str(ticket_id), line)
    host.play("answer ann everyone starts so")
    assert "The host answers: everyone starts so" in action_bar(host.table, ANN)


def test_a_receipt_gives_the_new_figures_after_a_repair(play):
    host = play(YEAR_ONE + "tickets auto")
    host.table.queue.send(ANN, "a", "buy 30 metro")
    host.play("amend 5 ann buy 20 metro")
    page = action_bar(host.table, ANN)
    assert "#5 was changed" in page and "You buy 20 Metro at $124" in page and "30 Metro" not in page
    under_the_cash = host.table.screens.now(ANN).sections[1].latest.summary
    assert under_the_cash == "Entry 5 was amended. Cash $1,280 → $2,520; 30 → 20 Metro."
    host.play("amend 5 bob buy 20 metro")
    assert "20 Metro" not in action_bar(host.table, ANN)
    host.play("undo to 5")
    assert "Entered as #5" in action_bar(host.table, ANN)


def test_a_replay_says_what_became_of_an_entry(play):
    host = play(YEAR_ONE + "ann buy 10 metro\nbob buy 10 metro\namend 5 ann buy 20 metro\nstrike 6")
    four, five, six = (str(Replay(host.table.history, number, None).screen(79, 24)) for number in (4, 5, 6))
    assert "later" not in four and "later amended by #7" in five and "later struck by #8" in six


def test_a_repair_names_each_changed_figure_in_plain_words(play):
    host = play(YEAR_ONE.replace("cy", "cy margin=on") + "ann buy 10 shady\nnext\nroll 7\nroll 8\ncard none\nnext")
    host.play("ann buy 10 valley margin\namend 11 ann buy 20 valley margin")  # Valley is at $130.
    line = host.table.screens.now(ANN).sections[-1].lines[0]
    assert "10 → 20 Valley" in line.summary and "$650 → $1,300 of margin on Valley" in line.summary


def test_a_bare_edition_puts_the_practice_board_in_place_of_the_box(play):
    host = play("new bulls-and-bears ann bob cy")
    host.play("edition=practice")
    assert host.table.state.invented and len(host.table.state.stocks) == 8
    summaries = [host.table.screens.now(player).sections[-1].lines[0].summary for player in host.table.state.names]
    assert all("stock" not in summary for summary in summaries) and "0 → 1 Lantern Oil" in "".join(summaries)
