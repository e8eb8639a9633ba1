"""The dock: the part of a player's page that stays in one place."""

from functools import lru_cache
from zlib import crc32

from jinja2 import Environment, PackageLoader
from markupsafe import Markup
from msgspec import Struct, json

from referee.core.hooks.forms import Action, Task
from referee.sitting.sitting import Sitting
from referee.tickets.book import Ticket
from referee.tickets.receipts import is_answered, receipt, was_changed

# Panels are also drawn outside any request, where Flask's own templates are not at hand.
_templates = Environment(loader=PackageLoader("web_mirror"), autoescape=True, trim_blocks=True, lstrip_blocks=True)


class Slip(Struct, frozen=True):
    """A ticket as a phone shows it."""

    id: str
    reference: str
    line: str  # An offer or a question is shown in plain words instead.
    heading: str
    told: str
    is_an_answer: bool = False


class Dock(Struct, frozen=True):
    actions: tuple[Action, ...]
    latest: Slip | None
    refused: tuple[Slip, ...]
    waiting: tuple[Slip, ...]
    offers: tuple[Slip, ...]


def dock(sitting: Sitting, player: str) -> Markup:
    book, state, forms = sitting.desk.book, sitting.state, sitting.game.forms
    if sitting.desk.mode == "off":
        return Markup()
    recent, waiting = book.recent.get(player, []), book.waiting_from(player)
    is_playing = player in state.playing and not state.finished
    if not is_playing:  # Whoever is out has no moves left, but may still question an entry.
        recent = [ticket for ticket in recent if ticket.questions]
        if not recent and not waiting:
            return Markup()
    refused = [ticket for ticket in recent if _went_against(book.subject_of(ticket), player)]
    return _draw_dock(
        Dock(
            forms.actions(state, player) if is_playing else (),
            latest=_slip(sitting, book.by_player[player][-1]) if recent else None,
            refused=tuple(_slip(sitting, ticket) for ticket in refused),
            waiting=tuple(_slip(sitting, ticket) for ticket in waiting),
            offers=tuple(_offer_slip(sitting, ticket) for ticket in book.offers_to(player) if is_playing),
        )
    )


def task(sitting: Sitting, player: str) -> Task | None:
    return sitting.game.forms.task(sitting.state, player) if player in sitting.state.playing else None


def basis(sitting: Sitting, player: str) -> int:
    """A number that changes when the player's open pad should be worked out again."""
    state = sitting.state
    if player not in state.playing:
        return 0
    waiting = len(sitting.desk.book.waiting_from(player))
    return crc32(json.encode((sitting.game.forms.basis(state, player), state.books[player], waiting)))


def _went_against(ticket: Ticket, player: str) -> bool:
    """Nobody needs telling of what they withdrew or declined themselves."""
    return ticket.status == "refused" and ticket.ended_by != player


def _slip(sitting: Sitting, sent: Ticket) -> Slip:
    ticket = sitting.desk.book.subject_of(sent)
    answer = receipt(ticket, sent.player, sitting.history)
    heading = "Cancelled" if ticket.ended_by == sent.player else answer.status.capitalize()
    if is_answered(ticket):
        heading = "Answered"
    elif answer.entry and was_changed(ticket, sent.player, sitting.history):
        heading = f"#{answer.entry} was changed"
    elif answer.entry:
        heading += f" as #{answer.entry}"
        # Last year's receipt must not pass for this year's.
        if (then := sitting.history.at(answer.entry - 1).state).period != sitting.state.period:
            heading += f" in {then.when()}"
    line = ticket.line
    if ticket.other:
        line = f"the offer of {ticket.terms}"
    elif ticket.questions:
        line = f"your question about entry {ticket.questions}"
    told = answer.told
    if ticket.other and ticket.status == "waiting":
        told = (
            "The host has yet to accept it."
            if ticket.agreed
            else f"{sitting.state.names.get(ticket.other)} has yet to answer."
        )
    return Slip(sent.id, sent.reference, line, heading, told, is_answered(ticket))


def _offer_slip(sitting: Sitting, offer: Ticket) -> Slip:
    return Slip(offer.id, offer.reference, offer.terms, f"{sitting.state.names.get(offer.player)} offers you", "")


@lru_cache(maxsize=128)
def _draw_dock(dock: Dock) -> Markup:
    return Markup(_templates.get_template("dock.html").render(dock=dock))
