"""Views: game-neutral data that the terminal, the phones and the report each know how to draw."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

Tone = Literal["", "title", "faint", "loud", "hands", "bad", "code"]
Row = tuple[str, ...]


class Text(Struct, frozen=True):
    text: str
    tone: Tone = ""
    indent: int = 0


class Grid(Struct, frozen=True):
    title: str
    columns: Row
    rows: tuple[Row, ...]
    align: str = "<"  # "<" or ">" for each column; the rest are ">".
    note: str = ""


class Item(Struct, frozen=True):
    name: str
    value: str
    detail: str = ""
    change: str = ""
    history: tuple[int, ...] = ()
    progress: tuple[int, int, int] | None = None  # How many are held, are needed, and exist.


class Items(Struct, frozen=True, cache_hash=True):
    title: str
    items: tuple[Item, ...]
    empty: str = ""
    loud: bool = False


class Chart(Struct, frozen=True):
    title: str
    labels: Row
    series: tuple[tuple[str, tuple[int | None, ...]], ...]


class Space(Struct, frozen=True):
    number: int
    label: str  # Empty until it is taught.
    pieces: tuple[tuple[int, str], ...]  # Each player's seat and name.
    mark: str = ""
    meaning: str = ""  # Where the label does not say it.


class Circuit(Struct, frozen=True):
    title: str
    spaces: tuple[Space, ...]
    centre: tuple[Items, ...]


class Line(Struct, frozen=True, cache_hash=True):
    """One entry on a player's statement."""

    number: int
    when: str
    summary: str
    amount: str
    workings: Row
    rules: tuple[tuple[str, str], ...]  # Each one's citation and text.


class Statement(Struct, frozen=True):
    title: str
    lines: tuple[Line, ...]


class Banner(Struct, frozen=True):
    name: str
    game: str
    when: str
    headline: str
    urgent: bool = False


class Balance(Struct, frozen=True):
    cash: str
    worth: str
    latest: Line


Block = Text | Grid | Items | Chart | Circuit
Section = Block | Statement | Banner | Balance
Document = Sequence[Block]


class Waiting(Struct, frozen=True):
    """What the rules need next. It drives the prompt, bare answers, refusals and the phones' headline."""

    need: str
    prompt: str
    headline: str  # Every screen shows it, so it holds nobody's figures.
    hint: str = ""
    examples: Row = ()
    default: str = ""  # The line that Enter alone stands for.
    players: Row = ()  # Whom the table is waiting on.
    advice: str = ""  # Said once, when it first applies.
    setting_up: bool = False
