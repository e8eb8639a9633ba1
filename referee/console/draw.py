"""Draws views as lines of text, measured in terminal cells."""

import sys
from collections.abc import Iterator, Sequence
from math import ceil

from msgspec.structs import replace

from referee.console import qr
from referee.core.direction import kept_in_order
from referee.core.sight import EVERYTHING
from referee.core.text import UNSAFE
from referee.core.views import Block, Circuit, Code, Document, Grid, Item, Items, Text, Tone

Drawn = tuple[Tone, str]
UNLIMITED = 10**6
_MOST_ROWS_UNFOLDED, _MOST_ACROSS = 4, 3


def cells(text: str) -> int:
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth

    return max(wcswidth(text), 0)


def wrap(pieces: Sequence[str], width: int, gap: str = " ") -> list[str]:
    """Fills lines with whole pieces. One that is too wide by itself is left to the terminal."""
    lines: list[str] = []
    used = 0
    for piece in pieces:
        size = cells(piece)
        if lines and used + len(gap) + size <= width:
            lines[-1] += gap + piece
            used += len(gap) + size
        else:
            lines.append(piece)
            used = size
    return lines


def _flow(text: str, width: int) -> list[str]:
    return [text] if len(text) * 2 <= width or cells(text) <= width else wrap(text.split(" "), width)


def draw(document: Document, width: int = UNLIMITED) -> list[Drawn]:
    return [
        (tone, UNSAFE.sub("?", line)) for block in EVERYTHING.worded(document) for tone, line in _block(block, width)
    ]


def _block(block: Block, width: int) -> Iterator[Drawn]:
    match block:
        case Code():
            yield from (("code", line) for line in qr.drawing(block.link, block.is_big))
        case Text(parts=(*others, last)):
            for line in wrap([*(f"{part};" for part in others), last], width - block.indent):
                yield from ((block.tone, " " * block.indent + part) for part in _flow(line, width - block.indent))
        case Text():
            for paragraph in " ".join(filter(None, (block.text, block.to_type))).split("\n"):
                for line in _flow(paragraph, width - block.indent):
                    yield block.tone, " " * block.indent + line
        case Grid(look="narrow"):
            yield from _grid(_side_by_side(block, width), width)
        case Grid():
            yield from _grid(block, width)
        case Items():
            rows = tuple((item.name, item.value, _remarks(item)) for item in block.items)
            yield from _grid(Grid(block.title, (), rows, "<><", "" if rows else block.empty), width)
        case Circuit():
            spaces = tuple(
                (
                    str(space.number),
                    (space.label or "?")
                    + "".join(f" ({note})" for note in (space.meaning, space.mark) if note)
                    + "".join(f"  <{piece.name}>" for piece in space.pieces),
                )
                for space in block.spaces
                if space.label or space.pieces or space.mark
            )
            known = f"{sum(bool(space.label) for space in block.spaces)} of {len(block.spaces)} spaces are known."
            yield from _grid(Grid(block.title, (), spaces, "><", known), width)


def _remarks(item: Item) -> str:
    return ", ".join(filter(None, (item.change.told if item.change else "", item.detail)))


def _side_by_side(grid: Grid, width: int) -> Grid:
    """Sets a long, narrow table in two or three columns, to be read down each in turn."""
    if len(grid.rows) <= _MOST_ROWS_UNFOLDED:
        return grid
    rows, size = list(grid.rows), len(grid.rows[0])
    one_across = sum(max(map(cells, column)) + 2 for column in zip(*rows, grid.columns or rows[0], strict=True)) + 2
    down = ceil(len(rows) / max(1, min(_MOST_ACROSS, width // one_across)))
    rows += [("",) * size] * (-len(rows) % down)
    across, gap = len(rows) // down, ("",)
    folded = tuple(sum((row + gap for row in rows[first::down]), ()) for first in range(down))
    columns = (grid.columns + gap) * across if grid.columns else ()
    return replace(grid, columns=columns, rows=folded, align=grid.align.ljust(size + 1, ">") * across)


def _grid(grid: Grid, width: int) -> Iterator[Drawn]:
    if grid.title:
        yield from _block(Text(grid.title, "title"), width)
    rows = [grid.columns, *grid.rows] if grid.columns else list(grid.rows)
    widths = [max(map(cells, column)) for column in zip(*rows, strict=True)]
    align = grid.align.ljust(len(widths), ">")
    flowing = align.endswith("<")  # The last column, if it is text, wraps within what is left.
    indent = sum(widths[:-1]) + 2 * len(widths)
    for at, row in enumerate(rows):
        tone: Tone = "faint" if grid.columns and not at else ""
        padded = [
            cell + " " * (size - cells(cell)) if side == "<" else " " * (size - cells(cell)) + cell
            for cell, size, side in zip(row[:-1] if flowing else row, widths, align, strict=False)
        ]
        first, *more = _flow(row[-1], max(width - indent, 20)) if flowing else [""]
        yield tone, "  ".join(["", *padded, first]).rstrip()
        for line in more:
            yield tone, " " * indent + line
    if grid.note:
        yield from _block(Text(grid.note, "faint", 2, grid.to_type), width)


def plain(document: Document) -> str:
    return "".join(f"{line}\n" for _, line in draw(document))


def say(document: Document) -> None:
    text = plain(document)
    sys.stdout.write(kept_in_order(text) if sys.stdout.isatty() else text)  # A script gets the names as they are.
    sys.stdout.flush()
