"""Draws the part of a page that stays in one place: a player's action bar, or the table screen's code for joining."""

from functools import lru_cache
from pathlib import Path
from zlib import crc32

from markupsafe import Markup
from msgspec import json

from referee.core.hooks.forms import Task
from referee.core.views import Code
from referee.sitting.sitting import Sitting
from referee.tickets import action_bar as action_bars
from referee.tickets import tasks
from referee.views.markup import html, templates

# These templates are also drawn outside any request, where Flask's own templates are not at hand.
_templates = templates(Path(__file__).with_name("templates"))
_draw_action_bar = vars(_templates.get_template("action_bar.html").module)["draw"]


def action_bar(sitting: Sitting, player: str) -> Markup:
    return _drawn(action_bars.action_bar(sitting, sitting.queue, player))


def task(sitting: Sitting, player: str) -> Task | None:
    return tasks.task(sitting, sitting.queue, player)


def pad_version(sitting: Sitting, player: str) -> int:
    """A number that changes when the player's open pad should be worked out again."""
    return crc32(json.encode(action_bars.pads_depend_on(sitting, sitting.queue, player)))


@lru_cache(maxsize=128)
def _drawn(action_bar: action_bars.ActionBar) -> Markup:
    return Markup(_draw_action_bar(action_bar))


def seat_requests(sitting: Sitting, origin: str) -> Markup:
    """What the table screen shows while joining is open."""
    if not sitting.seat_requests.code:
        return Markup()
    code, address = qr_code(f"{origin}/j/{sitting.seat_requests.secret}"), origin.removeprefix("http://")
    return Markup(
        _templates.get_template("join_code.html").render(
            seat_requests=sitting.seat_requests, address=address, code=code
        )
    )


def qr_code(link: str) -> Markup:
    return html(Code(link))
