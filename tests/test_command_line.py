"""The commands, piped input, and exports."""

import csv
import io
import json
import re
import subprocess
import sys

import pytest

from referee.cli.common import GRAMMARS
from tests.support.host import FIRST_THROW, ROOT, YEAR_ONE, referee, transcript_path


@pytest.fixture
def game(tmp_path):
    return tmp_path / "g.game"


def test_a_pipe_stops_at_the_first_refusal_and_keeps_what_came_before(game):
    done = referee("play", game, stdin=YEAR_ONE + "# a comment\n\nann buy 15 metro\nbob buy 10 metro\n")
    assert done.returncode == 1 and done.stderr.startswith("line 8: Shares go in tens")
    assert "\x1b" not in done.stdout
    assert json.loads(referee("show", game, "--json").stdout)["entry"] == 4


def test_a_failed_check_stops_a_pipe_and_quit_ends_one(game):
    assert referee("play", game, stdin=YEAR_ONE + "check ann cash 1").returncode == 1
    assert referee("play", game, stdin="quit\nnonsense").returncode == 0


@pytest.mark.parametrize("arguments", [["bogus"], ["show", "--at", "x"], ["export", "--format", "pdf"], ["replay"]])
def test_bad_usage_exits_2(arguments):
    assert referee(*arguments).returncode == 2


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace(" ", "\t").replace("\n", "  \n").rstrip().encode(),
        lambda text: text.replace("\n", "\r").replace("ë", "e\u0308").replace("'", "’").encode(),
    ],
)
def test_a_transcript_reads_the_same_however_it_was_saved(game, tmp_path, save):
    text = transcript_path("sb-as-typed.txt").read_text(encoding="utf-8")
    assert referee("play", game, stdin=save(text)).stdout == referee("play", tmp_path / "clean.game", stdin=text).stdout


def test_an_edition_reads_the_same_with_windows_line_ends_and_a_mark(game, tmp_path):
    (tmp_path / "our box.txt").write_bytes("# Ours\r\nteach\tcalculator bull 8 metro +1 ".encode("utf-8-sig"))
    lines = YEAR_ONE.replace("cy", 'cy edition="our box.txt"') + "check price metro 101"
    assert referee("play", game, stdin=lines, cwd=tmp_path).returncode == 0


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp1252"])
def test_another_encoding_is_named_as_the_cause(game, tmp_path, encoding):
    done = referee("play", game, stdin="new stocks-and-bonds Zoë Bob\n".encode(encoding))
    assert done.returncode == 1 and "not UTF-8" in done.stderr and not game.exists()
    (tmp_path / "box.txt").write_bytes('teach card bull "Café": metro +1\n'.encode(encoding))
    done = referee("play", game, stdin="new stocks-and-bonds Al Bob edition=box.txt", cwd=tmp_path)
    assert "box.txt, line 1: That line is not UTF-8" in done.stderr


def test_an_endless_line_is_refused_without_being_read(game):
    done = referee("play", game, stdin=b"#" + b"x" * 20_000_000)
    assert done.returncode == 1 and "longer than 2,000" in done.stderr


def test_without_a_file_a_game_lives_in_the_data_folder_and_is_listed(tmp_path):
    assert "no saved game" in referee("show").stderr
    assert str(tmp_path / "data") in referee("play", stdin=YEAR_ONE).stdout
    assert referee("play", stdin="next").returncode == 0
    assert "Stocks & Bonds: Ann, Bob and Cy · Year 2" in referee().stdout
    assert "Year 2" in referee("show").stdout


def test_the_demo_is_half_played_and_leaves_nothing_behind():
    done = referee("demo", stdin="a b 20 m\nundo\nwhy ann cash\namend 6 bob buy 10 shady trim\nnext\n7\n5\nstryker +17")
    assert done.returncode == 0 and "Year 5 is over" in done.stdout
    assert referee().stdout == ""


def test_show_and_log_give_json(game):
    referee("play", game, stdin=YEAR_ONE + "a b 10 m\nundo")
    shown = json.loads(referee("show", game, "--at", 5, "--json").stdout)
    assert (shown["year"], shown["prices"]["metro"], shown["waiting"]["for"]) == (1, 124, "buying")
    assert (
        shown["players"][0].items() >= {"name": "Ann", "cash": 3760, "worth": 5000, "holdings": {"metro": 10}}.items()
    )
    (entry,) = json.loads(referee("log", game, "--json", "--player", "ann", "--stock", "metro", "--year", 1).stdout)
    assert (entry["number"], entry["typed"], entry["entry"], entry["status"]) == (
        5,
        "a b 10 m",
        "Ann buy 10 Metro",
        "undone",
    )
    assert entry["events"][0]["transfers"][0] == {"from": "1.0", "to": "bank", "asset": "cash", "amount": 1240}
    assert "no entry 9" in referee("show", game, "--at", 9).stderr


def test_a_transcript_carries_its_edition(game, tmp_path):
    (edition := tmp_path / "box.txt").write_text("teach calculator bull 8 metro +1")
    referee("play", game, stdin=YEAR_ONE.replace("cy", f'cy edition="{edition}"'))
    edition.unlink()
    transcript = referee("export", game, "--format", "transcript").stdout
    assert referee("play", tmp_path / "again.game", stdin=transcript + "check price metro 101").returncode == 0


def test_the_practice_edition_is_labelled_invented_wherever_it_goes(game, tmp_path):
    assert "invented" in referee("play", game, stdin="new bulls-and-bears a1 b1 c1 edition=practice").stdout
    referee("export", game, "--format", "edition", "-o", tmp_path / "box.txt")
    said = referee(
        "play", tmp_path / "2.game", stdin="new bulls-and-bears a1 b1 c1 edition=box.txt\nshow board", cwd=tmp_path
    )
    assert "Invented practice board" in said.stdout and "40 of 40 spaces" in said.stdout
    for arguments in (["show"], ["export"], ["export", "--format", "html"]):
        assert "invented" in referee(*arguments, game).stdout


def test_csv_lists_every_transfer_and_keeps_a_formula_as_text(game):
    referee("play", game, stdin='new stocks-and-bonds =1+1 "@Bob"\n7\n8\nnone\n=1+1 buy 10 metro')
    rows = list(csv.DictReader(io.StringIO(referee("export", game, "--format", "csv").stdout)))
    assert [(row["from"], row["to"], row["asset"], row["amount"]) for row in rows] == [
        ("Broker", "'=1+1", "cash", "5000"),
        ("Broker", "'@Bob", "cash", "5000"),
        ("'=1+1", "Broker", "cash", "1240"),
        ("Broker", "'=1+1", "Metro", "10"),
    ]
    assert not any(cell.startswith(("=", "@", "+", "-")) for row in rows for cell in row.values())


def table_rows(page):
    return [re.findall(r"<t[dh][^>]*>(.*?)</t", row) for row in re.findall(r"<tr>.*?</tr>", page, re.S)]


def test_the_report_holds_the_printed_sample_record_sheet(game):
    referee("play", game, stdin=transcript_path("sb-printed-samples.txt").read_bytes())
    page = referee("export", game, "--format", "html", "--player", "ann").stdout
    rows = table_rows(page.partition("Ann: Record Sheet")[2])[1:]
    assert [row[2] for row in rows if row[2]][:3] == ["$5,000", "$1,020", "$1,870"]
    assert [row[1] for row in rows if row[1]][:5] == ["+$5,000", "-$3,980", "+$90", "+$3,040", "-$2,280"]
    assert "Bob: Record Sheet" not in page and page.count("<svg") == 2
    assert json.loads(referee("show", game, "--json").stdout)["seal"] in page
    assert not re.search(r"https?:|<script|src=", page)


def test_one_players_report_keeps_the_others_figures_out_until_the_end(game):
    referee("play", game, stdin=FIRST_THROW.replace("cy", '"<b>Cy"') + "bob sell kodak\nann sell steel")
    page = referee("export", game, "--format", "html", "--player", "ann").stdout
    assert "Ann: Record Sheet" in page and "$8,000" in page and "$8,300" not in page and "Bob sell" not in page
    assert "&lt;b&gt;Cy: Record Sheet" in referee("export", game, "--format", "html").stdout


def test_an_export_never_overwrites_a_game(game):
    referee("play", game, stdin=YEAR_ONE)
    assert referee("export", game, "-o", game).returncode == 1
    assert referee("verify", game).returncode == 0


def test_the_ending_chooses_the_format_and_one_command_writes_every_report(game, tmp_path):
    referee("play", game, stdin=YEAR_ONE + "bob buy 10 metro\nnext\n7\n8\nnone")
    referee("export", game, "-o", tmp_path / "grades.csv")
    assert (tmp_path / "grades.csv").read_text(encoding="utf-8-sig").startswith("entry,year,")
    rows = list(csv.DictReader(io.StringIO(referee("export", game, "--format", "results").stdout)))
    assert [(row["place"], row["player"]) for row in rows] == [("1", "Bob"), ("2", "Ann"), ("2", "Cy")]
    assert referee("export", game, "--format", "reports", "-o", tmp_path / "class").returncode == 0
    assert sorted(path.name for path in (tmp_path / "class").iterdir()) == [
        "all.html",
        *(f"report-{name}.html" for name in ("ann", "bob", "cy")),
    ]


def test_set_up_offers_each_game_under_its_own_title():
    assert [known.title for known in GRAMMARS.known.values()] == [grammar.game.title for grammar in GRAMMARS]


def test_the_first_question_waits_for_no_slow_import():
    script = (
        "import sys, referee.cli, referee.console.terminal, referee.console.setting_up;"
        "[*map(referee.cli.common.GRAMMARS.game, referee.cli.common.GRAMMARS.known)]; print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split()
    assert "referee.games.bulls_and_bears" in loaded
    slow = {
        "eventsourcing",
        "flask",
        "rapidfuzz",
        "referee.language.guessing.guesser",
        "referee.host.verbs",
        "referee.sitting.sitting",
        "referee.views.screens",
    }
    assert not slow.intersection(loaded)
