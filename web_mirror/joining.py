"""Joining by the room's one code: pick a seat or ask for a new one, and land on a private link."""

from collections.abc import Callable
from secrets import token_urlsafe

from flask import Blueprint, abort, make_response, redirect, render_template, request
from werkzeug.wrappers import Response

from referee.core.rules import Refusal
from referee.joining.seat_requests import Newcomer, SeatRequests
from referee.sitting.sitting import Sitting
from referee.views.standings import game_and_title
from web_mirror.access import TOKEN, turn_away

_SEAT_COOKIE, _VISITOR_COOKIE = "seat-", "visitor"
_COOKIE_SECONDS = 30 * 24 * 60 * 60


class _Joining:
    """Each request keeps to the door that it began with, which a rematch closes."""

    def __init__(self, sitting: Sitting, origin: Callable[[], str]) -> None:
        self._sitting, self._origin = sitting, origin

    def room_code(self) -> Response:
        """The bare address."""
        seat_requests = self._sitting.seat_requests
        if known := self._where_this_browser_belongs():
            return known
        if not seat_requests.code:
            abort(404)
        if request.method != "POST":
            return self._marking_the_visitor(make_response(render_template("room_code.html")))
        try:
            secret = seat_requests.secret_for(request.form.get("code", ""), request.remote_addr or "", _visitor())
        except Refusal as refusal:
            return make_response(render_template("room_code.html", trouble=refusal.reason), 403)
        return redirect(f"/j/{secret}", 303)

    def seats(self, secret: str) -> Response:
        """Where the QR code leads."""
        seat_requests, visitor = self._sitting.seat_requests, _visitor() or token_urlsafe(16)
        if known := self._where_this_browser_belongs():
            return known
        if not seat_requests.admits(secret):
            turn_away(secret, "Joining has closed", "Ask the host to open it again, or for a code of your own.")
        if request.method != "POST":
            return self._list_of_seats(seat_requests)
        try:
            if seat := request.form.get("seat"):
                return self._send_on(seat_requests.ask_for_seat(seat, visitor), visitor)
            return self._send_on(seat_requests.ask_to_join(request.form.get("name", ""), visitor), visitor)
        except Refusal as refusal:
            return self._list_of_seats(seat_requests, refusal.told_on_a_phone())

    def wait(self, visitor: str) -> Response:
        """Reloads itself until the host has decided."""
        seat_requests = self._sitting.seat_requests
        back = f"/j/{seat_requests.secret}" if seat_requests.secret else ""
        if not (newcomer := seat_requests.newcomer(visitor)):
            if known := self._where_this_browser_belongs():
                return known
            turn_away(visitor, "Please join again", "Scan the room's code once more.")
        if newcomer.token:
            return self._land_on(newcomer.token)
        if request.method == "POST":
            seat_requests.withdraw(visitor)
            return redirect(back or request.path, 303)
        if newcomer.refusal:
            return make_response(render_template("notice.html", heading="Not seated", text=newcomer.refusal, back=back))
        text = "Waiting for the host to let you in. Keep this page open."
        if newcomer.seat in seat_requests.disputed():
            text = "Another phone asks for this seat too. If it is yours, tell the host."
        return make_response(render_template("notice.html", heading=newcomer.name, text=text, reloads=True))

    def _list_of_seats(self, seat_requests: SeatRequests, trouble: str = "") -> Response:
        seats, typed = seat_requests.missing(), request.form.get("name", "")
        game = game_and_title(self._sitting.game, self._sitting.state)
        page = render_template("seats.html", game=game, seats=seats, trouble=trouble, typed=typed)
        return self._marking_the_visitor(make_response(page, 409 if trouble else 200))

    def _where_this_browser_belongs(self) -> Response | None:
        tokens = [token for name, token in request.cookies.items() if name.startswith(_SEAT_COOKIE)]
        newcomer = self._sitting.seat_requests.newcomer(_visitor())
        for token in (*tokens, newcomer.token) if newcomer else tokens:
            with self._sitting.visited_by(token) as viewer:
                if viewer in self._sitting.state.names:
                    return self._land_on(token)
        return self._send_on(newcomer, _visitor()) if newcomer and newcomer.is_waiting else None

    def _send_on(self, newcomer: Newcomer, visitor: str) -> Response:
        return self._land_on(newcomer.token) if newcomer.token else redirect(f"/j/wait/{visitor}", 303)

    def _land_on(self, token: str) -> Response:
        return self._with_cookie(redirect(f"/{token}", 303), _SEAT_COOKIE + self._sitting.links.key[:8], token)

    def _marking_the_visitor(self, response: Response) -> Response:
        return response if _visitor() else self._with_cookie(response, _VISITOR_COOKIE, token_urlsafe(16))

    def _with_cookie(self, response: Response, name: str, value: str) -> Response:
        secure = self._origin().startswith("https:")
        response.set_cookie(name, value, max_age=_COOKIE_SECONDS, secure=secure, httponly=True, samesite="Lax")
        return response


def _visitor() -> str:
    """The secret by which the door knows this browser, if it has one yet."""
    cookie = request.cookies.get(_VISITOR_COOKIE, "")
    return cookie if TOKEN.fullmatch(cookie) else ""


def blueprint(sitting: Sitting, origin: Callable[[], str]) -> Blueprint:
    pages, joining = Blueprint("joining", __name__), _Joining(sitting, origin)
    pages.add_url_rule("/", view_func=joining.room_code, methods=["GET", "POST"])
    pages.add_url_rule("/j/<secret>", view_func=joining.seats, methods=["GET", "POST"])
    pages.add_url_rule("/j/wait/<visitor>", view_func=joining.wait, methods=["GET", "POST"])
    return pages
