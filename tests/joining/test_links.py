"""A link belongs to one seating of one person, in every copy of a game."""

import shutil
from contextlib import closing

import pytest

from referee.cli.common import GRAMMARS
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
