"""Prints the sheet that has every row that a sheet can have."""

import re

import pytest

from referee.papers.exporting import export_to
from tests.support.scenes import STOCKS, text_in

LONGEST = "WILHELMINA MOWBRAY-WOMACK WOJCIECHOW"


@pytest.mark.parametrize("players", [8, 9])  # Eight are all listed. Nine are a class.
def test_the_longest_sheet_takes_one_page(browser, play, tmp_path, players):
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
    for row in ("Choices and luck", "By hand", "Worst decision", "Valley", "Bonds $", "Margin $", "Debt $"):
        assert row in printed
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(sheet.as_uri())
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1
