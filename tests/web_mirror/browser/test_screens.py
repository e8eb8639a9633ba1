"""Measures the table screen and a phone's first screen in real Chromium."""

import re
from contextlib import closing, contextmanager

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from referee.core.views import Chart
from referee.papers.exporting import export_to, report_page
from referee.views.markup import STYLE, html
from tests.support.host import Host
from tests.support.scenes import CLASS, a_class, six_speculators
from tests.support.served import Served

TELEVISION, TABLET, PHONE = (1920, 1080), (768, 1024), (360, 640)
PHONE_BAR, PAGE_MS = 64, 7000

# Every word that is shown: its size on the screen, whether a box cuts it off, and whether it is broken over lines.
MEASURE = """() => {
  const faults = [], walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
  let smallest = Infinity;
  while (walker.nextNode()) {
    const node = walker.currentNode, parent = node.parentElement;
    if (parent.closest("h1") || !parent.getClientRects().length) continue;
    for (const word of node.data.matchAll(/[\\p{L}\\d$,]+/gu)) {
      const range = new Range();
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      const scale = parent.getScreenCTM ? parent.getScreenCTM().a : 1, box = range.getBoundingClientRect();
      smallest = Math.min(smallest, parseFloat(getComputedStyle(parent).fontSize) * scale);
      if (range.getClientRects().length > 1) faults.push(`broken: ${word[0]}`);
      for (let outer = parent; outer; outer = outer.parentElement) {
        if (!outer.matches("svg, ul, .wide, section, .column, .space, .centre, header, main")) continue;
        const room = outer.getBoundingClientRect();
        const gaps = [room.left - box.left, box.right - room.right, room.top - box.top, box.bottom - room.bottom];
        if (Math.max(...gaps) > 3) faults.push(`${word[0]} overflows ${outer.tagName} ${outer.getAttribute("class")}`);
      }
    }
  }
  const root = document.documentElement;
  return {smallest, faults, wider: root.scrollWidth > innerWidth, taller: root.scrollHeight > innerHeight};
}"""


def late_class(host, books="leaderboard"):
    a_class(host.play, books, 10)
    host.play(f'transfer 100 from bank to "{CLASS[1]}" "the prize for the best question"\n"{CLASS[2]}" leave')


def finished_class(host):
    late_class(host)
    host.play("next\nroll 7\nroll 9\ncard none")


def finished_six(host):
    six_speculators(host, "private", 300)
    host.play("finish")


SCENES = {
    "class-early": lambda host: a_class(host.play, "leaderboard", 1),
    "class-late": late_class,
    "class-late-open": lambda host: late_class(host, "open"),
    "class-late-private": lambda host: late_class(host, "private"),
    "class-finished": finished_class,
    "six-early": lambda host: six_speculators(host, "private", 0),
    "six-middle-open": lambda host: six_speculators(host, "open", 70),
    "six-late-open": lambda host: six_speculators(host, "open", 300),
    "six-finished": finished_six,
}


@contextmanager
def serving(scene, path):
    host = Host(path)
    SCENES[scene](host)
    host.close()
    served = Served(path)
    served.player = host.table.state.name(host.table.state.playing[0])
    try:
        yield served
    finally:
        served.stop()


def show(page, link, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.goto(link)
    return page.evaluate(MEASURE)


@pytest.mark.parametrize("scene", SCENES)
def test_every_screen_can_be_read_and_nothing_overflows(browser, tmp_path, scene):
    scheme = "dark" if scene.endswith("open") else "light"
    with serving(scene, tmp_path / "g.game") as served, browser.new_context(color_scheme=scheme) as context:
        page, table = context.new_page(), served.link("table")
        television = show(page, table, TELEVISION)
        assert television["smallest"] >= 20
        assert (television["faults"], television["wider"], television["taller"]) == ([], False, False)
        assert Axe().run(page, options={}).response["violations"] == []

        tablet = show(page, table, TABLET)
        assert tablet["smallest"] >= 16
        assert (tablet["faults"], tablet["wider"]) == ([], False)

        assert not show(page, served.link(f'"{served.player}"'), PHONE)["wider"]
        if not scene.endswith("finished"):
            for part in (".now", "#cash", "#worth", ".holdings"):
                box = page.locator(part).bounding_box()
                assert box["y"] + box["height"] <= PHONE[1] - PHONE_BAR, part
        if scene == "class-late":
            page.click("#reference summary")
            assert page.evaluate(
                "(card => card.scrollWidth <= card.clientWidth)(document.querySelector('.folded .wide'))"
            )
            assert Axe().run(page, options={}).response["violations"] == []


def test_a_long_list_turns_its_pages_until_everyone_has_been_shown_and_new_content_starts_again(browser, tmp_path):
    with serving("class-late-open", tmp_path / "g.game") as served, browser.new_context() as context:
        page = context.new_page()
        page.clock.install(time=0)
        page.clock.pause_at(1)  # Or a slow machine would let a page turn unseen.
        show(page, served.link("table"), TELEVISION)
        page.evaluate("document.querySelector('aside').hidden = true")  # A jump in time makes it warn.
        standings = page.locator("section:has(h2:text-is('Standings'))")
        pages = int(standings.locator("h2").get_attribute("data-page").split(" of ")[1])
        seen = set()
        for _ in range(pages):
            rows = standings.locator("li:visible > :first-child > b").all_inner_texts()
            assert len(rows) < len(CLASS) and page.evaluate(MEASURE)["faults"] == []
            seen |= {row.split(". ")[-1] for row in rows}
            page.clock.fast_forward(PAGE_MS)
        assert seen == set(CLASS)
        page.clock.fast_forward(PAGE_MS)
        expect(standings.locator("h2")).to_have_attribute("data-page", f"2 of {pages}")
        page.clock.resume()
        served.play(f'transfer 900000 from bank to "{CLASS[9]}" prize')
        expect(standings.locator("li:visible").first).to_contain_text(f"1. {CLASS[9]}")


def pages_printed(page, file, paper):
    page.goto(file.as_uri())
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper)))


@pytest.mark.parametrize("scene", ["class-finished", "six-finished"])
def test_each_player_takes_one_sheet_of_paper(browser, tmp_path, scene):
    with closing(Host(tmp_path / "g.game")) as host, browser.new_context() as context:
        SCENES[scene](host)
        for number, name in enumerate(list(host.table.state.names.values())):
            host.play(f'rename "{name}" "WILHELMINA MOWBRAY-WOMACK WOJCIECHOW {number}"')
        reports = export_to(tmp_path / "reports", host.table.history, "reports")
        (whole,) = export_to(tmp_path / "one.html", host.table.history, player="1.0")
        page = context.new_page()
        for paper in ("A4", "Letter"):
            assert pages_printed(page, tmp_path / "reports" / "all.html", paper) == len(reports)
            assert pages_printed(page, reports[0], paper) == 1
        assert page.locator("h2", has_text="Record Sheet").is_visible()
        assert Axe().run(page, options={}).response["violations"] == []
        assert pages_printed(page, whole, "A4") > 1


def test_a_right_to_left_name_leaves_every_other_word_in_its_place(browser, tmp_path):
    lefts = """() => Array.from(document.querySelectorAll(".log p, li b, td"), (line) => {
      const node = line.firstChild, words = node && node.data ? node.data.matchAll(/[\\p{L}\\d]+/gu) : [];
      return Array.from(words, (word) => {
        const range = new Range();
        range.setStart(node, word.index);
        range.setEnd(node, word.index + word[0].length);
        return range.getBoundingClientRect().left;
      });
    })"""
    with (
        closing(Host(tmp_path / "g.game")) as host,
        browser.new_context(viewport={"width": 1400, "height": 900}) as wide,
    ):
        host.play(
            "new stocks-and-bonds שרה דוד محمد\n7\n8\nnone\nשרה buy 10 metro\ntransfer 5 from דוד to محمد tip\nfinish"
        )
        page = wide.new_page()
        page.set_content(report_page(host.table.history))
        page.add_style_tag(content="* { white-space: nowrap }")
        lines = page.evaluate(lefts)
        assert sum(map(len, lines)) > 100 and all(line == sorted(line) for line in lines)


@pytest.mark.parametrize("scene", ["class-finished", "six-late-open"])
def test_an_upright_tablet_turns_its_screen_until_it_is_touched(browser, tmp_path, scene):
    in_view = """() => Array.from(document.querySelectorAll("li, tr, .space, .chart svg"), (part) => {
      const box = part.getBoundingClientRect(), banner = document.querySelector(".banner").getBoundingClientRect();
      return banner.top === 0 && box.top >= banner.bottom - 1 && box.bottom <= innerHeight + 1;
    })"""
    with serving(scene, tmp_path / "g.game") as served, browser.new_context() as context:
        page = context.new_page()
        page.clock.install()
        show(page, served.link("table"), TABLET)
        page.evaluate("document.querySelector('aside').hidden = true")  # A jump in time makes it warn.
        screenfuls = []
        for _ in range(8):
            screenfuls.append(page.evaluate(in_view))
            page.clock.fast_forward(PAGE_MS)
        assert all(any(part) for part in zip(*screenfuls, strict=True))
        page.mouse.click(5, 5)
        held = page.evaluate("pageYOffset")
        page.clock.fast_forward(PAGE_MS)
        assert page.evaluate("pageYOffset") == held


def test_a_chart_cuts_neither_its_axis_nor_its_names(browser):
    series = (("WILHELMINA MOWBRAY-WOMACK", (5_000, 120_000_000)), ("Bo", (5_000, -3_000)))
    with browser.new_context() as context:
        page = context.new_page()
        page.set_content(f"<style>{STYLE}</style><main>{html(Chart('Worth', ('Start', 'Closing'), series))}</main>")
        assert page.evaluate(MEASURE)["faults"] == []
        assert "100,000,000" in page.content() and "WILHELMINA MOWBRAY-WOMACK" in page.content()
