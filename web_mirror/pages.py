"""A player's page, their statement, the table screen and the report, each behind its own link."""

from secrets import token_hex

from flask import Blueprint, Response, abort, render_template, request

from referee.papers.exporting import report_page
from referee.sitting.sitting import Sitting
from referee.views.screens import TABLE
from web_mirror.access import player_of, viewer_of
from web_mirror.assets import SCRIPTS
from web_mirror.feed import WRITE, Feed, Stream
from web_mirror.frames import Frames, page_for


def blueprint(sitting: Sitting, feed: Feed) -> Blueprint:
    pages = Blueprint("pages", __name__)

    def viewer_for(token: str, view: str) -> str:
        return viewer_of(sitting, token) if view == "now" else player_of(sitting, token)

    @pages.get("/<token>", defaults={"view": "now"})
    @pages.get("/<token>/<any(statement):view>")
    def page(token: str, view: str) -> str:
        with sitting.writing():
            viewer = viewer_for(token, view)
            if not sitting.links.is_claimed(viewer):
                sitting.links.claim(viewer)
                sitting.changed()
            drawn = page_for(sitting, viewer, view, request.host)
        feed.saw(viewer)
        return render_template(
            "page.html",
            page=drawn,
            token=token,
            view=view,
            shared=viewer == TABLE,
            scripts=SCRIPTS,
            ticket_id=token_hex(8),
        )

    @pages.get("/<token>/stream", defaults={"view": "now"})
    @pages.get("/<token>/<any(statement):view>/stream")
    def stream(token: str, view: str) -> Response:
        environ = request.environ
        frames = Frames(sitting, view, request.host, request.args.get("shown", ""), request.args.get("seal", ""))
        opened = Stream(token, viewer_for(token, view), frames, lambda frame: environ[WRITE](frame))
        has_gone = environ.get("waitress.client_disconnected", lambda: False)
        return Response(feed.hold_open(opened, has_gone), mimetype="text/event-stream")

    @pages.get("/<token>/report")
    def report(token: str) -> str:
        viewer_of(sitting, token)
        history = sitting.history.frozen()  # An undo must not reopen the game between this test and the page.
        return report_page(history) if history.now.state.finished else abort(404)

    return pages
