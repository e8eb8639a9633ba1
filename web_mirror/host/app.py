"""Puts the host's pages together. They exist before any game, so they are an app of their own."""

import re
from pathlib import Path

from flask import Blueprint, Flask, abort, g, redirect, request, send_from_directory
from markupsafe import Markup, escape
from werkzeug import Response

from referee.core.direction import kept_in_order
from referee.core.state import TABLE
from referee.core.views import Block, Text
from referee.hosting.host_pages import HostPages
from referee.hosting.waiting_list import named
from referee.views.markup import html
from web_mirror.access import turn_away
from web_mirror.app import bare_app
from web_mirror.host import dialogs, lines, live, pairing
from web_mirror.network import addresses

_STATIC = Path(__file__).with_name("static")


def create_hosts_app(pages: HostPages) -> Flask:
    app = bare_app()
    app.jinja_env.filters.update(block=_block, with_code=_with_code)
    app.jinja_env.globals.update(named=named)
    hosts = Blueprint("host", __name__, url_prefix="/host/<token>", template_folder="templates")

    @hosts.before_request
    def require_a_hosts_link() -> str | None:
        """Only the link's own secret opens it. Until its device is paired, it shows nothing but a number."""
        assert request.view_args
        g.token = token = request.view_args.pop("token")
        number = pages.pairing.number_of(token)  # Asked first, since the device may be paired at any moment.
        # This computer's own link may be in an address bar on the projector, so it is no good anywhere else.
        is_in_its_place = addresses.is_this_computer(request.remote_addr) or pages.pairing.is_a_paired_devices(token)
        g.page = pages.page(token) if is_in_its_place else None
        if not g.page and number and request.endpoint == "host.page":
            return pairing.number_page(number)
        if not g.page:
            turn_away(token, "This link no longer works", "To host from this device, pair it again.")
        return None

    @app.get("/host/static/<name>")
    def static_file(name: str) -> Response:
        response = send_from_directory(
            _STATIC, name, mimetype="text/css" if name.endswith(".css") else "text/javascript"
        )
        response.direct_passthrough = False  # So that it can be compressed.
        return response

    @hosts.get("/table")
    def table_screen() -> Response:
        with pages.looking() as sitting:
            return redirect(f"/{sitting.links.token(TABLE)}") if sitting else abort(404)

    for add_routes in (live.add_routes, lines.add_routes, dialogs.add_routes):
        add_routes(hosts, pages)
    app.register_blueprint(hosts)
    app.register_blueprint(pairing.blueprint(pages.pairing))
    return app


def _with_code(text: str) -> Markup:
    """The console sets off what can be typed with backticks, and a page with its own type."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(kept_in_order(text)))))


def _block(block: Block) -> Markup:
    if isinstance(block, Text) and not block.text:
        return Markup()
    if isinstance(block, Text):
        return Markup('<p class="{}{}">{}</p>').format(
            block.tone, " in" if block.indent else "", _with_code("\n".join(block.parts) or block.text)
        )
    return html(block)
