"""Takes tickets from a player's link, and draws the pads on which they are made."""

from secrets import token_hex

from flask import Blueprint, Response, abort, make_response, redirect, render_template, request
from msgspec import DecodeError, json
from werkzeug.wrappers import Response as AnyResponse

from referee.core import limits
from referee.core.hooks.forms import Choices
from referee.sitting.sitting import Sitting
from referee.tickets.book import LONGEST_LINE
from referee.tickets.phone_lines import played_ahead
from referee.views.screens import TABLE
from web_mirror.access import player_of, viewer_of
from web_mirror.feed import Feed

MOST_TAPS = 50  # In one request. A phone on a slow link sends together those that were made while it waited.


def blueprint(sitting: Sitting, feed: Feed) -> Blueprint:
    tickets = Blueprint("tickets", __name__)

    @tickets.post("/<token>/tickets")
    def send(token: str) -> AnyResponse:
        with feed.taking_a_ticket():
            viewer, form = viewer_of(sitting, token), request.form
            receipt = sitting.desk.send(viewer, form.get("id", ""), form.get("line", ""), form.get("seal", ""))
        status = 403 if viewer == TABLE else 200
        if "application/json" in request.headers.get("Accept", ""):
            return Response(json.encode(receipt), status, mimetype="application/json")
        if receipt.status == "refused":
            page = render_template("notice.html", heading="Refused", text=receipt.told, back=f"/{token}")
            return make_response(page, status)
        return redirect(f"/{token}", 303)

    @tickets.get("/<token>/pad")
    def pad(token: str) -> str:
        """A whole page, or with `part` only the pad itself. With no `name`, a form for typing a line."""
        name, taps = request.args.get("name", ""), request.args.getlist("tap")
        with sitting.writing():
            player, seal = player_of(sitting, token), sitting.history.now.seal
            state = played_ahead(sitting.desk.book.waiting_from(player), sitting.grammar, sitting.history).now.state
            pads = sitting.game.forms.pads
        values = {"token": token, "seal": seal, "ticket_id": token_hex(8), "name": name}
        if not name:
            return render_template("typing.html", longest=LONGEST_LINE, **values)
        if name not in pads or player not in state.names or len(taps) > MOST_TAPS:
            abort(404)
        drawn = pads[name](state, player, _choices(request.args.get("choices") or "{}"), "")
        for tap in taps:
            if drawn.takes(tap):
                drawn = pads[name](state, player, drawn.choices, tap)
        template = "pad.html" if "part" in request.args else "pad_page.html"
        return render_template(template, pad=drawn, choices=json.encode(drawn.choices).decode(), **values)

    return tickets


def _choices(text: str) -> Choices:
    try:
        choices = json.decode(text, type=dict[str, int])
    except DecodeError:
        abort(400)
    return choices if all(abs(number) <= limits.AMOUNT for number in choices.values()) else abort(400)
