"""The ending in a real browser: the winner and the whole standings are first and largest."""

import pytest

from referee.papers.exporting import export_to
from tests.support.host import entries_of
from tests.support.scenes import FIRST_NAMES

SIZES = """() => Array.from(document.querySelectorAll("main h1, main h2, main p, main b"))
  .filter((part) => part.getClientRects().length)
  .map((part) => [parseFloat(getComputedStyle(part).fontSize), part.textContent])"""


@pytest.mark.parametrize("players", [4, 8])
def test_the_whole_standings_are_in_sight_and_the_winner_is_largest(browser, served, players):
    served.play(f"new stocks-and-bonds {' '.join(FIRST_NAMES[:players])}\n7; 8; none; ben buy 20 metro, 1000 bonds")
    served.play("next; 7; 8; none; finish")
    for viewer, width, height in (("table", 1920, 1080), ("cy", 360, 640)):
        with browser.new_context(viewport={"width": width, "height": height}) as context:
            page = context.new_page()
            page.goto(served.link(viewer))
            rows = page.locator("main section").first.locator("li:visible")
            last = rows.last.bounding_box()
            assert rows.count() == players and last["y"] + last["height"] < height
            assert max(page.evaluate(SIZES))[1] == "1. Benjamin"


def test_the_reports_tables_of_results_fit_a_phone(browser, play, tmp_path):
    host = play("\n".join(entries_of("sb-whole-game-margin.txt")))
    (report,) = export_to(tmp_path / "report.html", host.table.history)
    with browser.new_context(viewport={"width": 360, "height": 640}) as context:
        page = context.new_page()
        page.goto(report.as_uri())
        for title in (
            "Stock Board",
            "Final standings",
            "Under the same throws",
            "Where the gain came from",
            "Choices and luck",
        ):
            assert page.get_by_role("group", name=title).evaluate("(table) => table.scrollWidth <= table.clientWidth")
