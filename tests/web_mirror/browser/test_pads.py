"""Each key of each pad, in real Chromium. In Year 1 Metro is at $124, Shady at $109 and Valley at $115."""

import pytest
from playwright.sync_api import expect

from tests.support.classroom import tap
from tests.support.host import BOX, FIRST_THROW, YEAR_ONE

SAME_PRICES = "next\nroll 7\nroll 8\ncard none"  # Year 2: Metro is at $148, Shady at $118 and Valley at $130.


def year_one(rules):
    return YEAR_ONE.replace("ann bob cy", f"ann bob cy {rules}") + "tickets auto\n"


def entered(page, text):
    expect(page.locator("#receipt")).to_contain_text("Entered as #")
    expect(page.locator("#receipt")).to_contain_text(text)


class SlowLink:
    """Holds each of the pad's requests until it is let through."""

    def __init__(self, page):
        self._page, self._held = page, []
        page.route("**/pad?*", lambda route: self._held.append(route))

    def let_one_through(self):
        while not self._held:
            self._page.wait_for_timeout(20)
        self._held.pop(0).continue_()

    def thumb(self, *labels):
        """Taps where each button is drawn, without waiting for anything."""
        for label in labels:
            box = self._page.locator("#sheet button", has_text=label).first.bounding_box()
            self._page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def test_a_sale_and_a_purchase_take_six_taps_on_an_open_floor(served, visit):
    served.play(year_one("floor=open") + "ann buy 40 metro")
    page = visit(served.link("ann"))
    tap(page, "Trade", "Metro", "Sell all", "Valley", "Buy max", "Send, I'm done")
    entered(page, "You buy 40 Valley")
    served.play("check ann metro 0\ncheck ann cash 400")


def test_a_sale_and_a_purchase_take_eight_taps_when_selling_comes_first(served, visit):
    served.play(year_one("") + f"ann buy 40 metro\n{SAME_PRICES}")
    page = visit(served.link("ann"))
    tap(page, "Sell", "Metro", "Sell all", "Send, I'm done")
    entered(page, "You sell 40 Metro")
    served.play("next")
    tap(page, "Buy", "Valley", "Buy max", "Send, I'm done")
    entered(page, "You buy 40 Valley")
    served.play("check ann cash 760")  # $40 + 40 at $148, less 40 at $130.


def test_buying_on_margin_and_repaying_part_and_then_all(served, visit):
    served.play(year_one("floor=open margin=on") + f"ann buy 10 metro\n{SAME_PRICES}")
    page = visit(served.link("ann"))
    tap(page, "Trade", "Valley", "Margin", "+10", "+10")
    expect(page.locator("#outcome")).to_have_text("Cash left: $2,460. Margin owed: $1,300")
    tap(page, "Send")
    entered(page, "20 Valley")
    tap(page, "Trade", "Valley", "Repay$100", "Repay$100")
    expect(page.locator("#outcome")).to_have_text("Cash left: $2,260. Margin owed: $1,100")
    tap(page, "Send")
    expect(page.locator("#cash")).to_have_text("$2,260")
    tap(page, "Trade", "Valley", "Repayall", "Send")
    expect(page.locator("#cash")).to_have_text("$1,160")


def test_fast_taps_on_a_slow_link_keep_their_order_and_send_waits_for_them(served, visit):
    served.play(year_one(""))
    page = visit(served.link("ann"))
    tap(page, "Buy")
    link = SlowLink(page)
    link.thumb("Metro", "+10", "+10", "+10", "\N{MINUS SIGN}10", "Shady", "Buy max", "Send", "Send", "Clear")
    link.let_one_through()
    link.let_one_through()
    entered(page, "20 Shady")
    assert "#6" not in served.play("check ann metro 20\ncheck ann cash 340\nlog")


def test_taps_with_no_answer_outlast_a_reload(served, visit):
    served.play(year_one(""))
    page = visit(served.link("ann"))
    tap(page, "Buy", "Metro")
    page.route("**/pad?*", lambda route: route.abort())
    for _ in range(2):
        page.click("[value=more]")
    expect(page.locator("#sending")).to_contain_text("Your taps are kept")
    page.reload()
    page.unroute("**/pad?*")
    expect(page.locator("#order")).to_have_text("Buy 20 Metro")


def test_a_send_that_is_held_up_is_not_filled_at_next_years_price(served, visit):
    served.play(year_one("floor=open"))
    page = visit(served.link("ann"))
    tap(page, "Trade", "Metro")
    link = SlowLink(page)
    link.thumb("+10", "Send")
    served.play(SAME_PRICES)
    expect(page.locator("header")).to_contain_text("Year 2: trading")
    link.let_one_through()
    link.let_one_through()
    expect(page.locator("#sheet")).to_contain_text("Lapsed")
    served.play("check ann metro 0")


def test_a_receipt_says_when_it_is_last_years_or_has_been_taken_back(served, visit):
    served.play(year_one(""))
    page = visit(served.link("ann"))
    tap(page, "Buy", "Metro", "+10", "Send")
    entered(page, "You buy 10 Metro")
    served.play("next")
    entered(page, "#5 in Year 1")
    served.play("strike 5")
    entered(page, "taken back #5")


def test_a_warrant_buys_one_certificate_at_par(served, visit):
    served.play(FIRST_THROW + "transfer 1 warrant from bank to bob card\ntickets auto")
    page = visit(served.link("bob"))
    tap(page, "Warrant", "Eastman Kodak", "Send")
    expect(page.locator("#cash")).to_have_text("$6,700")
    expect(page.get_by_role("button", name="Warrant")).to_be_disabled()
    served.play("check bob kodak 200")


@pytest.mark.parametrize(("answer", "cash"), [("Buy the seat", 7000), ("No seat", 7500)])
def test_an_optional_seat_is_taken_or_left(served, visit, answer, cash):
    served.play(f"new bulls-and-bears ann bob cy seat=optional {BOX} treasurer ann\nteach space 3: seat\n12")
    served.play("tickets auto")
    page = visit(served.link("ann"))
    tap(page, "Seat", answer)
    entered(page, "")
    served.play(f"check ann cash {cash}\ncheck turn bob")


def test_a_debt_is_paid_in_kind_once_the_creditor_agrees(served, visit):
    served.play(FIRST_THROW + "bill ann 8000 to bob fine\ntickets auto")
    ann, bob = visit(served.link("ann")), visit(served.link("bob"))
    tap(ann, "Offer", "Bob", "Eastman Kodak", "Get 500", "Get 500", "Against my debt")
    expect(bob.locator("#tray")).to_contain_text("Ann offers you 1 Eastman Kodak to pay $1,000 of the debt.")
    tap(bob, "Agree")
    expect(ann.locator("#cash")).to_have_text("$500")
    served.play("check bob kodak 200\ncheck bob cash 14500")


def test_a_declined_offer_is_news_only_to_its_sender(served, visit):
    served.play(FIRST_THROW)
    ann, bob = visit(served.link("ann")), visit(served.link("bob"))
    tap(ann, "Offer", "Bob", "Acme", "Get 500", "Send the offer")
    tap(bob, "Decline")
    expect(ann.locator("#tray")).to_contain_text("Bob declined it")
    expect(bob.locator("#tray")).to_be_empty()


def test_faces_tapped_for_one_throw_are_not_kept_for_the_next(served, visit):
    served.play(FIRST_THROW + "teach space 2 nothing")
    page = visit(served.link("ann"))
    tap(page, "Throw", "1")
    expect(page.locator("#sheet [aria-pressed=true]")).to_have_count(1)
    served.play("11")
    expect(page.locator("#sheet [aria-pressed=true]")).to_have_count(0)


def test_sell_all_stays_all_after_a_repair_and_a_stepped_sale_stays_a_number(served, visit):
    served.play(year_one("floor=open") + "ann buy 20 metro\nann buy 10 valley")
    page = visit(served.link("ann"))
    tap(page, "Trade", "Metro", "Sell all", "Valley", "\N{MINUS SIGN}10", "Send")
    entered(page, "You sell 20 Metro")
    served.play("amend 5 ann buy 10 metro\namend 6 ann buy 20 valley\ncheck ann metro 0\ncheck ann valley 10")


@pytest.mark.parametrize("ending", ["ann leave", "finish"])
def test_a_player_with_no_moves_left_still_sees_the_answer_to_a_question(served, visit, ending, tmp_path):
    served.play(f"{YEAR_ONE}ann buy 10 metro\n{ending}")
    page = visit(served.link("ann"))
    expect(page.locator("#panel")).to_have_text("")
    page.request.post(f"{served.link('ann')}/tickets", form={"id": "q", "line": "question 5"})
    expect(page.locator("#tray")).to_contain_text("Waiting: your question about entry 5")
    served.play("answer ann Metro was at $124")
    expect(page.locator(".answered")).to_contain_text("The host answers: Metro was at $124")
    expect(page.locator("#action-bar")).to_have_count(0)
    page.screenshot(path=tmp_path / "answered.png")
    page.get_by_role("button", name="OK").click()
    expect(page.locator(".answered")).to_be_hidden()
