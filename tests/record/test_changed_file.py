"""Other programs copy, replace, delete and hold the open file, and no acknowledged entry is lost."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import PurePosixPath, PureWindowsPath

import pytest

from referee.cli.common import GRAMMARS
from referee.record import folder, store
from referee.record.errors import FileTrouble
from referee.record.lock import path_locked
from referee.sitting.sitting import Sitting
from tests.record.test_record import posix, sql, verified
from tests.support.host import YEAR_ONE, referee
from tests.support.simulations.games import replayed


@pytest.fixture
def table(tmp_path, monkeypatch):
    """A game at entry 5. Beside it is `old.game`, a copy from entry 4."""
    monkeypatch.setattr(store, "_SECONDS_TO_WAIT_FOR_A_READER", 0.05)
    (tmp_path / "synced").mkdir()
    lines = [line for line in YEAR_ONE.splitlines() if line.strip()]
    with closing(replayed(lines, tmp_path / "synced" / "friday.game")) as table:
        shutil.copy(table.path, tmp_path / "old.game")
        table.enter("ann buy 10 metro")
        yield table


def add_to(path, line):
    with closing(Sitting(path, GRAMMARS, playing=True)) as other:
        other.enter(line)


def put_back_an_older_copy(path, old):
    shutil.copyfile(old, path)


def put_back_a_diverged_copy_of_equal_length(path, old):
    add_to(old, "bob buy 10 metro")
    shutil.copyfile(old, path)


def put_back_a_longer_copy(path, old):
    add_to(shutil.copyfile(path, old), "note elsewhere")
    shutil.copyfile(old, path)


def damage_the_middle(path, _):
    sql(path, "UPDATE stored_events SET topic = 'x' WHERE rowid = 3")


def write_text_over_it(path, _):
    path.write_text("a shopping list")


@pytest.mark.parametrize(
    "change",
    [
        put_back_an_older_copy,
        put_back_a_diverged_copy_of_equal_length,
        put_back_a_longer_copy,
        damage_the_middle,
        write_text_over_it,
    ],
)
def test_a_changed_file_is_left_alone_and_the_game_goes_on_in_a_new_one(table, tmp_path, change):
    first, seal = table.path, table.history.now.seal
    change(first, tmp_path / "old.game")
    theirs = first.read_bytes()
    assert str(first.with_name("friday-continued.game")) in table.enter("note six")[-1].text
    table.enter("note seven")
    assert first.read_bytes() == theirs
    assert "all 7 entries" in verified(table.path, seal)[0]
    assert table.path.resolve() in folder.saved_games()
    with pytest.raises(FileTrouble, match="open in another console"), path_locked(table.path):
        pass
    with path_locked(first):
        pass


def test_a_swap_is_noticed_on_a_disk_whose_times_are_too_coarse_to_show_it(table, tmp_path, monkeypatch):
    stamp = table.saved._file._stamp
    put_back_a_diverged_copy_of_equal_length(table.path, tmp_path / "old.game")
    monkeypatch.setattr("referee.record.file._stamp", lambda path: stamp)
    table.enter("note six")
    assert table.path.name == "friday-continued.game" and "all 6 entries" in verified(table.path)[0]


@posix
def test_the_same_game_renamed_over_the_file_is_played_on_in_silence(table, tmp_path):
    first = table.path
    shutil.copy(first, tmp_path / "sync.tmp").replace(first)
    assert "saved in" not in str(table.enter("note six"))
    assert table.path == first and "all 6 entries" in verified(first)[0]


@posix
def test_a_file_that_is_deleted_again_and_again_is_saved_beside_it_each_time(table):
    beside = table.path.parent
    for number in range(6, 10):
        table.path.unlink()
        table.enter("note again")
        assert table.path.parent == beside and f"all {number} entries" in verified(table.path)[0]


@posix
def test_a_game_whose_whole_folder_has_gone_is_saved_in_the_data_folder(table):
    shutil.rmtree(table.path.parent)
    table.make_sure_it_is_saved()
    assert table.path.parent == folder.data_folder("games") and "all 5 entries" in verified(table.path)[0]


@posix
def test_with_nowhere_to_save_the_entry_is_refused_and_a_later_try_works(table):
    shutil.rmtree(table.path.parent)
    games = folder.data_folder("games")
    games.rmdir()
    games.touch()
    with pytest.raises(FileTrouble, match="Not recorded"):
        table.enter("note six")
    with pytest.raises(FileTrouble, match="not saved anywhere"):
        table.make_sure_it_is_saved()
    games.unlink()
    table.enter("note six")
    assert "all 6 entries" in verified(table.path)[0]


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_leaving_the_console_after_the_file_was_deleted_saves_it_again(console, tmp_path):
    screen = console(YEAR_ONE)
    (tmp_path / "g.game").unlink()
    screen.keys("\x04")
    screen.exits()
    assert "g-continued.game" in "".join(screen.text.split())
    assert "all 4 entries" in verified(tmp_path / "g-continued.game")[0]


@pytest.mark.parametrize("begin", ["BEGIN", "BEGIN EXCLUSIVE"])
def test_after_another_program_lets_go_the_next_try_works(table, begin):
    first = table.path
    with closing(sqlite3.connect(first, isolation_level=None)) as other:
        other.execute(begin)
        other.execute("SELECT * FROM stored_events").fetchone()
        with pytest.raises(FileTrouble, match="Not recorded"):
            table.enter("note refused")
    table.enter("note six")
    assert table.path == first and "all 6 entries" in verified(first)[0]


def test_opening_an_older_or_diverged_copy_says_so(table, tmp_path):
    table.close()
    assert "last reached" not in referee("play", table.path, stdin="").stdout
    assert "older copy" in referee("play", tmp_path / "old.game", stdin="bob buy 10 metro").stdout
    assert "has diverged" in referee("play", table.path, stdin="note six").stdout
    assert "last reached" not in referee("play", table.path, stdin="").stdout


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\server\share\a b.game"), "file:////server/share/a%20b.game"),
        (PureWindowsPath(r"C:\games\a.game"), "file:///C:/games/a.game"),
        (PurePosixPath("/games/a.game"), "file:///games/a.game"),
    ],
)
def test_a_network_share_is_named_without_a_host_part(path, uri):
    assert store.sqlite_uri(path) == uri


def test_the_microsoft_stores_python_keeps_games_where_they_outlast_it(tmp_path):
    usual = tmp_path / "AppData" / "table-referee"
    (usual / "games").mkdir(parents=True)
    (usual / "games" / "a.game").write_text("earlier")
    from_the_store = r"C:\Program Files\WindowsApps\PythonSoftwareFoundation.Python.3.12_3.12.2800.0_x64__qbz5n2kfra8p0"
    assert folder.windows_home(usual, tmp_path, r"C:\Python312") == usual
    lasting = folder.windows_home(usual, tmp_path, from_the_store)
    assert "AppData" not in lasting.relative_to(tmp_path).parts
    assert (lasting / "games" / "a.game").read_text() == "earlier"
    assert folder.windows_home(usual, tmp_path, r"C:\Python312") == lasting
