"""Joining by the room's one code: pick a seat or ask for a new one, and land on a private link."""

from secrets import token_urlsafe

from flask import Blueprint, abort, make_response, redirect, render_template, request
from werkzeug.wrappers import Response

from referee.core.rules import Refusal
from referee.sitting.sitting import Sitting
from web_mirror.access import find_viewer, turn_away

_SEAT_COOKIE, _VISITOR_COOKIE = "seat-", "visitor"
_COOKIE_SECONDS = 30 * 24 * 60 * 60


class _Joining:
    def __init__(self, sitting: Sitting) -> None:
        self._sitting = sitting
        # By each browser's visitor cookie. After a double tap the browser never sees the first answer.
        self._tokens: dict[str, str] = {}
        self._requests: dict[str, str] = {}

    def room_code(self) -> Response:
        """The bare address."""
        if known := self._where_this_browser_belongs():
            return known
        if not self._sitting.door.code:
            abort(404)
        if request.method != "POST":
            return _marking_the_visitor(make_response(render_template("room_code.html")))
        code, visitor = request.form.get("code", ""), request.cookies.get(_VISITOR_COOKIE, "")
        try:
            secret = self._sitting.door.secret_for(code, request.remote_addr or "", visitor)
        except Refusal as refusal:
            return make_response(render_template("room_code.html", trouble=refusal.reason), 403)
        return redirect(f"/j/{secret}", 303)

    def seats(self, secret: str) -> Response:
        """Where the QR code leads."""
        with self._sitting.writing():
            if known := self._where_this_browser_belongs():
                return known
            if not self._sitting.door.admits(secret):
                turn_away(secret, "Joining has closed", "Ask the host to open it again, or for a code of your own.")
            if request.method != "POST":
                return self._free_seats()
            try:
                return self._take_or_ask()
            except Refusal as refusal:
                return self._free_seats(refusal.told_on_a_phone())

    def wait(self, secret: str) -> Response:
        """Reloads itself until the host has decided."""
        with self._sitting.writing():
            if not (newcomer := self._sitting.door.newcomer(secret)):
                if known := self._where_this_browser_belongs():
                    return known
                turn_away(secret, "Please join again", "Scan the room's code once more.")
            if newcomer.player:
                return self._land_on(newcomer.token)
        if newcomer.refusal:
            back = f"/j/{self._sitting.door.secret}" if self._sitting.door.secret else ""
            page = render_template("notice.html", heading="Not seated", text=newcomer.refusal, back=back)
        else:
            text = "Waiting for the host to let you in. Keep this page open."
            page = render_template("notice.html", heading=newcomer.name, text=text, reloads=True)
        return make_response(page)

    def _free_seats(self, trouble: str = "") -> Response:
        seats, typed = self._sitting.door.free_seats(), request.form.get("name", "")
        page = render_template("seats.html", game=self._sitting.game.title, seats=seats, trouble=trouble, typed=typed)
        return _marking_the_visitor(make_response(page, 409 if trouble else 200))

    def _take_or_ask(self) -> Response:
        door, visitor = self._sitting.door, request.cookies.get(_VISITOR_COOKIE) or token_urlsafe(16)
        if seat := request.form.get("seat"):
            self._tokens[visitor] = door.take_seat(seat)
            return self._land_on(self._tokens[visitor])
        self._requests[visitor] = door.ask_for_a_seat(request.form.get("name", ""))
        return redirect(f"/j/wait/{self._requests[visitor]}", 303)

    def _where_this_browser_belongs(self) -> Response | None:
        visitor = request.cookies.get(_VISITOR_COOKIE, "")
        tokens = [token for name, token in request.cookies.items() if name.startswith(_SEAT_COOKIE)]
        newcomer = self._sitting.door.newcomer(self._requests.get(visitor, ""))
        for token in (*tokens, self._tokens.get(visitor), newcomer.token if newcomer else None):
            if token and find_viewer(self._sitting, token) in self._sitting.state.names:
                return self._land_on(token)
        if newcomer and not (newcomer.player or newcomer.refusal):
            return redirect(f"/j/wait/{self._requests[visitor]}", 303)
        return None

    def _land_on(self, token: str) -> Response:
        response = redirect(f"/{token}", 303)
        _set_cookie(response, _SEAT_COOKIE + self._sitting.links.key[:8], token)
        return response


def _marking_the_visitor(response: Response) -> Response:
    if _VISITOR_COOKIE not in request.cookies:
        _set_cookie(response, _VISITOR_COOKIE, token_urlsafe(16))
    return response


def _set_cookie(response: Response, name: str, value: str) -> None:
    response.set_cookie(name, value, max_age=_COOKIE_SECONDS, httponly=True, samesite="Lax")


def blueprint(sitting: Sitting) -> Blueprint:
    pages, joining = Blueprint("joining", __name__), _Joining(sitting)
    pages.add_url_rule("/", view_func=joining.room_code, methods=["GET", "POST"])
    pages.add_url_rule("/j/<secret>", view_func=joining.seats, methods=["GET", "POST"])
    pages.add_url_rule("/j/wait/<secret>", view_func=joining.wait)
    return pages
