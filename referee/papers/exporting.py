"""Writes the game out, for the command line, the console and the mirror alike.

Every command reads `FORMATS` as it starts, so what an export needs is imported only when one is made.
"""

import re
from pathlib import Path

from referee.core.rules import Refusal
from referee.core.state import State
from referee.core.text import fold
from referee.record import folder
from referee.record.history import History

_ENDINGS = {"transcript": ".txt", "csv": ".csv", "html": ".html", "edition": ".txt", "results": ".csv", "reports": ""}
FORMATS = tuple(_ENDINGS)
_FORMAT_BY_ENDING = {".csv": "csv", ".html": "html", ".htm": "html"}
_ENDINGS_NOT_WRITTEN = (".pdf", ".xls", ".xlsx", ".ods", ".doc", ".docx", ".json")


def report_page(history: History, player: str | None = None) -> str:
    from referee.audit.log import Filter, log
    from referee.papers.report import report
    from referee.views.markup import document

    now, title = history.now, history.game.title
    return document(
        "report.html",
        title=f"{title} (invented edition)" if now.state.invented else title,
        whose=now.state.name(player) if player else "",
        stands=history.game.waiting(now.state).headline,
        date=history.at(1).record.header.at[:10],
        seal=now.seal,
        blocks=report(history, player),
        # An entry's own words may be another player's business. A player's report has their statement instead.
        log=[] if player else log(history, Filter()),
    )


def exported(history: History, form: str, player: str | None = None) -> str:
    from referee.papers import exports

    game, now = history.game, history.now
    if form == "html":
        return report_page(history, player)
    if player:
        raise Refusal("Only the html report can be for one player.", instead="End the file's name with .html.")
    if form == "reports":
        raise Refusal("The players' reports need a folder.", instead="Name one with -o.")
    if form == "csv":
        return exports.transfers_csv(now.head)
    if form == "results":
        return exports.results_csv(game, now.head)
    lines = game.edition(now.state) if form == "edition" else exports.transcript(game, now.head)
    return "".join(f"{line}\n" for line in lines)


def usual_path(game_file: Path, form: str, state: State, player: str | None) -> Path:
    """Where an export goes if the host names no file: beside the game."""
    whose = f"-{_file_name(state, player)}" if player else ""
    what = {"html": "report", "csv": "transfers"}.get(form, form)
    return game_file.with_name(f"{game_file.stem}-{what}{whose}{_ENDINGS[form]}")


def _file_name(state: State, player: str) -> str:
    """The player's name as any system can store it. No two players' folded names are alike."""
    name = fold(state.name(player))
    if re.search(r"[\x00-/:-@\[-`{-\x7f]", name):  # Only a name with no letters keeps its punctuation.
        return f"player-{list(state.names).index(player) + 1}"
    return name


def export_to(path: Path, history: History, form: str | None = None, player: str | None = None) -> list[Path]:
    """Returns the files that it wrote. With no format, the file's ending chooses one."""
    form = form or _format_for(path, player)
    if form != "reports":
        return [_write(path, exported(history, form, player), form)]
    if path.is_file():
        raise Refusal(f"{path} is a file.", instead="Name a folder for the players' reports.")
    path.mkdir(parents=True, exist_ok=True)
    state = history.now.state
    return [
        _write(path / f"report-{_file_name(state, one)}.html", report_page(history, one), form)
        for one in ([player] if player else state.names)
    ]


def _format_for(path: Path, player: str | None) -> str:
    ending = path.suffix.lower()
    if ending in _ENDINGS_NOT_WRITTEN:
        instead = "End the name with .html for a report to print, .csv for a spreadsheet, or .txt for a transcript."
        raise Refusal(f"The referee does not write {ending} files.", instead=instead)
    return _FORMAT_BY_ENDING.get(ending, "html" if player else "transcript")


def _write(path: Path, text: str, form: str) -> Path:
    if path.is_file() and folder.is_database(path):
        raise Refusal(f"{path} is a game file.", instead="Choose another name for the export.")
    path.write_bytes(text.encode("utf-8-sig" if _ENDINGS[form] == ".csv" else "utf-8"))  # Excel needs the mark.
    return path
