"""Takes tickets from a player's link, and draws the pads on which they are made."""

from hashlib import sha256
from secrets import token_hex

from flask import Blueprint, Response, abort, make_response, redirect, render_template, request
from msgspec import DecodeError, json
from werkzeug.wrappers import Response as AnyResponse

from referee.core import limits
from referee.core.hooks.forms import Choices
from referee.core.state import TABLE
from referee.sitting import playing_alone
from referee.sitting.sitting import Sitting
from referee.tickets import action_bar
from referee.tickets.store import LONGEST_LINE
from web_mirror import questions
from web_mirror.access import players_visit, viewer_of
from web_mirror.feed import Feed

MOST_TAPS = 50  # In one request. A phone on a slow link sends together those that were made while it waited.


def blueprint(sitting: Sitting, feed: Feed) -> Blueprint:
    tickets = Blueprint("tickets", __name__)
    tickets.register_blueprint(questions.blueprint(sitting))

    def new_form(token: str) -> dict[str, str]:
        return {"token": token, "seal": sitting.history.now.seal, "ticket_id": token_hex(8)}

    @tickets.post("/<token>/tickets")
    def send(token: str) -> AnyResponse:
        queue = sitting.queue  # If a rematch comes during this request, the old game's queue refuses the ticket.
        form, line = request.form, request.form.get("line", "")
        with feed.taking_a_ticket():
            viewer = viewer_of(sitting, token)
            if line == action_bar.REMATCH:
                receipt = playing_alone.rematch(sitting, token)
            else:
                receipt = queue.send(viewer, _ticket_id(), line, form.get("seal", ""), link=token)
        status = 403 if viewer == TABLE else 200
        if "application/json" in request.headers.get("Accept", ""):
            return Response(json.encode(receipt), status, mimetype="application/json")
        if receipt.status != "refused":
            return redirect(f"/{token}", 303)
        if "typed" in form and viewer != TABLE:
            page = render_template(
                "typing.html", longest=LONGEST_LINE, line=line, trouble=receipt.told, **new_form(token)
            )
        else:
            page = render_template("notice.html", heading="Not entered", text=receipt.told, back=f"/{token}")
        return make_response(page, status)

    @tickets.get("/<token>/pad")
    def pad(token: str) -> str:
        """A whole page, or with `part` only the pad itself. With no `name`, a form for typing a line."""
        name, taps = request.args.get("name", ""), request.args.getlist("tap")
        choices = read_choices(request.args.get("choices") or "{}")
        with players_visit(sitting, token) as player:
            form = new_form(token)
            if not name:
                return render_template("typing.html", longest=LONGEST_LINE, **form)
            if name not in sitting.game.forms.pads or player not in sitting.state.names or len(taps) > MOST_TAPS:
                abort(404)
            drawn = action_bar.pad(sitting, sitting.queue, player, name, choices, taps)
        template = "pad.html" if "part" in request.args else "pad_page.html"
        return render_template(template, pad=drawn, name=name, choices=json.encode(drawn.choices).decode(), **form)

    return tickets


def _ticket_id() -> str:
    """A script chooses each ticket's id. A page with no scripts sends the id of its form instead."""
    form = request.form
    if form.get("id") or not form.get("form"):
        return form.get("id", "")
    # Back brings up a form that has been sent before. The same line on it is the same ticket, and another is new.
    return sha256(f"{form['form']} {form.get('line', '')}".encode()).hexdigest()[:16]


def read_choices(text: str) -> Choices:
    try:
        choices = json.decode(text, type=dict[str, int])
    except DecodeError:
        abort(400)
    return choices if all(abs(number) <= limits.AMOUNT for number in choices.values()) else abort(400)
