"""Views: game-neutral data that the terminal, the phones and the report each know how to draw."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

Tone = Literal["", "title", "faint", "loud", "handover", "bad", "code"]
Row = tuple[str, ...]


class View(Struct, frozen=True):
    """Something to show. `views/pages/` has a template for each kind, named after it."""


class Text(View, frozen=True):
    text: str
    tone: Tone = ""
    indent: int = 0


class Grid(View, frozen=True):
    title: str
    columns: Row
    rows: tuple[Row, ...]
    align: str = "<"  # "<" or ">" for each column; the rest are ">".
    note: str = ""


class Item(View, frozen=True):
    name: str
    value: str
    detail: str = ""
    change: str = ""
    history: tuple[int, ...] = ()
    progress: tuple[int, int, int] | None = None  # How many are held, are needed, and exist.


class Items(View, frozen=True, cache_hash=True):
    title: str
    items: tuple[Item, ...]
    empty: str = ""
    loud: bool = False


class Chart(View, frozen=True):
    title: str
    labels: Row
    series: tuple[tuple[str, tuple[int | None, ...]], ...]


class Space(View, frozen=True):
    number: int
    label: str  # Empty until it is taught.
    pieces: tuple[tuple[int, str], ...]  # Each player's seat and name.
    mark: str = ""
    meaning: str = ""  # Where the label does not say it.


class Circuit(View, frozen=True):
    title: str
    spaces: tuple[Space, ...]
    centre: tuple[Items, ...]


Block = Text | Grid | Items | Chart | Circuit
Document = Sequence[Block]
