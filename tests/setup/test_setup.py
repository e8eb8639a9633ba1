"""Setting a game up by questions, with no terminal, and reading a pasted class list."""

import pytest

from referee.cli.common import GRAMMARS
from referee.console.verbs import RESERVED
from referee.core.rules import Refusal
from referee.setup.choosing import SetUp
from referee.setup.roster import names_in
from referee.table.replies import Refused
from tests.support.host import answered

ADA_BEN = ["Ada Okafor", "Ben Lindqvist"]


@pytest.fixture
def set_up(tmp_path):
    conversation = SetUp(tmp_path / "g.game", GRAMMARS, RESERVED)
    yield conversation
    if conversation.seated:
        conversation.seated.sitting.close()


@pytest.mark.parametrize(
    ("pasted", "names"),
    [
        ("Ann, Bob and Cy", ["Ann", "Bob", "Cy"]),
        ("Okafor, Ada\nLindqvist, Ben", ADA_BEN),
        ('"Okafor, Ada"\r\n"Lindqvist, Ben"\r\n', ADA_BEN),
        ("Okafor, Ada; Lindqvist, Ben", ADA_BEN),
        ("Team 1\nAda and Ben\nTeam 3", ["Team 1", "Ada and Ben", "Team 3"]),
        ("Ada\tOkafor\nBen\tLindqvist", ADA_BEN),
        ("Name\nAda Okafor\nBen Lindqvist", ADA_BEN),
        ("Ada Okafor\tada@example.edu\nBen Lindqvist\tben@example.edu", ADA_BEN),
        ("Ada Okafor <ada@example.edu>\nBen Lindqvist <ben@example.edu>", ADA_BEN),
        ("Pupil,Number,Mail\nAda Okafor,10001,ada@example.edu\nBen Lindqvist,10002,ben@example.edu", ADA_BEN),
        ("Last name\tFirst name\tHouse\nOkafor\tAda\tRed\nLindqvist\tBen\tBlue", ADA_BEN),
        ("First,Last\nAda,Okafor\nBen,Lindqvist", ADA_BEN),
        ("Okafor, Ada\t7B\nLindqvist, Ben\t7B", ADA_BEN),
        ("1. Ada Okafor\n\n2) Ben Lindqvist", ADA_BEN),
        ("1\tAda Okafor\n2\tBen Lindqvist", ADA_BEN),
        ("Ada Okafor,\nBen Lindqvist", ADA_BEN),
        ("Name\tSurname\nAda\tOkafor\nBen\tLindqvist", ADA_BEN),
        ("Student Last Name,Student First Name\nOkafor,Ada\nLindqvist,Ben", ADA_BEN),
        ("Name,Email\nOkafor, Ada,ada@example.edu\nLindqvist, Ben,ben@example.edu", ADA_BEN),
        ("Timestamp\tWhat is your name?\n1/2 10:00\tAda Okafor\n1/2 10:01\tBen Lindqvist", ADA_BEN),
        ("Class 7B\n1 Ada Okafor\n2 Ben Lindqvist", ADA_BEN),
        ("Ada Okafor 10001\nBen Lindqvist 10002", ADA_BEN),
        ("Ada Okafor - ada@example.edu\nBen Lindqvist (ben@example.edu)", ADA_BEN),
        ("Ada Okafor\tPresent\nBen Lindqvist\tAbsent", ADA_BEN),
        ('"Okafor, Ada", "Lindqvist, Ben"', ADA_BEN),
        ("Ann, M&M & Cy", ["Ann", "M&M", "Cy"]),
        ("Class 7A\nClass 7B\n3 Musketeers", ["Class 7A", "Class 7B", "3 Musketeers"]),
    ],
)
def test_a_pasted_list_seats_each_player_once(set_up, pasted, names):
    answered(set_up.submit, "1", pasted, "", "n")
    assert list(set_up.seated.sitting.state.names.values()) == names


def test_a_list_with_more_than_names_in_it_says_what_to_paste():
    with pytest.raises(Refusal) as refusal:
        names_in("Ada,Okafor,Red\nBen,Lindqvist,Blue")
    assert "only the names" in refusal.value.instead


def test_names_can_come_one_to_a_line(set_up):
    assert isinstance(answered(set_up.submit, "2", "ann", "mary jo", ""), Refused)
    answered(set_up.submit, "2", "ann", "mary jo", "cy", "", "", "", "", "")
    assert list(set_up.seated.sitting.state.names.values()) == ["Ann", "Mary Jo", "Cy"]
    assert set_up.seated.wants_phones


def test_a_class_needs_no_names_and_one_answer(set_up):
    answered(set_up.submit, "1", "class", "", "5 years")
    table = set_up.seated.sitting
    rules = [table.state.house[name] for name in ("floor", "books", "years")]
    assert (rules, table.desk.mode, set_up.seated.wants_phones) == (["open", "leaderboard", "5"], "auto", True)
    with pytest.raises(Refusal, match="at least 2"):
        table.enter("roll 7")
    for line in ("join Ann", "join Bob", "roll 7"):
        table.enter(line)


def test_a_whole_new_line_answers_every_question(set_up):
    answered(set_up.submit, "new stocks-and-bonds ann bob margin=on")
    assert set_up.seated.sitting.state.house["margin"] == "on"


@pytest.mark.parametrize(("answer", "margin"), [("with margin, 4 years", "on"), ("No margin, years 4", "off")])
def test_house_rules_can_be_given_in_words(set_up, answer, margin):
    answered(set_up.submit, "1", "class", "", answer)
    assert [set_up.seated.sitting.state.house[name] for name in ("margin", "years")] == [margin, "4"]
