"""What phones and the table screen get while the host's page moves from one game to another."""

from ipaddress import ip_address
from typing import TYPE_CHECKING

from flask import Flask, render_template

from referee.core.state import TABLE
from referee.sitting.sitting import Sitting
from web_mirror.app import bare_app

if TYPE_CHECKING:
    from _typeshed.wsgi import WSGIEnvironment


def no_game_app() -> Flask:
    """Its status of 503 makes an open page keep its ticket and go on trying, since its game may be opened again."""
    app = bare_app()

    @app.route("/", defaults={"path": ""}, methods=["GET", "POST"])
    @app.route("/<path:path>", methods=["GET", "POST"])
    def no_game(path: str) -> tuple[str, int]:
        return render_template("no_game.html"), 503

    return app


class Projector:
    """Lets a table screen on this computer follow the host to the next game.

    A screen elsewhere does not follow. Its link may be known to the last class, who must not watch the next one.
    """

    def __init__(self) -> None:
        self._game_of: dict[str, int] = {}  # For each table link that was open here, the number of its game.
        self._game = 0

    def next_game(self) -> None:
        self._game += 1

    def follow(self, environ: "WSGIEnvironment", sitting: Sitting) -> None:
        """Turns a request by an earlier game's table link into one by this game's."""
        if not ip_address(environ["REMOTE_ADDR"]).is_loopback:
            return
        token, slash, rest = environ["PATH_INFO"][1:].partition("/")
        if self._game_of.get(token, self._game) != self._game:
            environ["PATH_INFO"] = f"/{sitting.links.token(TABLE)}{slash}{rest}"
        elif rest == "stream" and sitting.links.viewer(token) == TABLE:
            self._game_of[token] = self._game
