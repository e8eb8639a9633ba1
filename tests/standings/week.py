"""A teacher's week at the real console, with pupils in real browsers: two sections, one market, two lessons each."""

import csv
import io
import re
import socket
from contextlib import ExitStack, closing, contextmanager
from itertools import product
from random import Random

from openpyxl import Workbook, load_workbook
from playwright.sync_api import expect

from referee.cli.common import GRAMMARS
from referee.record.saved import saved_games
from tests.support.classroom import PHONE, tap
from tests.support.host import referee
from tests.support.terminal import CTRL_D, Terminal

_FIRST_NAMES = ("Ada", "Ben", "Cleo", "Dan", "Inès", "Femi", "Gus", "Hana", "Mary Jo", "Zoë")
_LAST_NAMES = ("Okafor", "Lindqvist", "de la Cruz", "Tran", "O'Neil", "Roux", "Patel", "Ito")
_HEADINGS = ["Student", "ID", "Email", "Section", "Quiz (7)", "Stock game (8)"]


class Section:
    def __init__(self, browser, title, rows, devices, away):
        """The last `away` pupils are absent. At most `devices` use a phone, and the others keep their cash."""
        self.title, self.rows, self._browser, self._chance = title, rows, browser, Random(title)
        names = [" ".join(reversed(row[0].split(", "))) for row in rows]
        self.names, self._away = names[: len(names) - away], names[len(names) - away :]
        self._present, self.ports = self.names[away:][:devices], []  # So only one of the two James Browns plays.
        self.years_played = {name: set() for name in self.names}

    @property
    def saved(self):
        return next(saved for saved in saved_games(GRAMMARS.game) if saved.history.now.state.title == self.title)

    @property
    def state(self):
        return self.saved.history.now.state

    def first_lesson(self, years, bell, market):
        """The bell rings while the floor is open in that year. Each pupil trades once in each lesson."""
        with self._lesson() as host:
            host.sees("Which").enter(*(["n"] if market else []), "1").sees("Players>")
            host.paste(as_csv([_HEADINGS, *self.rows])).enter("").sees(f"This seats {len(self.rows)} players")
            host.enter("").sees("Group>").enter(self.title).sees("Away>")
            host.enter(" ".join(str(len(self.rows) - n) for n in range(len(self._away))), "").sees("Play it this way")
            host.enter(*(["market", market] if market else ["throws=referee"]), f"years={years}", "")
            assert len(list(self._scan_the_code())) == len(self._present)
            self._arrive()
            for year in range(1, bell + 1):
                self._post_the_prices(year)
                self._trade(self._present[year - 1 :: bell])
                if year < bell:
                    self._end_the_year(year)

    def second_lesson(self, years, bell):
        with self._lesson() as host:
            host.sees(f"{self.title} · Stocks & Bonds: {len(self.names)} players · Year {bell} of {years}")
            host.enter(self.title).sees("saved at once").enter("qr join")
            for page in self._scan_the_code():
                expect(page.locator("body")).to_have_text(re.compile(r"^[^$]*Waiting for the host[^$]*$"))
            host.sees(f"`accept` seats {len(self._present)} more").enter("accept")
            host.until(lambda: "`accept` seats" not in host.flowed)
            self._arrive()
            for year in range(bell, years + 1):
                if year > bell:
                    self._post_the_prices(year)
                self._trade(self._present[year - bell :: years - bell + 1])
                self._end_the_year(year)
            host.enter("random", "", "").at("Game over>").sees("`marks`").enter("export reports").sees("reports in")

    @contextmanager
    def _lesson(self):
        """A new console at a port that this section has not had, and new browsers."""
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.ports.append(free.getsockname()[1])
        with ExitStack() as self._in_use:
            self._host = self._in_use.enter_context(closing(Terminal("--host", "127.0.0.1", "--port", self.ports[-1])))
            yield self._host
            assert self._host.keys(CTRL_D).exits() == 0

    def _scan_the_code(self):
        """Yields each pupil's page once they have tapped their name."""
        code = re.search(r"http://\S+/j/\S+", self._host.sees("type the room code").text)[0]
        assert f":{self.ports[-1]}/" in code
        self._pages = {}
        for name in self._present:
            page = self._pages[name] = self._in_use.enter_context(self._browser.new_context(viewport=PHONE)).new_page()
            page.goto(code)
            page.get_by_role("button", name=name, exact=True).click()
            self._read_the_console()
            yield page

    def _arrive(self):
        state = self.state
        for player, name in state.names.items():
            if page := self._pages.get(name):
                self._read_the_console()
                expect(page.locator("h1")).to_have_text(name)
                expect(page.locator("body")).to_contain_text(f"${state.held(player, 'cash'):,}")

    def _post_the_prices(self, year):
        self._host.enter("random").sees("Calculator throw>").enter("").sees("card>").enter("").sees("trading")
        self._host.until(lambda: self.state.floor == "open")
        for page in self._pages.values():
            expect(page.locator("header")).to_contain_text(f"Year {year}")

    def _trade(self, names):
        """Each sells all that they hold, and buys as much as they can of another stock."""
        state = self.state
        for player, name in state.names.items():
            if name in names:
                held = [state.label(stock) for stock in state.quotes() if state.held(player, stock)]
                affordable = [stock for stock, price in state.quotes().items() if 0 < 10 * price <= state.worth(player)]
                wanted = [state.label(stock) for stock in affordable if state.label(stock) not in held]
                page = self._pages[name]
                self.years_played[name].add(state.period)
                receipt = page.inner_text("#receipt")
                sales = [label for stock in held for label in (stock, "Sell all")]
                purchase = [self._chance.choice(wanted), "Buy max"] if wanted else []
                tap(page, *(["Trade", *sales, *purchase, "Send, I'm done"] if sales or purchase else ["I'm done"]))
                expect(page.locator("#receipt")).not_to_have_text(receipt)
                expect(page.locator("#receipt")).to_contain_text("Entered as #")
                self._read_the_console()

    def _end_the_year(self, year):
        self._host.enter("next").until(lambda: "[y/" in self._host.line.lower()).enter("y")  # Not everyone is done.
        self._host.until(lambda: self.state.period == year + 1).sees("market throw>")

    def _read_the_console(self):
        self._host.until(lambda: True)  # A terminal that nobody reads fills up.


def as_csv(rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def play_a_week(browser, folder, pupils, devices, years, bell):
    """Checks each step, and leaves `marks.csv`, `marks.xlsx` and a PDF for each section in the folder.

    Each section has a James Brown. The second has one more pupil, who is away. A pupil also practises alone.
    """
    people = [f"{last}, {first}" for last, first in product(_LAST_NAMES, _FIRST_NAMES)][: 2 * pupils - 1]
    people[:0] = ["Brown, James", "Brown, James"]
    sections = [f"Period {n % 2 + 1}" for n in range(2 * pupils)] + ["Period 2"]
    rows = [[who, f"00{7100 + n}", f"{n}@example.edu", sections[n], "8.5", "EX"] for n, who in enumerate(people)]
    first, second = (
        Section(browser, title, [row for row in rows if row[3] == title], devices, away)
        for away, title in enumerate(sections[:2])
    )
    first.first_lesson(years, bell, market=None)
    second.first_lesson(years, bell, market=first.title)
    for section in (first, second):
        section.second_lesson(years, bell)
        assert len(set(section.ports)) == 2 and list(section.state.names.values()) == section.names
        assert not re.search(rb"example\.edu|\b0071\d\d\b", section.saved.path.read_bytes())
        assert _printed_pages(browser, section, folder / f"{section.title}.pdf") == pupils
    assert first.state.postings == second.state.postings and len(first.state.postings["metro"]) == years + 1
    practice = f'new stocks-and-bonds "{first.names[0]}" Robin group="{first.title}" years=1\nautoplay robin\n'
    assert "Final standings" in referee(stdin=practice + "7; 8; none\nnext\n7; 8; none").stdout
    _fill_the_gradebooks(folder, rows, (first, second), years)


def _printed_pages(browser, section, pdf):
    path = section.saved.path
    with browser.new_context() as context:
        page = context.new_page()
        page.goto((path.with_name(f"{path.stem}-reports") / "all.html").as_uri())
        assert sorted(page.locator("h1").all_inner_texts()) == sorted(section.names)
        return len(re.findall(rb"/Type\s*/Page\b", page.pdf(path=pdf, format="A4")))


def _fill_the_gradebooks(folder, rows, sections, years):
    marks = {
        (row[0], section.title): round(20 * len(section.years_played[name]) / years, 2)
        for section in sections
        for row, name in zip(section.rows, section.names, strict=False)
    }
    assert len({marks["Brown, James", section.title] for section in sections}) == 2
    top = [_HEADINGS, ["Points Possible", "", "", "", "10", "20"]]
    expected = [*top, *([*row[:-1], marks.get((row[0], row[3]), "EX")] for row in rows)]
    (folder / "gradebook.csv").write_text(as_csv([*top, *rows]), encoding="utf-8", newline="")
    workbook = Workbook()
    for row in (*top, *rows):
        workbook.active.append(row)
    workbook.save(folder / "gradebook.xlsx")
    for ending in (".csv", ".xlsx"):
        files = "--roster", folder / f"gradebook{ending}", "-o", folder / f"marks{ending}"
        done = referee("standings", *files, "--column", "Stock game")
        assert done.returncode == 0 and f"Marks are in {len(marks)} rows" in done.stdout, done
    with (folder / "marks.csv").open(encoding="utf-8", newline="") as file:
        assert list(csv.reader(file)) == [[*row[:-1], str(row[-1]).removesuffix(".0")] for row in expected]
    in_the_workbook = load_workbook(folder / "marks.xlsx").active.values
    assert [["" if cell is None else cell for cell in row] for row in in_the_workbook] == expected
