"""Pages that stand alone, with their style inside them, to be saved or printed."""

from collections.abc import Sequence
from pathlib import Path

from markupsafe import Markup

from referee.views import markup

_PAGES = Path(__file__).with_name("pages")
STYLE = markup.STYLE + (_PAGES / "report.css").read_text(encoding="utf-8")
_templates = markup.templates(_PAGES)


def document(template: str, **values: object) -> str:
    return _templates.get_template(template).render(values, style=Markup(STYLE))


def code_sheet(title: str, codes: Sequence[tuple[str, str, list[list[bool]]]]) -> str:
    return document("codes.html", title=title, codes=codes)
