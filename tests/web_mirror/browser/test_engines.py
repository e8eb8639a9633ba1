"""The main pages in WebKit, which every iPhone uses, and in Firefox."""

import os
import shutil

import pytest

from tests.support import engines
from tests.support.engines import eventually
from tests.support.host import FIRST_THROW, YEAR_ONE
from tests.support.simulations.tickets import post

ENGINES = {"webkit": (engines.webkit, "WebKitWebDriver"), "firefox": (engines.firefox, "firefox-esr")}
_TEXT = "const found = document.querySelector(arguments[0]); return found && !found.hidden ? found.innerText : '';"
_PRESS = """
const buttons = Array.from(document.querySelectorAll(arguments[0] + ' button'));
const button = buttons.find((one) => one.textContent.trim().startsWith(arguments[1]) && !one.disabled);
if (button) button.click();
return Boolean(button);
"""


class Page:
    def __init__(self, browser):
        self.visit, self._run = browser.visit, browser.run

    def text(self, selector):
        return self._run(_TEXT, selector)

    def shows(self, selector, text):
        eventually(lambda: text in self.text(selector), f"{text!r} in {selector}")

    def press(self, within, label):
        return self._run(_PRESS, within, label)

    def tap(self, within, label, until):
        """A page ignores a tap on a button that has only just appeared, so this taps until one takes effect."""
        selector, text = until

        def took_effect():
            self.press(within, label)
            return text in self.text(selector)

        eventually(took_effect, f"a tap on {label!r} to show {text!r}")


@pytest.fixture(scope="module", params=ENGINES)
def page(request, tmp_path_factory):
    start, program = ENGINES[request.param]
    if not shutil.which(program):
        assert not os.environ.get("CI"), f"CI must have {program} on its PATH."
        pytest.skip(f"No {program} on PATH.")
    with start(tmp_path_factory.mktemp(request.param)) as browser:
        yield Page(browser)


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
