"""Views: game-neutral data that the terminal, the phones and the report each know how to draw."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

from msgspec import Struct

Tone = Literal["", "title", "faint", "loud", "handover", "bad", "code"]
Row = tuple[str, ...]


class View(Struct, frozen=True):
    """Something to show. `views/pages/` has a template for each kind, named after it."""


class Text(View, frozen=True):
    text: str
    tone: Tone = ""
    indent: int = 0
    to_type: str = ""  # Its last words, on what to type next. A page has buttons, and leaves it out.
    parts: tuple[str, ...] = ()  # What the text lists, if it is a list. A screen breaks its lines between the parts.


class Grid(View, frozen=True, cache_hash=True):
    title: str
    columns: Row
    rows: tuple[Row, ...]
    align: str = "<"  # "<" or ">" for each column; the rest are ">".
    note: str = ""
    look: Literal["", "periods", "narrow", "standings"] = ""
    """How it is set out: "periods" has a column for each year or turn, "narrow" rows may go side by side, and in
    "standings" the last cell is long, and may go under the others."""
    to_type: str = ""  # It follows the note, as it follows the words of a `Text`.


class Progress(NamedTuple):
    held: int
    needed: int
    most: int


class Piece(NamedTuple):
    """A player's piece, and how it is drawn."""

    name: str
    colour: int
    letter: str


class Movement(NamedTuple):
    """A rise or a fall, which a page colours by its sign."""

    amount: int
    told: str


class Mark(NamedTuple):
    """Something that happened at one point of a chart's line."""

    series: str
    at: int
    kind: Literal["split", "bankrupt"]


class Sparkline(View, frozen=True, cache_hash=True):
    """What an investment was worth, from first to last."""

    history: tuple[int, ...]
    marks: tuple[Mark, ...]


class Item(View, frozen=True, cache_hash=True):
    name: str
    value: str
    detail: str = ""
    change: Movement | None = None
    sparkline: Sparkline | None = None
    progress: Progress | None = None
    piece: Piece | None = None
    colour: int | None = None  # Things that belong together have the same number.
    parts: tuple[str, ...] = ()  # What the detail lists, if it is a list. A page keeps each part whole.


class Items(View, frozen=True, cache_hash=True):
    title: str
    items: tuple[Item, ...]
    empty: str = ""
    loud: bool = False
    look: Literal["", "holdings", "tiles", "ranks", "story", "round", "verdict"] = ""  # How a page sets the list out.


class Chart(View, frozen=True, cache_hash=True):
    title: str
    labels: Row
    series: tuple[tuple[str, tuple[int | None, ...]], ...]
    marks: tuple[Mark, ...] = ()
    note: str = ""


class Space(View, frozen=True, cache_hash=True):
    number: int
    label: str  # Empty until it is taught.
    pieces: tuple[Piece, ...]
    mark: str = ""
    meaning: str = ""  # Where the label does not say it.
    caption: str = ""  # The label in few words, for a square on the table screen.
    colour: int | None = None


class Circuit(View, frozen=True):
    title: str
    spaces: tuple[Space, ...]
    centre: tuple[View, ...]


class Tailored(View, frozen=True):
    """News for the host that is put into words only once it is known what its reader may see."""

    word: "Callable[[Any], Document]"  # It takes a `Sight`.


class Code(View, frozen=True):
    """A link, to be scanned."""

    link: str
    is_big: bool = False


class Attachment(View, frozen=True):
    """A file for the host's page to download. The console writes its files itself."""

    name: str
    data: bytes


Block = Tailored | Text | Grid | Items | Chart | Circuit | Code | Attachment
Document = Sequence[Block]
