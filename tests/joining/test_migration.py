"""Links made by each release, in the files that it really wrote, go on working."""

import os
import re
import shutil
from contextlib import closing

import pytest

from referee.cli.common import GRAMMARS
from referee.sitting.sitting import Sitting
from tests.support.host import YEAR_ONE
from tests.support.releases import RELEASES, released
from tests.support.served import Served, text_of


def links_in(run):
    assert run.returncode == 0, run.stderr
    return re.findall(r"http://\S+", run.stdout)


def token_of(link):
    return link.rsplit("/", 1)[1]


def opened(path):
    return closing(Sitting(path, GRAMMARS, playing=True))


def old_files(tmp_path):
    return list((tmp_path / "data" / "links").glob("*.json"))


@pytest.mark.parametrize("formats", [[1], [2], [1, 2]], ids=str)
def test_every_link_opens_its_own_page_at_its_old_address_and_is_moved_once(formats, tmp_path):
    path, (first, *later) = tmp_path / "g.game", [released(number, tmp_path) for number in formats]
    ann, dee, table = links_in(first("play", path, stdin=f"{YEAR_ONE}join Dee\nqr ann\nqr dee\nqr table"))
    for release in later:
        links_in(release("play", path, stdin="qr bob"))
    assert old_files(tmp_path)
    for _ in range(2):
        served = Served(path)
        served.play("")
        assert "<h1>Ann</h1>" in text_of(ann) and "<h1>Dee</h1>" in text_of(dee) and "Stock Board" in text_of(table)
        assert not old_files(tmp_path) and not served.stop()


@pytest.mark.parametrize("file_format", RELEASES)
def test_opening_another_copy_first_neither_loses_a_latecomers_link_nor_gives_it_away(file_format, tmp_path):
    release, path, copy = released(file_format, tmp_path), tmp_path / "g.game", tmp_path / "copy.game"
    release("play", path, stdin=YEAR_ONE)
    shutil.copy(path, copy)
    ann, dee = map(token_of, links_in(release("play", path, stdin="join Dee\nqr ann\nqr dee")))
    with opened(copy) as other:
        assert (other.links.viewer(ann), other.links.viewer(dee)) == ("1.0", None)
        new_ann = other.links.token("1.0", renew=True)
    with opened(path) as one:
        assert [one.links.viewer(token) for token in (ann, new_ann, dee)] == [None, "1.0", "5.0"]
    with opened(copy) as other:
        other.enter("join Eve")
        assert other.links.viewer(dee) is None


def test_a_link_under_a_bare_id_is_not_for_someone_who_was_seated_after_it_was_made(tmp_path):
    release, path, copy = released(1, tmp_path), tmp_path / "g.game", tmp_path / "copy.game"
    release("play", path, stdin=YEAR_ONE)
    shutil.copy(path, copy)
    (dee,) = map(token_of, links_in(release("play", path, stdin="join Dee\nqr dee")))
    (file,) = old_files(tmp_path)
    os.utime(file, (0, file.stat().st_mtime - 60))
    with opened(copy) as other:
        other.enter("join Eve")
    with opened(copy) as other:
        assert (other.state.name("5.0"), other.links.viewer(dee)) == ("Eve", None)


def test_a_link_ended_in_a_rematch_does_not_come_back_with_the_first_games_file(tmp_path):
    path = tmp_path / "g.game"
    run = released(2, tmp_path)("play", path, stdin=f"{YEAR_ONE}qr ann\nqr bob\ntickets auto\nfinish\nrematch")
    ann, bob = map(token_of, links_in(run))
    (rematch,) = (tmp_path / "data" / "games").glob("*.game")
    with opened(rematch) as second:
        assert (second.links.viewer(ann), second.queue.mode) == ("1.0", "auto")
        second.enter("rename ann Anna")
        second.links.token("1.0", renew=True)
    with opened(path) as first:
        assert (first.links.viewer(ann), first.links.viewer(bob)) == (None, "1.1")
