"""The style sheet and the scripts, which are the same for everyone."""

from pathlib import Path
from zlib import crc32

from flask import Blueprint, Response, abort

from referee.views.markup import STYLE

_STATIC = Path(__file__).with_name("static")


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


SCRIPTS = {path.name: _read(path) for path in _STATIC.glob("*.js")}
_STYLE = STYLE + _read(_STATIC / "screens.css") + _read(_STATIC / "tickets.css")
# These are left out of the first load of a player's page.
_OTHER_SHEETS = {path.name: _read(path) for path in _STATIC.glob("*.css")}
VERSION = f"{crc32(repr(sorted(SCRIPTS.items())).encode()):x}"  # A page with other scripts reloads.


def blueprint() -> Blueprint:
    assets = Blueprint("assets", __name__)

    @assets.get("/static/<name>.css")
    def style(name: str) -> Response:
        return Response(
            _STYLE if name == "style" else _OTHER_SHEETS.get(f"{name}.css") or abort(404), mimetype="text/css"
        )

    @assets.get("/static/<name>.js")
    def script(name: str) -> Response:
        return Response(SCRIPTS.get(f"{name}.js") or abort(404), mimetype="text/javascript")

    return assets
