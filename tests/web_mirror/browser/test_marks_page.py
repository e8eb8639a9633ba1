"""A teacher gets the marks from the host's page: an upload, a choice of column, one doubtful row, and a download."""

from openpyxl import Workbook, load_workbook
from playwright.sync_api import expect

from tests.standings.test_marks import lesson
from tests.support.classroom import PHONE
from tests.support.host import referee
from tests.support.host_page import RunningPage


def test_marks_are_an_upload_a_choice_and_a_download(browser, tmp_path):
    referee("play", tmp_path / "g.game", stdin=lesson({"Ada Okafor": 3, "Ben Lee": 1, "Cy Ng": 2}, "class=on group=P1"))
    book = Workbook()
    for row in (["Name", "Quiz", "Stock game /30"], ["Okafor, Ada", 7], ["Lee, Benjamin", 8], ["Ng, Cy", 9]):
        book.active.append(row)
    book.save(tmp_path / "Period 1.xlsx")
    (tmp_path / "photo.csv").write_bytes(b"\xff\xd8\xff")
    host = RunningPage(tmp_path / "g.game")
    try:
        with browser.new_context(viewport=PHONE) as context:
            page = context.new_page()

            def tap(label):
                page.wait_for_timeout(600)  # The page ignores a tap on a button that has only just appeared.
                page.get_by_text(label).locator("visible=true").first.click()

            page.goto(host.link)
            tap("Marks for your gradebook")
            page.set_input_files("form.question input[type=file]", tmp_path / "photo.csv")
            expect(page.locator("body")).to_contain_text("photo.csv is not UTF-8")
            page.set_input_files("form.question input[type=file]", tmp_path / "Period 1.xlsx")
            tap("Stock game /30")
            tap("Ben Lee (P1)")
            with page.expect_download() as download:
                tap("Period 1-marks.xlsx")
            download.value.save_as(tmp_path / "marks.xlsx")
    finally:
        assert host.stop() == ""
    assert [row[2] for row in load_workbook(tmp_path / "marks.xlsx").active.values][1:] == [30, 10, 20]
