"""A host who knows no verbs takes both games from set-up to the reports, on a phone's screen."""

import csv
import re
from random import Random

from playwright.sync_api import expect

from tests.support.host_page import post
from tests.support.served import text_of

FIRST_NAMES = """Ada Ben Cleo Dev Ella Finn Gia Hugo Ines Jude Kira Leo Mina
Noel Omar Pia Quin Rosa Sami Tara Uma Vik Wren Xena Yuri Zoe""".split()  # noqa: SIM905
# As a box prints them. Each new space gets the next of these.
SPACES = ("Stock Pool", "Buy 100 Shares General Motors", "Assessment: pay $9,000", "Go fishing", "Sell Eastman Kodak")
SPACES += ("Collect $200", "Pay $300", "Buy 100 Shares Harbor Oil")


def downloaded(host, label):
    with host.page.expect_download() as download:
        host.button(label).click()
    return download.value.path().read_text("utf-8-sig")


def seat_the_pupils(host, room_code):
    """Each phone types the room's code and taps its own name. Gives their links."""
    origin = host.page.url.partition("/host/")[0]
    with post(f"{origin}/", {"code": room_code}) as seats:
        places = re.findall(r'name="seat" value="([^"]+)"', seats.read().decode())
    return [post(seats.url, {"seat": place}).url for place in places]


def test_a_class_of_26(running, by_taps, tmp_path):
    class_list = tmp_path / "Period 1.csv"
    class_list.write_text("First name,Last name\n" + "".join(f"{name},Smith\n" for name in FIRST_NAMES))
    host = by_taps(running().link)
    page = host.page
    host.tap("Stocks & Bonds")
    host.upload(class_list)
    host.take_the_suggestions()
    links = seat_the_pupils(host, page.locator("#joining b").last.inner_text())
    assert len(links) == 26
    with page.expect_popup() as projector:
        host.button("Put it on the projector").click()
    expect(projector.value.locator("#room-code")).to_be_visible()
    projector.value.close()

    for year in range(1, 11):
        taps_before = host.taps
        host.tap("7", "8")
        host.press(page.get_by_role("group", name="Metro").get_by_role("button", name="+5"))
        for pupil, link in enumerate(links[:-1] if year % 2 else links):
            post(f"{link}/tickets", {"line": "buy 10 shady; pass" if (year, pupil) == (1, 0) else "pass", "id": year})
        expect(page.locator("#table")).to_contain_text(f"{26 - year % 2} of 26 done")
        host.tap("Next")
        if host.is_asked:
            assert year % 2 and "Zoe" in page.inner_text("#dialog")
            host.tap("Yes")
        assert host.taps - taps_before <= 5 and not page.locator("main code").count()
    host.tap("7", "8", "No card")

    assert "`" not in page.inner_text("main") and not page.locator("main code").count()
    assert re.search(r"Ada.* wins", host.heading)
    assert all(name in downloaded(host, "Players' sheets") for name in ("Ada", "Zoe"))
    gradebook = tmp_path / "gradebook.csv"
    gradebook.write_text("Name,Game\n" + "".join(f"{name} Smith,\n" for name in FIRST_NAMES))
    host.tap("Marks")
    host.upload(gradebook)
    host.tap("Game", "100")
    assert {"Ada Smith,100", "Zoe Smith,50"} <= set(downloaded(host, "Download").splitlines())
    host.tap("Close", "More")
    assert len(list(csv.DictReader(downloaded(host, "Results").splitlines()))) == 26
    host.tap("Now", "Play again")
    expect(page.locator("#keys h2")).to_contain_text("Year 1 of 10")
    assert "Year 1" in text_of(links[0])


def test_a_family_on_a_board_that_is_being_learned(running, by_taps):
    host, dice, spaces, met = by_taps(running().link), Random(3), iter(SPACES * 5), set()
    page = host.page
    host.tap("Bulls and Bears")
    host.write("Ann, Bob, Cy")
    host.take_the_suggestions()
    for printed in ("Acme Copper 300", "Delta Rail 600", "Harbor Oil 700", "16 12"):
        host.write(printed)
    host.tap("Ann")

    for _ in range(80):
        heading = host.heading
        if "throws" in heading:
            if met >= {"known", "space", "card", "short", "hand", "order"}:
                break
            taps_before = host.taps
            host.throw(dice.randint(1, 6), dice.randint(1, 6))
            assert host.taps - taps_before == 2 and not host.is_asked
            met.add("known" if "throws" in host.heading else "")
        elif "space" in heading:
            met.add("space")
            host.write(next(spaces))
        elif "card" in heading:
            host.tap("Dividend") if "card" in met else host.write("Dividend: collect $300")
            met.add("card")
        elif "short" in heading:
            met.add("short")
            host.tap("Sell", "Cover my bill", "Send")
        elif "hand" in heading:
            met.add("hand")
            host.write("50")
            host.tap("All done")
        elif "must sell" in heading:
            met.add("order")
            host.tap("Sell it to the Exchange")
        else:
            break
        host.take_the_suggestions()
    assert met >= {"known", "space", "card", "short", "hand", "order"}

    host.tap("More", "Finish now", "Yes", "Now")
    assert "win" in host.heading
    assert "Bulls and Bears" in downloaded(host, "The report")

    host.tap("More", "Another game")
    expect(page.locator(".before-a-game")).to_be_attached()
    host.settle()
    host.taps = 0
    host.tap("New game", "Bulls and Bears")
    host.write("Dee, Eve, Flo")
    host.take_the_suggestions()
    assert host.heading.startswith("Dee throws") and host.taps <= 8
