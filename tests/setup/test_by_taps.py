"""Set-up as a host's page holds it: by choices and uploads, and with no paths."""

import pytest
from openpyxl import Workbook

from referee.cli.common import GRAMMARS
from referee.core.paths import name_for, only_by_id
from referee.hosting.verbs import RESERVED
from referee.record import folder
from referee.setup import list_file
from referee.setup.boxes import known_boxes, remember_box
from referee.setup.choosing import SetUp
from referee.sitting.sitting import Request
from referee.table.replies import Done, Refused
from tests.setup.answering import tapped
from tests.support.host import BOX, FIRST_THROW, answered, converse

PUPILS = [f"{first} {last}" for first in ("Ada", "Ben", "Cleo", "Dev", "Ivy") for last in ("Marsh", "Núñez")]
FAMILY = {"a_list": "Ann, Bob, Cy"}
TO_THE_END = ("Play it", "Ann", "No phones")


@pytest.fixture(autouse=True)
def on_a_page():
    with only_by_id({}):
        yield


def upload(path, content):
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return {"a_file": name_for(path)}


@pytest.mark.parametrize("game", ["Stocks", "Bulls"])
def test_a_family_with_a_known_box_is_ready_to_throw_in_six_taps(play, game):
    folder.remember(play(f"new bulls-and-bears Ann Bob Cy{BOX}").path)
    set_up = SetUp(None, GRAMMARS, RESERVED)
    assert isinstance(tapped(set_up, "New game", game, "Ann, Bob and Cy", "Play it", "Bob", "Yes, and the host"), Done)
    sitting = set_up.seated.sitting
    assert sitting.state.name(sitting.host.player) == "Bob"
    assert isinstance(sitting.submit(Request("roll 3 4")), Done)
    sitting.close()


def test_a_family_sees_only_margin_and_length_and_can_reach_the_other_rules(set_up):
    shown = tapped(set_up, "Stocks", FAMILY).question.choices.values()
    assert [label.partition(":")[0] for label in shown] == ["Play it this way", "Margin", "Length", "Other house rules"]
    changes = ("Margin", "Players may", "Length", "5 years", "Other", "Cash", {"text": "$3,000"})
    tapped(set_up, "Stocks", FAMILY, *changes, "Play it", "The host does not play", "No phones")
    sitting = set_up.seated.sitting
    assert [sitting.state.house[name] for name in ("margin", "years", "cash")] == ["on", "5", "3000"]
    assert sitting.host.player is None and not set_up.seated.wants_phones


def test_a_class_list_is_corrected_by_ticks(set_up):
    pasted = {"a_list": "Nom\tPrénom\nMarchal\tInès\nRoux\tLéo\nBlanc\tAnn"}
    columns = ("Take the names", "Léo", "Roux")
    tapped(set_up, "Stocks", pasted, *columns, "Drop some", ["Drop Prénom", "Drop Léo"], "Seat", *TO_THE_END)
    assert list(set_up.seated.sitting.state.names.values()) == ["Inès Marchal", "Ann Blanc"]


@pytest.mark.parametrize("name", ["class.csv", "class.xlsx"])
def test_a_class_list_comes_as_an_upload(set_up, tmp_path, name):
    rows = [["Last name", "First name", "ID"], *([*reversed(pupil.split()), 70 + n] for n, pupil in enumerate(PUPILS))]
    file = upload(tmp_path / name, "\ufeff" + "\r\n".join(",".join(map(str, row)) for row in rows))
    if name.endswith(".xlsx"):
        book = Workbook()
        for row in rows:
            book.active.append(row)
        book.save(tmp_path / name)
    tapped(set_up, "Stocks", file, "Seat", {"text": "Period 1"}, ["Ben Marsh"], "Yes", "Play it")
    state = set_up.seated.sitting.state
    assert list(state.names.values()) == [pupil for pupil in PUPILS if pupil != "Ben Marsh"]
    assert (state.group, state.title, state.away, state.is_a_class) == ("Period 1", "Period 1", ("Ben Marsh",), True)


@pytest.mark.parametrize("is_the_open_sheet_empty", [False, True])
def test_a_workbooks_list_is_on_the_sheet_that_was_open_and_never_on_a_hidden_one(tmp_path, is_the_open_sheet_empty):
    book = Workbook()
    book.active.append(["Hidden Pupil"])
    book.active.sheet_state = "hidden"
    book.create_sheet("Period 1").append(["Ada Okafor"])
    book.active = book.create_sheet("Period 2")
    if not is_the_open_sheet_empty:
        book.active.append(["Ben Marsh"])
    book.save(tmp_path / "classes.xlsx")
    assert list_file.text_of(tmp_path / "classes.xlsx") == ("Ada Okafor" if is_the_open_sheet_empty else "Ben Marsh")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("class.csv", "Núñez\nMarsh".encode("cp1252"), "not UTF-8"),
        ("class.xlsx", "Ann\nBob", "cannot be read as a workbook"),
        ("class.png", b"\x89PNG", "not a list of names"),
        ("class.csv", "", "Nobody is named"),
        ("class.csv", "Ann\n" * 2001, "more than 2,000 lines"),
    ],
    ids=range(5),
)
def test_an_upload_that_is_no_class_list_is_refused_with_the_cause(set_up, tmp_path, name, content, cause):
    reason = tapped(set_up, "Stocks", upload(tmp_path / name, content)).reason
    assert cause in reason and str(tmp_path) not in reason


def test_a_box_comes_as_an_upload(set_up, tmp_path):
    for content, cause in (
        ("teach x", "box.txt, line 1"),
        ("Ann", "teaches nothing"),
        (b"\x89PNG\0", "teaches nothing"),
    ):
        reason = tapped(set_up, "Bulls", FAMILY, upload(tmp_path / "box.txt", content)).reason
        assert cause in reason and str(tmp_path) not in reason
    tapped(set_up, "Bulls", FAMILY, upload(tmp_path / "box.txt", BOX), *TO_THE_END)
    assert set_up.seated.sitting.state.size == 40


def test_the_referees_own_boxes_and_markets_pass_by_id(set_up, play, tmp_path):
    (box := tmp_path / "box.txt").write_text("teach dividend shady 9\n")
    remember_box("stocks-and-bonds", box)
    folder.remember(play("new stocks-and-bonds Dee Eve\n3 4").path)
    assert str(tmp_path) not in str(tapped(set_up, "Stocks", FAMILY).question)
    tapped(set_up, "Stocks", FAMILY, "Other", "Market", "As Dee and Eve", *TO_THE_END)
    state = set_up.seated.sitting.state
    assert (state.dividends["shady"], state.house["throws"]) == (9, "copied")


def test_a_page_names_no_path_in_an_answer_or_a_line(set_up, play, tmp_path):
    (box := tmp_path / "box.txt").write_text("teach dividend shady 9\n")
    (names := tmp_path / "names.csv").write_text("Ann\nBob\n")
    host = play("new stocks-and-bonds Ann Bob\n3 4")
    replies = [answered(set_up.submit, "1", str(names)), answered(set_up.submit, "1", "ann bob", "o", "box", str(box))]
    for setting in (f"edition={box}", f"throws={host.path}", "edition=file-0123456789abcdef"):
        replies += [answered(set_up.submit, f"new stocks-and-bonds Ann Bob {setting}")]
        replies += [answered(set_up.submit, "1", "ann bob", setting), host.table.submit(Request(f"amend 1 {setting}"))]
    before = sorted(tmp_path.iterdir()), box.read_text()
    lines = (f"rematch throws={host.path}", f"export {tmp_path / 'r.html'}", f"export edition to {name_for(box)} force")
    replies += [host.table.submit(Request(line)) for line in lines]
    for reply in replies:
        assert isinstance(reply, Refused) and "A page cannot name a file" in reply.reason, reply
    assert (sorted(tmp_path.iterdir()), box.read_text()) == before


def test_an_uploaded_box_is_offered_next_time_and_kept_once(tmp_path):
    for taps in (("Other", "The usual box"), ("The box in ours.txt",)):
        set_up = SetUp(tmp_path / f"{len(taps)}.game", GRAMMARS, RESERVED)
        file = upload(tmp_path / "ours.txt", "teach dividend shady 9\n")
        assert isinstance(tapped(set_up, "Stocks", FAMILY, *taps, file, *TO_THE_END), Done)
        set_up.seated.sitting.close()
        (tmp_path / "ours.txt").unlink()
    assert [path.read_text() for path in known_boxes("stocks-and-bonds")] == ["teach dividend shady 9\n"]


def test_a_family_can_name_its_group(set_up):
    tapped(set_up, "Stocks", FAMILY, "Other", "Group", {"text": "New York cousins"}, *TO_THE_END)
    assert set_up.seated.sitting.state.group == "New York cousins"


def test_shares_change_hands_by_the_blanks_of_a_ruling_by_hand(play):
    host = play(f'{FIRST_THROW}teach space 5: manual "Two Kodak free"\nroll 2 3')
    gets, gives = (blank for blank in host.table.game.waiting(host.table.state).blanks if "shares" in blank.label)
    host.play(f"{gets.before}200 Kodak{gets.after}\n{gives.before}100 Steel{gives.after}")
    host.play("check ann kodak 300\ncheck ann steel 0")


def test_a_page_is_shown_no_path_in_a_rematch_or_a_copied_market(play, tmp_path):
    source = play("new stocks-and-bonds Ann Bob")
    host = play(f"new stocks-and-bonds Cy Dee throws={name_for(source.path)}")
    told = host.refused("roll random") + host.play("rematch")
    assert "has not got this far" in told and "stays saved" in told and str(tmp_path) not in told


TWO_SECTIONS = """Student,ID,Section,Quiz
    Points Possible,,,10
"Brown, James",1001,Period 1,6
"Brown, James",1012,Period 2,7
"Chen, Wei",1022,Period 2,7
"Cohen, Noah",1011,Period 1,6
"Diaz, Ana",1013,Period 1,8
"Diaz, Ana",1014,Period 1,8
"Diaz, Ana",1014,Period 1,8
"Student, Test",99,Period 1,
"""


def test_a_gradebook_gives_one_section_and_its_name(set_up):
    pasted = {"a_list": TWO_SECTIONS}
    tapped(set_up, "Stocks", pasted, "Period 1", "Seat", "Period 1", [], "Yes", "Play it")
    state = set_up.seated.sitting.state
    assert list(state.names.values()) == ["James Brown", "Noah Cohen", "Ana Diaz", "Ana Diaz 4"]
    assert state.group == "Period 1"


def test_a_whole_gradebook_seats_both_pupils_of_one_name_and_no_other_rows(set_up):
    tapped(set_up, "Stocks", {"a_list": TWO_SECTIONS}, "All of them", "Seat", "Play it", "Wei", "No phones")
    names = [name.rstrip(" 0123456789") for name in set_up.seated.sitting.state.names.values()]
    assert names == ["James Brown", "James Brown", "Wei Chen", "Noah Cohen", "Ana Diaz", "Ana Diaz"]


def test_a_class_comes_back_with_its_order_and_its_rules_and_is_shown_the_markets(set_up, play):
    names = '"Zed Adams" "Noah Cohen" "Ann Diaz" "Bo Young"'
    rules = "years=3 margin=on class=on floor=open books=open"
    folder.remember(play(f'new stocks-and-bonds {names} group=P1 away="Noah Cohen" {rules}\n7').path)
    shown = tapped(set_up, "Stocks", "P1", [], "Yes").question.choices.values()
    assert any(label.startswith("Market") for label in shown)
    tapped(set_up, "Stocks", "P1", [], "Yes", "Play it")
    state = set_up.seated.sitting.state
    assert list(state.names.values()) == ["Zed Adams", "Noah Cohen", "Ann Diaz", "Bo Young"]
    assert [state.house[name] for name in ("years", "margin", "books")] == ["3", "on", "open"]


def test_a_page_is_never_told_to_type_a_key_that_it_does_not_show(set_up, play):
    assert answered(set_up.submit, "chess").reason == "That is not one of the choices."
    table = play(f"{FIRST_THROW}roll 2 3").table
    assert converse(table, "Smudged", "+", "").reason == "Give an answer, or make a choice."
