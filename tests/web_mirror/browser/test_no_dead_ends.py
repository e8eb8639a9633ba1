"""A phone's page in real Chromium: Back, questions, old receipts, a screen reader and a zoomed screen."""

import pytest
from playwright.sync_api import expect

from tests.support.classroom import tap
from tests.support.host import FIRST_THROW, YEAR_ONE
from tests.support.simulations.tickets import post

_BROKEN_WORDS = """(within) => {
  const broken = [], walker = document.createTreeWalker(document.querySelector(within), NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    for (const word of walker.currentNode.data.matchAll(/[\\p{L}\\d$,]+/gu)) {
      const range = new Range();
      range.setStart(walker.currentNode, word.index);
      range.setEnd(walker.currentNode, word.index + word[0].length);
      if (range.getClientRects().length > 1) broken.push(word[0]);
    }
  }
  return broken;
}"""


def test_back_closes_a_pad_and_a_closed_pad_leaves_no_step_behind(served, visit):
    served.play(YEAR_ONE + "tickets auto")
    page = visit(f"{served.link('ann')}/code")
    page.click("text=Back to my page")
    tap(page, "Buy", "Metro", "+10")
    page.go_back()
    expect(page.locator("#sheet")).to_be_hidden()
    tap(page, "Buy", "Send")
    expect(page.locator("#cash")).to_have_text("$3,760")
    page.go_back()
    assert page.url.endswith("/code")


def test_a_tap_while_a_ticket_is_unanswered_is_not_dropped_in_silence(served, visit):
    served.play(YEAR_ONE + "tickets auto")
    page = visit(served.link("ann"))
    page.route("**/tickets", lambda route: route.abort())
    tap(page, "Buy", "Metro", "+10", "Send", "Buy", "Valley", "+10", "Send")
    expect(page.locator("#sending")).to_contain_text("That was not sent")
    page.unroute("**/tickets")
    expect(page.locator("#sending")).to_contain_text("Tap again")
    tap(page, "Send")
    expect(page.locator("#cash")).to_have_text("$2,610")  # Ten at $124, and ten at $115.


def test_a_question_asks_what_is_wrong_and_its_answer_stays_with_the_entry(served, visit):
    served.play(YEAR_ONE + "ann buy 10 metro")
    page = visit(served.link("ann"))
    page.get_by_label("Question entry 5").click()
    page.get_by_label("What is wrong?").fill("I said <b>Valley</b>")
    page.get_by_role("button", name="Send to the host").click()
    assert "Ann questions entry 5: I said <b>Valley</b>" in served.play("tickets\nanswer ann you said Metro")
    page.get_by_role("button", name="OK").click()
    both = "You asked: I said <b>Valley</b>. The host answers: you said Metro"
    expect(page.locator(".line:has(#e5)")).to_contain_text(both)
    served.stop(), served.start()
    for address in ("/statement", "/entry/5"):
        expect(visit(served.link("ann") + address).locator(".answer")).to_have_text(both)


def test_a_receipt_is_two_lines_and_old_ones_go_by_themselves(served, visit):
    served.play(YEAR_ONE + "tickets auto")
    page = visit("about:blank")
    page.clock.install()
    page.goto(link := served.link("ann"))
    post(link, id="a", line="buy 10 metro, 10 valley, 10 shady; pass"), post(link, id="b", line="buy 90 metro")
    expect(page.locator(".refused")).to_be_visible()
    assert 17 < page.locator("#receipt").bounding_box()["height"] <= 34
    page.clock.run_for(13_000)
    expect(page.locator("#receipt")).to_be_hidden()
    expect(page.locator(".refused")).to_be_visible()
    page.clock.run_for(35_000)
    page.reload()
    assert not page.is_visible(".refused") and not page.is_visible("#receipt")


def test_a_screen_reader_hears_of_money_an_undo_and_the_timer_and_an_update_keeps_the_focus(served, visit):
    served.play(YEAR_ONE + "ann buy 10 metro")
    page = visit(served.link("ann"))
    page.get_by_label("Question entry 5").focus()
    for line, heard in (("ann buy 10 valley", "Your cash is $2,610"), ("undo", "An undo"), ("timer 1s", "Time is up")):
        served.play(line)
        expect(page.locator("#spoken[aria-live]")).to_contain_text(heard)
        expect(page.get_by_label("Question entry 5")).to_be_focused()


@pytest.mark.parametrize(
    ("game", "pad"),
    [(YEAR_ONE + "ann buy 10 uranium", "Buy"), (FIRST_THROW + "teach space 3 buy electric\nroll 1 2", "Offer")],
    ids=["stocks-and-bonds", "bulls-and-bears"],
)
def test_at_twice_the_size_no_word_is_broken(served, visit, game, pad):
    served.play(f"{game}\nrename ann Alexandria\nrename bob Bartholomew")
    page = visit(served.link("alexandria"), {"width": 180, "height": 320})
    assert page.evaluate(_BROKEN_WORDS, "body") == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    tap(page, pad)
    assert page.evaluate(_BROKEN_WORDS, "#sheet") == []


def test_someone_who_plays_alone_taps_play_again(served, visit):
    served.play("new stocks-and-bonds ann bob throws=referee\nautoplay bob\ntickets auto\nfinish")
    page = visit(served.link("ann"))
    tap(page, "Play again")
    expect(page.locator("header")).to_contain_text("Year 1: buying is open")
    expect(page.locator("#sending")).to_be_hidden()


def test_one_tap_leads_from_the_latest_throw_to_the_whole_round(served, visit):
    served.play("new bulls-and-bears ann bob cy edition=practice\ntreasurer bob\nroll 2 3\nroll 2 3")
    page = visit(served.link("ann"))
    page.get_by_label("The whole last round").click()
    expect(page.locator("#last-round li", has_text="Bob throws")).to_be_in_viewport()
    tap(page, "Throw")
    page.go_back()
    expect(page.locator("#sheet")).to_be_hidden()


def test_no_line_of_the_final_standings_ends_between_a_number_and_its_stock(served, visit):
    served.play(FIRST_THROW + "finish")
    holdings = visit(served.link("ann")).locator(".whole", has_text="General Electric").all()
    assert len(holdings) == 3 and all(holding.bounding_box()["height"] < 25 for holding in holdings)
