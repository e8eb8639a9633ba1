"""The room's code and the count of tickets, at the real console."""

import re
import time

from tests.support.host import FIRST_THROW, YEAR_ONE
from tests.support.plain_browser import Browser
from tests.support.simulations.tickets import post


def open_joining(host):
    host.enter("qr join").at("Code for everyone>")
    return re.search(r"http://\S+", host.text)[0]


def take_seat(seat_requests, player):
    phone = Browser()
    phone.open(seat_requests, seat=player)
    return phone.url


def test_the_code_makes_way_for_the_game_once_everyone_is_in(console):
    host = console("new stocks-and-bonds ann bob")
    seat_requests = open_joining(host)
    take_seat(seat_requests, "1.0")
    host.sees("1 of 2 is in. Missing: Bob")
    take_seat(seat_requests, "1.1")
    host.sees("Everyone is in.").at("Year 1 of 10 market throw>")


def test_the_code_makes_way_for_a_ticket(console):
    host = console(FIRST_THROW)
    post(take_seat(open_joining(host), "1.0"), id="a", line="sell steel")
    host.sees("Ann's ticket, `sell steel`, waits for `accept`.").at("Ann throws>")


def test_a_class_with_no_list_keeps_the_code_until_the_host_moves_on(terminal):
    host = terminal().sees("Which game").enter("1", "class", "", "").sees("room code", "Nobody is in yet.")
    Browser().open(re.search(r"http://\S+", host.text)[0], name="Ada")
    host.sees("`accept` seats 1 more: Ada").enter("").sees("1 of 1 is in.").at("Code for everyone>")


def test_the_panel_counts_the_done_the_waiting_and_the_missing_once(console):
    host = console(YEAR_ONE + "ann pass")
    host.sees("Not done: Bob Cy")
    host.enter("qr bob").at("Code for Bob>")
    bob = re.search(r"http://\S+", host.text)[0]
    post(bob, id="a", line="pass")
    host.enter("")
    host.sees("1 of 3 done. 1 ticket waiting: Bob 1 missing: Cy")
    assert "Not done" not in host.text


def test_an_enter_that_comes_just_after_the_code_has_gone_passes_nobody(console):
    host = console(YEAR_ONE)
    host.enter("qr bob").at("Code for Bob>")
    Browser().open(re.search(r"http://\S+", host.text)[0] + "/stream?poll")
    host.sees("Connected: Bob.", "Enter goes back to the game").enter("").sees("Enter passes", "Not done: Ann Bob Cy")
    host.enter("").sees("#5 Ann pass")


def test_the_host_hears_when_joining_closes_on_someone(console):
    host = console("new stocks-and-bonds ann bob")
    take_seat(open_joining(host), "1.0")
    host.sees("Missing: Bob").enter("7").sees("Joining has closed. 1 of 2 is in. `qr join` opens it again.")


def test_what_to_deal_is_said_again_after_the_code(console):
    host = console("new bulls-and-bears ann bob cy edition=practice")
    open_joining(host)
    assert "Deal each player" not in host.text
    host.enter("").sees("Deal each player $7,500")


def test_a_guess_that_is_typed_over_is_said_not_to_be_entered(console):
    host = console(YEAR_ONE).enter("bob grabs 10 metro").sees("Did you mean: Bob buy 10 Metro")
    host.enter("cy buy 10 metro").sees("Not entered: bob grabs 10 metro", "Bob $5,000 Cy $3,760")


def test_a_reopened_game_offers_the_code_and_one_enter_lets_everyone_back_in(terminal, served):
    served.play("new stocks-and-bonds ann bob")
    take_seat(served.link("join"), "1.0")
    served.play("7\n8\nnone")
    served.stop()
    host = terminal("play", served.path).sees("This game has had phones.", "No phone is connected.")
    seat_requests = open_joining(host)
    waiting = [take_seat(seat_requests, player) for player in ("1.0", "1.1")]
    host.sees("0 of 2 are in. `accept` seats 2 more: Bob Ann")
    time.sleep(1)  # A name that has only just come up is not taken as seen.
    host.enter("").sees("Let in: Ann, Bob.", "Everyone is in.")
    assert all("$5,000" in Browser().open(url) for url in waiting)


def test_accept_seats_nobody_who_came_while_a_code_hid_the_panel(console):
    host = console("new stocks-and-bonds ann bob")
    seat_requests = open_joining(host)
    host.enter("qr bob").at("Code for Bob>")
    Browser().open(seat_requests, name="Ada")
    host.enter("qr ann").at("Code for Ann>")
    host.enter("accept").sees("Nothing was accepted.", "`accept` seats 1 more: Ada")
    host.enter("accept").sees("join Ada")
