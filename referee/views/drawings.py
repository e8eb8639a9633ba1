"""Where things go in a chart, a sparkline, the circuit and a printed code."""

from functools import lru_cache
from typing import Any

from referee.core.views import Chart, Circuit, Space

_LEFT, _RIGHT, _TOP, _LABEL_HEIGHT = 64, 600, 14, 19


@lru_cache(maxsize=256)
def sparkline(history: tuple[int, ...]) -> str:
    """Points in a box of 60 by 24."""
    low, span = min(history), max(max(history) - min(history), 1)
    return " ".join(
        f"{at * 60 // (len(history) - 1)},{22 - (value - low) * 20 // span}" for at, value in enumerate(history)
    )


def plot(chart: Chart) -> dict[str, Any]:
    """Each line is named at its end, so that nothing rests on colour. Whole numbers only: worth has no ceiling."""
    values = [value for _, line in chart.series for value in line if value is not None] or [0]
    values += [min(values) * 4 // 5, max(values) * 6 // 5] if min(values) == max(values) else []
    magnitude = 10 ** max(len(str(max(values) - min(values))) - 2, 0)
    step = next(magnitude * n for n in (1, 2, 5, 10, 20, 50) if (max(values) - min(values)) <= 6 * magnitude * n)
    low, high = min(values) // step * step, max(values) // step * step + step
    bottom = max(420, _TOP + _LABEL_HEIGHT * len(chart.series))
    last = max(len(chart.labels) - 1, 1)

    def x(at: int) -> int:
        return _LEFT + at * (_RIGHT - _LEFT) // last

    def y(value: int) -> int:
        return int(bottom - (value - low) * (bottom - _TOP) // (high - low))

    lines: list[dict[str, Any]] = []
    for style, (name, line) in enumerate(chart.series):
        if points := [(x(at), y(value)) for at, value in enumerate(line) if value is not None]:
            text = " ".join(f"{across},{down}" for across, down in points)
            lines.append(
                {"name": name, "style": style % 9, "points": text, "end": points[-1][1], "stop": points[-1][0]}
            )
    lines.sort(key=lambda line: line["end"])
    floor = _TOP
    for rank, drawn in enumerate(lines):
        drawn["y"] = min(max(drawn["end"], floor), bottom - _LABEL_HEIGHT * (len(lines) - 1 - rank))
        floor = drawn["y"] + _LABEL_HEIGHT
    return {
        "left": _LEFT,
        "right": _RIGHT,
        "bottom": bottom,
        "levels": [(y(level), f"{level:,}") for level in range(low, high + 1, step)],
        "ticks": [(x(at), label) for at, label in enumerate(chart.labels)][:: last // 13 + 1],
        "lines": lines,
    }


def ring(circuit: Circuit) -> list[list[Space | None]]:
    """The spaces as rows of a table: clockwise from the top left, with two in each middle row."""
    spaces: list[Space | None] = [*circuit.spaces, *[None] * max(len(circuit.spaces) % 2, 8 - len(circuit.spaces))]
    side = max(len(spaces) * 3 // 20, 1)
    across = len(spaces) // 2 - side
    middle = [[spaces[-1 - row], spaces[across + row]] for row in range(side)]
    return [spaces[:across], *middle, spaces[across + side : 2 * across + side][::-1]]


def code_path(modules: list[list[bool]]) -> str:
    return "".join(f"M{x} {y}h1v1h-1z" for y, row in enumerate(modules) for x, dark in enumerate(row) if dark)
