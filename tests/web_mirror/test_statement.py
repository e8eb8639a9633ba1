"""A line of a statement opens to the holdings after it, and can be questioned."""

import pytest

from tests.support.host import YEAR_ONE
from tests.support.served import chromium, fetch, find_chromium, text_of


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


@pytest.mark.skipif(not find_chromium(), reason="No Chromium on PATH.")
@pytest.mark.parametrize("view", ["", "/statement"])
def test_a_line_opens_and_is_questioned_once_however_often_it_is_tapped(table, view):
    ann = table.link("ann")
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 360, "height": 640})
        page.goto(ann + view)
        page.click("#e5 summary")
        with page.expect_response(lambda response: response.url.endswith("/tickets")):
            page.click("#e5 button")
        page.wait_for_load_state()
        page.goto(ann + view)
        page.click("#e5 summary")
        page.click("#e5 a")
        page.wait_for_url(f"{ann}/entry/5")
        with page.expect_response(lambda response: response.url.endswith("/tickets")):
            page.click("text=Question this entry")
    table.play("accept")
    assert table.play("log all").count('note "Ann questions entry 5') == 1
