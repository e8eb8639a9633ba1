"""Answers a ticket that asks for JSON, as a phone's page does, without the time that Flask's routing would take."""

import re
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from msgspec import json
from werkzeug.formparser import parse_form_data

from referee.core.state import TABLE
from referee.sitting.sitting import Sitting
from web_mirror.feed import Feed
from web_mirror.ticket_pages import hand_in

if TYPE_CHECKING:
    from _typeshed.wsgi import StartResponse, WSGIApplication, WSGIEnvironment

_ADDRESS = re.compile(r"/([\w-]+)/tickets", re.ASCII)


def with_quick_tickets(
    app: "WSGIApplication", sitting: Sitting, feed: Feed, headers: Mapping[str, str]
) -> "WSGIApplication":
    """Anything but a player's ticket that asks for JSON goes on to `app`, which has the same route."""

    def answer(environ: "WSGIEnvironment", start_response: "StartResponse") -> Iterable[bytes]:
        token, queue = _token_of_a_json_ticket(environ), sitting.queue  # After a rematch, that desk would refuse.
        player = token and sitting.links.viewer(token)
        if not player or player == TABLE:
            return app(environ, start_response)
        form = parse_form_data(environ)[1]
        with feed.taking_a_ticket():
            receipt = hand_in(queue, player, token, form)
        start_response("200 OK", [("Content-Type", "application/json"), *headers.items()])
        return [json.encode(receipt)]

    return answer


def _token_of_a_json_ticket(environ: "WSGIEnvironment") -> str:
    if environ["REQUEST_METHOD"] == "POST" and environ.get("HTTP_ACCEPT") == "application/json":
        address = _ADDRESS.fullmatch(environ["PATH_INFO"])
        return address[1] if address else ""
    return ""
