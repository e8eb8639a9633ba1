"""No export replaces a file that someone made or changed."""

import errno
import os
import subprocess

import pytest
from click.testing import CliRunner

from referee.cli import referee as command
from referee.core.rules import Refusal
from referee.record.folder import data_folder
from referee.table.replies import Done, Refused
from tests.support.host import REFEREE, YEAR_ONE, converse, referee

THEIRS = "Someone's own work\n"


def run(*arguments):
    result = CliRunner().invoke(command, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output


@pytest.fixture
def host(play, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "box.txt").write_text('teach stock "Acme Copper" 300\n')
    (tmp_path / "book.csv").write_text("Name,ID\nann,1\n")
    return play(YEAR_ONE + "ann pass\nfinish")


@pytest.mark.parametrize(
    "line",
    [
        "export 0.game --format edition -o out.txt",
        "export 0.game -o out.html",
        "export 0.game --format results -o out.xlsx",
        "standings 0.game -o out.csv",
        "standings 0.game -o out.html",
        "standings 0.game --roster book.csv -o out.csv",
        "box box.txt -o out.html",
    ],
)
def test_a_command_replaces_only_an_empty_file_or_its_own_unless_forced(host, tmp_path, line):
    arguments = line.split()
    path = tmp_path / arguments[-1]
    path.touch()
    run(*arguments)
    host.play("rename bob Robert")
    run(*arguments)
    for contents in (path.read_bytes() + b" and a remark", THEIRS.encode()):
        path.write_bytes(contents)
        with pytest.raises(Refusal, match="already exists"):
            run(*arguments)
        assert path.read_bytes() == contents
    run(*arguments, "--force")
    assert path.read_bytes() != contents


def test_one_kind_of_export_does_not_replace_another(host):
    run("standings", "0.game", "--roster", "book.csv", "-o", "marks.csv")
    with pytest.raises(Refusal, match="already exists"):
        run("standings", "0.game", "-o", "marks.csv")
    host.play("export transcript a.txt")
    assert "add `force`" in host.refused("export edition a.txt")


@pytest.mark.parametrize("line", ["export edition Ann’s.txt force", "export force edition to Ann’s.txt"])
def test_a_piped_line_must_say_force(host, tmp_path, line):
    (path := tmp_path / "Ann’s.txt").write_text(THEIRS)
    host.refused(line.replace(" force", ""))
    assert path.read_text() == THEIRS
    host.play(line)
    assert path.read_text().startswith("teach ")
    assert "is a game file" in host.refused(f"export csv to {host.path} force")


def test_the_console_asks_and_no_is_the_default(host, tmp_path):
    (path := tmp_path / "a.txt").write_text(THEIRS)
    assert isinstance(converse(host.table, "export a.txt", ""), Refused) and path.read_text() == THEIRS
    assert isinstance(converse(host.table, "export a.txt", "y"), Done) and path.read_text().startswith("new ")


def test_a_command_asks_at_a_terminal(host, tmp_path, terminal):
    (path := tmp_path / "a.txt").write_text(THEIRS)
    assert terminal("export", host.path, "-o", path).sees("Replace it?").enter("y").exits() == 0
    assert path.read_text().startswith("new ")


def test_a_sheet_of_codes_that_was_changed_is_kept(tmp_path):
    assert referee("play", tmp_path / "g.game", stdin=YEAR_ONE + "qr sheet\nqr ann new\nqr sheet").returncode == 0
    (path := data_folder("sheets") / "g.html").write_text(THEIRS)
    assert referee("play", tmp_path / "g.game", stdin="qr sheet").returncode == 1 and path.read_text() == THEIRS
    assert referee("play", tmp_path / "g.game", stdin="qr sheet force").returncode == 0 and "<svg" in path.read_text()


@pytest.mark.skipif(os.name == "nt", reason="Windows has no /dev/stdout.")
def test_standard_output_is_written_wherever_it_goes(host, tmp_path):
    assert referee("export", host.path, "-o", "/dev/stdout").stdout.startswith("new ")
    (path := tmp_path / "log.txt").write_text(THEIRS)
    with path.open("a") as log:
        subprocess.run([*REFEREE, "export", host.path, "-o", "/dev/stdout"], stdout=log, check=True)
    assert path.read_text().startswith(THEIRS + "new ")


def test_a_failed_write_leaves_the_old_file_whole(host, tmp_path, monkeypatch):
    def fail(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    (path := tmp_path / "out" / "a.txt").parent.mkdir()
    path.write_text(THEIRS)
    monkeypatch.setattr(os, "fsync", fail)
    assert "No space left" in host.refused(f"export {path} force")
    assert path.read_text() == THEIRS and list(path.parent.iterdir()) == [path]


def test_a_link_is_followed_and_a_file_keeps_its_mode(host, tmp_path):
    (real := tmp_path / "real.txt").touch(0o600)
    (tmp_path / "link.txt").symlink_to(real)
    host.play("export link.txt")
    assert real.read_text().startswith("new ") and real.stat().st_mode & 0o777 == 0o600


def test_a_second_folder_of_reports_clears_away_only_its_own_stale_sheets(play, tmp_path):
    folder = tmp_path / "class"
    play(f"new stocks-and-bonds Eve Fay\nexport reports {folder}")
    host = play(f"new stocks-and-bonds Ann Bob Cy Dee\nexport reports {folder}")
    for name in ("report-dee.html", "report-notes.html"):
        (folder / name).write_text(THEIRS)
    host.play(f"rename ann Anne\nremove bob\nrename dee Di\nexport reports {folder}")
    kept = {"all", "anne", "cy", "di", "dee", "notes", "eve", "fay"}
    assert {path.stem.removeprefix("report-") for path in folder.iterdir()} == kept


def test_no_report_is_written_unless_all_may_be(host, tmp_path):
    (folder := tmp_path / "class").mkdir()
    (folder / "report-cy.html").write_text(THEIRS)
    assert "report-cy.html already exists" in host.refused(f"export reports {folder}")
    assert len(list(folder.iterdir())) == 1


def test_an_empty_edition_does_not_replace_one_that_was_exported(play, tmp_path):
    line = f"export edition {tmp_path / 'box.txt'}"
    play(f"new bulls-and-bears Ann Bob Cy edition=practice\n{line}")
    assert "already exists" in play("new bulls-and-bears Ann Bob Cy").refused(line)
