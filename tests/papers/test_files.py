"""Where an export goes, and what its file may be called."""

import re

import pytest
from openpyxl import load_workbook

from referee.core.paths import only_by_id
from referee.papers.exporting import PAPERS, download, export_to, exported
from tests.support.host import YEAR_ONE


@pytest.mark.parametrize(
    ("name", "start"), [("grades.csv", "\ufeffentry,"), ("R.HTML", "<!doctype"), ("a.txt", "new "), ("a", "new ")]
)
def test_the_ending_of_a_file_chooses_its_format(play, tmp_path, name, start):
    play(YEAR_ONE + f'export to "{tmp_path / name}"')
    assert (tmp_path / name).read_text(encoding="utf-8").startswith(start)


def test_an_ending_that_would_mislead_is_refused(play, tmp_path):
    host = play(YEAR_ONE)
    assert "does not write .xls " in host.refused(f'export results to "{tmp_path / "grades.xls"}"')
    assert "not a spreadsheet" in host.refused(f'export html to "{tmp_path / "grades.xlsx"}"')
    assert "for one player" in host.refused(f'export for ann to "{tmp_path / "ann.csv"}"')


def test_every_player_gets_a_report_of_their_own_whatever_their_name(play, tmp_path):
    host = play('new stocks-and-bonds Zoë "../.." Nul\n7\n8\nnone\nzoë buy 10 metro')
    written = export_to(tmp_path / "class", host.table.history, "reports")
    assert [path.name for path in written] == ["report-zoe.html", "report-player-2.html", "report-nul.html"]
    assert ["Bought: 10 Metro" in path.read_text(encoding="utf-8") for path in written] == [True, False, False]


@pytest.mark.parametrize("form", ["csv", "results"])
@pytest.mark.parametrize("name", ["x;=1+1;", "x,@A1", "x; +1", "x|-1+1", "x =1+1", "x;＝1"])
def test_no_separator_lets_a_name_or_a_reason_begin_a_formula(play, form, name):
    host = play(YEAR_ONE + f'rename cy "{name}"\ntransfer 5 from bank to ann "{name}"')
    text = exported(host.table.history, form)
    for separator in ",;\t| ":
        cells = [cell.strip('" ') for row in text.splitlines() for cell in row.split(separator)]
        assert not [cell for cell in cells if re.match("[=+@＝-].", cell)]


def test_a_long_name_in_any_script_gets_a_report(play, tmp_path):
    korean, ligatures = "김" * 38, "ﷺ" * 30  # Each of the second unfolds into fifteen letters.
    host = play(f"new stocks-and-bonds {korean} {korean}민 {ligatures}")
    written = export_to(tmp_path / "class", host.table.history, "reports")
    assert [path.stem for path in written] == [f"report-{korean}", f"report-{korean}민", "report-player-3"]
    assert "Wrote" in host.play(f"export html for {ligatures}")


@pytest.mark.parametrize("name", ["Ann’s.html", "~report.html", "a – b.html", "two  gaps.html", "e\u0301：.html"])
@pytest.mark.parametrize("line", ["export {}", 'export html for ann to "{}"', "export “{}” "])
def test_a_path_is_taken_as_it_was_typed(play, tmp_path, monkeypatch, name, line):
    host = play(YEAR_ONE)
    monkeypatch.chdir(tmp_path)
    host.play(line.format(name))
    assert [path.name for path in tmp_path.glob("*.html")] == [name]


def test_a_tilde_before_a_slash_is_the_home_folder(play, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    play(YEAR_ONE + "export ~/report.html")
    assert (tmp_path / "report.html").is_file()


def test_a_path_needs_no_ending_to_be_taken_for_the_folder_of_reports(play, tmp_path):
    host = play(YEAR_ONE + f"export reports {tmp_path / 'period 1'}")
    assert (tmp_path / "period 1" / "all.html").is_file()
    assert "`to` before a folder's name" in host.refused("export reports please")


def test_results_can_be_a_workbook_in_which_figures_are_numbers_and_names_are_text(play, tmp_path):
    play(YEAR_ONE + f'rename ann "=1+Zoë"\ntransfer 125 from bank to "=1+Zoë" x\nexport results -o {tmp_path}/r.xlsx')
    sheet = load_workbook(tmp_path / "r.xlsx").active
    assert [cell.value for cell in sheet[1][:5]] == ["place", "player", "worth", "cash", "return_percent"]
    assert [cell.value for cell in sheet[2][:5]] == [1, "=1+Zoë", 5125, 5125, 2.5] and sheet["B2"].data_type == "s"


@pytest.mark.parametrize("form", PAPERS)
def test_a_download_is_the_file_that_export_writes(play, form):
    host = play(YEAR_ONE + f"export {form}")
    name, data = download(host.table.history, form, host.path.stem)
    assert host.path.with_name(name).read_bytes() == data


def test_a_page_gets_a_download_and_writes_nothing(play, tmp_path):
    table = play(YEAR_ONE).table
    with only_by_id({}):
        names = [table.enter(line)[0].name for line in ("export", "export results force", "export reports")]
    assert names == ["0-report.html", "0-results.csv", "0-sheets.html"] and not list(tmp_path.glob("0-*"))


@pytest.mark.parametrize("ninth_goes", ["remove pr", "undo"])
def test_the_transcript_of_a_class_that_has_shrunk_is_still_a_class(play, ninth_goes):
    host = play(f"new stocks-and-bonds Pb Pc Pd Pf Pg Ph Pj Pk\njoin Pr\n{ninth_goes}")
    again = play(exported(host.table.history, "transcript")).table.state
    assert len(again.names) == 8 and again.is_a_class
