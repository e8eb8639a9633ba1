"""Draws the dock: the part of a player's page that stays in one place."""

from functools import lru_cache
from pathlib import Path
from zlib import crc32

from markupsafe import Markup
from msgspec import json

from referee.core.hooks.forms import Task
from referee.sitting.sitting import Sitting
from referee.tickets import dock as docks
from referee.views.markup import templates

# The dock is also drawn outside any request, where Flask's own templates are not at hand.
_templates = templates(Path(__file__).with_name("templates"))


def dock(sitting: Sitting, player: str) -> Markup:
    return _drawn(docks.dock(sitting, sitting.desk, player))


def task(sitting: Sitting, player: str) -> Task | None:
    return docks.task(sitting, sitting.desk, player)


def pad_version(sitting: Sitting, player: str) -> int:
    """A number that changes when the player's open pad should be worked out again."""
    return crc32(json.encode(docks.pads_depend_on(sitting, sitting.desk, player)))


@lru_cache(maxsize=128)
def _drawn(dock: docks.Dock) -> Markup:
    return Markup(_templates.get_template("dock.html").render(dock=dock))
