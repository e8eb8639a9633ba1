"""Draws views as HTML, for the report and for the mirror alike. All text is escaped."""

import re
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader
from markupsafe import Markup, escape

from referee.core.direction import kept_in_order
from referee.core.text import stopped
from referee.core.views import Row, View
from referee.views import drawings
from referee.views.qr_code import modules

_PAGES = Path(__file__).with_name("pages")
STYLE = (_PAGES / "base.css").read_text(encoding="utf-8")


@lru_cache(maxsize=2048)
def html(view: View) -> Markup:
    """One element. Most of a page is unchanged after an entry, so each piece is drawn once."""
    return Markup(str.strip(_macro(type(view).__name__)(view)))


def all_html(views: Iterable[View]) -> Markup:
    """Several times as quick as a loop in a template."""
    return Markup("".join(map(html, views)))


def _table_rows(rows: Iterable[Row], sides: str) -> Markup:
    """A class's reports have tens of thousands of cells, most of them alike. That is too many for a template."""
    return Markup("\n".join(f"<tr>{''.join(map(_cell, row, sides))}</tr>" for row in rows))


@lru_cache(maxsize=4096)
def _cell(text: str, side: str) -> str:
    opening = '<td class="l">' if side == "<" else "<td>"
    return f"{opening}{escape(kept_in_order(text))}</td>"


@cache
def _macro(kind: str) -> Callable[[View], str]:
    """A view of the class `PriceChart` is drawn by the macro `draw` in `pages/price_chart.html`."""
    name = re.sub(r"(?<=.)(?=[A-Z])", "_", kind).lower()
    macro: Callable[[View], str] = vars(_pages.get_template(f"{name}.html").module)["draw"]
    return macro


def in_order(value: object) -> object:
    """The `finalize` of every template, which sees each value that a page prints. Markup has been through it."""
    return kept_in_order(value) if type(value) is str and not value.isascii() else value


def templates(folder: Path) -> Environment:
    loader = FileSystemLoader([folder, _PAGES])
    pages = Environment(
        loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True, auto_reload=False, finalize=in_order
    )
    pages.globals.update(table_rows=_table_rows, drawings=drawings, modules=modules)
    pages.filters.update(html=html, all_html=all_html, stopped=stopped, way=drawings.way)  # Quicker than functions.
    return pages


_pages = templates(_PAGES)
