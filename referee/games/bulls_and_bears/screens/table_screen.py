"""What everyone may see of Bulls and Bears: the circuit, the pieces and the corners."""

import re
from textwrap import shorten

from referee.core.events import Event, Thrown
from referee.core.views import Block, Circuit, Item, Items, Piece, Space
from referee.games.bulls_and_bears.rules.events.charges import Charged
from referee.games.bulls_and_bears.rules.events.money import Sold
from referee.games.bulls_and_bears.rules.events.rounds import Appointed, OpeningTied
from referee.games.bulls_and_bears.rules.events.turns import Passed, SeatOffered, Turned
from referee.games.bulls_and_bears.rules.landing import corners
from referee.games.bulls_and_bears.rules.state import DOUBLE_CORNER, Exchange

_LONGEST_CAPTION = 26
_ONE_CERTIFICATE = re.compile("100 shares (of )?", re.IGNORECASE)  # As the board prints it. It goes without saying.
# The charges that anyone could work out from the board. Their amounts can still show what someone holds.
# A purchase is not among them, since its absence would tell that the Exchange has sold out.
_PLAIN_CHARGES = {
    "sell": "the difference from par, for having none to sell",
    "toll": "the toll",
    "corner": "a corner fee",
    "doubles": "a fine for doubles",
}


def board(state: Exchange) -> list[Block]:
    pieces = _pieces(state)
    spaces = tuple(_space(state, number, pieces) for number in range(state.size or max(state.spaces) + 1))
    centre = (pieces_list(state), corners_list(state))
    return [Circuit("Invented practice board" if state.invented else "The board", spaces, centre)]


def pieces_list(state: Exchange, with_titles: bool = False) -> Items:
    """`with_titles` adds what each player's space says, for a page that does not show the board."""
    items = []
    for player, piece in _pieces(state).items():
        face = state.spaces.get(state.position(player))
        title = face.title(state) if face and with_titles else ""
        items.append(Item(state.seat_name(player), f"space {state.position(player)}", title, piece=piece))
    return Items("Pieces", tuple(items))


def corners_list(state: Exchange) -> Items:
    items = []
    for player in state.playing:
        for stock, count in corners(state, player):
            detail = "a double corner" if count >= DOUBLE_CORNER else ""
            items.append(Item(state.label(stock), state.name(player), detail, colour=list(state.stocks).index(stock)))
    return Items("Corners", tuple(items), "None yet.")


def _pieces(state: Exchange) -> dict[str, Piece]:
    """A piece bears its player's initial, or their seat's number if two players share an initial."""
    initials = [name[0].upper() for name in state.names.values()]
    if len(set(initials)) < len(initials):
        initials = [str(seat + 1) for seat in range(len(initials))]
    return {
        player: Piece(name, seat, initials[seat])
        for seat, (player, name) in enumerate(state.names.items())
        if player in state.playing
    }


def _space(state: Exchange, number: int, pieces: dict[str, Piece]) -> Space:
    here = tuple(piece for player, piece in pieces.items() if state.position(player) == number)
    mark = "last corner: toll" if number and number == state.toll else ""
    face = state.spaces.get(number)
    if not face:
        return Space(number, "", here, mark, caption="Toll" if mark else "")
    title = face.title(state)
    caption = _ONE_CERTIFICATE.sub("", face.label) or title
    if mark and "toll" not in face.label.lower():
        caption = f"Toll · {caption}"
    stocks = [effect.stock for effect in face.effects if effect.stock in state.stocks]
    colour = list(state.stocks).index(stocks[0]) if stocks else None
    meaning = face.meaning(state) if face.label else ""
    return Space(number, title, here, mark, meaning, shorten(caption, _LONGEST_CAPTION, placeholder="…"), colour)


def in_public(event: Event, state: Exchange) -> str:
    if isinstance(event, Charged) and event.rule in _PLAIN_CHARGES:
        return f"{state.subject(event.creditor)} charges {state.name(event.debtor)} {_PLAIN_CHARGES[event.rule]}."
    if isinstance(event, Sold) and event.rule == "sell":  # A Sell order's price is the throw's, which all saw.
        return event.tell(state)
    if isinstance(event, Passed):  # It says what the player or the Exchange holds.
        return ""
    if isinstance(event, SeatOffered) and not event.open:  # It says whether the player bought the seat.
        return ""
    return event.tell(state) if isinstance(event, Turned | Thrown | OpeningTied | Appointed) else ""
