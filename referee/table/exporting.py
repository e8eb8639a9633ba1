"""Writes the game out, for the command line, the console and the mirror alike."""

from pathlib import Path

from referee.audit.log import Filter, log
from referee.core.rules import Refusal
from referee.core.state import State
from referee.core.text import fold
from referee.core.views import Text
from referee.record.file import GameFile
from referee.record.history import History
from referee.views import exports
from referee.views.report import report

FORMATS = ("transcript", "csv", "html", "edition")


def report_page(history: History, player: str | None = None) -> str:
    from referee.views.markup import document  # Jinja is slow to import.

    now, lines = history.now, log(history, Filter(player))
    if player and not now.state.finished:  # An entry's own words may be another player's business.
        lines = [line if line.indent else Text(line.text.split()[0], line.tone) for line in lines]
    return document(
        "report.html",
        title=history.game.title + " (invented edition)" * now.state.invented,
        whose=now.state.name(player) if player else "",
        stands=history.game.waiting(now.state).headline,
        date=history.at(1).record.header.at[:10],
        seal=now.seal,
        blocks=report(history, player),
        log=lines,
    )


def exported(history: History, form: str, player: str | None = None) -> str:
    game, now = history.game, history.now
    if form == "html":
        return report_page(history, player)
    if form == "csv":
        return exports.transfers_csv(now.head)
    lines = exports.edition(game, now.state) if form == "edition" else exports.transcript(game, now.head)
    return "".join(f"{line}\n" for line in lines)


def usual_path(game_file: Path, form: str, state: State, player: str | None) -> Path:
    """Where an export goes if the host names no file: beside the game."""
    whose = f"-{fold(state.name(player))}" if player else ""
    ending = form if form in ("csv", "html") else "txt"
    return game_file.with_name(f"{game_file.stem}-{form}{whose}.{ending}")


def export_to(path: Path, history: History, form: str | None = None, player: str | None = None) -> list[Path]:
    """Returns the files that it wrote."""
    if path.is_file() and GameFile.is_database(path):
        raise Refusal(f"{path} is a game file.", instead="Choose another name for the export.")
    text = exported(history, form or "transcript", player)
    path.write_bytes(text.encode("utf-8-sig" if form == "csv" else "utf-8"))  # Excel needs the mark.
    return [path]
