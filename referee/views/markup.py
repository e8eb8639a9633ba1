"""Draws views as HTML, for the report and for the mirror alike. All text is escaped."""

import re
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader
from markupsafe import Markup

from referee.core.text import stopped
from referee.core.views import View
from referee.views import drawings

_PAGES = Path(__file__).with_name("pages")
STYLE = "".join(sheet.read_text(encoding="utf-8") for sheet in sorted(_PAGES.glob("*.css")))
_pages = Environment(loader=FileSystemLoader(_PAGES), autoescape=True, trim_blocks=True, lstrip_blocks=True)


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


def _sign(amount: str) -> str:
    return {"+": "up", "-": "down"}.get(amount[:1], "")


_pages.globals.update(html=html, sign=_sign, stopped=stopped, drawings=drawings, style=Markup(STYLE))


def document(template: str, **values: object) -> str:
    """A whole page that stands alone, with its style inside it."""
    return _pages.get_template(template).render(values)


def code_sheet(title: str, codes: Sequence[tuple[str, str, list[list[bool]]]]) -> str:
    return document("codes.html", title=title, codes=codes)
