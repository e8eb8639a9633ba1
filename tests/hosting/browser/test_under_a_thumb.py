"""The host's page while pupils trade, the network drops and the page reloads."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from referee.core import limits
from tests.support.host import FIRST_THROW, YEAR_ONE
from tests.support.host_page import link_in, paired, post
from tests.support.served import text_of

LAPTOP = {"width": 1366, "height": 768}


@pytest.fixture
def hosting(served, by_taps):
    """A page that is paired to a console, on a game that has come this far."""

    def start(transcript, **options):
        served.play(transcript)
        return by_taps(paired(served.play).link, **options)

    return start


def send(link, line, id="1"):
    post(f"{link}/tickets", {"line": line, "id": id}).close()


def test_a_device_is_paired_by_taps(running, by_taps, visit):
    laptop = by_taps(running().link, viewport=LAPTOP)
    laptop.press(laptop.page.get_by_role("button", name="Host from a phone"))
    phone = visit(re.search(r"http://\S+", laptop.front.inner_text())[0])
    phone.get_by_role("button").click()
    laptop.write(phone.inner_text("#pairing-number"))
    expect(phone.get_by_role("button", name="Stocks & Bonds")).to_be_visible()
    laptop.press(laptop.page.get_by_role("button", name="Quit"))
    expect(laptop.page.locator("#said")).to_contain_text("has stopped")


def test_quitting_in_mid_game_says_so_and_tells_no_phone_that_its_link_has_ended(running, by_taps, visit):
    referee = running()
    referee.play(*YEAR_ONE.strip().splitlines())
    host, pupil = by_taps(referee.link, viewport={"width": 1280, "height": 800}), visit(link_in(referee.play("qr ann")))
    host.tap("More", "Quit", "Quit")
    assert referee.process.wait(30) == 0
    expect(pupil.locator("#stale")).to_be_visible()
    expect(pupil.locator("#revoked")).to_be_hidden()
    expect(host.page.locator("#said")).to_contain_text("has stopped")


def test_a_double_tap_is_one_throw(served, hosting):
    host = hosting("new stocks-and-bonds ann bob")
    box = host.button("7").bounding_box()
    for _ in range(2):
        host.page.mouse.click(box["x"] + 9, box["y"] + 9)
        host.page.wait_for_timeout(60)
    host.settle()
    assert "Calculator" in host.heading and "#3" not in served.play("log")


def test_tickets_move_no_key_and_are_accepted_one_by_one_or_all(served, hosting):
    host = hosting(YEAR_ONE)
    places = [host.button(label).bounding_box() for label in ("Next", "Undo", "Cy")]
    for name in ("ann", "bob", "cy"):
        send(served.link(name), "buy 10 metro")
    expect(host.page.locator(".waiter")).to_have_count(3)
    assert [host.button(label).bounding_box() for label in ("Next", "Undo", "Cy")] == places
    host.tap("Send back")
    expect(host.page.locator(".waiter")).to_have_count(2)
    host.tap("Accept all")
    served.play("check ann metro 0\ncheck bob metro 10\ncheck cy metro 10")
    expect(host.button("Undo")).to_contain_text("Cy buy 10 Metro")


def test_a_half_made_trade_and_a_half_typed_answer_survive_a_ticket_and_a_reload(served, hosting):
    host = hosting(f"{YEAR_ONE}tickets auto")
    page, bobs = host.page, served.link("bob")
    send(bobs, "question 4 why so high?", "q")
    page.get_by_label("Your answer to Bob").fill("It was the card")
    host.tap("Cy", "Valley", "+10")
    send(bobs, "buy 10 metro")
    expect(page.locator("#latest")).to_contain_text("Bob buy 10 Metro")
    page.reload()
    expect(page.locator("#sheet")).to_contain_text("Buy 10 Valley")
    host.tap("Send")
    served.play("check cy valley 10")
    host.press(page.locator(".waiter .blank button"))
    assert "It was the card" in text_of(bobs)


def test_one_die_survives_a_reload(served, hosting):
    host = hosting(FIRST_THROW)
    host.tap("3")
    host.page.reload()
    host.press(host.page.get_by_role("group", name="Second die").get_by_role("button", name="4"))
    assert "roll 3 4" in served.play("log")


def test_a_tap_whose_answer_is_lost_goes_in_once(served, hosting):
    host = hosting(YEAR_ONE)
    host.tap("Bob", "Metro", "+10")
    host.page.route("**/lines", lambda route: (route.fetch(), route.abort()))
    host.button("Send").click()
    expect(host.page.locator("#said")).to_contain_text("No answer yet")
    served.kill()
    expect(host.page.locator("#stale")).to_be_visible()
    served.start()
    served.play("")
    host.page.unroute_all(behavior="ignoreErrors")
    host.settle()
    expect(host.page.locator("#stale")).to_be_hidden()
    served.play("check bob metro 10")


def test_an_older_throw_and_a_trade_are_corrected_after_a_look_at_who_gains(served, hosting):
    host = hosting(f"{YEAR_ONE}bob buy 10 metro")
    host.tap("Record", "#3", "Change it", "9")
    shown = host.front.inner_text()
    assert "prices change" in shown and "Bob" in shown
    host.press(host.front.locator("[data-answer]").first)
    served.play("check price metro 118")
    host.tap("#5", "Change it", "Cy")
    host.press(host.front.locator("[data-answer]").first)
    served.play("check bob metro 0\ncheck cy metro 10")
    host.tap("#5", "Change it", "Buy", "Valley", "+10", "Change #5")
    host.press(host.front.locator("[data-answer]").first)
    served.play("check cy metro 0\ncheck cy valley 10")
    host.tap("#5", "Strike")
    host.press(host.front.locator("[data-answer]").first)
    served.play("check cy cash 5000")


def test_a_host_who_plays_is_one_tap_from_their_own_books(hosting):
    host = hosting(f"{YEAR_ONE}host ann\nann buy 10 metro")
    host.tap("My books")
    expect(host.page.locator("#books")).to_contain_text("$3,760")
    host.tap("Now")
    expect(host.button("Next")).to_be_visible()


def test_a_wrong_upload_changes_nothing(running, by_taps, tmp_path):
    host = by_taps(running().link)
    host.tap("Stocks & Bonds")
    for name, data, told in (
        ("big.csv", b"x" * (limits.UPLOAD + 1), "larger than 5 MB"),
        ("photo.png", b"\x89PNG\r\n\x1a\n\0\0\xff", "photo.png"),
        ("list.xlsx", b"Ann\nBob\n", "list.xlsx"),
    ):
        (tmp_path / name).write_bytes(data)
        host.upload(tmp_path / name)
        expect(host.page.locator("#said")).to_contain_text(told)
        assert host.heading == "Who is playing?" and "/tmp" not in host.page.inner_text("#said")
    assert not list(tmp_path.glob("data/games/*"))


def test_it_works_by_keyboard_and_has_a_line_for_anything_else(served, hosting):
    host = hosting("new stocks-and-bonds ann bob", viewport=LAPTOP)
    page = host.page
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#spoken")).to_contain_text("roll 3")
    host.tap("Ann")
    page.keyboard.press("Escape")
    assert page.evaluate("document.activeElement.dataset.open") == "players/1.0"
    host.tap("More")
    page.locator("#typing input").press_sequentially("8")
    expect(page.locator("#preview")).to_contain_text("Calculator")
    page.keyboard.press("Enter")
    expect(page.locator("#keys h2")).to_contain_text("card")


@pytest.mark.parametrize("options", [{}, {"viewport": LAPTOP, "color_scheme": "dark"}])
def test_a_screen_reader_finds_no_fault_and_nothing_is_wider_than_the_screen(served, hosting, options):
    host = hosting(f"{YEAR_ONE}host ann", bypass_csp=True, **options)
    send(served.link("bob"), "buy 10 metro")
    for labels in (
        (),
        ("Players", "Cy"),
        ("Close", "Record", "#2"),
        ("Change it",),
        ("Cancel", "More"),
        ("Finish now",),
    ):
        host.tap(*labels)
        results = Axe().run(host.page)
        assert not results.violations_count, results.generate_report()
        assert host.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_first_load_is_under_30_kb_and_all_from_the_referee(served, browser):
    served.play(f"new stocks-and-bonds {' '.join(f'Pupil{n}' for n in range(40))}\n7\n8")
    link, page, finished = paired(served.play).link, browser.new_page(), []
    page.on("requestfinished", lambda request: finished.append(request))
    page.goto(link)
    sizes = [request.sizes() for request in finished]
    assert len(sizes) >= 7 and all(request.url.startswith(link.partition("/host")[0]) for request in finished)
    page.close()
    assert sum(size["responseHeadersSize"] + size["responseBodySize"] for size in sizes) <= 30_000
