"""Draws views as HTML, for the report and for the mirror alike. All text is escaped."""

import re
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader
from markupsafe import Markup

from referee.core.direction import kept_in_order
from referee.core.text import stopped
from referee.core.views import View
from referee.views import drawings

_PAGES = Path(__file__).with_name("pages")


def style_of(*sheets: str) -> str:
    return "".join((_PAGES / sheet).read_text(encoding="utf-8") for sheet in sheets)


STYLE = style_of("base.css", "statement.css")


@lru_cache(maxsize=2048)
def html(view: View) -> Markup:
    """One element. Most of a page is unchanged after an entry, so each piece is drawn once."""
    return Markup(_macro(type(view).__name__)(view).strip())


@cache
def _macro(kind: str) -> Callable[[View], str]:
    """A view of the class `PriceChart` is drawn by the macro `draw` in `pages/price_chart.html`."""
    name = re.sub(r"(?<=.)(?=[A-Z])", "_", kind).lower()
    macro: Callable[[View], str] = vars(_pages.get_template(f"{name}.html").module)["draw"]
    return macro


def in_order(value: object) -> object:
    """The `finalize` of every template, which sees each value that a page prints. Markup has been through it."""
    return kept_in_order(value) if type(value) is str else value


def templates(folder: Path) -> Environment:
    loader = FileSystemLoader([folder, _PAGES])
    pages = Environment(
        loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True, auto_reload=False, finalize=in_order
    )
    pages.globals.update(html=html, stopped=stopped, drawings=drawings)
    return pages


_pages = templates(_PAGES)


def document(template: str, **values: object) -> str:
    folder = _PAGES.parents[1] / "papers" / "pages"
    style = Markup(style_of("base.css") + (folder / "report.css").read_text(encoding="utf-8"))
    return templates(folder).get_template(template).render(values, style=style)


def code_sheet(title: str, codes: Sequence[tuple[str, str, list[list[bool]]]]) -> str:
    return document("codes.html", title=title, codes=codes)
