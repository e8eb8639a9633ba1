"""One mark for taking part, in the gradebooks that schools' systems export."""

import csv
from pathlib import Path
from zipfile import ZipFile

import pytest
from openpyxl import Workbook, load_workbook

from referee.console.draw import plain
from referee.core.paths import name_for, only_by_id
from referee.core.rules import Refusal
from referee.core.views import Attachment
from referee.record import folder
from referee.standings.verbs import Standings
from tests.standings.support import standings
from tests.support.host import FIRST_THROW, converse, referee

BOOKS = Path(__file__).with_name("gradebooks")


@pytest.fixture
def game(play):
    def finished(lines):
        host = play(lines)
        folder.remember(host.path)
        return host

    return finished


@pytest.fixture
def period_1(game):
    """Ada and José take part in both years, and Ben and Zoë in one."""
    return game((BOOKS / "class.txt").read_text(encoding="utf-8"))


def lesson(years_taken_part, settings="", years=3):
    names = " ".join(f'"{name}"' for name in years_taken_part)
    lines = [f"new stocks-and-bonds {names} floor=open years={years} {settings}"]
    for year in range(years):
        lines += ["7; 8; none", *(f'"{name}" pass' for name, count in years_taken_part.items() if year < count), "next"]
    return "\n".join([*lines, "7; 8; none"])


@pytest.fixture
def fill(tmp_path):
    def filled(text, column="Stock game", *options):
        (tmp_path / "book.csv").write_bytes(text.encode())
        told = standings("--roster", tmp_path / "book.csv", "--column", column, *options, "-o", tmp_path / "out.csv")
        return (tmp_path / "out.csv").read_bytes().decode(), told

    return filled


def last_cells(text):
    return [row[-1] for row in csv.reader(text.splitlines()[1:])]


@pytest.mark.parametrize(("name", "column"), [("canvas", 5), ("brightspace", 4), ("blackboard", 6)])
def test_only_the_marks_change_in_a_systems_own_export(period_1, fill, name, column):
    text = (BOOKS / f"{name}.csv").read_bytes().decode()
    written, told = fill(text)
    expected = list(csv.reader(text.splitlines()))
    pupils = [row for row in expected if row[0].startswith(("Hart", "Li", "Núñez", "Okafor", "#"))]
    for row, mark in zip(pupils, ("50", "50", "100", "100"), strict=True):
        row[column] = mark
    assert list(csv.reader(written.splitlines())) == expected and len(written) == len(text) + 10
    assert "Marks are in 4 rows" in told and "out of 100, as the file says" in told and "share of the years" in told


# Braces hold a part of the file before and after it is filled. Ben gets half of the maximum.
LAYOUTS = {
    "Moodle worksheet": (
        'Identifier,"Full name",Status,Grade,"Maximum grade","Grade can be changed"\n'
        '"Participant 7","Ben Li",,{|7.5},15.00,Yes\n',
        "Grade",
    ),
    "Moodle in German": ('ID;"Vollständiger Name";Bewertung;Bestwertung\n7;"Ben Li";{|7,5};15,00\n', "Bewertung"),
    "Moodle gradebook": (
        '"First name";"Last name";"Assignment: Stock game (Real)";"Course total (Real)"\nBen;Li;{-|50};-\n',
        "Stock game",
    ),
    "Moodle in English with semicolons": ('"First name";"Last name";"Stock game /5"\nBen;Li;{-|2.5}\n', "stock GAME"),
    "Google Classroom": (
        "Last Name,First Name,Email Address,Quiz,Stock game\nDate,,,1/5/30,1/9/30\n"
        "Points,,,10,25\nLi,Ben,b@x.org,8,{|12.5}\n",
        "Stock game",
    ),
    "Google Sheets": (
        "Economics,,,5-Jan,9-Jan\nPeriod 1,,,Quiz,Stock game\nOPEN CLASSROOM,,,10,30\n"
        "Class average,,80%,8,\nLi,Ben,80%,8,{|15}\n",
        "Stock game",
    ),
    "PowerSchool": (
        "Teacher Name:,Lee\r\nClass:,Period 1\r\nAssignment Name:,Stock game\r\nDue Date:,2030-01-09\r\n"
        'Points Possible:,40\r\nExtra Points:,0\r\n\r\nStudent Num,Student Name,Score\r\n71,"Li, Ben",{|20}\r\n',
        "Stock game",
    ),
    "decimal commas between commas": ('Name,Quiz,Stock game (out of 5)\nBen Li,"7,5",{|"2,5"}\n', "Stock"),
    "decimal points between semicolons": ("Name;Quiz;Stock game (5 pts)\nBen Li;7.5;{|2.5}\n", "Stock"),
    "surnames under Name": ("Name;Vorname;Spiel\nLi;Ben;{|50}", "Spiel"),
    "a short row": ("Name,Quiz,Stock game\nBen Li{|,,50}\nCy Ng\n", "Stock game"),
    "the whole heading first": ("Name,Stock game 2,Stock game\nBen Li,3,{4|50}\n", "Stock game"),
    "a heading and its maximum": ("Name,Stock game notes,Stock game (out of 20)\nBen Li,ill,{|10}\n", "Stock game"),
    "only whole words": ("Name,Quiz 10{|,Quiz 1}\nBen Li,3{|,50}\n", "Quiz 1"),
    "a new column": ("Name,Quiz,Max{|,Stock game}\nBen Li,3,5{|,50}\nCy Ng,4,5{|,}\n", "Stock game"),
    "a new column in Brightspace": (
        "Last Name,First Name,{|Stock game,}End-of-Line Indicator\nLi,Ben,{|50,}#\nNg,Cy,{|,}#\n",
        "Stock game",
    ),
}


def before_and_after(template):
    parts = [part.split("|") for part in template.replace("}", "{").split("{")]
    return "".join(part[0] for part in parts), "".join(part[-1] for part in parts)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_other_layouts(period_1, fill, layout):
    template, column = LAYOUTS[layout]
    before, after = before_and_after(template)
    assert fill(before, column)[0] == after
    assert fill(after, column)[0] == after


def test_the_maximum_is_the_files_or_else_the_one_given(period_1, fill):
    assert last_cells(fill("Name,Stock game\nBen Li,", "Stock game", "--out-of", "7")[0]) == ["3.5"]
    assert last_cells(fill("Name,Stock game /20\nBen Li,", "Stock game", "--out-of", "7")[0]) == ["10"]
    for bad in ("0", "-5", "nan", "1e99"):
        with pytest.raises(Refusal, match="cannot be out of"):
            fill("Name,Stock game\nBen Li,", "Stock game", "--out-of", bad)


@pytest.mark.parametrize(
    ("text", "column", "cause"),
    [
        ("Name,Stock game 1,Stock game 2\nBen Li,,", "Stock game", 'could be the column "Stock game 1" or'),
        ("Name,Quiz\nBen Li,", "Name", "cannot take a mark"),
        ("Student,Final Score\nPoints Possible,(read only)\nBen Li,", "Final Score", "cannot take a mark"),
        ("Name,Stock game\nLi, Ben,", "Stock game", "Row 2 has more cells"),
    ],
)
def test_a_column_that_is_not_certain_is_refused(period_1, fill, tmp_path, text, column, cause):
    with pytest.raises(Refusal, match=cause):
        fill(text, column)
    assert not (tmp_path / "out.csv").exists()


def test_a_mark_is_the_mean_share_and_no_result_keeps_what_it_had(game, fill):
    game(lesson({"Ada": 3, "Ben": 1, "Cy": 0}, 'group=P1 away="Dee, Eve"'))
    game(lesson({"Ada": 1, "Ben": 0, "Dee": 2}, 'group=P1 away="Cy, Eve"', years=2))
    written, told = fill("Name,Stock game\nAda,1\nBen,1\nCy,1\nDee,1\nEve,EX\nFay,7")
    assert last_cells(written) == ["75", "16.67", "0", "100", "EX", "7"]
    assert "keep what they had: Eve." in told and "In no finished game, so left as they were: Fay." in told


def test_luck_lateness_and_the_referees_moves_are_not_graded(game, fill):
    game("""new stocks-and-bonds Ann Bob Cy Eve floor=open margin=on
        autoplay cy; 7; 8; none; ann buy 10 stryker; bob pass; eve pass; next
        7; 8; none; ann buy 80 stryker margin; bob pass; eve leave; undo; eve leave; next
        7; 8; stryker -99; join Dee; dee pass; autoplay cy off; cy pass; next
        7; 8; none; finish""")
    written, told = fill("Name,Stock game\nAnn,\nBob,\nCy,\nDee,\nEve,")
    assert last_cells(written) == ["100", "66.67", "33.33", "100", ""]  # Ann is bankrupt, and Year 4 was never played.
    assert "What the referee played does not count for Cy." in told


def test_in_bulls_and_bears_a_throw_is_taking_part(game, fill):
    game(FIRST_THROW + "teach space 3: nothing\n12\n12\nfinish")
    assert last_cells(fill("Name,Stock game\nAnn,\nBob,\nCy,")[0]) == ["100", "100", ""]


@pytest.fixture
def two_james_browns(game):
    game(lesson({"James Brown": 3, "Ada Okafor": 3, "Ben Lee": 1, "Ben Wu": 2}, 'group="Period 1"'))
    return game(lesson({"James Brown": 0, "Cy Ng": 3, "Dee Ito": 3}, 'group="Period 2"'))


@pytest.mark.parametrize(
    ("text", "marks"),
    [
        ("Name,Section\nJames Brown,Econ - Period 2\nJames Brown,Econ - Period 1", ["0", "100"]),
        ("Name,Period\nJames Brown,2\nJames Brown,1\nJames Brown,10", ["0", "100", ""]),
        ("Name,Class\nJames Brown,B\nCy Ng,B\nJames Brown,A\nAda Okafor,A", ["0", "100", "100", "100"]),
        ("Name,ID\nJames Brown,1\nCy Ng,2\nDee Ito,3", ["0", "100", "100"]),
        ("Name,ID\nJames Brown,1\nJames Brown,2\nCy Ng,3\nAda Okafor,4", ["", "", "100", "100"]),
        ("Name,Section\nJames Brown,Period 3", [""]),
        ("Name,ID\nAda Okafor,1\nAl Fox,2\nMo Kay,3\nJo Kim,4\nDi Ash,5", ["", "", "", "", ""]),
        ("First name,Last name,Teacher\nBen,Wu,Lee\nBenjamin,Lee,Lee", ["66.67", ""]),
        ("Name,Teacher\nBen,Lee", [""]),
        ("Name,Mentor\nBen,Lee", [""]),
    ],
)
def test_a_row_gets_the_mark_of_its_own_sections_pupil_or_none(two_james_browns, fill, text, marks):
    assert last_cells(fill(text)[0]) == marks


def test_a_terminal_asks_who_a_doubtful_row_is_and_remembers(two_james_browns, fill, terminal, tmp_path):
    rows = ["James Brown,0071", "James Brown,0072", "Benjamin Lee,0073"]
    written, told = fill("\n".join(["Name,ID", *rows]))
    assert last_cells(written) == ["", "", ""] and "Row 4 (Benjamin Lee) stays unfilled: it could be Ben Lee" in told
    host = terminal(
        "standings", "--roster", tmp_path / "book.csv", "--column", "Stock game", "-o", tmp_path / "out.csv"
    )
    host.sees("Who is James Brown, in row 2?").enter("2").sees("in row 3?").enter("1").sees("in row 4?").enter("1")
    assert host.sees("Marks are in 3 rows").exits() == 0
    assert last_cells((tmp_path / "out.csv").read_text()) == ["0", "100", "33.33"]
    reordered = "\n".join(["Name,ID", *rows[::-1]])
    assert last_cells(fill(reordered)[0]) == ["33.33", "100", "0"]
    assert last_cells(fill(reordered, "Stock game", "--ask-again")[0]) == ["", "", ""]
    assert not any(b"0071" in path.read_bytes() for path in (tmp_path / "data").rglob("*.sqlite*"))


def test_a_second_run_replaces_the_standings_columns(period_1, tmp_path):
    (tmp_path / "0.csv").write_text("Nom;Prénom;worth\nLi;Ben;7\n", encoding="utf-8")
    for run in range(2):
        standings("--roster", tmp_path / f"{run}.csv", "-o", tmp_path / f"{run + 1}.csv")
        period_1.play("undo\ntransfer 1000 from bank to ben x\nnone")
    first, second = ((tmp_path / f"{run}.csv").read_text(encoding="utf-8").splitlines() for run in (1, 2))
    assert first[0] == second[0] and first[0].count(";") == 9
    assert [rows[1].split(";")[2:8:5] for rows in (first, second)] == [["7", "5150"], ["7", "6150"]]


def test_a_workbook_keeps_its_other_cells_formulas_and_sheets(two_james_browns, tmp_path):
    book = Workbook()
    book.active.title = "Notes"
    book.active["A1"] = "Ring home"
    for title, other in (("Period 1", "Ada Okafor"), ("Period 2", "Cy Ng"), ("Last term", "Cy Ng")):
        sheet = book.create_sheet(title)
        for row in (
            ["Name", "ID", "Stock game", "Total"],
            ["Out of", None, 20],
            ["James Brown", "0071", 5, "=C3*2"],
            [other],
        ):
            sheet.append(row)
        sheet["C3"].number_format = "0.0"
    book.save(tmp_path / "book.xlsx")
    standings("--roster", tmp_path / "book.xlsx", "--column", "Stock game", "-o", tmp_path / "out.xlsx")
    filled = load_workbook(tmp_path / "out.xlsx")
    assert filled["Notes"]["A1"].value == "Ring home" and filled["Period 1"]["C3"].number_format == "0.0"
    assert [[cell.value for cell in sheet[3]] for sheet in filled.worksheets[1:]] == [
        ["James Brown", "0071", mark, "=C3*2"] for mark in (20, 0, 5)
    ]


def test_a_file_that_is_no_workbook_is_refused(period_1, tmp_path):
    (tmp_path / "book.xlsx").write_text("Name\nBen Li")
    with pytest.raises(Refusal, match="cannot be read as a workbook"):
        standings("--roster", tmp_path / "book.xlsx", "-o", tmp_path / "out.xlsx")


def test_the_end_of_a_class_says_how_to_get_the_marks():
    assert "`marks`" in referee(stdin=lesson({"Ada": 1, "Ben": 1}, "class=on", years=1)).stdout
    assert "`marks`" not in referee(stdin=lesson({"Ada": 1, "Ben": 1}, years=1)).stdout


def test_marks_at_the_console_writes_beside_the_gradebook_and_on_a_page_is_a_download(period_1, tmp_path):
    Standings(period_1.table).attach()
    (path := tmp_path / "my book.csv").write_text("Name,Quiz,Stock game\nBen Li,7,\n")
    converse(period_1.table, "marks", f"'{path}'", "2", "20")
    assert (tmp_path / "my book-marks.csv").read_text() == "Name,Quiz,Stock game\nBen Li,7,10\n"
    with only_by_id({}):
        assert "cannot name a file" in converse(period_1.table, "marks", str(path)).reason
        reply = converse(period_1.table, "marks", name_for(path), "Game", "")
    assert reply.told[0] == Attachment("my book-marks.csv", b"Name,Quiz,Stock game,Game\nBen Li,7,,50\n")
    assert "referee standings --roster" in period_1.refused("marks")


def test_a_table_may_begin_anywhere_in_a_sheet_that_gives_its_size_wrongly(period_1, tmp_path):
    book = Workbook()
    for place, value in {"B1": "Economics", "C3": "Name", "E3": "Stock game", "C5": "Ben Li"}.items():
        book.active[place] = value
    book.save(tmp_path / "true.xlsx")
    with ZipFile(tmp_path / "true.xlsx") as true, ZipFile(tmp_path / "book.xlsx", "w") as wrong:
        for part in true.namelist():
            wrong.writestr(part, true.read(part).replace(b'ref="B1:E5"', b'ref="A1:A1"'))
    standings("--roster", tmp_path / "book.xlsx", "--column", "Stock game", "-o", tmp_path / "out.xlsx")
    assert load_workbook(tmp_path / "out.xlsx").active["E5"].value == 50


def test_a_class_hears_the_rule_for_marks_once_as_its_first_floor_opens():
    told = referee(stdin=lesson({"Ada": 2, "Ben": 1}, "class=on")).stdout
    assert told.count("For a mark") == 1 and told.index("#4 ") < told.index("For a mark") < told.index("#5 ")


def test_zeros_and_the_muted_are_named_and_no_list_shows_who_came_last(game, tmp_path):
    host = game(
        lesson({"Zed": 0, "Mo": 0, "Al": 1, "Cy": 3, "Bo": 0}).replace("next", "transfer 9 from bank to cy x\nnext")
    )
    host.play("mute al")
    Standings(host.table).attach()
    (path := tmp_path / "book.csv").write_text("Name,Mark /10\nMo,\nZed,\nAl,\n")
    told = plain(converse(host.table, "marks", str(path), "1").told)
    assert "Check 2 marks of 0, for never taking part: Mo and Zed." in told and "by phone: Al." in told
    assert "No row for these players: Bo and Cy." in told


def test_a_gradebook_that_gets_no_mark_gives_no_file(period_1, tmp_path):
    Standings(period_1.table).attach()
    (path := tmp_path / "book.csv").write_text("Name,Mark /10\nMo Kay,\n")
    assert "no new file" in plain(converse(period_1.table, "marks", str(path), "1").told)
    assert not (tmp_path / "book-marks.csv").exists()


def test_a_pupil_who_was_away_and_joined_under_part_of_her_name_is_asked_about(game, fill):
    lines = lesson({"Ben Lee": 3, "Cy Wu": 3}, 'group="Period 1" away="Ada Okafor"')
    game(lines.replace("\nnext", "\njoin Ada\nada pass\nnext", 1))
    filled, told = fill("Name,Stock game\nAda Okafor,\nBen Lee,\nCy Wu,\n")
    assert last_cells(filled) == ["", "100", "100"] and "(Ada Okafor) stays unfilled: it could be Ada" in told


def test_repaying_margin_is_taking_part(game, fill):
    years = "ann buy 10 valley", "ann buy 10 valley margin", "ann repay valley 100", "ann repay all valley"
    opening = "new stocks-and-bonds Ann Bob floor=open margin=on years=4\n"
    game(opening + "".join(f"7; 7; none\n{move}\nnext\n" for move in years) + "7; 7; none")
    assert last_cells(fill("Name,Stock game\nAnn,\nBob,\n")[0]) == ["100", "0"]
