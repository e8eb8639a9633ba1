"""Says whose link a request came by, and turns away one that is nobody's."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

from flask import Response, abort, make_response, render_template, request

from referee.core.state import TABLE
from referee.sitting.sitting import Sitting

TOKEN = re.compile(r"(?<![\w-])[\w-]{22}(?![\w-])", re.ASCII)


@contextmanager
def visit(sitting: Sitting, token: str) -> Iterator[str]:
    """Gives a player's id, or `TABLE`. The game stands still meanwhile, so the id cannot become someone else's."""
    with sitting.visited_by(token) as viewer:
        if viewer:
            yield viewer
        elif sitting.links.is_from_another_copy(token):
            advice = "This copy of the game lacks your joining. Tell the table."
            response = _not_found(token, "The record has changed", advice)
            response.headers["Record-Changed"] = "yes"  # For a page that is already open.
            abort(response)
        else:
            turn_away(token, "This link no longer works", "Ask the host for a new code.")


@contextmanager
def players_visit(sitting: Sitting, token: str) -> Iterator[str]:
    with visit(sitting, token) as viewer:
        yield abort(404) if viewer == TABLE else viewer


def viewer_of(sitting: Sitting, token: str) -> str:
    if viewer := sitting.links.viewer(token):
        return viewer
    with visit(sitting, token) as viewer:  # A rematch may be half-way through handing the links over.
        return viewer


def player_of(sitting: Sitting, token: str) -> str:
    with players_visit(sitting, token) as player:
        return player


def turn_away(secret: str, heading: str, advice: str) -> NoReturn:
    """The answer is the same for a link that has ended as for one that never was."""
    abort(_not_found(secret, heading, advice))


def _not_found(secret: str, heading: str, advice: str) -> Response:
    if TOKEN.fullmatch(secret) and "text/html" in request.headers.get("Accept", ""):
        return make_response(render_template("notice.html", heading=heading, text=advice), 404)
    return Response("Not Found\n", 404, mimetype="text/plain")
