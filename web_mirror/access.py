"""Says whose link a request came by, and turns away one that is nobody's."""

import re
from typing import NoReturn

from flask import abort, make_response, render_template, request

from referee.sitting.sitting import Sitting
from referee.views.screens import TABLE

TOKEN = re.compile(r"(?<![\w-])[\w-]{22}(?![\w-])", re.ASCII)


def find_viewer(sitting: Sitting, token: str) -> str | None:
    if viewer := sitting.links.viewer(token):
        return viewer
    with sitting.writing():  # A rematch may be half-way through handing the links over.
        return sitting.links.viewer(token)


def viewer_of(sitting: Sitting, token: str) -> str:
    """A player's id, or `TABLE`."""
    if not (viewer := find_viewer(sitting, token)):
        turn_away(token, "This link no longer works", "Ask the host for a new code.")
    return viewer


def player_of(sitting: Sitting, token: str) -> str:
    viewer = viewer_of(sitting, token)
    return abort(404) if viewer == TABLE else viewer


def turn_away(secret: str, heading: str, advice: str) -> NoReturn:
    """A browser gets a page. It is the same for a link that has ended as for one that never was."""
    if TOKEN.fullmatch(secret) and "text/html" in request.headers.get("Accept", ""):
        abort(make_response(render_template("notice.html", heading=heading, text=advice), 404))
    abort(404)
