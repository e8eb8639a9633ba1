"""The main pages in WebKit, which every iPhone uses, and in Firefox."""

import pytest

from tests.support.engine_page import page
from tests.support.host import FIRST_THROW, YEAR_ONE
from tests.support.simulations.tickets import post

__all__ = ["page"]


@pytest.mark.parametrize(
    ("game", "entries", "before", "after", "bobs_cash"),
    [
        (YEAR_ONE, "bob buy 10 shady\nann buy 10 metro", "$5,000", "$3,760", "3,910"),
        (FIRST_THROW, "bob sell kodak\nann sell steel", "$7,500", "$8,000", "8,300"),
    ],
    ids=["stocks-and-bonds", "bulls-and-bears"],
)
def test_a_page_follows_the_game_with_only_its_own_figures_and_says_when_it_cannot(
    page, served, game, entries, before, after, bobs_cash
):
    served.play(game)
    page.visit(served.link("ann"))
    page.shows("#cash", before)
    served.play(entries)
    page.shows("#cash", after)
    assert bobs_cash not in page.text("body")
    served.play("undo")
    page.shows("#cash", before)
    served.stop()
    page.shows("#stale", "Out of date")


def test_the_table_screen_follows_the_game(page, served):
    served.play(YEAR_ONE)
    page.visit(served.link("table"))
    page.shows("main", "124")
    served.play("ann buy 10 metro")
    page.shows("#seal", "5-")
    assert "3,760" not in page.text("body")


def _send_ten_metro(page, served, tickets):
    served.play(f"{YEAR_ONE}tickets {tickets}")
    page.visit(served.link("ann"))
    page.tap("#action-bar", "Buy", until=("#sheet", "Buy max"))
    page.tap("#sheet .keys", "Metro", until=("#sheet [aria-pressed=true]", "Metro"))
    assert page.press("#sheet .keys", "+10")
    page.shows("#outcome", "3,760")
    page.tap("#sheet .buttons", "", until=("#panel", "10 Metro"))


def test_a_ticket_made_on_the_pad_is_entered_once(page, served):
    _send_ten_metro(page, served, "auto")
    page.shows("#cash", "$3,760")
    assert "Checked" in served.play("check ann metro 10")


def test_a_ticket_waits_for_the_host_and_outlasts_a_reload(page, served):
    _send_ten_metro(page, served, "ask")
    page.visit(served.link("ann"))
    page.shows("#tray", "Waiting")
    assert "$5,000" in page.text("#cash")
    served.play("accept ann")
    page.shows("#cash", "$3,760")


def test_a_throw_is_tapped_and_an_offer_is_agreed(page, served):
    served.play(FIRST_THROW + "teach space 3: pay 500\ntickets auto")
    page.visit(served.link("ann"))
    page.tap("#action-bar", "Throw", until=("#sheet", "Second die"))
    assert page.press("[aria-label='First die']", "1") and page.press("[aria-label='Second die']", "2")
    page.shows("#order", "You threw 1 and 2")
    page.tap("#sheet .buttons", "Send", until=("#cash", "$7,000"))
    post(served.link("bob"), id="a", line="sell kodak to ann for 900")
    page.shows("#tray", "Bob offers you 1 Eastman Kodak for $900")
    page.tap("#tray", "Agree", until=("#cash", "$6,100"))


def test_a_replaced_link_takes_its_figures_off_the_page(page, served):
    served.play(YEAR_ONE)
    page.visit(served.link("ann"))
    page.shows("#cash", "$5,000")
    served.play("qr ann new")
    page.shows("#revoked", "no longer works")
    assert "5,000" not in page.text("body")
