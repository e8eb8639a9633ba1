"""Makes each export, to be written or downloaded. A new export is one more row of `_FORMATS`."""

import re
import unicodedata
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from referee.core.rules import Refusal
from referee.core.state import State
from referee.core.text import fold
from referee.papers import exports
from referee.papers.files import NO_PERMISSION, Permission, remove_exports, write_exports
from referee.papers.spreadsheets import WORKBOOK, Spreadsheet
from referee.record.history import History

if TYPE_CHECKING:
    from referee.papers.report import Reports

_FORMAT_BY_ENDING = {".csv": "csv", ".html": "html", ".htm": "html", WORKBOOK: "results"}
_ENDINGS_NOT_WRITTEN = (".pdf", ".xls", ".ods", ".doc", ".docx", ".json")
_LONGEST_NAME_BYTES = 120  # Most systems allow a file's name 255, and the game's own name needs room too.


class Download(NamedTuple):
    name: str
    data: bytes


class _Format(NamedTuple):
    usual_name: str  # It follows the name of the game's file.
    label: str  # For a button.
    contents: Callable[[History], str | Spreadsheet]


def _reports(history: History) -> "Reports":
    from referee.papers.report import Reports  # Its templates are slow to load, and every command imports this file.

    return Reports(history)


def report_page(history: History, player: str | None = None) -> str:
    reports = _reports(history)
    return reports.for_a_player(player, prints_whole=True) if player else reports.for_the_host()


def _as_lines(lines: list[str]) -> str:
    return "".join(f"{line}\n" for line in lines)


def _transcript(history: History) -> str:
    return _as_lines(exports.transcript(history.game, history.now.head, history.now.state.is_a_class))


_FORMATS = {
    "html": _Format("report.html", "The game's report", report_page),
    "sheets": _Format("sheets.html", "A sheet for each player", lambda h: _reports(h).all_sheets()),
    "results": _Format("results.csv", "Results, as a spreadsheet", lambda h: exports.results_sheet(h.game, h.now.head)),
    "csv": _Format("transfers.csv", "Every transfer", lambda h: exports.transfers_sheet(h.now.head)),
    "transcript": _Format("transcript.txt", "Transcript", _transcript),
    "edition": _Format("edition.txt", "The box, as learned", lambda h: _as_lines(h.game.edition(h.now.state))),
}
FORMATS = (*_FORMATS, "reports")  # The last is a folder of files.
PAPERS = {form: about.label for form, about in _FORMATS.items()}
"""The formats that can be downloaded, each with its label."""


def _contents(history: History, form: str, player: str | None) -> str | Spreadsheet:
    if player and form != "html":
        raise Refusal("Only the html report can be for one player.", instead="End the file's name with .html.")
    if form == "reports":
        raise Refusal("The players' reports need a folder.", instead="Name one with -o.")
    return report_page(history, player) if player else _FORMATS[form].contents(history)


def exported(history: History, form: str, player: str | None = None) -> str:
    """The export as text, for standard output."""
    contents = _contents(history, form, player)
    return contents.as_csv() if isinstance(contents, Spreadsheet) else contents


def _as_file(history: History, form: str, player: str | None, ending: str) -> bytes:
    contents = _contents(history, form, player)
    if isinstance(contents, Spreadsheet):
        return contents.as_file(ending)
    if ending.lower() == WORKBOOK:
        raise Refusal(f"The {form} export is not a spreadsheet.", instead="Only `results` and `csv` make a workbook.")
    return contents.encode()


def download(history: History, form: str, stem: str, player: str | None = None) -> Download:
    """`stem` is the name of the game's file, without its ending."""
    name = _usual_name(stem, form, history.now.state, player)
    return Download(name, _as_file(history, form, player, Path(name).suffix))


def usual_path(game_file: Path, form: str, state: State, player: str | None) -> Path:
    """Where an export goes if the host names no file: beside the game."""
    return game_file.with_name(_usual_name(game_file.stem, form, state, player))


def _usual_name(stem: str, form: str, state: State, player: str | None) -> str:
    name = Path(form if form == "reports" else _FORMATS[form].usual_name)
    whose = f"-{_file_name(state, player)}" if player else ""
    return f"{stem}-{name.stem}{whose}{name.suffix}"


def _file_name(state: State, player: str) -> str:
    """The player's name as any system can store it. No two players' folded names are alike."""
    name = unicodedata.normalize("NFC", fold(state.name(player)))  # Folding splits a Korean letter into three.
    has_punctuation = re.search(r"[\x00-/:-@\[-`{-\x7f]", name)  # As a name with no letters has.
    if has_punctuation or len(name.encode()) > _LONGEST_NAME_BYTES:
        return f"player-{list(state.names).index(player) + 1}"
    return name


def export_to(
    path: Path,
    history: History,
    form: str | None = None,
    player: str | None = None,
    permission: Permission = NO_PERMISSION,
) -> list[Path]:
    """Returns the file that it wrote, or each player's in a folder. With no format, the file's ending chooses one."""
    if form == "reports":
        return _export_reports(path, history, player, permission)
    ending = path.suffix.lower()
    if ending in _ENDINGS_NOT_WRITTEN:
        instead = "End it with .html for a report to print, .csv or .xlsx for a spreadsheet, or .txt for a transcript."
        raise Refusal(f"The referee does not write {ending} files.", instead=instead)
    form = form or _FORMAT_BY_ENDING.get(ending, "html" if player else "transcript")
    write_exports({path: _as_file(history, form, player, ending)}, "player's report" if player else form, permission)
    return [path]


def _export_reports(folder: Path, history: History, player: str | None, permission: Permission) -> list[Path]:
    if folder.is_file():
        raise Refusal(f"{folder} is a file.", instead="Name a folder for the players' reports.")
    reports, state, game = _reports(history), history.now.state, history.at(1).record.digest.hex()
    own = {
        folder / f"report-{_file_name(state, one)}.html": reports.for_a_player(one).encode()
        for one in ([player] if player else state.names)
    }
    together = {} if player else {folder / "all.html": reports.all_sheets().encode()}
    folder.mkdir(parents=True, exist_ok=True)
    write_exports(together | own, "reports", permission, game)
    if not player:
        remove_exports(set(folder.glob("report-*.html")) - own.keys(), "reports", game)
    return list(own)
