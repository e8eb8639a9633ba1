"""The part of a page that stays in one place: a player's dock, or the table screen's code for joining."""

from functools import lru_cache
from zlib import crc32

from jinja2 import Environment, PackageLoader
from markupsafe import Markup
from msgspec import Struct

from referee.core.game_forms import Action
from referee.table.table import Table
from referee.table.tickets import Receipt, Ticket
from referee.views.drawings import code_path

RECENT_TICKETS = 3

# Panels are also drawn outside any request, where Flask's own templates are not at hand.
_templates = Environment(loader=PackageLoader("web_mirror"), autoescape=True, trim_blocks=True, lstrip_blocks=True)


class Slip(Struct, frozen=True):
    """A ticket as a phone shows it."""

    id: str
    reference: str
    line: str
    receipt: Receipt


class Dock(Struct, frozen=True):
    actions: tuple[Action, ...]
    latest: Slip | None
    refused: tuple[Slip, ...]
    waiting: tuple[Slip, ...]
    offers: tuple[Slip, ...]
    basis: int  # Changes when an open pad should be worked out again.


def dock(table: Table, player: str) -> Markup:
    desk, state, game = table.desk, table.state, table.game
    if desk.mode == "off" or state.finished or player not in state.playing:
        return Markup()

    def slip(ticket: Ticket) -> Slip:
        return Slip(ticket.id, ticket.reference, ticket.line, desk.receipt(ticket))

    recent = desk.sent_by(player, RECENT_TICKETS)
    actions = game.forms.actions(state, player)
    waiting = tuple(slip(ticket) for ticket in desk.waiting() if ticket.player == player)
    basis = (game.forms.basis(state, player), state.books[player], len(waiting))
    return _draw_dock(
        Dock(
            actions,
            latest=slip(recent[-1]) if recent else None,
            refused=tuple(slip(ticket) for ticket in recent if ticket.status == "refused"),
            waiting=waiting,
            offers=tuple(map(slip, desk.offers_to(player))),
            basis=crc32(repr(basis).encode()),
        )
    )


@lru_cache(maxsize=128)
def _draw_dock(dock: Dock) -> Markup:
    return Markup(_templates.get_template("dock.html").render(dock=dock))


def door(table: Table, address: str) -> Markup:
    if not table.door.code:
        return Markup()
    missing = list(table.door.free_seats().values())
    size, path = _qr_code(f"http://{address}/j/{table.door.secret}")
    return Markup(
        _templates.get_template("door.html").render(
            size=size,
            path=path,
            address=address,
            code=table.door.code,
            seated=len(table.state.playing),
            missing=missing,
            asking=len(table.door.asking()),
        )
    )


@lru_cache(maxsize=4)
def _qr_code(link: str) -> tuple[int, str]:
    """Its width in modules, and its SVG path."""
    import qrcode

    code = qrcode.QRCode()
    code.add_data(link)
    modules = code.get_matrix()
    return len(modules), code_path(modules)
