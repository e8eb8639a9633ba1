"""Setting a game up by questions, with no terminal, and reading a pasted class list."""

import os

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from referee.cli.common import GRAMMARS
from referee.console.draw import plain
from referee.core.rules import Refusal
from referee.hosting.verbs import RESERVED
from referee.record import folder
from referee.setup.boxes import remember_box
from referee.setup.choosing import SetUp
from referee.table.replies import Refused
from tests.setup.answering import finished, labels_at
from tests.support.host import answered

ADA_BEN = ["Ada Okafor", "Ben Lindqvist"]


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
        ("Ada Okafor 71\nBen Lindqvist (72)", ADA_BEN),
        ("Blue Team 1\nBlue Team 2", ["Blue Team 1", "Blue Team 2"]),
        ("ID\tLast\tFirst\n1\tOkafor\tAda\n2\tLindqvist\tBen\nTeam Rocket: Ava, Cy", [*ADA_BEN, "Team Rocket"]),
        ("Okafor, Ada\nGroup 2: Ava,Cy\nLindqvist, Ben", ["Ada Okafor", "Group 2", "Ben Lindqvist"]),
        ("Ada Okafor\nBen Lindqvist\nTeam 1: Ava, Cy", [*ADA_BEN, "Team 1"]),
        ("Ada Okafor 10001\nBen Lindqvist 10002", ADA_BEN),
        ("Ada Okafor - ada@example.edu\nBen Lindqvist (ben@example.edu)", ADA_BEN),
        ("Ada Okafor\tPresent\nBen Lindqvist\tAbsent", ADA_BEN),
        ('"Okafor, Ada", "Lindqvist, Ben"', ADA_BEN),
        ("Ann, M&M & Cy", ["Ann", "M&M", "Cy"]),
        ("Class 7A\nClass 7B\n3 Musketeers", ["Class 7A", "Class 7B", "3 Musketeers"]),
    ],
)
def test_a_pasted_list_seats_each_player_once(set_up, pasted, names):
    finished(set_up, "1", pasted)
    assert list(set_up.seated.sitting.state.names.values()) == names


IVY_LEO = ["Ivy Marsh", "Leo Tran"]
GRADEBOOK = (
    "Student,ID,Section,Quiz (7)\n,,,Manual Posting\n    Points Possible,,,10.00\n"
    '"Marsh, Ivy",71,Period 2,8\n"Tran, Leo",72,Period 2,9\n"Student, Test",99,Period 2,'
)


@pytest.mark.parametrize(
    ("pasted", "keys", "names"),
    [
        (GRADEBOOK, "", IVY_LEO),
        ("Full Name\tUser Action\nIvy Marsh\tJoined\nLeo Tran\tJoined\nIvy Marsh\tLeft", "", IVY_LEO),
        ("Nom\tPrénom\nMarchal\tInès\nRoux\tLéo", "1 b a", ["Inès Marchal", "Léo Roux"]),
        ("Marsh, Ivy\nTran, Leo, Jr.", "", ["Ivy Marsh", "Leo Tran Jr."]),
        ("Ivy Marsh\nLeo Tran, Jr.", "", ["Ivy Marsh", "Leo Tran Jr."]),
        ('"Marsh, Ivy",71\n"Tran III, Leo",72', "", ["Ivy Marsh", "Leo Tran III"]),
        ("Team 1: Ava, Ben, Cleo\nTeam 2: Dan, Eve", "", ["Team 1", "Team 2"]),
        ("Bulls: Ava, Ben; Bears: Dan", "", ["Bulls", "Bears"]),
        ("Team 1 - Ava, Ben\nTeam 2:", "", ["Team 1", "Team 2"]),
        ('Team,Members\nTeam 1,"Ava, Ben"\nTeam 2,"Dan, Eve"', "", ["Team 1", "Team 2"]),
        ("Ann, Bob, Cy\nDee, Eve", "each", ["Ann", "Bob", "Cy", "Dee", "Eve"]),
        ("Ivy Marsh    71\nLeo Tran     72", "", IVY_LEO),
        ("姓名 \t 学号 \n 王伟 \t 2021001 \n 李娜 \t 2021002", "", ["王伟", "李娜"]),
        ("Ada,Okafor,Red\nBen,Lindqvist,Blue", "ab", ADA_BEN),
        ("Nr.;Nachname;Vorname\n1;Marsh;Ivy\n2;Tran;Leo", "c, b", IVY_LEO),
        ("Alumno,Correo\nIvy Marsh,ivy@example.edu\nLeo Tran,leo@example.edu", "", IVY_LEO),
        ("Economics 101\nPrinted 4 Jan\nID\tStudent\n71\tMarsh, Ivy\n72\tTran, Leo\nTotal: 2", "", IVY_LEO),
        ("\tName\tID\n1\tIvy Marsh\t71\n2\tLeo Tran\t72", "", IVY_LEO),
        ("| Name | House |\n|---|---|\n| Ivy Marsh | Red |\n| Leo Tran | Blue |", "", IVY_LEO),
        ("Economics\tIvy Marsh\nEconomics\tLeo Tran", "", IVY_LEO),
        ("de la Cruz, Ana\nvan Dyke, Bo", "", ["Ana de la Cruz", "Bo van Dyke"]),
        ("Élèves\nIvy Marsh\nLeo Tran\nPage 1\nof 2", "drop 1, 4-5", IVY_LEO),
        ("Ivy Marsh\nUndo\nLeo Tran\n" + "x" * 41, "", IVY_LEO),
        ("Ivy Marsh\nLeo Tran\nivy marsh", "3", [*IVY_LEO, "ivy marsh 3"]),
    ],
)
def test_any_list_gives_its_players_in_a_few_keys(set_up, pasted, keys, names):
    reply = answered(set_up.submit, "1", pasted, *([keys] if keys else []))
    assert all(name in plain(reply.question.intro) for name in names)
    finished(set_up, "1", pasted, *([keys] if keys else []))
    assert list(set_up.seated.sitting.state.names.values()) == names


@given(st.lists(st.text('ab Ü,;:|\t"1@.-=\x1b', max_size=12).filter(str.strip), min_size=2, max_size=5))
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=300)
def test_no_list_is_refused_whole(set_up, lines):
    assert "This seats" in plain(answered(set_up.submit, "1", "\n".join(lines)).question.intro)


def test_a_list_that_is_too_long_waits_for_rows_to_be_dropped(set_up):
    pasted = "\n".join(f"Team {number}" for number in range(1, 46))
    assert "Drop 5 more" in answered(set_up.submit, "1", pasted, "").reason
    assert "1 to 45" in answered(set_up.submit, "1", pasted, "41-99").reason
    finished(set_up, "1", pasted, "40-45", "40", "", "New term")
    state = set_up.seated.sitting.state
    assert (len(state.names), state.name(state.playing[-1]), state.title) == (40, "Team 40", "New term")


@pytest.mark.parametrize(
    ("answers", "seats"),
    [(("1", "ann"), ["Ann", "Robin (referee)"]), (("2", "ann robin"), ["Ann", "Robin", "Kit (referee)"])],
)
def test_the_referee_sits_in_when_there_are_too_few(set_up, answers, seats):
    assert labels_at(set_up, *answers)[0].startswith("Let the referee play")
    finished(set_up, *answers)
    state = set_up.seated.sitting.state
    assert list(map(state.seat_name, state.names)) == seats


@pytest.mark.parametrize(("answer", "mode"), [("", "ask"), ("a", "auto")])
def test_a_family_says_whether_moves_go_in_by_themselves(set_up, answer, mode):
    answered(set_up.submit, "1", "ann bob", "", "", answer)
    assert set_up.seated.sitting.queue.mode == mode


def test_the_market_of_a_recent_game_is_offered_with_its_dice_rules(set_up, play):
    folder.remember(play('new stocks-and-bonds Ann Bob dice=first-year\ntitle "Period 1"\n3 4').path)
    assert "Period 1" in labels_at(set_up, "1", "cy dee", "other", "market")[1]
    finished(set_up, "1", "cy dee", "other", "market", "period 1")
    assert "roll 3 4 copied" in plain(set_up.seated.sitting.enter("roll random"))


def test_a_box_that_is_known_is_offered(set_up, tmp_path):
    (box := tmp_path / "my box.txt").write_text("teach dividend shady 9\n")
    remember_box("stocks-and-bonds", box)
    finished(set_up, "1", "ann bob")
    assert set_up.seated.sitting.state.dividends["shady"] == 9


def test_the_list_keeps_its_order_and_says_how_far_each_game_has_got(play):
    hosts = [play(f'new stocks-and-bonds Ann Bob\ntitle "Period {number}"') for number in range(1, 11)]
    for seconds, host in enumerate(hosts):
        folder.remember(host.path)
        os.utime(host.path, (seconds, seconds))
    hosts[6].play("7\n7\nnone\nnext")
    set_up = SetUp(None, GRAMMARS, RESERVED)
    question = answered(set_up.submit).question
    titles = [about.partition(" · ")[0] for about in question.choices.values()]
    assert titles == ["New game", *(f"Period {number}" for number in range(10, 2, -1)), "More games"]
    assert "Period 7 · Stocks & Bonds: Ann and Bob · Year 2 of 10" in question.choices[question.default]
    assert answered(set_up.submit, "more").question.choices["10"].startswith("Period 1 ·")


def test_a_second_section_takes_the_length_and_the_stake_of_the_first_unless_they_are_changed(set_up, play):
    first = play("new stocks-and-bonds Ann Bob years=4 cash=3000 margin=on books=open floor=open\n7")
    folder.remember(first.path)
    shown = labels_at(set_up, "1", "Cy, Dee", "o", "market", "2")
    assert {"Margin: Players may buy on credit", "Length: 4 years", "Cash: $3000"} < set(shown)
    finished(set_up, "1", "Cy, Dee", "o", "market", "2", "margin=off")
    house = set_up.seated.sitting.state.house
    rules = [house[name] for name in ("years", "cash", "margin", "books", "floor")]
    assert rules == ["4", "3000", "off", "private", "ordered"]


def test_a_class_that_tied_is_counted_in_the_list_and_not_named(play):
    folder.remember(play("new stocks-and-bonds Ann Bob Cy Dee Eve\nfinish").path)
    assert "won by 5 players" in answered(SetUp(None, GRAMMARS, RESERVED).submit).question.choices["1"]


def test_names_can_come_one_to_a_line(set_up):
    assert isinstance(answered(set_up.submit, "2", "ann", "mary jo", "ANN"), Refused)
    finished(set_up, "2", "ann", "mary jo", "cy")
    assert list(set_up.seated.sitting.state.names.values()) == ["Ann", "Mary Jo", "Cy"]
    assert set_up.seated.wants_phones


def test_a_class_needs_no_names(set_up):
    finished(set_up, "1", "class", "", "5 years")
    table = set_up.seated.sitting
    rules = [table.state.house[name] for name in ("floor", "books", "years")]
    assert (rules, table.queue.mode, set_up.seated.wants_phones) == (["open", "leaderboard", "5"], "auto", True)
    with pytest.raises(Refusal, match="at least 2"):
        table.enter("roll 7")
    for line in ("join Ann", "join Bob", "roll 7"):
        table.enter(line)


def test_a_whole_new_line_answers_every_question(set_up):
    answered(set_up.submit, "new stocks-and-bonds ann bob margin=on")
    assert set_up.seated.sitting.state.house["margin"] == "on"


@pytest.mark.parametrize(("answer", "margin"), [("with margin, 4 years", "on"), ("No margin, years 4", "off")])
def test_house_rules_can_be_given_in_words(set_up, answer, margin):
    finished(set_up, "1", "class", "", answer)
    assert [set_up.seated.sitting.state.house[name] for name in ("margin", "years")] == [margin, "4"]


def test_the_list_follows_a_game_that_goes_on_and_survives_damage_to_what_it_keeps(play):
    def first_game():
        return answered(SetUp(None, GRAMMARS, RESERVED).submit).question.choices["1"]

    host = play("new stocks-and-bonds Ann Bob")
    folder.remember(host.path)
    assert "Year 1 of 10" in first_game()
    host.play("7\n7\nnone\nnext")
    assert "Year 2 of 10" in first_game()
    (folder.data_folder("listing") / "games").write_bytes(b"\x91\xff spoiled")
    assert "Year 2 of 10" in first_game()
