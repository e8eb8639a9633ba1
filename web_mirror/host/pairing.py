"""Where a pairing code leads."""

from flask import Blueprint, make_response, redirect, render_template, request
from werkzeug import Response

from referee.core.rules import Refusal
from referee.hosting.pairing import Pairing
from web_mirror.access import turn_away


def blueprint(pairing: Pairing) -> Blueprint:
    pages = Blueprint("pairing", __name__)

    @pages.route("/pair/<secret>", methods=["GET", "POST"])
    def code(secret: str) -> Response | str:
        """Merely fetching it does nothing, since a camera or a chat may do that unasked."""
        try:
            if request.method == "POST" and (token := pairing.ask(secret)):
                return redirect(f"/host/{token}", 303)
        except Refusal as refusal:
            return make_response(render_template("notice.html", heading="Not paired", text=refusal.reason), 429)
        if not pairing.admits(secret):
            turn_away(secret, "This code has ended", "A pairing code lasts two minutes. Ask the referee for a new one.")
        return render_template("pairing.html")

    return pages


def number_page(number: int) -> str:
    return render_template("pairing.html", number=number)
