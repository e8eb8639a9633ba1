"""The pages in real Chromium."""

import os
import shutil
import signal

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.classroom import TELEVISION
from tests.support.host import FIRST_THROW, YEAR_ONE, entries_of

# A game, an entry that changes Ann's cash, her cash before and after, and the same for Bob.
both_games = pytest.mark.parametrize(
    ("game", "entry", "before", "after", "bobs_entry", "bobs_cash"),
    [
        (YEAR_ONE, "ann buy 10 metro", "$5,000", "$3,760", "bob buy 10 shady", "3,910"),
        (FIRST_THROW, "ann sell steel", "$7,500", "$8,000", "bob sell kodak", "8,300"),
    ],
    ids=["stocks-and-bonds", "bulls-and-bears"],
)


@both_games
def test_a_page_updates_by_itself_and_shows_only_its_own_figures(
    served, visit, game, entry, before, after, bobs_entry, bobs_cash
):
    served.play(game)
    page = visit(served.link("ann"))
    expect(page.locator("#cash")).to_have_text(before)
    page.click("#e1 summary")
    served.play(f"{bobs_entry}\n{entry}")
    expect(page.locator("#cash")).to_have_text(after)
    assert bobs_cash not in page.content()
    expect(page.locator("#e1")).to_contain_text("deal: printed rule", use_inner_text=True)
    served.play("undo")
    expect(page.locator("#cash")).to_have_text(before)
    expect(page.locator("#stale")).to_be_hidden()


@both_games
def test_a_page_says_when_it_is_out_of_date_and_recovers(
    served, visit, game, entry, before, after, bobs_entry, bobs_cash
):
    served.play(game)
    page = visit(served.link("ann"))
    stale, cash = page.locator("#stale"), page.locator("#cash")

    def lock_screen(hidden):
        page.evaluate(
            f"Object.defineProperty(document, 'hidden', {{value: {str(hidden).lower()}, configurable: true}})"
        )
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    def restart():
        served.start()
        served.play("")

    troubles = [
        (lambda: lock_screen(True), lambda: lock_screen(False)),
        (lambda: page.context.set_offline(True), lambda: page.context.set_offline(False)),
        (served.kill, restart),
    ]
    if os.name == "posix":  # A connection that goes silent without closing, as Wi-Fi does.
        troubles.append(
            (lambda: served.process.send_signal(signal.SIGSTOP), lambda: served.process.send_signal(signal.SIGCONT))
        )
    for begin, end in troubles:
        begin()
        expect(stale).to_be_visible()
        end()
        served.play(entry)
        expect(cash).to_have_text(after)
        expect(stale).to_be_hidden()
        served.play("undo")
        expect(cash).to_have_text(before)


@both_games
def test_a_revoked_link_goes_blank(served, visit, game, entry, before, after, bobs_entry, bobs_cash):
    served.play(game)
    page = visit(served.link("ann"))
    fresh = served.link("ann new")
    served.play(entry)
    expect(page.locator("#revoked")).to_be_visible()
    assert "$" not in page.inner_text("body")
    expect(visit(fresh).locator("#cash")).to_have_text(after)


def test_a_phone_says_loudly_when_the_record_has_lost_its_seal(served, visit, tmp_path):
    served.play(YEAR_ONE)
    shutil.copy(served.path, tmp_path / "earlier.game")
    page = visit(served.link("ann"))
    served.play("ann buy 10 metro")
    expect(page.locator("#cash")).to_have_text("$3,760")
    seal = page.inner_text("#seal")
    served.stop()
    shutil.copy(tmp_path / "earlier.game", served.path)
    served.start()
    served.play("ann buy 20 metro")
    expect(page.locator("#lost")).to_contain_text(seal)
    page.reload()
    expect(page.locator("#lost")).to_be_visible()
    page.click("#lost button")
    page.reload()
    served.play("undo")
    expect(page.locator("#cash")).to_have_text("$5,000")
    expect(page.locator("#lost")).to_be_hidden()


def test_an_older_tab_does_not_erase_the_warning(served, visit, tmp_path):
    served.play(YEAR_ONE)
    shutil.copy(served.path, tmp_path / "earlier.game")
    link = served.link("ann")
    newer = visit(link)
    older = newer.context.new_page()
    older.route("**/stream?*", lambda route: route.abort())  # Asleep, as a tab in the background is.
    older.goto(link)
    served.play("ann buy 10 metro")
    expect(newer.locator("#cash")).to_have_text("$3,760")
    seal = newer.inner_text("#seal")
    served.stop()
    shutil.copy(tmp_path / "earlier.game", served.path)
    served.start()
    served.play("ann buy 20 metro")
    older.unroute("**/stream?*")
    expect(older.locator("#cash")).to_have_text("$2,520")
    newer.reload()
    for tab in (older, newer):
        expect(tab.locator("#lost")).to_contain_text(seal)


def test_a_page_catches_up_over_a_link_with_a_long_round_trip(served, visit):
    served.play(YEAR_ONE)
    page = visit(served.link("ann"))
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    slow = {"offline": False, "latency": 1700, "downloadThroughput": -1, "uploadThroughput": -1}
    network.send("Network.emulateNetworkConditions", slow)
    served.stop()
    served.start()
    served.play("ann buy 10 metro")
    expect(page.locator("#cash")).to_have_text("$3,760", timeout=30_000)
    expect(page.locator("#stale")).to_be_hidden()


def test_it_is_clear_whose_turn_and_whose_debt_it_is(served, visit):
    served.play(FIRST_THROW + "teach space 3: pay 8000")
    ann, bob = visit(served.link("ann")), visit(served.link("bob"))
    expect(ann.locator(".yours")).to_contain_text("Your throw")
    served.play("12")
    expect(ann.locator("main")).to_contain_text("Exchange $8,000", use_inner_text=False)
    expect(bob.locator(".now")).to_have_text("Ann must raise cash")
    served.play("ann sell steel")
    expect(bob.locator(".yours")).to_contain_text("Your throw")


def test_the_figures_are_right_with_javascript_off(served, visit):
    served.play(YEAR_ONE + "ann buy 10 metro")
    page = visit(served.link("ann"), java_script_enabled=False)
    assert page.inner_text("#cash") == "$3,760"
    served.play("undo")
    expect(page.locator("#cash")).to_have_text("$5,000")


def test_names_and_notes_stay_text(served, visit):
    served.play('new stocks-and-bonds "<img src=x onerror=alert(1)>" bob')
    page = visit(served.link('"<img src=x onerror=alert(1)>"'))
    served.play('transfer 5 from bank to bob "</li><h1>{{7*7}}"')
    expect(page.locator(".notices")).to_contain_text("</li><h1>{{7*7}}")
    assert page.locator("h1").all_inner_texts() == ["<img src=x onerror=alert(1)>"] and not page.locator("img").count()


@pytest.mark.parametrize(("game", "late"), [("sb-whole-game-margin.txt", 100), ("bb-whole-game.txt", 228)])
def test_every_page_is_accessible_fits_its_screen_and_is_light(served, visit, game, late):
    def audit(page):
        assert Axe().run(page, options={}).response["violations"] == []
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    lines = entries_of(game)
    served.play("\n".join([*lines[:late], "transfer 100 from bank to bob prize"]))
    page = visit("about:blank")
    network, received = page.context.new_cdp_session(page), []
    network.send("Network.enable")
    network.on("Network.loadingFinished", lambda event: received.append(event["encodedDataLength"]))
    network.on("Network.dataReceived", lambda event: event["dataLength"] < 500 and received.append(event["dataLength"]))
    with page.expect_response(lambda response: "/stream" in response.url):
        page.goto(served.link("bob"))
    print(f"{game}: the first load is {sum(received):,} bytes")
    assert 4_000 < sum(received) <= 22_000
    for scheme, rest in (("dark", lines[late:]), ("light", [])):
        audit(visit(served.link("bob"), color_scheme=scheme))
        audit(television := visit(served.link("table"), TELEVISION, color_scheme=scheme))
        expect(television.locator("footer")).to_be_in_viewport(ratio=0.9)
        served.play("\n".join(["undo", *rest] if rest else []))
    for page in ("/statement", "/report"):
        audit(visit(served.link("bob") + page))
