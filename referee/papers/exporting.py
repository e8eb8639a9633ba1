"""Writes the game out, for the command line and the console alike. A new export is one more row of `_FORMATS`."""

import re
import unicodedata
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from referee.core.rules import Refusal
from referee.core.state import State
from referee.core.text import fold
from referee.papers import exports
from referee.record import folder
from referee.record.history import History

if TYPE_CHECKING:
    from referee.papers.report import Reports

_FORMAT_BY_ENDING = {".csv": "csv", ".html": "html", ".htm": "html"}
_ENDINGS_NOT_WRITTEN = (".pdf", ".xls", ".xlsx", ".ods", ".doc", ".docx", ".json")
_LONGEST_NAME_BYTES = 120  # Most systems allow a file's name 255, and the game's own name needs room too.


class _Format(NamedTuple):
    usual_name: str  # It follows the name of the game's file.
    ending: str
    text: Callable[[History], str]


def _reports(history: History) -> "Reports":
    from referee.papers.report import Reports  # Its templates are slow to load, and every command imports this file.

    return Reports(history)


def report_page(history: History, player: str | None = None) -> str:
    reports = _reports(history)
    return reports.for_a_player(player, prints_whole=True) if player else reports.for_the_host()


def _as_lines(lines: list[str]) -> str:
    return "".join(f"{line}\n" for line in lines)


_FORMATS = {
    "transcript": _Format("transcript", ".txt", lambda h: _as_lines(exports.transcript(h.game, h.now.head))),
    "csv": _Format("transfers", ".csv", lambda h: exports.transfers_csv(h.now.head)),
    "html": _Format("report", ".html", report_page),
    "edition": _Format("edition", ".txt", lambda h: _as_lines(h.game.edition(h.now.state))),
    "results": _Format("results", ".csv", lambda h: exports.results_csv(h.game, h.now.head)),
}
FORMATS = (*_FORMATS, "reports")  # The last is a folder of files.


def exported(history: History, form: str, player: str | None = None) -> str:
    if player and form != "html":
        raise Refusal("Only the html report can be for one player.", instead="End the file's name with .html.")
    if form == "reports":
        raise Refusal("The players' reports need a folder.", instead="Name one with -o.")
    return report_page(history, player) if player else _FORMATS[form].text(history)


def usual_path(game_file: Path, form: str, state: State, player: str | None) -> Path:
    """Where an export goes if the host names no file: beside the game."""
    whose = f"-{_file_name(state, player)}" if player else ""
    what, ending = (form, "") if form == "reports" else (_FORMATS[form].usual_name, _FORMATS[form].ending)
    return game_file.with_name(f"{game_file.stem}-{what}{whose}{ending}")


def _file_name(state: State, player: str) -> str:
    """The player's name as any system can store it. No two players' folded names are alike."""
    name = unicodedata.normalize("NFC", fold(state.name(player)))  # Folding splits a Korean letter into three.
    has_punctuation = re.search(r"[\x00-/:-@\[-`{-\x7f]", name)  # Only a name with no letters keeps it.
    if has_punctuation or len(name.encode()) > _LONGEST_NAME_BYTES:
        return f"player-{list(state.names).index(player) + 1}"
    return name


def export_to(path: Path, history: History, form: str | None = None, player: str | None = None) -> list[Path]:
    """Returns the file that it wrote, or each player's in a folder. With no format, the file's ending chooses one."""
    form = form or _format_for(path, player)
    if form != "reports":
        return [write(path, exported(history, form, player), _FORMATS[form].ending)]
    if path.is_file():
        raise Refusal(f"{path} is a file.", instead="Name a folder for the players' reports.")
    path.mkdir(parents=True, exist_ok=True)
    reports, state = _reports(history), history.now.state
    if not player:
        write(path / "all.html", reports.all_sheets(), ".html")
    return [
        write(path / f"report-{_file_name(state, one)}.html", reports.for_a_player(one), ".html")
        for one in ([player] if player else state.names)
    ]


def _format_for(path: Path, player: str | None) -> str:
    ending = path.suffix.lower()
    if ending in _ENDINGS_NOT_WRITTEN:
        instead = "End the name with .html for a report to print, .csv for a spreadsheet, or .txt for a transcript."
        raise Refusal(f"The referee does not write {ending} files.", instead=instead)
    return _FORMAT_BY_ENDING.get(ending, "html" if player else "transcript")


def write(path: Path, text: str, ending: str) -> Path:
    if path.is_file() and folder.is_database(path):
        raise Refusal(f"{path} is a game file.", instead="Choose another name for the export.")
    path.write_bytes(text.encode("utf-8-sig" if ending == ".csv" else "utf-8"))  # Excel needs the mark.
    return path
