"""A line of a statement opens to the holdings after it, and can be questioned."""

import json
import re
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from playwright.sync_api import expect

from tests.support.host import YEAR_ONE
from tests.support.served import fetch, text_of
from web_mirror.assets import VERSION

GIFT = "transfer 100 from bank to ann gift"


@pytest.fixture
def table(served):
    served.play(YEAR_ONE + "ann buy 10 valley\nbob buy 30 shady\nann buy 30 stryker\namend 5 ann buy 30 valley trim")
    return served


def test_an_entrys_page_shows_only_the_players_own_holdings_as_the_books_now_have_them(table):
    ann = table.link("ann")
    page = text_of(f"{ann}/entry/5")
    assert (
        "$1,550" in page
        and "30 shares at $115" in page
        and "shares at $95" not in page
        and "Amended by entry 8" in page
    )
    bobs_entry = text_of(f"{ann}/entry/6")
    assert "$1,550" in bobs_entry and "Bob" not in bobs_entry and "shares at $109" not in bobs_entry
    for missing in (f"{ann}/entry/9", f"{ann}/entry/0", f"{ann}x/entry/5", f"{table.link('table')}/entry/5"):
        with fetch(missing) as response:
            assert response.status == 404


@pytest.mark.parametrize("view", ["", "/statement"])
def test_a_line_opens_and_is_questioned_once_however_often_it_is_tapped(table, visit, view):
    ann = table.link("ann")
    page = visit(ann + view)
    page.get_by_label("Question entry 5").click()  # The line is still shut.
    with page.expect_navigation():
        page.click("text=Send to the host")
    assert "Ann: question 5" in table.play("tickets")
    page.goto(ann + view)
    page.click("#e5 summary")
    assert "You then had $1,550, 30 Valley." in page.inner_text("#e5")
    page.click("#e5 a")
    page.wait_for_url(f"{ann}/entry/5")
    page.click("text=Question this entry")
    with page.expect_navigation():
        page.click("text=Send to the host")
    table.play("accept ann")
    assert table.play("log all").count('note "Ann questions entry 5') == 1


@pytest.mark.parametrize("view", ["", "/statement"])
def test_a_page_that_is_sent_only_its_new_lines_reads_as_a_fresh_one_does(table, visit, view):
    address = table.link("ann") + view
    page = visit(address)
    page.click("#e8 summary")
    for lines in (GIFT, "undo", "redo", "rename bob Rob", "mute ann", f"{GIFT}\n{GIFT}"):
        seal = re.search(r"seal (\S+)", table.play(f"{lines}\nshow"))[1]
        expect(page.locator("#seal")).to_have_text(seal)
        expect(page.locator("main")).to_have_text(visit(address).text_content("main"))
        assert all(line.get_attribute("open") is not None for line in page.locator("#e8").all())
    assert "$100 from the Broker to you" in page.text_content("#e14")


def test_a_frame_names_the_lines_that_the_page_has_and_does_not_send_them_again(table):
    with fetch(table.link("ann") + "/statement/stream") as stream:
        frames = (json.loads(line[6:]) for line in stream if line.startswith(b"data: "))
        lines_shown = "".join(next(frames)["sections"]).count('<details id="e')
        table.play(GIFT)
        new, *kept = next(section for section in next(frames)["sections"] if isinstance(section, list))
    assert "$100 from the Broker to you" in new and kept == list(range(lines_shown))


def test_a_page_that_another_version_drew_loads_itself_again(table, visit):
    page = visit(table.link("ann"))
    older = (
        text_of(page.url).replace(f'data-shown="{VERSION}.', 'data-shown="').replace("<footer>", '<footer id="old">')
    )
    page.route(page.url, lambda route: route.fulfill(body=older, content_type="text/html"), times=1)
    with page.expect_response(lambda response: "/stream" in response.url and VERSION not in response.url):
        page.reload(wait_until="commit")
    expect(page.locator("#old")).to_have_count(0)
    expect(page.locator("#cash")).to_have_text("$600")


def question(link, number):
    request = Request(f"{link}/question/{number}", b"remark=")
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
