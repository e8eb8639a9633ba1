"""What opens over the host's page without sending a line: a player, a pad, older entries, and the downloads."""

from io import BytesIO

from flask import Blueprint, Response, abort, g, render_template, request, send_file
from msgspec import json
from msgspec.structs import replace

from referee.core.state import LEVELS
from referee.hosting import entries, players
from referee.hosting.host_pages import HostPages
from referee.papers import exporting
from referee.sitting.sitting import Sitting
from web_mirror.ticket_pages import MOST_TAPS, read_choices

_OLDER_ENTRIES = 60


def add_routes(hosts: Blueprint, pages: HostPages) -> None:
    for add in (_add_players, _add_entries, _add_the_rest):
        add(hosts, pages)


def _add_players(hosts: Blueprint, pages: HostPages) -> None:
    @hosts.get("/players/<player>")
    def player(player: str) -> str:
        with pages.looking() as sitting:
            sitting = _required(sitting)
            seat = next((seat for seat in players.seats(sitting) if seat.player == player), None) or abort(404)
            moves = players.moves(sitting, sitting.state, player) if seat.is_playing else []
            return render_template("host_player.html", sitting=sitting, seat=seat, moves=moves, levels=LEVELS)

    @hosts.get("/players/<player>/pads/<name>")
    def pad(player: str, name: str) -> str:
        """With `entry`, the pad is as it was before that entry, and its line corrects it."""
        choices, taps = read_choices(request.args.get("choices") or "{}"), request.args.getlist("tap")[:MOST_TAPS]
        with pages.looking() as sitting:
            sitting = _required(sitting)
            step = None
            if number := request.args.get("entry", 0, int):
                step = entries.standing_step(sitting, number) or abort(404)
            state = step.before if step else sitting.state
            if name not in sitting.game.forms.pads or player not in state.playing:
                abort(404)
            if not (step or "look" in request.args) and sitting.sight().hides(player):
                return render_template(
                    "host_hidden.html", name=state.name(player), address=f"players/{player}/pads/{name}"
                )
            drawn = players.pad(sitting, state, player, name, choices, taps)
            if step:
                before, send = entries.correction(sitting, step).before, drawn.sends[0]
                drawn = replace(drawn, sends=(replace(send, label=f"Change #{number}", line=before + send.line),))
        choices_sent = json.encode(drawn.choices).decode()
        return render_template("pad.html", pad=drawn, name=name, choices=choices_sent, token=f"host/{g.token}")


def _add_entries(hosts: Blueprint, pages: HostPages) -> None:
    @hosts.get("/entries")
    def older_entries() -> str:
        trades = "without-trades" not in request.args
        with pages.looking() as sitting:
            listed = entries.latest(_required(sitting), _OLDER_ENTRIES, request.args.get("before", None, int), trades)
        return render_template("host_entries.html", entries=listed, trades=trades)

    @hosts.get("/entries/<int:number>")
    def correction(number: int) -> str:
        with pages.looking() as sitting:
            sitting = _required(sitting)
            step = entries.standing_step(sitting, number) or abort(404)
            if "look" not in request.args and (hidden := sitting.sight().hidden.intersection(step.entry.accounts())):
                name = step.state.name(min(hidden))
                return render_template("host_hidden.html", name=name, entry=number)
            ways = entries.correction(sitting, step)
            moves = players.moves(sitting, ways.step.before, ways.player) if ways.player else []
        return render_template("host_correction.html", ways=ways, moves=moves)


def _add_the_rest(hosts: Blueprint, pages: HostPages) -> None:
    @hosts.get("/quit")
    def quitting() -> str:
        """A stray tap on a paired phone could not be undone from that phone."""
        return render_template("host_quit.html")

    @hosts.get("/papers/<form>")
    def paper(form: str) -> Response:
        with pages.looking() as sitting:
            sitting = _required(sitting)
            history, stem = sitting.history.frozen(), sitting.path.stem
        return _download(*exporting.download(history, form, stem)) if form in exporting.PAPERS else abort(404)

    @hosts.get("/files/<file_id>")
    def attachment(file_id: str) -> Response:
        found = pages.files.download(file_id) or abort(404)
        return _download(found.name, found.data)


def _required(sitting: Sitting | None) -> Sitting:
    return sitting or abort(404)


def _download(name: str, data: bytes) -> Response:
    response = send_file(BytesIO(data), as_attachment=True, download_name=name)
    response.direct_passthrough = False  # So that it can be compressed.
    return response
