"""Draws views as HTML, for the report and for the mirror alike. All text is escaped."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader
from markupsafe import Markup

from referee.audit import drawings
from referee.audit.report import report
from referee.core.views import Balance, Banner, Chart, Circuit, Grid, Item, Items, Line, Section, Space, Statement, Text
from referee.record.history import History

_PAGES = Path(__file__).with_name("pages")
STYLE = (_PAGES / "style.css").read_text(encoding="utf-8")
_pages = Environment(loader=FileSystemLoader(_PAGES), autoescape=True, trim_blocks=True, lstrip_blocks=True)
_MACROS = {
    Text: "text",
    Grid: "grid",
    Item: "item",
    Items: "items",
    Chart: "chart",
    Circuit: "circuit",
    Space: "space",
    Line: "line",
    Statement: "statement",
    Banner: "banner",
    Balance: "balance",
}


@lru_cache(maxsize=2048)
def html(view: Section | Item | Line | Space) -> Markup:
    """One element. Most of a page is unchanged after an entry, so each piece is drawn once."""
    return Markup(getattr(_views, _MACROS[type(view)])(view).strip())


_pages.globals.update(html=html, drawings=drawings, style=Markup(STYLE))
_views = _pages.get_template("views.html").module


def report_page(history: History, player: str | None = None) -> str:
    now = history.now
    blocks, log = report(history, player)
    return _pages.get_template("report.html").render(
        title=history.game.title + " (invented edition)" * now.state.invented,
        whose=now.state.name(player) if player else "",
        stands=history.game.waiting(now.state).headline,
        date=history.at(1).record.header.at[:10],
        seal=now.seal,
        blocks=blocks,
        log=log,
    )


def code_sheet(title: str, codes: Sequence[tuple[str, str, list[list[bool]]]]) -> str:
    return _pages.get_template("codes.html").render(title=title, codes=codes)
