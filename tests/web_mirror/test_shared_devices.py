"""A seat never passes to another person by accident: not on a shared tablet, and not while its phone sleeps."""

from contextlib import closing

import pytest

from referee.joining import presence
from tests.support.plain_browser import Browser
from tests.support.served import fetch
from tests.web_mirror.test_coming_back import ask_for
from web_mirror.mirror import Mirror

CLASS, FAMILY = "Ada Ben Cleo Dev Eli Fay Gus Hal Ivo", "Ada Ben"
ADA, BEN = "1.0", "1.1"


def the_next_day(served, names):
    """Returns the tablet on which Ada played, and today's link for the room."""
    served.play(f"new stocks-and-bonds {names}")
    tablet = ask_for(served.link("join"), ADA)
    served.play("7\n8\nnone\nada buy 10 metro")
    served.stop()
    served.start()
    return tablet, served.link("join")


@pytest.mark.parametrize("names", [CLASS, FAMILY])
def test_the_next_person_at_a_tablet_is_asked_who_they_are_and_gets_their_own_seat(served, names):
    tablet, room = the_next_day(served, names)
    for address in (room.partition("/j/")[0], room):
        page = tablet.open(address)
        assert "Are you Ada?" in page and "$" not in page
    assert "Tap your own name" in tablet.open(room, not_me="")
    tablet.open(room, seat=BEN)
    served.play("accept")
    assert "<h1>Ben</h1>" in tablet.open(tablet.url)
    assert "Are you Ben?" in tablet.open(room)


def test_in_a_class_a_yes_waits_for_the_host_even_when_joining_is_closed(served):
    tablet, room = the_next_day(served, CLASS)
    yesterdays_link = tablet.url
    served.play("qr join off")
    page = tablet.open(room, is_me=ADA)
    assert "Waiting for the host" in page and "$" not in page
    served.play("accept")
    assert "$3,760" in tablet.open(tablet.url) and fetch(yesterdays_link).status == 404


def test_in_a_family_a_yes_goes_straight_in(served):
    tablet, room = the_next_day(served, FAMILY)
    assert "$3,760" in tablet.open(room, is_me=ADA)


def test_every_seated_page_has_a_way_out_after_which_the_browser_forgets_the_seat(served):
    tablet, room = the_next_day(served, FAMILY)
    link = tablet.url
    for page in ("", "/statement", "/code", "/pad"):
        assert "Leave this seat" in tablet.open(link + page)
    assert "Room code" in tablet.open(f"{link}/leave", sure="")
    assert "Tap your own name" in tablet.open(room)
    assert fetch(link).status == 200  # A team-mate may still be using it.


@pytest.fixture
def asleep(play):
    """A game in which Ann's phone has gone to sleep, and another has asked for her seat."""
    host = play("new stocks-and-bonds ann bob\n7\n8\nnone")
    requests = host.table.seat_requests
    host.link = host.table.links.token(ADA)
    requests.presence.saw(host.link, seconds=0)
    requests.open()
    host.stranger = requests.ask_for_seat(ADA, "stranger")
    return host


def test_a_bare_accept_never_gives_away_a_seat_that_was_in_use(asleep):
    table = asleep.table
    bob = table.seat_requests.ask_for_seat(BEN, "bob")
    table.queue.send(BEN, "a", "pass")
    for line in ("accept", "accept all"):
        assert "`accept Ann`" in asleep.play(line)
    assert bob.token and asleep.stranger.is_waiting and table.links.viewer(asleep.link) == ADA
    asleep.play("accept ann")
    assert table.links.viewer(asleep.stranger.token) == ADA and not table.links.viewer(asleep.link)


def test_an_accept_that_names_her_for_her_ticket_does_not_give_it_away_either(asleep):
    asleep.table.queue.send(ADA, "a", "buy 10 metro")
    asleep.play("accept ann\ncheck ann metro 10")
    assert asleep.stranger.is_waiting


def test_a_seat_is_still_in_use_after_a_rematch_that_its_phone_slept_through(asleep):
    asleep.table.enter("rematch")
    asleep.table.seat_requests.open()
    stranger = asleep.table.seat_requests.ask_for_seat(ADA, "stranger")
    asleep.play("accept")
    assert stranger.is_waiting


def test_someone_who_tapped_the_wrong_name_frees_the_seat_by_leaving(play, monkeypatch):
    sitting = play("new stocks-and-bonds ann bob").table
    with closing(Mirror(sitting, "127.0.0.1", 0)) as mirror:
        phone = ask_for(room := mirror.join_link(), ADA)
        phone.open(f"{phone.url}/leave", sure="")
        monkeypatch.setattr(presence, "monotonic", lambda: float("inf"))
        assert ">Ann<" in Browser().open(room)


def test_a_bankrupt_comes_back_by_the_rooms_code(served):
    served.play("new bulls-and-bears ann bob cy edition=practice\ntreasurer ann\nbill bob 90000 to bank fine")
    phone = ask_for(served.link("join"), BEN)
    served.play("accept")
    assert "You are bankrupt" in phone.open(phone.url)


def test_the_bare_address_says_that_joining_has_closed_and_a_team_mate_is_shown_the_way(served):
    served.play("new stocks-and-bonds ann bob")
    room = served.link("join")
    ask_for(room, ADA)
    assert "Add a device" in Browser().open(room) and "Add a device" in Browser().open(room, name="Ann")
    served.play("qr join off")
    assert "Joining has closed" in Browser().open(room.partition("/j/")[0])
