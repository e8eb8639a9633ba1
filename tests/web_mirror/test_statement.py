"""A line of a statement opens to the holdings after it, and can be questioned."""

from urllib.request import ProxyHandler, Request, build_opener

import pytest

from tests.support.host import YEAR_ONE
from tests.support.served import fetch, text_of


@pytest.fixture
def table(served):
    served.play(YEAR_ONE + "ann buy 10 valley\nbob buy 30 shady\nann buy 30 stryker\namend 5 ann buy 30 valley trim")
    return served


def test_an_entrys_page_shows_only_the_players_own_holdings_as_they_were(table):
    ann = table.link("ann")
    page = text_of(f"{ann}/entry/5")
    assert (
        "$3,850" in page
        and "10 shares at $115" in page
        and "shares at $95" not in page
        and "Amended by entry 8" in page
    )
    bobs_entry = text_of(f"{ann}/entry/6")
    assert "$3,850" in bobs_entry and "Bob" not in bobs_entry and "shares at $109" not in bobs_entry
    for missing in (f"{ann}/entry/9", f"{ann}/entry/0", f"{ann}x/entry/5", f"{table.link('table')}/entry/5"):
        with fetch(missing) as response:
            assert response.status == 404


@pytest.mark.parametrize("view", ["", "/statement"])
def test_a_line_opens_and_is_questioned_once_however_often_it_is_tapped(table, visit, view):
    ann = table.link("ann")
    page = visit(ann + view)
    with page.expect_navigation():
        page.get_by_label("Question entry 5").click()  # One tap, with the line still shut.
    assert "Ann: question 5" in table.play("tickets")
    page.goto(ann + view)
    page.click("#e5 summary")
    assert "You then had $3,850, 10 Valley." in page.inner_text("#e5")
    page.click("#e5 a")
    page.wait_for_url(f"{ann}/entry/5")
    with page.expect_navigation():
        page.click("text=Question this entry")
    table.play("accept ann")
    assert table.play("log all").count('note "Ann questions entry 5') == 1


def question(link, number):
    request = Request(f"{link}?question", f"entry={number}".encode())
    with build_opener(ProxyHandler({})).open(request, timeout=20) as response:
        return response.read().decode()


def test_a_question_can_be_asked_again_once_it_is_answered(table):
    ann = table.link("ann")
    question(ann, 5)
    table.play("answer ann it was 30")
    assert "No ticket is waiting" in table.play("tickets")
    question(ann, 5)
    assert "Ann: question 5" in table.play("tickets")
    assert "There is no entry 99" in question(ann, 99)


def test_why_shows_a_question_about_that_entry_for_as_long_as_it_waits(table):
    question(table.link("ann"), 5)
    table.play("tickets")
    assert "Ann questions entry 5" in table.play("why 5") and "questions" not in table.play("why 6")
    table.play("answer ann it was 30")
    assert "questions" not in table.play("why 5")


def test_each_player_keeps_their_own_phone_when_the_seating_is_corrected(table):
    links = {name: table.link(name) for name in ("Ann", "Bob", "Cy")}
    table.play("amend 1 new stocks-and-bonds Cy Dee Bob Ann")
    # Ann has 30 Valley at $115 and 10 Stryker at $95. Bob has 30 Shady at $109.
    for name, cash in {"Ann": "$600", "Bob": "$1,730", "Cy": "$5,000"}.items():
        page = text_of(links[name])
        assert table.link(name) == links[name] and f"<h1>{name}</h1>" in page and f'id="cash">{cash}<' in page
    assert table.link("dee") not in links.values()
    table.play("amend 1 new stocks-and-bonds Eve Bob Ann")
    assert "Not seated" in text_of(links["Cy"]) and "Eve" not in text_of(links["Cy"])
