"""The proof: a page to print, and to hold beside the box."""

from datetime import date
from pathlib import Path

from msgspec import Struct

from referee.box.edition import Edition
from referee.box.findings import missing, odd
from referee.core.rules import Refusal
from referee.core.views import Circuit, Grid, Space, View
from referee.papers.documents import document
from referee.papers.files import NO_PERMISSION, Permission, write_exports

_MOST_COLUMNS = 11


class _Ring(Struct, frozen=True):
    rows: int
    columns: int
    places: list[tuple[int, int, Space]]  # Row and column, from 1.
    centre: tuple[View, ...]


def cards(edition: Edition) -> Grid:
    deck = edition.hooks.cards(edition.state)
    rows = tuple((str(number), card.words, card.meaning) for number, card in enumerate(deck, 1))
    note = edition.hooks.about_the_cards if rows else "None is known yet."
    return Grid("Cards", ("Card", "Wording", "Meaning"), rows, "><<", note)


def write_proof(edition: Edition, source: Path, output: Path, permission: Permission = NO_PERMISSION) -> None:
    if output.suffix.lower() not in (".html", ".htm"):
        raise Refusal("A proof is a web page.", instead="End its name with .html, and print it from a browser.")
    if output.is_file() and source.exists() and output.samefile(source):
        raise Refusal(f"{output} is the edition itself.", instead="Choose another name for the proof.")
    board = edition.hooks.board(edition.state)
    page = document(
        "proof.html",
        title=edition.grammar.game.title,
        source=source.name,
        date=date.today(),
        invented=edition.state.invented,
        ring=next((_ring(block) for block in board if isinstance(block, Circuit)), None),
        blocks=[*(block for block in board if not isinstance(block, Circuit)), cards(edition)],
        findings={"Missing": missing(edition), "Odd": odd(edition)},
    )
    write_exports({output: page.encode(errors="replace")}, "proof", permission)


def _ring(circuit: Circuit) -> _Ring:
    """The spaces round the edge of a grid, clockwise from its top left. Forty make a square."""
    half = max((len(circuit.spaces) + 1) // 2 + 2, 8)
    columns = min((half + 1) // 2, _MOST_COLUMNS)
    rows = half - columns
    edge = [
        *((1, column) for column in range(1, columns)),
        *((row, columns) for row in range(1, rows)),
        *((rows, column) for column in range(columns, 1, -1)),
        *((row, 1) for row in range(rows, 1, -1)),
    ]
    places = [(*place, space) for place, space in zip(edge, circuit.spaces, strict=False)]
    return _Ring(rows, columns, places, circuit.centre)
