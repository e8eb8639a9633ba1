"""The panel under the prompt: the game's own figures and the phones."""

from referee.console.draw import cells, wrap
from referee.console.phones import Phones
from referee.core.text import counted
from referee.sitting.sitting import Sitting
from referee.tickets.kinds import QuestionTicket

_LINES_FOR_A_ROW = 3
_SENDERS_NAMED = 5  # More would crowd out those who are missing.


def panel(sitting: Sitting, phones: Phones, width: int) -> list[str]:
    now = sitting.history.now
    parts = [now.state.when(), *(["invented edition"] if now.state.invented else [])]
    if timer := sitting.timer.shown():
        parts.append(timer)
    title = f"── {' · '.join(parts)} "
    lines = [title + "─" * (width - cells(title))]
    views = sitting.game.views
    progress = _tickets(sitting) if sitting.queue.in_use else views.not_done(now.state)
    for row in (*views.status(now.state, sitting.sight()), progress, phones.status()):
        lines += fitted(row, width, _LINES_FOR_A_ROW)
    return lines


def fitted(phrases: list[str], width: int, most_lines: int) -> list[str]:
    lines = wrap(phrases, width - 2, "  ")
    return lines if len(lines) <= most_lines else [*lines[: most_lines - 1], f"{lines[most_lines - 1]} …"]


def _tickets(sitting: Sitting) -> list[str]:
    """Who is done, whose ticket waits, and from whom nothing has come."""
    state, everything = sitting.state, sitting.queue.waiting()
    waiting = [ticket for ticket in everything if not isinstance(ticket, QuestionTicket)]
    senders = dict.fromkeys(ticket.player for ticket in waiting if ticket.player in state.names)
    phrases = []
    if (unfinished := sitting.game.tickets.unfinished(state)) is not None:
        phrases.append(f"{len(state.playing) - len(unfinished)} of {len(state.playing)} done.")
    if questions := len(everything) - len(waiting):
        phrases.append(
            f"{counted(questions, 'question')} waiting (`tickets` shows {'it' if questions == 1 else 'them'})."
        )
    if waiting:
        phrases += [f"{counted(len(waiting), 'ticket')} waiting:", *list(map(state.name, senders))[:_SENDERS_NAMED]]
        phrases += ["…"] if len(senders) > _SENDERS_NAMED else []
    if missing := [player for player in unfinished or () if player not in senders]:
        phrases += [f"{len(missing)} missing:", *map(state.name, missing)]
    return phrases
