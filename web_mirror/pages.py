"""A player's page, their statement and the table screen, each behind its own link."""

from collections.abc import Callable
from secrets import token_hex

from flask import Blueprint, Response, abort, render_template, request

from referee.core.state import TABLE
from referee.sitting.sitting import Sitting
from referee.sitting.timer import countdown
from web_mirror.access import players_visit, visit
from web_mirror.feed import WRITE, Feed, Stream
from web_mirror.frames import Frames, page_for
from web_mirror.panels import qr_code

_RELOAD_SECONDS = 5  # For a page with no scripts.


def blueprint(sitting: Sitting, feed: Feed, origin: Callable[[], str]) -> Blueprint:
    pages = Blueprint("pages", __name__)
    visits = {"now": visit, "statement": players_visit}

    @pages.get("/<token>", defaults={"view": "now"})
    @pages.get("/<token>/<any(statement):view>")
    def page(token: str, view: str) -> str:
        with visits[view](sitting, token) as viewer:
            sitting.host.note_an_opened_page(viewer)
            if "reloaded" in request.args:  # With scripts off, this is the only sign that the page is really open.
                sitting.seat_requests.presence.saw(token, _RELOAD_SECONDS + 2)
            drawn = page_for(sitting, viewer, view, origin())
        return render_template(
            "page.html",
            page=drawn,
            token=token,
            view=view,
            shared=viewer == TABLE,
            countdown=countdown,
            reload_seconds=_RELOAD_SECONDS,
            ticket_id=token_hex(8),
        )

    @pages.get("/<token>/stream", defaults={"view": "now"})
    @pages.get("/<token>/<any(statement):view>/stream")
    def stream(token: str, view: str) -> Response:
        environ, gzip = request.environ, bool(request.accept_encodings["gzip"])
        frames = Frames(sitting, view, origin(), request.args.get("shown", ""), request.args.get("seal", ""))
        with visits[view](sitting, token) as viewer:
            opened = Stream(token, viewer, frames, lambda data: environ[WRITE](data), gzip)
        has_gone = environ.get("waitress.client_disconnected", lambda: False)
        response = Response(feed.hold_open(opened, has_gone, "poll" in request.args), mimetype="text/event-stream")
        response.headers["X-Accel-Buffering"] = "no"  # Or nginx would hold frames back.
        if gzip:
            response.content_encoding = "gzip"
        return response

    @pages.get("/<token>/open")
    def still_open(token: str) -> str:
        """A page that has no stream asks this."""
        with visit(sitting, token):
            sitting.seat_requests.presence.saw(token)
        return ""

    @pages.get("/<token>/code")
    def code(token: str) -> str:
        """For a team-mate, or a second device, to scan."""
        with players_visit(sitting, token) as player:
            name = sitting.state.names.get(player) or abort(404)
        return render_template("own_code.html", name=name, token=token, code=qr_code(f"{origin()}/{token}"))

    return pages
