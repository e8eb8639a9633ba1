"""A tunnel that is down, or a school's filter, answers in the referee's place. A page must take that for silence."""

import pytest
from playwright.sync_api import expect

from tests.support.classroom import TELEVISION, tap
from tests.support.host import YEAR_ONE


@pytest.mark.parametrize("status", [200, 403, 404])
def test_a_ticket_outlasts_answers_that_are_not_the_referees(served, visit, status):
    served.play(YEAR_ONE + "tickets auto")
    page = visit(served.link("ann"))
    tap(page, "Buy", "Metro", "+10")
    page.route("**/*", lambda route: route.fulfill(status=status, content_type="text/html", body="<h1>Blocked</h1>"))
    page.evaluate("dispatchEvent(new Event('online'))")
    page.get_by_role("button", name="Send", exact=True).click()
    expect(page.locator("#sending")).to_contain_text("Still trying")
    expect(page.locator("#stale")).to_be_visible()
    expect(page.locator("#revoked")).to_be_hidden()
    page.unroute("**/*")
    expect(page.locator("#cash")).to_have_text("$3,760")


def test_a_table_screen_that_may_stay_awake_only_after_a_tap_asks_for_one(served, visit):
    served.play(YEAR_ONE)
    page = visit("about:blank", TELEVISION)
    page.add_init_script(
        """addEventListener("click", () => (window.tapped = true), true);
        navigator.wakeLock.request = async () => { if (!window.tapped) throw new Error(); window.awake = true; };"""
    )
    page.goto(served.link("table"))
    page.get_by_role("button", name="keep this screen awake").click()
    expect(page.locator("#keep-awake")).to_be_hidden()
    assert page.evaluate("window.awake")
