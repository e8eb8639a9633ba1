"""The pages. All are read-only, and all but the style and script lie behind one viewer's link."""

import gzip
from base64 import b64encode
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path

from flask import Flask, Response, abort, render_template, request
from werkzeug.exceptions import HTTPException

from referee.table.exporting import report_page
from referee.table.table import Table
from referee.views.markup import STYLE, html
from referee.views.screens import TABLE, Screen
from web_mirror.feed import Feed

_STATIC = Path(__file__).with_name("static")
_ASSETS = {
    "style.css": ("text/css", STYLE + (_STATIC / "screens.css").read_text(encoding="utf-8")),
    "live.js": ("text/javascript", (_STATIC / "live.js").read_text(encoding="utf-8")),
}
_REPORT_STYLE = b64encode(sha256(STYLE.encode()).digest()).decode()
_HEADERS = {
    "Content-Security-Policy": (
        f"default-src 'none'; script-src 'self'; style-src 'self' 'sha256-{_REPORT_STYLE}'; connect-src 'self'; "
        "img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def create_app(table: Table, feed: Feed) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.jinja_env.globals["html"] = html
    screens: dict[str, Callable[[str], Screen]] = {
        "now": lambda viewer: table.screens.now(viewer),
        "statement": lambda viewer: table.screens.statement(viewer),
    }

    def viewer_of(token: str, view: str = "now") -> str:
        viewer = table.links.viewer(token)
        return viewer if viewer and (viewer != TABLE or view == "now") else abort(404)

    @app.get("/<token>", defaults={"view": "now"})
    @app.get("/<token>/<any(statement):view>")
    def page(token: str, view: str) -> str:
        viewer = viewer_of(token, view)
        feed.saw(viewer)
        table.links.claim(viewer)
        screen = screens[view](viewer)
        return render_template(
            "page.html", screen=screen, token=token, view=view, shared=viewer == TABLE, game=table.links.key
        )

    @app.get("/<token>/stream", defaults={"view": "now"})
    @app.get("/<token>/<any(statement):view>/stream")
    def stream(token: str, view: str) -> Response:
        viewer, gone = viewer_of(token, view), request.environ.get("waitress.client_disconnected", bool)
        shown, remembered = request.args.get("shown", ""), request.args.get("seal", "")
        frames = feed.stream(
            viewer, screens[view], shown, remembered, lambda: table.links.viewer(token) == viewer and not gone()
        )
        return Response(frames, mimetype="text/event-stream")

    @app.get("/<token>/report")
    def report(token: str) -> str:
        viewer_of(token)
        history = table.history.frozen()  # An undo must not reopen the game between this test and the page.
        return report_page(history) if history.now.state.finished else abort(404)

    @app.get("/static/<any('style.css', 'live.js'):name>")
    def asset(name: str) -> Response:
        return Response(_ASSETS[name][1], mimetype=_ASSETS[name][0])

    @app.errorhandler(HTTPException)
    def plain_error(error: HTTPException) -> Response:
        return Response(f"{error.name}\n", error.code, mimetype="text/plain")

    @app.after_request
    def finish(response: Response) -> Response:
        response.headers.update(_HEADERS)
        if response.status_code == 200 and not response.is_streamed and request.accept_encodings["gzip"]:
            response.set_data(gzip.compress(response.get_data(), 6))
            response.content_encoding = "gzip"
        return response

    return app
