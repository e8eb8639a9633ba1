"""The host's page itself, and the stream that keeps it current. Its frames are those that `live.js` reads."""

from collections.abc import Callable, Iterator
from pathlib import Path
from time import monotonic, sleep
from zlib import crc32

from flask import Blueprint, Response, current_app, g, render_template, request
from jinja2 import Environment
from markupsafe import Markup
from msgspec import Struct, json

from referee.core.conversation import Conversation
from referee.core.views import Code
from referee.hosting import entries, players
from referee.hosting.host_pages import HostPage, HostPages, Outcome, Sent
from referee.hosting.waiting_list import all_shown, waiting_list
from referee.papers.exporting import PAPERS
from referee.sitting import overtaking
from referee.sitting.sitting import Sitting
from referee.sitting.timer import countdown
from referee.table.replies import Asked
from referee.views.standings import game_and_title
from web_mirror import assets
from web_mirror.feed import HEARTBEAT_SECONDS, POLL_SECONDS, STREAM_SECONDS
from web_mirror.host.lines import dialog_for

_ENTRIES_LISTED = 20
_SECONDS_BETWEEN_FRAMES = 0.03  # A class's tickets come in crowds, which need not be drawn one by one.
_SCRIPTS = (path.read_bytes() for path in sorted(Path(__file__).with_name("static").glob("*.js")))
_VERSION = f"{crc32(assets.VERSION.encode() + b''.join(_SCRIPTS)):x}"
_SECTIONS = ("heading", "now", "news", "players", "record", "more", "books")


class Drawn(Struct, frozen=True):
    game: str  # A page reloads when this changes.
    title: str = "Table Referee"
    seal: str = ""
    panel: Markup = Markup()
    sections: tuple[Markup, ...] = ()
    seconds_left: float | None = None

    @property
    def marks(self) -> list[str]:
        return [f"{crc32(piece.encode()):x}" for piece in (self.panel, *self.sections)]

    @property
    def shown(self) -> str:
        """A page that reconnects sends this back, and gets only the pieces that differ."""
        return ".".join((_VERSION, *self.marks))


def add_routes(hosts: Blueprint, pages: HostPages) -> None:
    @hosts.get("")
    def page() -> str:
        with pages.looking() as sitting:
            drawn, first_question = _draw(current_app.jinja_env, pages, g.page, g.token, sitting), ""
            if pages.standalone and not sitting:
                reply = pages.standalone.before_a_game("", Conversation())
                assert isinstance(reply, Asked)
                first_question = dialog_for(Outcome(reply, ""), Sent("", "", 0), pages)
        return render_template("host.html", page=drawn, dialog=Markup(first_question), countdown=countdown)

    @hosts.get("/stream")
    def stream() -> Response:
        has_gone = request.environ.get("waitress.client_disconnected", lambda: False)
        shown, polls = request.args.get("shown") or _VERSION, "poll" in request.args
        frames = _frames(current_app.jinja_env, pages, g.token, shown, polls, has_gone)
        return Response(frames, mimetype="text/event-stream", headers={"X-Accel-Buffering": "no"})


def _frames(
    templates: Environment, pages: HostPages, token: str, shown: str, polls: bool, has_gone: Callable[[], bool]
) -> Iterator[bytes]:
    version, *marks = shown.split(".")
    ends, drawn_for = monotonic() + STREAM_SECONDS, None
    while (page := pages.page(token)) and monotonic() < ends and not (pages.is_closed or has_gone()):
        changes, sitting = pages.changes, pages.sitting
        # A phone that goes away changes nothing else.
        if drawn_for == (drawn_for := (changes, sitting and sitting.seat_requests.presence.connected())):
            yield b":\n\n"
        else:
            with pages.looking() as sitting:
                drawn = _draw(templates, pages, page, token, sitting)
            had, marks = dict(enumerate(marks)), drawn.marks
            pieces = enumerate((drawn.panel, *drawn.sections))
            panel, *sections = (None if had.get(place) == marks[place] else str(piece) for place, piece in pieces)
            frame = {
                "game": drawn.game if version == _VERSION else "",
                "seal": drawn.seal,
                "panel": panel,
                "sections": sections,
                "shown": drawn.shown,
                "timer": drawn.seconds_left,
                "wait": POLL_SECONDS if polls else 0,
            }
            yield b"data: %s\n\n" % json.encode(frame)
            if polls:
                return
            sleep(_SECONDS_BETWEEN_FRAMES)
        pages.wait_for_a_change(changes, HEARTBEAT_SECONDS)


def _draw(templates: Environment, pages: HostPages, page: HostPage, token: str, sitting: Sitting | None) -> Drawn:
    """The table must be held."""
    is_paired = pages.pairing.is_a_paired_devices(token)
    if not sitting:
        paired = templates.get_template("host_before.html").render(devices=pages.pairing.devices(), is_paired=is_paired)
        return Drawn("host", sections=(Markup(paired),))
    pages.catch_up(page, sitting)
    page.shown = all_shown(sitting)
    game, state, seat_requests, host = sitting.game, sitting.state, sitting.seat_requests, sitting.host.player
    facts = {
        "link": f"/host/{token}",
        "sitting": sitting,
        "state": state,
        "title": game_and_title(game, state),
        "waiting": game.views.waiting_for(game.waiting(state), state, sitting.sight()),
        "step": overtaking.last_move_of_play(sitting.history),
        "reversals": entries.reversals(sitting),
        "seats": players.seats(sitting),
        "moves": lambda player: players.moves(sitting, state, player),
        "waiters": waiting_list(sitting),
        "join_code": Code(f"{pages.mirror.origin}/j/{seat_requests.secret}") if seat_requests.code else None,
        "mirror": pages.mirror,
        "latest": list(page.latest),
        "status": game.views.status(state, sitting.sight()),
        "entries": entries.latest(sitting, _ENTRIES_LISTED),
        "papers": PAPERS,
        "devices": pages.pairing.devices(),
        "is_paired": is_paired,
        "is_standalone": bool(pages.standalone),
        "host": host,
        "own_books": players.own_books(sitting, host) if host else (),
    }
    panel, *sections = (
        Markup(templates.get_template(f"host_{name}.html").render(facts)) for name in ("tabs", *_SECTIONS)
    )
    seal, seconds_left = sitting.history.now.seal, sitting.timer.seconds_left()
    return Drawn(f"host-{sitting.links.key}", game_and_title(game, state), seal, panel, tuple(sections), seconds_left)
