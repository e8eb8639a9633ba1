"""Where things go in a chart, a sparkline, the circuit and a printed code."""

from collections.abc import Iterable
from unicodedata import east_asian_width

from msgspec import Struct

from referee.core.views import Chart, Circuit, Space

# A chart's own units. Its text is 20 units high, so it is 20 px or more wherever the chart is 800 px wide.
_WIDTH, _HEIGHT, _NARROWEST_PLOT, _TOP, _LINE_HEIGHT = 800, 360, 380, 14, 23
_COLOURS = 9
_SPACES_DOWN_A_SIDE, _MOST_CAPTIONS_ACROSS = 6, 15


class PlottedLine(Struct):
    name: str
    colour: int
    points: list[tuple[int, int]]
    marks: list[tuple[int, int, str]]
    name_y: int = 0


class Plot(Struct):
    width: int
    left: int
    right: int
    bottom: int
    levels: list[tuple[int, str]]
    ticks: list[tuple[int, str]]
    lines: list[PlottedLine]


class Ring(Struct):
    """The four sides of a board, clockwise from the top left."""

    top: tuple[Space, ...]
    right: tuple[Space, ...]
    bottom: tuple[Space, ...]
    left: tuple[Space, ...]
    crowded: bool  # The squares are too small for words.


def sparkline(history: tuple[int, ...]) -> list[tuple[int, int]]:
    """Points in a box of 60 by 24."""
    low, span = min(history), max(max(history) - min(history), 1)
    return [(at * 60 // (len(history) - 1), 22 - (value - low) * 20 // span) for at, value in enumerate(history)]


def polyline(points: list[tuple[int, int]]) -> str:
    return " ".join(f"{x},{y}" for x, y in points)


def way(change: int) -> str:
    """The class that colours a rise or a fall."""
    return "up" if change > 0 else "down" if change < 0 else ""


def _widest(texts: Iterable[str]) -> int:
    """Room for the widest text, erring on the wide side: the reader's fonts are not known."""

    def width(letter: str) -> int:
        if letter in "MWmw@%" or east_asian_width(letter) in "WF":
            return 24
        return 17 if letter.isupper() or not letter.isascii() else 14

    return max((sum(map(width, text)) for text in texts), default=0)


def _levels(values: list[int]) -> range:
    """Round numbers that enclose the values. Whole numbers only, since worth has no ceiling."""
    low, high = min(values, default=0), max(values, default=0)
    if low == high:
        low, high = sorted((low * 4 // 5, high * 6 // 5))
    magnitude = 10 ** max(len(str(high - low)) - 2, 0)
    step = next(magnitude * n for n in (1, 2, 5, 10, 20, 50) if high - low <= 6 * magnitude * n)
    return range(low // step * step, high // step * step + step + 1, step)


def _place_names(lines: list[PlottedLine], bottom: int) -> None:
    """Each name goes level with its line's end, or as near as its neighbours allow."""
    lines.sort(key=lambda line: line.points[-1][1])
    highest_free = _TOP
    for rank, line in enumerate(lines):
        lowest_free = bottom - _LINE_HEIGHT * (len(lines) - 1 - rank)
        line.name_y = min(max(line.points[-1][1], highest_free), lowest_free)
        highest_free = line.name_y + _LINE_HEIGHT


def plot(chart: Chart) -> Plot:
    """Each line is named at its end, so that nothing rests on colour. The margins grow to hold every label."""
    levels = _levels([value for _, values in chart.series for value in values if value is not None])
    left = _widest(f"{level:,}" for level in levels) + 14
    names = _widest(name for name, _ in chart.series) + 28
    right = max(_WIDTH - names, left + _NARROWEST_PLOT)
    bottom = max(_HEIGHT, _TOP + _LINE_HEIGHT * len(chart.series))
    last = max(len(chart.labels) - 1, 1)

    def x(at: int) -> int:
        return left + at * (right - left) // last

    def y(value: int) -> int:
        return bottom - (value - levels[0]) * (bottom - _TOP) // (levels[-1] - levels[0])

    lines = []
    for index, (name, values) in enumerate(chart.series):
        points = {at: (x(at), y(value)) for at, value in enumerate(values) if value is not None}
        marks = [
            (*points[mark.at], str(mark.kind)) for mark in chart.marks if mark.series == name and mark.at in points
        ]
        if points:
            lines.append(PlottedLine(name, index % _COLOURS, list(points.values()), marks))
    _place_names(lines, bottom)
    ticks = _ticks([(x(at), label) for at, label in enumerate(chart.labels)])
    return Plot(right + names, left, right, bottom, [(y(level), f"{level:,}") for level in levels], ticks, lines)


def _ticks(labels: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """The first label, and as many others as fit without touching, working back from the last."""
    if not labels:
        return []
    first_x, first_label = labels[0]
    free_from = first_x + _widest([first_label]) // 2 - 6  # Estimates run wide, so the next may come closer.
    free_up_to = None
    kept = []
    for x, label in reversed(labels[1:]):
        half = _widest([label]) // 2 + 3
        if x - half >= free_from and (free_up_to is None or x + half <= free_up_to):
            kept.append((x, label))
            free_up_to = x - half
    return [labels[0], *reversed(kept)]


def ring(circuit: Circuit) -> Ring:
    spaces = circuit.spaces
    down = min(len(spaces) * 3 // 20, _SPACES_DOWN_A_SIDE)
    across = (len(spaces) + 1) // 2 - down
    turn = len(spaces) - down
    sides = spaces[:across], spaces[across : across + down], spaces[across + down : turn], spaces[turn:]
    return Ring(*sides, crowded=across > _MOST_CAPTIONS_ACROSS)


def code_path(modules: list[list[bool]]) -> str:
    return "".join(f"M{x} {y}h1v1h-1z" for y, row in enumerate(modules) for x, dark in enumerate(row) if dark)
