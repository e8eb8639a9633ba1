"""Standings across games. With no trades, worth is the stake plus what the bank hands over."""

import csv
import os
import shutil
from datetime import date, timedelta

import pytest

from referee.core.rules import Refusal
from referee.record import folder
from tests.standings.support import finished as finished
from tests.standings.support import lines_of_a_game, spreadsheet, standings
from tests.support.host import BOX, referee


def figures(row):
    names = "games", "wins", "average_place", "worth", "return_percent"
    return [row["player"], *(float(row[name]) for name in names)]


@pytest.fixture
def three_nights(finished):
    return [
        finished({"Zoë": 1000, "Mary Jo": 500, "Cy": 0}, "Friday"),
        finished({"ZOE": 0, "MaryJo": 2000, "Cy": 0}),
        finished({"Zoe": 500, "Mary Jo": 0}),
    ]


def test_people_are_ranked_over_their_games_however_they_are_spelt(three_nights, tmp_path):
    rows = spreadsheet(tmp_path, *three_nights)
    assert list(map(figures, rows)) == [
        ["Zoe", 3, 2, 1.33, 5500, 10],
        ["Mary Jo", 3, 1, 1.67, 5833.33, 16.67],
        ["Cy", 2, 0, 2.5, 5000, 0],
    ]
    told = " ".join(standings().split())
    assert "Zoe 2–1 Mary Jo · 1–0 Cy" in told and "Friday 3 Zoë" in told


def test_the_return_beyond_the_even_spread_takes_the_market_out(play, tmp_path):
    """The spread buys in Year 1, so a Closing card worth 18 points to one stock is all that sets the two apart."""
    lines = "new stocks-and-bonds Ann Bob years=1\n7\n8\nnone\nnext\n7\n8\n"
    plain, lucky = play(lines + "none"), play(lines + "valley +18")
    bought_at = plain.table.state.postings["valley"][0].price
    first, second = (spreadsheet(tmp_path, host.path)[0] for host in (plain, lucky))
    assert first["return_percent"] == second["return_percent"] == "0.00"
    gap = float(first["return_beyond_even_spread"]) - float(second["return_beyond_even_spread"])
    assert gap == pytest.approx(100 * 18 / bought_at / 9, abs=0.03)


def test_the_two_games_are_ranked_apart_and_those_who_left_have_no_result(finished, play, tmp_path):
    finished({"Ann": 100, "Bob": 0})
    play(f"new bulls-and-bears Ann Bob Cy Dee {BOX}\ntransfer 100 from bank to bob x\ndee leave\nfinish")
    play("new stocks-and-bonds Ann Robin\nautoplay robin\ntransfer 9 from bank to ann x\nfinish")
    rows = {(row["game"], row["player"]): (row["games"], row["wins"]) for row in spreadsheet(tmp_path, tmp_path)}
    assert rows == {
        ("Stocks & Bonds", "Ann"): ("1", "1"),
        ("Stocks & Bonds", "Bob"): ("1", "0"),
        ("Bulls and Bears", "Bob"): ("1", "1"),
        ("Bulls and Bears", "Ann"): ("1", "0"),
        ("Bulls and Bears", "Cy"): ("1", "0"),
    }


def test_copies_count_once_and_other_files_are_named(play, tmp_path):
    host = play("new stocks-and-bonds Ann Bob")
    shutil.copy(host.path, tmp_path / "backup.game")
    host.play("transfer 9 from bank to ann x\nfinish")
    shutil.copy(host.path, tmp_path / "copy.game")
    (tmp_path / "cut.game").write_bytes(host.path.read_bytes()[:-100])
    (tmp_path / "notes.game").write_text("Buy milk")
    open_game = play("new stocks-and-bonds Cy Dee")
    told = standings(tmp_path, tmp_path / "gone.game")
    for words in ("backup.game is a copy", "cut.game is damaged", "notes.game is not a game", "no game at"):
        assert words in told
    assert f"{open_game.path} is unfinished" in told
    assert [row["games"] for row in spreadsheet(tmp_path, tmp_path)] == ["1", "1"]


def test_since_leaves_out_earlier_games(three_nights):
    assert "3 games" in standings("--since", date.today() - timedelta(1))
    with pytest.raises(Refusal, match="no finished game since"):
        standings("--since", date.today() + timedelta(1))


def test_a_file_that_is_rewritten_with_the_same_size_and_time_is_read_again(finished, tmp_path):
    path, other = finished({"Ann": 100, "Bob": 0}), finished({"Ann": 0, "Bob": 100})
    assert spreadsheet(tmp_path, path)[0]["player"] == "Ann"
    was = path.stat()
    for data, expected in ((other.read_bytes(), "Bob"), (other.read_bytes().replace(b"luck", b"LUCK"), None)):
        path.write_bytes(data)
        os.utime(path, ns=(was.st_atime_ns, was.st_mtime_ns))
        assert path.stat().st_size == was.st_size
        if expected:
            assert spreadsheet(tmp_path, path)[0]["player"] == expected
        else:
            assert "is damaged at entry" in standings(path, other)


def test_a_broken_store_changes_no_result(three_nights):
    expected = standings()
    (folder.data_folder("standings") / "standings.sqlite").write_text("Not a database, and long enough. " * 9)
    assert standings() == expected


def test_names_stay_text_in_the_page_and_the_spreadsheet(finished, tmp_path):
    finished({"<b>Ann": 100, "=1+Bob": 0}, "<i>Friday")
    standings("-o", tmp_path / "out.html")
    page = (tmp_path / "out.html").read_text(encoding="utf-8")
    assert "&lt;b&gt;Ann" in page and "<b>Ann" not in page and "<i>Friday" not in page
    assert spreadsheet(tmp_path)[1]["player"].startswith("'=")


def test_the_end_of_a_game_says_what_it_changed():
    def played(gifts, more=""):
        return referee(stdin=f"{lines_of_a_game(gifts)}\nfinish\n{more}").stdout

    assert "standings all" not in played({"Ann": 100, "Bob": 0})
    assert "After 2 games, Bob takes the lead from Ann, with 1 win." in played({"Ann": 0, "Bob": 900})
    told = played({"Ann": 0, "Bob": 100}, "note x\nstandings all")
    assert told.count("After 3 games, Bob still leads, with 2 wins.") == 1 and "2–1 Ann" in told


def test_the_word_alone_still_asks_about_this_game(console):
    host = console("new stocks-and-bonds Ann Bob").enter("standings all").sees("No game is finished")
    host.enter("standings").sees("Ann, Bob, worth $5,000")


def marks(tmp_path, text):
    (tmp_path / "book.csv").write_bytes(text if isinstance(text, bytes) else text.encode())
    told = standings("--roster", tmp_path / "book.csv", "-o", tmp_path / "marks.csv")
    return (tmp_path / "marks.csv").read_bytes().decode(), told


COLUMNS = "player,games,wins,average_place,worth,return_percent,return_beyond_even_spread"
IVY, LEO, NOBODY = "Ivy Marsh,1,1,1.00,5125,2.50,2.50", "Léo Tran Jr.,1,0,2.00,5000,0.00,0.00", ",,,,,,"


@pytest.fixture
def period_2(finished):
    return finished({"Ivy Marsh": 125, "Léo Tran Jr.": 0})


def test_marks_are_added_and_every_byte_of_the_gradebook_stays(period_2, tmp_path):
    rows = [
        ('\ufeffStudent,ID,"Quiz\n(7)"', f",{COLUMNS}"),
        ("    Points Possible,,10.00", f",{NOBODY}"),
        ('"Tran, Leo, Jr.",0072,=1+1', f",{LEO}"),
        ("", ""),
        ('"MARSH,  Ivy",0071', f",,{IVY}"),
        ('"Student, Test",99,"8"', f",{NOBODY}"),
    ]
    written, told = marks(tmp_path, "\r\n".join(own for own, _ in rows))
    assert written == "\r\n".join(own + more for own, more in rows)
    assert "Marks are in 2 rows." in told and "No row" not in told


@pytest.mark.parametrize(
    ("text", "separator", "decimal_mark"),
    [
        ("Nom;Prénom;Note\nMarsh;Ivy;8,5\n", ";", ","),
        ("sep=;\nName;Note\nMarsh, Ivy;8\n", ";", ","),
        ("Last\tFirst\tMark\nMarsh\tIvy\t8.5\n", "\t", "."),
        ("Vorname\tKlasse\tNachname\tNote\nIvy\tblau\tMarsh\t8,5\n", "\t", ","),
        ("Economics\n\nName,Note\nMarsh Ivy,a;b\n", ",", "."),
        ("Name\nIvy Marsh\n", ",", "."),
    ],
)
def test_a_gradebook_keeps_its_separator_and_gets_decimals_to_suit(period_2, tmp_path, text, separator, decimal_mark):
    written, told = marks(tmp_path, text)
    *_, headings, ivy = text.splitlines()
    assert written.splitlines()[-2:] == [
        separator.join([headings, *COLUMNS.split(",")]),
        separator.join([ivy, *(cell.replace(".", decimal_mark) for cell in IVY.split(","))]),
    ]
    assert "No row for these players: Léo Tran Jr." in told


def players_by_row(written):
    return [row["player"] for row in csv.DictReader(written.splitlines())]


@pytest.mark.parametrize("teams", [("Team 2", "team1", "Team 2", ""), ("2", "1", "2", "")])
def test_a_row_takes_the_marks_of_its_team(finished, tmp_path, teams):
    finished({"Team 1": 100, "Team 2": 0}, "Period 1")
    rows = (f"{team},{name}" for team, name in zip(teams, ("Ava Li", "Ben Ho", "Cleo Wu", "Dan Ng"), strict=True))
    written, told = marks(tmp_path, "\n".join(["Team,Name", *rows]))
    assert players_by_row(written) == ["Team 2", "Team 1", "Team 2", ""]
    assert "Matched by team: Team 2 and Team 1." in told
    finished({"Team 1": 0, "Team 3": 0}, "Period 2")
    written, told = marks(tmp_path, (tmp_path / "book.csv").read_text())
    assert players_by_row(written) == ["Team 2", "", "Team 2", ""]
    assert "Row 3 (Ben Ho) stays unfilled: it could be Team 1 (Period 1) or Team 1 (Period 2)." in told


def test_no_doubtful_match_is_made_in_silence(finished, tmp_path):
    finished(dict.fromkeys(["Sam Lee", "Ivy", "Leo", "Kim Ray", "Ray Kim", "Ann Ito"], 0), "P1")
    rows = ["Sam,Lee,", "Sam,Lee,", "Ivy,Marsh,", "Leo,Tran,", "Leo,Roux,", "Kim,Ray,", "Ann,Ito,", "Bo,Ho,Ann Ito"]
    written, told = marks(tmp_path, "\n".join(["First name,Last name,Partner", *rows]))
    assert players_by_row(written) == ["", "", "Ivy", "", "", "", "Ann Ito", ""]
    assert "Rows 2 (Sam Lee) and 3 (Sam Lee) stay unfilled: each could be Sam Lee (P1)." in told
    assert "Check row 4: Ivy Marsh is taken for Ivy" in told
    assert "Rows 5 (Leo Tran) and 6 (Leo Roux) stay unfilled" in told
    assert "Row 7 (Kim Ray) stays unfilled: it could be Kim Ray (P1) or Ray Kim (P1)." in told
    assert "No row for" not in told  # Each has one, if only in doubt.


def test_a_school_may_list_a_name_in_plain_letters(finished, tmp_path):
    finished(dict.fromkeys(["Søren Berg", "Łucja Nowak"], 0))
    written, _ = marks(tmp_path, "First name,Last name\nLucja,Nowak\nSoren,Berg")
    assert players_by_row(written) == ["Łucja Nowak", "Søren Berg"]


def test_a_row_with_more_names_than_its_player_is_matched_and_named(finished, tmp_path):
    finished(dict.fromkeys(["Maya Patel", "José Álvarez", "Tom van der Berg", "Ann Ito", "Bao Nguyen"], 0))
    names = ["Patel, Maya R.", "Alvarez Garcia, Jose", "van der Berg, Tom Jan", "Ito, Ann B", "Ito, Ann", "Nguyen, Li"]
    written, told = marks(tmp_path, "\n".join(["Name,Mark", *(f'"{name}",7' for name in names)]))
    assert players_by_row(written) == ["Maya Patel", "José Álvarez", "Tom van der Berg", "", "Ann Ito", ""]
    assert "Check row 2: Maya R. Patel is taken for Maya Patel" in told and told.count("Check row") == 3
    assert "No row for these players: Bao Nguyen." in told


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("Name\nLéo".encode("cp1252"), "not UTF-8"),
        ("Name\nLeo".encode("utf-16-le"), "not UTF-8"),
        (b'Name,Mark\n"Marsh, Ivy,8\nLeo,9\n', "Line 2 "),
        (b"\n\n", "is empty"),
        (b"Name|Mark\nIvy Marsh|8\n", "commas, semicolons or tabs"),
        (b"a,b\n" * 10_001, "more than 10,000 rows"),
        (b"a,b\n" * 600_000, "larger than"),
    ],
    ids=range(7),
)
def test_any_other_file_gets_its_cause_and_nothing_is_written(period_2, tmp_path, data, cause):
    with pytest.raises(Refusal, match=cause):
        marks(tmp_path, data)
    assert not (tmp_path / "marks.csv").exists()
