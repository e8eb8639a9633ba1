"""A property: a worth, gain or place is the same in every question, screen and export that gives it."""

import csv
import io
import re
from decimal import Decimal

from referee.core.state import TABLE
from referee.core.text import dollars, signed_dollars
from referee.papers.exporting import exported
from referee.papers.report import Reports
from referee.standings.gradebook.csv_file import CsvFile
from referee.standings.gradebook.marking import Marking
from referee.standings.groups import groups_of
from referee.standings.summaries import summary_of
from referee.views.comparisons import holdings_by_period, result_grids
from referee.views.standings import as_data, names_everyone, standings
from tests.support.asking import answer
from tests.support.scenes import text_in, words

_MOST_ASKED_ABOUT = 3


def require_one_value(sitting):
    """The results spreadsheet gives each figure, and everything else must agree with it."""
    history, state = sitting.history, sitting.state
    rows = list(csv.DictReader(exported(history, "results").splitlines()))
    data = {player["name"]: player for player in as_data(history, history.now)["players"]}
    for row in rows:
        own = data.get(row["player"]) or data[row["player"].replace("'", "", 1)]  # The spreadsheet guards formulas.
        assert (str(own["worth"]), str(own["place"] or "")) == (row["worth"], row["place"])
        row["id"] = own["id"]
    names = [state.seat_name(row["id"]) for row in rows]
    assert [line[:2] for line in standings(state).rows] == list(zip((row["place"] for row in rows), names, strict=True))
    if state.finished:
        _at_the_end(sitting, rows, names)
    reports = Reports(history)
    for row in rows[:1] + rows[1:][-_MOST_ASKED_ABOUT:]:
        _in_questions(sitting, row)
        _on_their_own_pages(sitting, reports, row)


def _in_questions(sitting, row):
    name, worth = f'"{sitting.state.name(row["id"])}"', dollars(int(row["worth"]))
    if row["place"]:
        assert f": {worth}." in answer(sitting, f"ask worth {name}")
        told = answer(sitting, f"ask standings {name}")
        assert re.search(rf": {row['place']}\w\w of \d+, worth {re.escape(worth)}\.", told), told
    (by_period,) = holdings_by_period(sitting.game, sitting.history.now.head, row["id"]) or [None]
    on_the_sheet = dict(zip(by_period.columns, by_period.rows[-1], strict=True)) if by_period else {}
    for column, figure in row.items():
        if figure and (period := re.fullmatch(r"worth_(year|turn)_(\d+)", column)):
            then = dollars(int(figure))
            assert f": {then}." in answer(sitting, f"ask worth {name} {period[1]} {period[2]}")
            assert on_the_sheet.get(period[2], then) == then


def _on_their_own_pages(sitting, reports, row):
    worth = dollars(int(row["worth"]))
    phone, sheet = words(sitting.screens.now(row["id"])), text_in(reports.for_a_player(row["id"]))
    assert f"Worth {worth} " in phone and f"Result Worth {worth} " in sheet
    for place in re.findall(r"(?:Your place|You finish) (\d+)[a-z]* of", phone + sheet):
        assert place == row["place"]
    if not row["return_percent"]:
        return
    start, gain = re.search(r"Gain on (\S+) (\S+)", sheet).groups()
    assert gain == signed_dollars(int(row["worth"]) - _amount(start))
    assert round(Decimal(100 * _amount(gain)) / _amount(start), 2) == Decimal(row["return_percent"])
    name = sitting.state.seat_name(row["id"])
    for grid in result_grids(sitting.game, sitting.history.now.head):
        if grid.columns[-1] == "Gain":
            assert {line[-1] for line in grid.rows if line[0] in (name, f"{name} (bankrupt)")} == {gain}, grid.title


def _at_the_end(sitting, rows, names):
    if names_everyone(sitting.state):
        places = (
            re.escape(f"{row['place']}. " * bool(row["place"]) + name) for row, name in zip(rows, names, strict=True)
        )
        shown = re.sub("[\u200e\u2066-\u2069]", "", words(sitting.screens.now(TABLE)))
        assert re.search("Final standings.*?" + ".*?".join(places), shown)
    if not summary_of(sitting.saved).was_played_alone:
        _require_marks(sitting)
    ranked = [row for row in rows if row["status"] != "left"]
    finishers = summary_of(sitting.saved).finishers
    assert [str(one.worth) for one in finishers] == [row["worth"] for row in ranked]
    assert all(row["place"] in ("", str(one.place)) for one, row in zip(finishers, ranked, strict=True))


def _require_marks(sitting):
    """Whatever has been undone, repaired or renamed, a mark is a share, and only whoever made a move has some of it."""
    state, steps = sitting.state, sitting.history.now.head.path()
    lines = io.StringIO()
    csv.writer(lines).writerows([["Name", "Mark"], *([name, ""] for name in state.names.values())])
    gradebook = CsvFile("book.csv", lines.getvalue().encode())
    Marking(gradebook, groups_of([summary_of(sitting.saved)]), None).fill_mark("Mark", lambda: Decimal(20))
    _, *rows = csv.reader(gradebook.changed().decode().splitlines())
    for player, (name, mark) in zip(state.names, rows, strict=True):
        assert name == state.name(player) and 0 <= Decimal(mark or 0) <= 20
        own_steps = (step for step in steps if player not in step.before.autoplay)
        assert not Decimal(mark or 0) or any(event.involves(player) for step in own_steps for event in step.events)
        assert not mark or state.out.get(player) != "left"


def _amount(text):
    return int(re.sub(r"[$,]", "", text))
