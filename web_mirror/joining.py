"""The pages by which a browser gets a seat from the room's one code, comes back to it, and leaves it."""

from collections.abc import Callable
from secrets import token_urlsafe
from typing import NamedTuple

from flask import Blueprint, make_response, redirect, render_template, request
from werkzeug.wrappers import Response

from referee.core.rules import Refusal
from referee.joining.newcomer import Newcomer
from referee.joining.seat_requests import SeatRequests
from referee.sitting.sitting import Sitting
from referee.views.standings import game_and_title
from web_mirror.access import TOKEN, turn_away

_SEAT_COOKIE, _VISITOR_COOKIE = "seat-", "visitor"
_COOKIE_SECONDS = 30 * 24 * 60 * 60
_CLOSED = {"heading": "Joining has closed", "text": "Ask the host to open it again, or for a code of your own."}


class _Seat(NamedTuple):
    player: str
    name: str
    token: str


class _Joining:
    """Each page reads `sitting.seat_requests` once, so that a rematch in mid-request cannot give it a wrong seat."""

    def __init__(self, sitting: Sitting, origin: Callable[[], str]) -> None:
        self._sitting, self._origin = sitting, origin

    def room_code(self) -> Response:
        """The bare address, where the room code is typed."""
        seat_requests = self._sitting.seat_requests
        if "code" not in request.form and (page := self._for_a_known_browser(seat_requests)):
            return page
        if not seat_requests.code:
            return make_response(render_template("notice.html", **_CLOSED, back="/", back_label="Try again"), 404)
        if "code" not in request.form:
            return self._with_a_visitor(make_response(render_template("room_code.html")))
        try:
            with self._sitting.writing():
                secret = seat_requests.room_code.secret_for(request.form["code"], request.remote_addr or "", _visitor())
        except Refusal as refusal:
            return make_response(render_template("room_code.html", trouble=refusal.reason), 403)
        return redirect(f"/j/{secret}", 303)

    def seats(self, secret: str) -> Response:
        """Where the QR code leads."""
        seat_requests, visitor = self._sitting.seat_requests, _visitor() or token_urlsafe(16)
        picks_a_seat = "seat" in request.form or "name" in request.form
        if not picks_a_seat and (page := self._for_a_known_browser(seat_requests)):
            return page
        if not seat_requests.room_code.admits(secret):
            turn_away(secret, _CLOSED["heading"], _CLOSED["text"])
        if not picks_a_seat:
            return self._list_of_seats(seat_requests)
        try:
            if seat := request.form.get("seat"):
                return self._send_on(seat_requests.ask_for_seat(seat, visitor), visitor)
            return self._send_on(seat_requests.ask_to_join(request.form.get("name", ""), visitor), visitor)
        except Refusal as refusal:
            return self._list_of_seats(seat_requests, refusal.told_on_a_phone())

    def wait(self, visitor: str) -> Response:
        """This page reloads itself until the host has decided."""
        seat_requests = self._sitting.seat_requests
        back = f"/j/{seat_requests.secret}" if seat_requests.secret else "/"
        newcomer = seat_requests.newcomer(visitor)
        if not newcomer:
            if self._remembered_seats():
                return redirect("/", 303)
            turn_away(visitor, "Please join again", "Scan the room's code once more.")
        if newcomer.token:
            return self._land_on(newcomer.token)
        if request.method == "POST":
            return self._forget_the_seat(seat_requests, redirect(back, 303), visitor)
        if newcomer.refusal:
            return make_response(render_template("notice.html", heading="Not seated", text=newcomer.refusal, back=back))
        text = "Waiting for the host to let you in. Keep this page open."
        if newcomer.seat in seat_requests.disputed():
            text = "Another phone asks for this seat too. If it is yours, tell the host."
        elif newcomer.must_be_named:
            text += " This seat was in use just now, so tell the host that it is you."
        return make_response(render_template("notice.html", heading=newcomer.name, text=text, reloads=True))

    def leave(self, token: str) -> Response:
        """The way out of a seated page. The link itself goes on working, since a team-mate may be using it."""
        with self._sitting.visited_by(token) as viewer:
            seat_requests = self._sitting.seat_requests
            if viewer:
                seat_requests.presence.stepped_away.add(viewer)
                self._sitting.changed()
        return self._forget_the_seat(seat_requests, redirect("/", 303), _visitor())

    def _for_a_known_browser(self, seat_requests: SeatRequests) -> Response | None:
        """A browser that has had a seat may be a shared tablet, so it is asked who is holding it."""
        newcomer = seat_requests.newcomer(_visitor())
        if newcomer and newcomer.is_waiting:
            return self._send_on(newcomer, _visitor())
        with self._sitting.writing():  # A player's id must not become someone else's before it is asked for.
            seats = self._remembered_seats()
            if not seats:
                return None
            seat = seats[0]
            if "not_me" in request.form:
                return self._forget_the_seat(seat_requests, redirect(request.path, 303), _visitor())
            if request.form.get("is_me") != seat.player:
                return self._are_you(seat)
            if not self._sitting.state.is_a_class:
                return self._land_on(seat.token)
            visitor = _visitor() or token_urlsafe(16)
            try:
                return self._send_on(self._sitting.seat_requests.ask_to_return(seat.player, visitor), visitor)
            except Refusal as refusal:
                return self._are_you(seat, refusal.reason)

    def _are_you(self, seat: _Seat, trouble: str = "") -> Response:
        game = game_and_title(self._sitting.game, self._sitting.state)
        page = render_template("are_you.html", game=game, seat=seat, trouble=trouble)
        return self._with_a_visitor(make_response(page, 409 if trouble else 200))

    def _list_of_seats(self, seat_requests: SeatRequests, trouble: str = "") -> Response:
        seats, typed = seat_requests.free_seats(), request.form.get("name", "")
        game = game_and_title(self._sitting.game, self._sitting.state)
        away = self._sitting.state.still_away
        page = render_template("seats.html", game=game, seats=seats, away=away, trouble=trouble, typed=typed)
        return self._with_a_visitor(make_response(page, 409 if trouble else 200))

    def _remembered_seats(self) -> list[_Seat]:
        """The seats in this game whose links this browser holds, or has just been given."""
        with self._sitting.writing():
            newcomer, names = self._sitting.seat_requests.newcomer(_visitor()), self._sitting.state.names
            tokens = [*([newcomer.token] if newcomer else []), *_seat_cookies().values()]
            players = {token: self._sitting.links.viewer(token) or "" for token in tokens}
        return [_Seat(player, names[player], token) for token, player in players.items() if player in names]

    def _send_on(self, newcomer: Newcomer, visitor: str) -> Response:
        return self._land_on(newcomer.token) if newcomer.token else redirect(f"/j/wait/{visitor}", 303)

    def _land_on(self, token: str) -> Response:
        response = self._without_seat_cookies(redirect(f"/{token}", 303))
        return self._with_cookie(response, _SEAT_COOKIE + self._sitting.links.key[:8], token)

    def _forget_the_seat(self, seat_requests: SeatRequests, response: Response, visitor: str) -> Response:
        seat_requests.withdraw(visitor)
        return self._without_seat_cookies(response)

    def _without_seat_cookies(self, response: Response) -> Response:
        """Cookies for other games stay, such as another class's on the same tablet."""
        for name, token in _seat_cookies().items():
            if self._sitting.links.viewer(token):
                response.delete_cookie(name)
        return response

    def _with_a_visitor(self, response: Response) -> Response:
        return response if _visitor() else self._with_cookie(response, _VISITOR_COOKIE, token_urlsafe(16))

    def _with_cookie(self, response: Response, name: str, value: str) -> Response:
        secure = self._origin().startswith("https:")
        response.set_cookie(name, value, max_age=_COOKIE_SECONDS, secure=secure, httponly=True, samesite="Lax")
        return response


def _visitor() -> str:
    """The secret by which this browser's request for a seat is known. Empty until it has been given one."""
    cookie = request.cookies.get(_VISITOR_COOKIE, "")
    return cookie if TOKEN.fullmatch(cookie) else ""


def _seat_cookies() -> dict[str, str]:
    return {name: token for name, token in request.cookies.items() if name.startswith(_SEAT_COOKIE)}


def blueprint(sitting: Sitting, origin: Callable[[], str]) -> Blueprint:
    pages, joining = Blueprint("joining", __name__), _Joining(sitting, origin)
    pages.add_url_rule("/", view_func=joining.room_code, methods=["GET", "POST"])
    pages.add_url_rule("/j/<secret>", view_func=joining.seats, methods=["GET", "POST"])
    pages.add_url_rule("/j/wait/<visitor>", view_func=joining.wait, methods=["GET", "POST"])
    pages.add_url_rule("/<token>/leave", view_func=joining.leave, methods=["POST"])
    return pages
