"""A link belongs to one seating of one person, in every copy of a game."""

import shutil
from contextlib import closing

import pytest

from referee.cli.common import GRAMMARS
from referee.record.errors import FileTrouble
from referee.record.folder import data_folder
from referee.sitting.sitting import Sitting
from tests.support.host import YEAR_ONE


@pytest.fixture
def copies(play, tmp_path):
    one = play(YEAR_ONE).table
    with closing(Sitting(shutil.copy(one.path, tmp_path / "copy.game"), GRAMMARS, playing=True)) as other:
        yield one, other


def test_a_latecomers_link_never_opens_the_page_of_whoever_has_that_seat_in_a_copy(copies):
    one, other = copies
    one.enter("join Dee")
    other.enter("join Eve")
    dees, eves = one.links.token("5.0"), other.links.token("5.0")
    assert (one.links.viewer(dees), other.links.viewer(eves)) == ("5.0", "5.0")
    assert (other.links.viewer(dees), one.links.viewer(eves)) == (None, None)


def test_two_consoles_never_undo_each_others_links(copies):
    one, other = copies
    revoked = one.links.token("1.0")
    assert other.links.viewer(revoked) == "1.0"
    renewed, bobs = one.links.token("1.0", renew=True), other.links.token("1.1")
    for table in copies:
        assert [table.links.viewer(token) for token in (revoked, renewed, bobs)] == [None, "1.0", "1.1"]


@pytest.mark.parametrize("ended_in", ["the first game", "the rematch"])
def test_a_link_that_is_ended_is_ended_in_every_game_that_shared_it(play, ended_in):
    second = play(YEAR_ONE + "finish").table
    path, ann, bob = second.path, second.links.token("1.0"), second.links.token("1.1")
    second.enter("rematch")
    with closing(Sitting(path, GRAMMARS, playing=True)) as first:
        (second if ended_in == "the rematch" else first).links.token("1.0", renew=True)
        assert [game.links.viewer(ann) for game in (first, second)] == [None, None]
        first.enter("rematch")
        assert (first.links.viewer(ann), first.links.viewer(bob)) == (None, "1.1")


def test_followers_hear_only_of_a_link_that_has_ended(play):
    links, ended = play(YEAR_ONE).table.links, []
    links.on_ended.append(ended.append)
    links.token("1.0"), links.token("1.0"), links.token("1.1"), links.token("1.0", renew=True)
    assert ended == ["1.0"]


def test_a_game_goes_on_when_its_links_cannot_be_read_and_a_failed_write_is_told(play, tmp_path):
    (data_folder("links") / "links.sqlite").mkdir()
    host = play(YEAR_ONE + "ann buy 10 metro\ncheck ann cash 3760")
    assert not host.table.links.any_given()
    with pytest.raises(FileTrouble, match="The links cannot be saved"):
        host.table.links.token("1.0")
