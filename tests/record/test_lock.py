"""One console plays a game at a time, however a second one comes at the file."""

import os
import shutil
from threading import Thread

import pytest

from referee.record import lock
from referee.record.folder import data_folder, key_of
from tests.support.host import YEAR_ONE, referee

posix_only = pytest.mark.skipif(os.name != "posix", reason="Windows lets nobody move an open file")


def is_turned_away(path, **variables):
    second = referee("play", path, stdin="note from a second console", env=os.environ | variables)
    return second.returncode == 1 and "open in another console" in second.stderr


def test_a_hard_link_or_another_data_folder_lets_no_second_console_in(play, tmp_path):
    host, elsewhere = play(YEAR_ONE), {"REFEREE_HOME": str(tmp_path / "other"), "HOME": str(tmp_path / "home")}
    (tmp_path / "link.game").hardlink_to(host.path)
    assert is_turned_away(tmp_path / "link.game")
    assert is_turned_away(host.path, **elsewhere)
    assert is_turned_away(tmp_path / "link.game", **elsewhere)
    host.close()
    assert not is_turned_away(tmp_path / "link.game", **elsewhere)


def test_another_temporary_folder_lets_no_second_console_in(play, tmp_path):
    host = play(YEAR_ONE)
    (elsewhere := tmp_path / "elsewhere").mkdir()
    assert is_turned_away(host.path, TMPDIR=str(elsewhere), TEMP=str(elsewhere))
    assert is_turned_away(host.path, TMPDIR=str(elsewhere), TEMP=str(elsewhere), REFEREE_HOME=str(elsewhere))


@posix_only
def test_the_lock_outlasts_a_cleaning_of_the_temporary_folder(play):
    host = play(YEAR_ONE)
    status = host.path.stat()
    for name in (key_of(host.path), f"{status.st_dev}-{status.st_ino}"):
        (next(lock._temporary_folder()) / name).unlink()
    assert is_turned_away(host.path)


def test_rubbish_in_a_lock_file_keeps_nobody_out(play):
    host = play(YEAR_ONE)
    host.close()
    (data_folder("locks") / key_of(host.path)).write_bytes(b"rubbish" * 100)
    assert referee("play", host.path, stdin="note hello").returncode == 0


def test_a_copy_is_a_file_of_its_own(play, tmp_path):
    assert not is_turned_away(shutil.copy(play(YEAR_ONE).path, tmp_path / "copy.game"))


@posix_only
def test_the_lock_follows_a_file_that_is_swapped_in_or_renamed(play, tmp_path):
    host = play(YEAR_ONE)
    shutil.copy(host.path, tmp_path / "synced").replace(host.path)
    assert is_turned_away(host.path)
    host.play("note after the swap")
    assert is_turned_away(host.path.rename(tmp_path / "renamed.game"))


@posix_only
def test_a_file_that_the_game_has_left_is_free_whichever_thread_moved_on(play, tmp_path):
    host = play(YEAR_ONE)
    away = host.path.rename(tmp_path / "away.game")
    ticket = Thread(target=host.play, args=["ann buy 10 metro"])
    ticket.start()
    ticket.join()
    assert not is_turned_away(away.rename(host.path))
    assert is_turned_away(host.table.path)
