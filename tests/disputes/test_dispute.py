"""`dispute`, answered as on the host's page: by the labels on its buttons, and now and then a number."""

import pytest

from referee.console.draw import plain
from referee.core.conversation import Conversation
from referee.table.replies import Asked, Done
from referee.table.requests import Request
from tests.disputes.test_check import BULLS, SPLIT, YEAR_TWO
from tests.support.host import YEAR_ONE


def tapped(host, line, *taps):
    """Each tap is part of one choice's label, or else a number to type. Returns the last reply."""
    answers = {}
    for tap in taps:
        reply = host.table.submit(Request(line, Conversation(answers.copy())))
        assert isinstance(reply, Asked) and reply.question.choices, reply
        question = reply.question
        if isinstance(tap, int):
            assert question.takes_text
            answers[question.key] = str(tap)
        else:
            (answers[question.key],) = (answer for answer, label in question.choices.items() if tap in label)
    return host.table.submit(Request(line, Conversation(answers)))


@pytest.mark.parametrize(
    ("taps", "repair"),
    [
        (("A throw", "Year 1: the Calculator throw", "9", "Let it stand"), None),
        (("A throw", "Year 2: the market throw", "4", "Play it again"), "amend 8 roll 4"),
        (("A throw", "Year 2: card", "Uranium -25", "Yes"), "amend 10 card Uranium -25"),
        (("is wrong", "10 Valley", "someone else's", "Cy", "Play it again"), "amend 6 Cy buy 10 Valley"),
        (("is wrong", "10 Valley", "quantity", "30 Valley", "Play it again"), "amend 6 Bob buy 30 Valley"),
        (("is wrong", "10 Valley", "stock", "Metro", "Play it again"), "amend 6 Bob buy 10 Metro"),
        (("is wrong", "10 Valley", "never happened", "Play it again"), "strike 6"),
        (("is missing", "Stryker", "Ann buy 20", "Play it again"), "amend 5 Bob buy 20 Stryker"),
        (("is missing", "Metro", "Year 1: A purchase", "20 Metro", "Play it again"), "insert 6 Bob buy 20 Metro"),
        (("more or less", "10 Valley", "20 Valley", "#6", "Play it again"), "amend 6 Bob buy 20 Valley"),
        (("Record Sheet", "Year 1", 2700, "really Bob buy 20 Valley", "Play it again"), "amend 6 Bob buy 20 Valley"),
        (("Record Sheet", "Year 1", "is wrong", "10 Valley", "never happened", "Play it again"), "strike 6"),
    ],
)
def test_each_complaint_ends_at_the_choice_of_remedies(play, taps, repair):
    host = play(SPLIT)
    books = host.table.state.books
    reply = tapped(host, "dispute bob", *taps)
    assert isinstance(reply, Done) and reply.entered
    assert host.last == repair if repair else host.table.state.books == books


@pytest.mark.parametrize(
    ("taps", "repair"),
    [
        (("cash is wrong", 8200, "for 700", "Yes"), 'amend 3 Bob sell "U.S. Steel" to Cy for 700'),
        (("A trade of Bob's is wrong", "Steel", "price", 2500, "Yes"), 'amend 3 Bob sell "U.S. Steel" to Cy for 2500'),
        (
            ("is missing", "Kodak", "Turn 2: A purchase from Ann", "$600", "Yes"),
            'insert 4 Ann sell "Eastman Kodak" to Bob for 600',
        ),
        (("A throw", "Ann throws, 2 and 3", "2 and 4", "Yes"), "amend 4 roll 2 4"),
    ],
)
def test_bulls_and_bears_has_disputes_too(play, taps, repair):
    host = play(BULLS + "bob sell steel to cy for 900\nroll 2 3")
    assert isinstance(tapped(host, "dispute bob", *taps), Done) and host.last == repair


def test_a_paper_that_is_at_fault_is_told_what_to_correct(play):
    """A misheard price can leave the same gap, so the host is offered that too."""
    taps = "dispute", "Record Sheet", "Bob", "Year 2", 3850
    question = tapped(play(SPLIT), *taps).question
    assert "Year 2's dividends" in plain(question.intro)
    assert "A throw or a card was entered wrongly" in question.choices.values()
    reply = tapped(play(SPLIT), *taps, "The books are right")
    assert not reply.entered and "should now have $3,880" in plain(reply.told)


def test_a_gap_that_nothing_explains_is_no_dead_end(play):
    host, taps = play(SPLIT), ("Record Sheet", "Year 2", 3887)
    assert tapped(host, "dispute bob", *taps, "A throw").question.label == "Which throw or card was wrong?"
    assert "should now have $3,880" in plain(tapped(host, "dispute bob", *taps, "The books are right").told)


def test_earlier_throws_are_one_tap_away(play):
    host = play(SPLIT + ("next\n" + YEAR_TWO) * 2)
    assert tapped(host, "dispute bob", "A throw", "An earlier one", "Year 1: the market").question.choices["5"] == "5"


def test_an_answer_counts_only_for_the_choices_that_were_shown(play):
    host = play(YEAR_ONE + "bob buy 10 valley")
    first = tapped(host, "dispute bob").question
    holdings = tapped(host, "dispute bob", "more or less").question
    host.play("bob buy 10 growth")  # Growth now comes first in that list.
    again = host.table.submit(Request("dispute bob", Conversation({first.key: "2", holdings.key: "1"})))
    assert again.question.label == holdings.label


def test_a_preview_asks_nothing_and_a_pipe_is_told_what_to_send(play):
    host = play(SPLIT)
    assert "what seems wrong" in host.table.preview("dispute bob") and "check Bob sheet" in host.play("dispute bob")


@pytest.mark.parametrize("line", ["bob says that's not right", "bob's money is all wrong", "why is bob's cash wrong"])
def test_a_line_about_a_player_that_is_not_understood_points_to_dispute(play, line):
    assert "dispute Bob" in play(SPLIT).refused(line)


@pytest.mark.parametrize(
    ("line", "taps"), [("dispute bob's cash", ()), ("dispute bob it is wrong", ()), ("dispte bob", ("Yes",))]
)
def test_a_dispute_begins_however_it_is_asked_for(play, line, taps):
    assert tapped(play(SPLIT), line, *taps).question.choices["1"] == "Bob's cash differs on the Record Sheet"


def test_a_trade_that_the_rules_refuse_does_not(play):
    assert "dispute" not in play(YEAR_ONE).refused("bob buy 1000 metro")


def test_a_host_who_plays_is_asked_only_before_a_rivals_own_figures_and_may_go_on_without(play):
    host = play(SPLIT.replace("cy", "cy margin=on") + "next\nbob buy 10 metro margin\nautoplay bob gentle\nhost ann")
    assert "Year 1: $3,100" in tapped(host, "dispute ann", "Record Sheet").question.choices.values()
    assert "Year 1: $5,000" in tapped(host, "dispute cy", "Record Sheet").question.choices.values()
    assert tapped(host, "dispute bob", "Record Sheet").question.label == "Look all the same?"
    trades = tapped(host, "dispute bob", "Record Sheet", "No", "is wrong").question.choices.values()
    assert "Year 2: Broker → Bob 10 Metro" in trades and "margin" not in " ".join(trades)


def test_a_throw_needs_no_player_and_is_named_while_it_is_changed(play):
    question = tapped(play(SPLIT), "dispute", "A throw", "Year 1: the Calculator").question
    assert "Year 1: the Calculator throw, 8" in plain(question.intro) and question.hint == "Type the total."


def test_a_throw_that_was_compensated_for_ends_the_dispute_with_the_way_back(play):
    reply = tapped(play(SPLIT + "amend 3 roll 9 compensate"), "dispute", "A throw", "Year 1: the Calculator")
    assert isinstance(reply, Done) and "`undo`" in plain(reply.told)
