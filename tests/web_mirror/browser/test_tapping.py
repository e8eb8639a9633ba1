"""Tickets and joining, by tapping in real Chromium."""

import re

from playwright.sync_api import expect

from tests.support.classroom import PHONE, TELEVISION, play_a_lesson, tap
from tests.support.host import BOX, YEAR_ONE
from tests.support.served import fetch


def test_a_class_that_taps_gets_the_same_books_as_one_that_is_typed(browser, tmp_path):
    tapped, typed = play_a_lesson(browser, tmp_path, pupils=3, years=3)
    assert tapped == typed


def test_a_ticket_survives_an_update_a_reload_lost_wifi_and_a_double_tap(served, visit, tmp_path):
    served.play(YEAR_ONE + "tickets auto")
    page = visit(served.link("ann"), PHONE)
    tap(page, "Buy", "Metro", "+10", "+10")
    served.play("bob buy 10 shady")
    page.reload()
    expect(page.locator("#outcome")).to_have_text("Cash left: $2,520")  # 20 shares at $124.
    page.screenshot(path=tmp_path / "pad.png")
    page.context.set_offline(True)
    page.get_by_role("button", name="Send", exact=True).dblclick()
    expect(page.locator("#sending")).to_contain_text("Still trying")
    page.context.set_offline(False)
    page.reload()
    expect(page.locator("#receipt")).to_contain_text("Entered as #6")
    expect(page.locator("#cash")).to_have_text("$2,520")
    assert page.inner_text("#seal").startswith("6-")


def test_a_ticket_is_made_and_withdrawn_with_javascript_off(served, visit):
    served.play(YEAR_ONE)
    page = visit(served.link("ann"), PHONE, java_script_enabled=False)
    for label in ("Buy", "Metro $124", "+10", "Send"):
        with page.expect_navigation():
            page.get_by_role("button", name=label, exact=True).click()
    assert "Waiting: buy 10 Metro" in page.inner_text("#tray")
    page.get_by_role("button", name="Withdraw").click()
    expect(page.locator("main")).to_contain_text("withdrew it")


def test_a_newcomer_joins_by_the_room_code_and_gets_the_seat_back(served, visit, tmp_path):
    served.play("new stocks-and-bonds ann bob")
    table = visit(served.link("table"), TELEVISION)
    address = served.link("join").partition("/j/")[0]
    expect(table.locator("#missing")).to_have_text("Missing: Ann, Bob")
    table.screenshot(path=tmp_path / "join-code.png")
    page = visit(address, PHONE)
    page.get_by_label("Room code").fill(table.inner_text("#room-code").lower())
    page.get_by_role("button", name="Join").click()
    page.get_by_label("Type your name").fill("Dee")
    page.get_by_role("button", name="Ask to join").click()
    expect(table.locator("#count")).to_contain_text("1 waiting")
    served.play("accept")
    expect(page.locator("#cash")).to_have_text("$5,000")
    served.play("roll 7\ntimer 90")
    expect(table.locator("#join-code")).to_have_count(0)
    expect(page.locator("#timer")).to_have_text(re.compile(r"1:\d\d"))
    assert fetch(address).status == 404
    page.goto(address)
    page.get_by_role("button", name="Yes, I am Dee").click()
    expect(page.locator("h1")).to_have_text("Dee")
    served.link("dee new")
    assert page.goto(address).status == 404


def test_four_pages_play_bulls_and_bears_to_a_bankruptcy(served, visit, tmp_path):
    spaces = "teach space 3: sell steel\nteach space 4: seat\nteach space 5: pay 8000\nteach space 6: pay 50000"
    served.play(f"new bulls-and-bears ann bob cy dee {BOX} treasurer ann\n{spaces}\ntickets auto")
    ann, bob, cy, dee = (visit(served.link(name), PHONE) for name in ("ann", "bob", "cy", "dee"))

    def throw(page, first, second):
        tap(page, "Throw")
        page.click(f"[value='First {first}']")
        page.click(f"[value='Second {second}']")
        tap(page, "Send")

    tap(ann, "Offer", "Bob", "Acme", "Get 500")
    ann.screenshot(path=tmp_path / "offer.png")
    tap(ann, "Send the offer")
    expect(bob.locator("#tray")).to_contain_text("Ann offers you 1 Acme Copper for $500.")
    bob.screenshot(path=tmp_path / "agree.png")
    tap(bob, "Agree")
    expect(ann.locator("#cash")).to_have_text("$8,000")
    throw(ann, 1, 2)
    tap(ann, "Settle", "Sell to the Exchange")
    expect(ann.locator("#cash")).to_have_text("$8,300")
    throw(bob, 1, 3)
    expect(bob.locator("#cash")).to_have_text("$6,500")
    throw(cy, 2, 3)
    expect(cy.locator(".yours")).to_contain_text("$500")
    tap(cy, "Sell", "Cover my bill", "Send")
    throw(dee, 2, 4)
    expect(dee.locator("header")).to_contain_text("You are bankrupt")


def test_a_phone_follows_a_rematch_with_no_warning(served, visit):
    served.play(YEAR_ONE + "ann buy 10 metro\nfinish")
    page = visit(served.link("ann"), PHONE)
    served.play("rematch")
    expect(page.locator("#cash")).to_have_text("$5,000")
    expect(page.locator("#stale")).to_be_hidden()
    expect(page.locator("#lost")).to_be_hidden()


def test_a_link_that_has_ended_says_so_on_a_page_of_its_own(served, visit):
    served.play(YEAR_ONE)
    page = visit(served.link("ann"))
    tap(page, "Buy", "Metro", "+10")
    served.link("ann new")
    expect(page.locator("#revoked")).to_be_visible()
    told = "This link no longer works. Ask the host for a new code. Join with the room code"
    assert page.inner_text("body").split() == told.split()
    assert page.reload().status == 404
    expect(page.locator("h1")).to_have_text("This link no longer works")
    page.click("text=Join with the room code")
    expect(page.locator("h1")).to_have_text("Joining has closed")
    served.link("join")
    page.click("text=Try again")
    expect(page.get_by_label("Room code")).to_be_visible()


def test_only_the_table_screen_asks_to_stay_awake_and_asks_again_when_it_returns(served, visit):
    served.play(YEAR_ONE)
    page = visit("about:blank")
    page.add_init_script("window.asked = []; navigator.wakeLock.request = async (kind) => asked.push(kind);")
    for viewer, asked in (("ann", []), ("table", ["screen", "screen"])):
        page.goto(served.link(viewer))
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        assert page.evaluate("asked") == asked
