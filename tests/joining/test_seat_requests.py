"""Joining by the room's one code."""

import pytest

from referee.core.rules import Refusal
from referee.joining.room_code import WRONG_CODES_A_MINUTE

START = "new stocks-and-bonds ann bob"


@pytest.fixture
def host(play):
    host = play(START)
    host.table.seat_requests.open()
    return host


def test_a_seat_is_taken_once_until_the_host_renews_its_link(host):
    seat_requests, links = host.table.seat_requests, host.table.links
    first = seat_requests.ask_for_seat("1.0", "a").token
    assert (links.viewer(first), seat_requests.missing()) == ("1.0", {"1.1": "Bob"})
    with pytest.raises(Refusal, match="taken"):
        seat_requests.ask_for_seat("1.0", "b")
    links.token("1.0", renew=True)
    assert links.viewer(seat_requests.ask_for_seat("1.0", "b").token) == "1.0" and links.viewer(first) is None


def test_a_new_name_waits_for_the_host(host):
    seat_requests = host.table.seat_requests
    cy, rude = seat_requests.ask_to_join(" cy ", "a"), seat_requests.ask_to_join("Poo", "b")
    for name in ("Cy", "undo", "", "x" * 41):
        with pytest.raises(Refusal):
            seat_requests.ask_to_join(name, "c")
    assert "Cy asks to join" in host.play("tickets") and cy.is_waiting
    host.play('decline poo "your real name"\naccept\ncheck cy cash 5000')
    assert host.table.state.name(host.table.links.viewer(cy.token)) == "Cy"
    assert (rude.refusal, list(seat_requests.missing().values())) == ("your real name", ["Ann", "Bob"])


def test_typing_a_listed_name_leads_to_that_seat_while_it_is_free(host):
    seat_requests = host.table.seat_requests
    assert host.table.links.viewer(seat_requests.ask_to_join("bob", "a").token) == "1.1"
    with pytest.raises(Refusal):
        seat_requests.ask_to_join("BOB", "b")
    host.play("roll 7")
    seat_requests.open()
    assert seat_requests.ask_to_join("ann", "c").seat == "1.0" and seat_requests.newcomer("c").is_waiting


def test_it_closes_when_play_starts(host):
    seat_requests, secret = host.table.seat_requests, host.table.seat_requests.secret
    host.play("join Cy\nrename cy Cyd")
    assert seat_requests.room_code.admits(secret)
    host.play("roll 7")
    assert not seat_requests.room_code.admits(secret) and not seat_requests.room_code.admits("")
    with pytest.raises(Refusal):
        seat_requests.ask_for_seat("1.0", "b")
    with pytest.raises(Refusal):
        seat_requests.room_code.secret_for("", "127.0.0.1")


def test_wrong_codes_hold_up_only_the_one_who_sends_them(host):
    seat_requests = host.table.seat_requests
    for _ in range(WRONG_CODES_A_MINUTE):
        with pytest.raises(Refusal, match="not the room's code"):
            seat_requests.room_code.secret_for("000000", "127.0.0.2")
    with pytest.raises(Refusal, match="Too many"):
        seat_requests.room_code.secret_for(seat_requests.code, "127.0.0.2")
    assert seat_requests.room_code.admits(
        seat_requests.room_code.secret_for(f" {seat_requests.code[:3]}-{seat_requests.code[3:]}".lower(), "127.0.0.3")
    )


def test_a_seat_that_the_referee_plays_is_neither_offered_nor_counted(host):
    host.play("autoplay bob")
    seat_requests = host.table.seat_requests
    assert (seat_requests.missing(), seat_requests.count()) == ({"1.0": "Ann"}, "0 of 1 are in.")
    with pytest.raises(Refusal, match="taken"):
        seat_requests.ask_for_seat("1.1", "a")


def test_the_room_code_of_a_finished_game_gives_no_seat_in_its_rematch(host):
    host.play("7\n8\nnone\nann leave\njoin Cy\nfinish")
    seat_requests = host.table.seat_requests
    seat_requests.open()
    host.table.enter("rematch")
    with pytest.raises(Refusal, match="closed"):
        seat_requests.ask_for_seat("1.0", "a")


def test_a_double_tap_gets_the_first_answer_but_someone_whose_joining_was_undone_may_ask_again(host):
    seat_requests = host.table.seat_requests
    cy = seat_requests.ask_to_join("Cy", "a")
    host.play("accept")
    assert seat_requests.ask_to_join("Cy", "a").token == cy.token != ""
    host.play("undo")
    assert seat_requests.ask_to_join("Cy", "a").is_waiting


def test_a_listed_name_may_be_typed_with_the_nearest_keys(play):
    table = play("new stocks-and-bonds Ann Søren").table
    table.seat_requests.open()
    assert table.state.name(table.links.viewer(table.seat_requests.ask_to_join("soren", "a").token)) == "Søren"
