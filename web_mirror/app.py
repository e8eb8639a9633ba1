"""Puts the blueprints together, and gives every response the same protective headers."""

import gzip
from base64 import b64encode
from collections.abc import Callable
from hashlib import sha256

from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException

from referee.papers.documents import STYLE
from referee.sitting.sitting import Sitting
from referee.views.markup import html, in_order
from web_mirror import assets, joining, pages, reports, statement, ticket_pages
from web_mirror.feed import Feed, expose_write

_REPORT_STYLE = b64encode(sha256(STYLE.encode()).digest()).decode()
_HEADERS = {
    "Content-Security-Policy": (
        f"default-src 'none'; script-src 'self'; style-src 'self' 'sha256-{_REPORT_STYLE}'; connect-src 'self'; "
        "img-src data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
    "Table-Referee": "yes",  # Our scripts ignore an answer without this, such as a tunnel's or a filter's own page.
}
_WORTH_COMPRESSING = 500  # Bytes.


def bare_app() -> Flask:
    """What the players' pages and the host's have in common."""
    app = Flask(__name__, static_folder=None)
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True, "finalize": in_order}
    app.jinja_env.filters["html"] = html
    app.register_blueprint(assets.blueprint())
    app.register_error_handler(HTTPException, _plain_error)
    app.after_request(_finish)
    return app


def create_app(sitting: Sitting, feed: Feed, origin: Callable[[], str]) -> Flask:
    """The players' pages. `origin` gives what every link begins with, such as "http://192.168.1.20:8936"."""
    app = bare_app()
    app.register_blueprint(pages.blueprint(sitting, feed, origin))
    app.register_blueprint(ticket_pages.blueprint(sitting, feed))
    app.register_blueprint(statement.blueprint(sitting))
    app.register_blueprint(reports.blueprint(sitting))
    app.register_blueprint(joining.blueprint(sitting, origin))
    app.wsgi_app = expose_write(app.wsgi_app)  # type: ignore[method-assign,assignment]
    return app


def _plain_error(error: HTTPException) -> Response:
    return Response(f"{error.name}\n", error.code, mimetype="text/plain")


def _finish(response: Response) -> Response:
    response.headers.update(_HEADERS)
    if (response.content_length or 0) > _WORTH_COMPRESSING and request.accept_encodings["gzip"]:
        response.set_data(gzip.compress(response.get_data(), 6))
        response.content_encoding = "gzip"
    return response
