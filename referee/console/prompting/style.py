"""The console's colours, and drawn lines as prompt-toolkit takes them."""

from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter

from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.styles import Style

from referee.console.draw import Drawn
from referee.core.direction import kept_in_order

# These are the terminal theme's own colours, and each can be read on both a light and a dark background.
STYLE = Style.from_dict(
    {
        "title": "bold",
        "faint": "dim",
        "loud": "bold ansimagenta",
        "handover": "bold ansigreen",
        "bad": "ansired",
        "completion-menu": "bg:default default",
        "completion-menu.completion.current": "bg:default default reverse",
        "completion-menu.meta.completion": "bg:default default dim",
        "completion-menu.meta.completion.current": "bg:default default",
        "scrollbar.background": "bg:default",
        "scrollbar.button": "bg:default reverse",
    }
)
# A QR code must be black on white in any theme. Solid cells are drawn as backgrounds, so no gaps show between rows.
_CODE_CELLS = {
    "\n": ("", "\n"),
    "█": ("bg:#ffffff", " "),
    " ": ("bg:#000000", " "),
    "▀": ("bg:#ffffff #000000", "▄"),
    "▄": ("bg:#000000 #ffffff", "▄"),
}


def fragments(lines: Iterable[Drawn]) -> StyleAndTextTuples:
    runs = groupby(lines, key=itemgetter(0))
    return [
        (f"class:{tone}" if tone else "", "".join(f"{kept_in_order(line)}\n" for _, line in run)) for tone, run in runs
    ]


def coloured_code(lines: Iterable[Drawn]) -> StyleAndTextTuples:
    return [_CODE_CELLS[cell] for _, line in lines for cell in f"{line}\n"]
