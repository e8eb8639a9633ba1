"""Who counts as one person, and which games count at all."""

import csv
from random import Random

import pytest

from referee.core.rules import Refusal
from referee.papers.exporting import exported, report_page
from referee.record import folder
from referee.standings.summaries import Summaries
from tests.standings.support import finished as finished
from tests.standings.support import lines_of_a_game, spreadsheet, standings
from tests.support.host import referee
from tests.support.scenes import text_in


def games_of(tmp_path, name):
    return sorted(int(row["games"]) for row in spreadsheet(tmp_path) if row["player"] == name)


def level(names):
    return dict.fromkeys(names.split(", "), 0)


@pytest.mark.parametrize(
    ("first", "second", "games"),
    [
        (("Jo, Ada, Ben", "", "group=P1"), ("Jo, Ada, Ben", "", "group=P2"), [1, 1]),
        (("Jo, Ada, Ben", "", "group=P1"), ("Jo, Cy, Dee", "", "group=p1"), [2]),
        (("Jo, Ada, Ben", "P1"), ("Jo, Cy, Dee", "Final", "group=P1"), [2]),
        (("Jo, Ada, Ben",), ("Jo, Ada, Ben", "", "group=P1"), [1, 1]),
        (("Jo, Ada, Ben", "P1"), ("Jo, Cy, Dee", "P2"), [1, 1]),
        (("Jo, Ada, Ben", "P1"), ("Jo, Cy, Dee", "P1"), [2]),
        (("Jo, Ada, Ben",), ("Jo, Cy, Dee",), [1, 1]),
        (("Jo, Ada, Ben", "Friday"), ("Jo, Ada, Dee", "Sunday"), [2]),
        (("Jo, Ada",), ("Jo, Ada, Ben, Cy, Dee, Eve, Fay, Gus, Hal",), [1, 1]),
        (("Jo, Team 1, Team 2, Team 3",), ("Jo, Ada, Team 1, Team 2, Team 3, Ben",), [1, 1]),
    ],
)
def test_a_name_is_one_person_only_within_a_group(finished, tmp_path, first, second, games):
    for names, *rest in (first, second):
        finished(level(names), *rest)
    assert games_of(tmp_path, "Jo") == games


def test_whatever_joins_two_games_without_proof_is_said(finished):
    for names, title in [("Jo, Ada", "Lesson"), ("Jo, Cy", "Lesson"), ("Mo, Al", "Friday"), ("Mo, Al", "Sunday")]:
        finished(level(names), title)
    told = standings()
    assert "Check Jo: a name counts as one player in all games called Lesson." in told
    assert "Friday and Sunday count as one group" in told


def test_the_order_of_the_files_changes_no_group(finished, tmp_path):
    chance = Random(4)
    paths = [finished(dict.fromkeys(chance.sample(["Jo", "Ada", "Ben", "Cy", "Dee", "Eve"], 2), 0)) for _ in range(7)]
    tables = [spreadsheet(tmp_path, *chance.sample(paths, 7)) for _ in range(3)]
    assert len({frozenset((row["player"], row["games"], row["wins"]) for row in table) for table in tables}) == 1


def test_several_sections_are_ranked_by_return_and_one_by_wins(finished, tmp_path):
    finished({"Ada": 900, "Ben": 800}, settings='group="Period 1"')
    for gifts in ({"Cy": 10, "Dee": 0}, {"Cy": 10, "Dee": 0}, {"Cy": 0, "Dee": 600}):
        finished(gifts, settings='group="Period 2"')
    rows = [(row["player"], row["group"]) for row in spreadsheet(tmp_path)]
    assert rows == [("Ada", "Period 1"), ("Ben", "Period 1"), ("Dee", "Period 2"), ("Cy", "Period 2")]
    assert "Player Group Games" in " ".join(standings().split())
    assert [row["player"] for row in spreadsheet(tmp_path, "--group", "period 2")] == ["Cy", "Dee"]
    with pytest.raises(Refusal, match="No group is called"):
        standings("--group", "Period 3")


def test_who_leads_stays_within_the_group():
    def played(gifts, more=""):
        return referee(stdin=f"{lines_of_a_game(gifts)}\nfinish\n{more}").stdout.partition("Game file")[2]

    played({"Mum": 100, "Ann": 0})
    told = played({"Ada": 900, "Ben": 0}, "standings all")
    assert "After 2" not in told and "Mum" not in told and "also ranks 1 other group" in told
    told = referee(stdin="new stocks-and-bonds Cy Dee\nstandings all").stdout.partition("#1 ")[2]
    assert "No game is finished yet in this group" in told and "Mum" not in told and ".game" not in told
    assert "After 2 games, Mum still leads" in played({"Mum": 100, "Ann": 0})


def test_a_game_played_alone_counts_for_nothing(finished, play, tmp_path):
    finished({"Ann": 500, "Bob": 0})
    folder.remember(play("new stocks-and-bonds Ann Robin\nautoplay robin\n7; 8; none\nfinish").path)
    assert [(row["player"], row["return_percent"]) for row in spreadsheet(tmp_path)] == [
        ("Ann", "10.00"),
        ("Bob", "0.00"),
    ]
    assert "was played alone" in standings()


def test_a_seat_that_the_referee_mostly_played_is_not_ranked_and_the_results_say_so(play, tmp_path):
    host = play("""new stocks-and-bonds Ann Bob Cy floor=open years=3
        autoplay cy; 7; 8; none; ann pass; bob pass; next
        autoplay bob; 7; 8; none; ann pass; next
        autoplay bob off; autoplay cy off; 7; 8; none; ann pass; bob pass; cy pass; next
        7; 8; none""")
    assert {row["player"]: row["played_by_referee"] for row in spreadsheet(tmp_path, host.path)} == {
        "Ann": "0",
        "Bob": "1",
    }
    rows = csv.DictReader(exported(host.table.history, "results").splitlines())
    assert {row["player"]: row["years_by_referee"] for row in rows} == {"Ann": "0", "Bob": "1", "Cy": "2"}
    assert "Played by the referee Bob 1 of 3 years Cy 2 of 3 years" in text_in(report_page(host.table.history))
    assert "Played by the referee 2 of 3 years" in text_in(report_page(host.table.history, "1.2"))


def test_a_summary_is_kept_as_the_game_ends_and_other_games_show_progress(finished, tmp_path):
    referee("play", tmp_path / "g.game", stdin="new stocks-and-bonds Ann Bob\nfinish")
    paths = [finished(level("Ann, Bob")) for _ in range(6)]
    assert Summaries([tmp_path / "g.game", *paths]).unread == paths
    assert referee("standings").stderr == "Reading 6 games for the first time.\n"
    assert referee("standings").stderr == ""
