"""What the prompt shows under the line: a hint, a preview or a refusal, and the status panel."""

from collections.abc import Callable

from prompt_toolkit.layout import FormattedTextControl, Window

from referee.console.draw import Drawn, draw
from referee.console.prompting.ask import Ask
from referee.console.prompting.style import fragments
from referee.core.rules import Refusal, unexpected
from referee.core.text import UNSAFE
from referee.core.views import Text
from referee.language.errors import Ambiguous, Incomplete

_PREVIEW_LINES, _REFUSAL_LINES = 2, 12


class Area:
    """Lines that are worked out once for each drawing of the screen."""

    def __init__(self) -> None:
        self.lines: list[Drawn] = []
        self.window = Window(FormattedTextControl(lambda: fragments(self.lines)), height=lambda: len(self.lines))

    def show(self, lines: list[Drawn], most: int) -> None:
        self.lines = _clipped(lines, most)


def hint(ask: Ask, width: int) -> list[Drawn]:
    return _drawn(Text(ask.hint(), "faint", 2), width, _PREVIEW_LINES)


def refusal(reason: str, line: str, pasted_lines_waiting: int, width: int) -> list[Drawn]:
    advice = "Edit the line, or just type another." if line else ""
    if pasted_lines_waiting:
        advice = f"{pasted_lines_waiting} more pasted lines wait on this one. Ctrl-C drops them."
    return _drawn(Text(f"Refused: {reason}\n{advice}".strip(), "bad", 2), width, _REFUSAL_LINES)


def preview(ask: Ask, line: str, can_be_completed: Callable[[], bool]) -> Text:
    try:
        return Text(ask.preview(line), "", 2)
    except (Incomplete, Ambiguous) as doubt:
        return Text(ask.explain(doubt), "faint", 2)
    except Refusal as mistake:
        if can_be_completed():
            return Text("Tab completes.", "faint", 2)  # Half a word is no mistake yet.
        return Text(f"No: {ask.explain(mistake)}", "bad", 2)
    except Exception as error:
        return Text(unexpected(error), "bad", 2)


def drawn_preview(text: Text, width: int) -> list[Drawn]:
    return _drawn(text, width, _PREVIEW_LINES + 1 if text.tone == "bad" else _PREVIEW_LINES)


def panel(ask: Ask, width: int) -> list[Drawn]:
    return [("" if row else "faint", UNSAFE.sub("?", line)) for row, line in enumerate(ask.panel(width))]


def _drawn(text: Text, width: int, most: int) -> list[Drawn]:
    return _clipped(draw([text], width - 2), most)


def _clipped(lines: list[Drawn], most: int) -> list[Drawn]:
    if len(lines) <= most:
        return lines
    if most <= 0:
        return []
    tone, last = lines[most - 1]
    return [*lines[: most - 1], (tone, f"{last} …")]
