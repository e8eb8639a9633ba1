"""The host's page closes one game and opens another, while phones and the projector stay open."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from referee.core.state import TABLE
from tests.support.classroom import TELEVISION
from tests.support.host import YEAR_ONE
from tests.support.served import fetch
from web_mirror.between_games import Projector
from web_mirror.mirror import Mirror

NEXT_CLASS = "new stocks-and-bonds dee eve\ntitle Second"


def test_the_projector_follows_to_the_next_game_and_a_phone_waits_for_its_own(play, visit):
    first, second = play(YEAR_ONE).table, play(NEXT_CLASS).table
    with closing(Mirror(first, "127.0.0.1", 0)) as mirror:
        phone, projector = visit(mirror.link("1.0")), visit(mirror.link(TABLE), TELEVISION)
        while len(first.seat_requests.presence.connected()) < 2:
            phone.wait_for_timeout(50)
        mirror.attach(None)
        expect(phone.locator("#stopped")).to_be_visible()
        expect(phone.locator("#revoked")).to_be_hidden()
        assert b"No game is open" in fetch(phone.url).read()
        mirror.attach(first)
        expect(phone.locator("#stale")).to_be_hidden()
        mirror.attach(second)
        expect(projector.locator(".banner")).to_contain_text("Second")
        expect(phone.locator("#revoked")).to_be_visible()


@pytest.mark.parametrize(("address", "follows"), [("127.0.0.1", True), ("192.168.1.7", False)])
def test_only_a_table_screen_on_this_computer_follows(play, address, follows):
    first, second, projector = play(YEAR_ONE).table, play(NEXT_CLASS).table, Projector()
    path = f"/{first.links.token(TABLE)}/stream"
    projector.follow({"REMOTE_ADDR": "127.0.0.1", "PATH_INFO": path}, first)
    projector.next_game()
    projector.follow(request := {"REMOTE_ADDR": address, "PATH_INFO": path}, second)
    assert (request["PATH_INFO"] != path) == follows
