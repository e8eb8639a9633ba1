"""Draws the part of a page that stays in one place: a player's dock, or the table screen's code for joining."""

from functools import lru_cache
from pathlib import Path
from zlib import crc32

from markupsafe import Markup
from msgspec import json

from referee.core.hooks.forms import Task
from referee.sitting.sitting import Sitting
from referee.tickets import dock as docks
from referee.views.drawings import code_path
from referee.views.markup import templates
from referee.views.qr_code import modules

# These are also drawn outside any request, where Flask's own templates are not at hand.
_templates = templates(Path(__file__).with_name("templates"))
_draw_dock = vars(_templates.get_template("dock.html").module)["draw"]  # A macro is twice as quick as a template.


def dock(sitting: Sitting, player: str) -> Markup:
    return _drawn(docks.dock(sitting, sitting.desk, player))


def task(sitting: Sitting, player: str) -> Task | None:
    return docks.task(sitting, sitting.desk, player)


def pad_version(sitting: Sitting, player: str) -> int:
    """A number that changes when the player's open pad should be worked out again."""
    return crc32(json.encode(docks.pads_depend_on(sitting, sitting.desk, player)))


@lru_cache(maxsize=128)
def _drawn(dock: docks.Dock) -> Markup:
    return Markup(_draw_dock(dock))


def door(sitting: Sitting, origin: str) -> Markup:
    """What the table screen shows while joining is open."""
    if not sitting.door.code:
        return Markup()
    code, address = qr_code(f"{origin}/j/{sitting.door.secret}"), origin.removeprefix("http://")
    return Markup(_templates.get_template("door.html").render(door=sitting.door, address=address, code=code))


@lru_cache(maxsize=4)
def qr_code(link: str) -> Markup:
    rows = modules(link)
    return Markup(_templates.get_template("qr_code.html").render(size=len(rows), path=code_path(rows)))
