"""The panel under the prompt: the game's own figures and the phones."""

from referee.console.draw import cells, wrap
from referee.console.phones import Phones
from referee.hosting import progress
from referee.sitting.sitting import Sitting

_LINES_FOR_A_ROW = 3


def panel(sitting: Sitting, phones: Phones, width: int) -> list[str]:
    now = sitting.history.now
    parts = [now.state.when(), *(["invented edition"] if now.state.invented else [])]
    if timer := sitting.timer.shown():
        parts.append(timer)
    title = f"── {' · '.join(parts)} "
    lines = [title + "─" * (width - cells(title))]
    views = sitting.game.views
    for row in (*views.status(now.state, sitting.sight()), progress.players(sitting), phones.status()):
        lines += fitted(row, width, _LINES_FOR_A_ROW)
    return lines


def fitted(phrases: list[str], width: int, most_lines: int) -> list[str]:
    lines = wrap(phrases, width - 2, "  ")
    return lines if len(lines) <= most_lines else [*lines[: most_lines - 1], f"{lines[most_lines - 1]} …"]
