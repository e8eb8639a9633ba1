"""Seats in a game that is under way, as phones meet them. In Year 1 Metro is at $124."""

import re
import shutil
import socket
from contextlib import closing
from threading import Thread

import pytest
from playwright.sync_api import expect

from referee.joining.links import Links
from tests.support.host import FIRST_THROW, YEAR_ONE
from tests.support.plain_browser import Browser
from tests.support.served import Served, fetch, text_of
from tests.support.simulations.tickets import post
from web_mirror.mirror import Mirror


def ask_for(join_link, seat):
    phone = Browser()
    phone.open(join_link)
    phone.text = phone.open(join_link, seat=seat)
    return phone


def test_26_pupils_are_back_at_another_address_with_one_code_and_one_accept(served):
    names = [f"Pupil{letter}" for letter in "abcdefghijklmnopqrstuvwxyz"]
    served.play(f"new stocks-and-bonds {' '.join(names)}")
    join_link = served.link("join")
    old = [ask_for(join_link, f"1.{place}").url for place in range(26)]
    served.play("7\n8\nnone\npupilc buy 10 metro")
    served.stop()
    with socket.create_server(("127.0.0.1", int(join_link.split(":")[2].split("/")[0]))):
        today = Served(served.path)
        said = today.play("qr join")
    join_link = re.search(r"http://\S+", said)[0]
    assert "0 of 26" in text_of(today.link("table"))
    phones = [ask_for(join_link, f"1.{place}") for place in range(26)]
    assert all("Waiting for the host" in phone.text and "$" not in phone.text for phone in phones)
    said += today.play("accept")
    assert "This game has had phones" in said
    for name, phone, link in zip(names, phones, old, strict=True):
        page = phone.open(phone.url)
        assert f"<h1>{name}</h1>" in page and ("$3,760" in page) == (name == "Pupilc")
        assert fetch(f"{join_link.split('/j/')[0]}/{link.rsplit('/')[-1]}").status == 404
    assert not today.stop()


@pytest.mark.parametrize("game", [YEAR_ONE, YEAR_ONE + "undo to 1", FIRST_THROW + "ann sell steel"])
def test_once_play_has_begun_even_a_seat_that_never_had_a_phone_waits_for_the_host(served, game):
    served.play(game)
    phone = ask_for(served.link("join"), "1.0")
    assert "Waiting for the host" in phone.text and "$" not in phone.open(phone.url)
    served.play('decline ann "not you"')
    assert "not you" in phone.open(phone.url)


def test_before_play_a_seat_from_an_earlier_sitting_waits_and_a_browser_with_its_link_says_yes(served):
    served.play(FIRST_THROW)
    ann = ask_for(served.link("join"), "1.0")
    assert "<h1>Ann</h1>" in ann.text
    served.stop()
    served.start()
    join_link = served.link("join")
    assert "Waiting for the host" in ask_for(join_link, "1.0").text and "<h1>Bob</h1>" in ask_for(join_link, "1.1").text
    assert "<h1>Ann</h1>" in ann.open(join_link, is_me="1.0")


def test_a_connected_seat_is_neither_asked_for_nor_handed_over(served):
    served.play(YEAR_ONE)
    ann, join_link = served.link("ann"), served.link("join")
    early = ask_for(join_link, "1.0")
    with fetch(f"{ann}/stream"):
        assert "That seat is taken" in ask_for(join_link, "1.0").text
        served.play("accept")
    assert "Another phone is connected" in early.open(early.url) and "$5,000" in text_of(ann)


def test_accept_takes_neither_of_two_who_ask_for_one_seat_until_one_withdraws(served):
    served.play(YEAR_ONE)
    join_link = served.link("join")
    ann, other, bob = (ask_for(join_link, seat) for seat in ("1.0", "1.0", "1.1"))
    ann.open(join_link, seat="1.0")  # A double tap is not a third phone.
    assert "More than one phone asks for Ann's seat" in served.play("accept")
    assert ["$5,000" in phone.open(phone.url) for phone in (ann, other, bob)] == [False, False, True]
    assert "Tap your own name" in other.open(other.url, not_me="")
    served.play("accept")
    assert "<h1>Ann</h1>" in ann.open(ann.url)


def test_a_new_code_turns_away_those_who_ask_for_that_seat(served):
    served.play(YEAR_ONE)
    phones = [ask_for(served.link("join"), "1.0") for _ in range(2)]
    ann = served.link("ann new")
    served.play("accept")
    assert all("Not seated" in phone.open(phone.url) for phone in phones) and "$5,000" in text_of(ann)


@pytest.mark.parametrize("sign_of_life", ["/stream?poll", "?reloaded"])
def test_only_a_page_that_is_really_open_takes_a_seat(served, sign_of_life):
    served.play("new stocks-and-bonds ann bob")
    ann, join_link = served.link("ann"), served.link("join")
    assert "<h1>Ann</h1>" in text_of(ann) and ">Ann<" in text_of(join_link)
    text_of(ann + sign_of_life)
    assert ">Ann<" not in text_of(join_link)


def test_a_request_in_the_middle_of_a_rematch_gets_its_own_players_page(play, monkeypatch):
    sitting = play("new stocks-and-bonds ann bob cy\n7\n8\nnone\nann leave\nfinish").table
    pages, asking, inherit = [], [], Links.__init__
    with closing(Mirror(sitting, "127.0.0.1", 0)) as mirror:
        bob = mirror.link("1.1")  # That id is about to be Cy's.

        def ask_between_the_history_and_the_links(*arguments):
            for page in ("", "/statement", "/code", "/stream?poll"):
                asking.append(Thread(target=lambda url=bob + page: pages.append(text_of(url))))
                asking[-1].start()
                asking[-1].join(0.1)
            inherit(*arguments)

        monkeypatch.setattr(Links, "__init__", ask_between_the_history_and_the_links)
        sitting.enter("rematch")
        for thread in asking:
            thread.join()
    assert len(pages) == 4 and all("<h1>Bob" in page for page in pages)


def test_a_second_device_scans_the_players_own_code_and_sees_the_same_tickets(served, visit):
    import zxingcpp
    from PIL import Image

    served.play(YEAR_ONE)
    first = visit(served.link("ann"))
    first.click("text=Add a device")
    picture = served.path.with_suffix(".png")
    first.screenshot(path=picture)
    link = zxingcpp.read_barcodes(Image.open(picture))[0].text
    second = visit(link)
    post(served.link("ann"), id="a", line="buy 10 metro")
    expect(second.locator("#tray")).to_contain_text("buy 10 Metro")
    served.play("qr ann new")
    expect(first.locator("h1")).to_have_text("This link no longer works")


def test_a_latecomer_who_is_missing_from_an_older_copy_is_told_that_the_record_has_changed(served, visit, tmp_path):
    served.play(YEAR_ONE)
    shutil.copy(served.path, tmp_path / "earlier.game")
    served.play("join Dee")
    page = visit(served.link("dee"))
    served.stop()
    shutil.copy(tmp_path / "earlier.game", served.path)
    served.start()
    served.play("join Eve")
    expect(page.locator("#changed")).to_be_visible()
    assert "$" not in page.inner_text("body") and "no longer works" not in page.inner_text("body")
    page.reload()
    expect(page.locator("h1")).to_have_text("The record has changed")
