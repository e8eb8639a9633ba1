"""Prints the papers in Chromium and in WebKit."""

import os
import re
import shutil
import subprocess
import sys

import pypdfium2
import pytest
import zxingcpp

from referee.papers.documents import code_sheet
from referee.papers.exporting import export_to
from referee.views.qr_code import modules
from tests.support.host import ROOT
from tests.support.scenes import CLASS, STOCKS, text_in

LONGEST = "WILHELMINA MOWBRAY-WOMACK WOJCIECHOW"


@pytest.fixture(params=["chromium", "webkit"])
def printer(request, tmp_path):
    """Gives the PDF of a file, on a kind of paper."""

    def in_chromium(file, paper):
        with request.getfixturevalue("browser").new_context() as context:
            page = context.new_page()
            page.goto(file.as_uri())
            return page.pdf(format=paper)

    def in_webkit(file, paper):
        pdf = tmp_path / f"{paper}.pdf"
        settings = {"GTK_PRINT_BACKENDS": "file", "WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1"}
        command = ["xvfb-run", "-a", sys.executable, ROOT / "tests/support/webkit_print.py", file, pdf, paper]
        subprocess.run(command, env=os.environ | settings | {"HOME": str(tmp_path)}, check=True, timeout=120)
        return pdf.read_bytes()

    if request.param == "webkit" and not shutil.which("WebKitWebDriver"):
        assert not os.environ.get("CI"), "CI must have WebKitGTK."
        pytest.skip("WebKitGTK is not installed.")
    return in_webkit if request.param == "webkit" else in_chromium


def pages_in(pdf):
    return len(re.findall(rb"/Type\s*/Page\b", pdf))


@pytest.mark.parametrize("players", [8, 9])  # Eight are all listed. Nine are a class.
def test_the_longest_sheet_takes_one_page(printer, play, tmp_path, players):
    names = [f'"{LONGEST} {number}"' for number in range(players)]
    first = names[0]
    host = play(f"new stocks-and-bonds {' '.join(names)} floor=open margin=on cash=1000000\ntitle {first}")
    for year in range(1, 10):
        host.play(f"roll {7 if year % 3 else 6}\nroll {2 + year * 5 % 11}\ncard none")
        if year == 1:
            host.play(f"{first} buy 400000 bonds, " + ", ".join(f"500 {stock}" for stock in STOCKS))
            host.play("\n".join(f"{name} buy {number}00 metro" for number, name in enumerate(names[1:], 1)))
        if year == 9:
            host.play(f"transfer 100 from bank to {first} prize\n{first} buy 100 metro margin, 4000 shady margin")
        host.play("next")
    host.play("roll 6\nroll 7\ncard shady -190\nfinish")
    sheet = export_to(tmp_path / "reports", host.table.history, "reports")[0]
    printed = text_in(sheet.read_text(encoding="utf-8").split("</article>")[0])
    for row in ("Choices and luck", "By hand", "Valley", "Bonds $", "Margin $", "Debt $", "a fingerprint"):
        assert row in printed
    for paper in ("A4", "Letter"):
        assert pages_in(printer(sheet.with_name("all.html"), paper)) == players


def test_the_whole_report_prints_only_its_summary(printer, play, tmp_path):
    host = play(f"new stocks-and-bonds {' '.join(f'P{letter}' for letter in 'bcdfghjklmnqr')} floor=open")
    host.play("\n".join(["7; 8; none; pb buy 1000 bonds; next", *["7; 8; none; next"] * 9, "7; 8; none"]))
    (report,) = export_to(tmp_path / "report.html", host.table.history)
    assert "Record Sheet" in report.read_text(encoding="utf-8") and pages_in(printer(report, "Letter")) <= 4


def test_every_printed_code_can_be_scanned(printer, tmp_path):
    links = {name: f"http://192.0.2.1:8765/{number:022}" for number, name in enumerate(CLASS[:26])}
    codes = [(name, link, modules(link)) for name, link in links.items()]
    (sheet := tmp_path / "codes.html").write_text(code_sheet("Period 1", codes), encoding="utf-8")
    for paper in ("A4", "Letter"):
        pictures = [page.render(scale=2).to_pil() for page in pypdfium2.PdfDocument(printer(sheet, paper))]
        assert sorted(code.text for one in pictures for code in zxingcpp.read_barcodes(one)) == list(links.values())
