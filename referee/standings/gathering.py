"""Decides which games count, and says why the other files do not."""

from collections.abc import Iterable, Sequence
from datetime import date
from pathlib import Path

from msgspec import Struct

from referee.record import folder
from referee.record.errors import FileTrouble
from referee.standings.summaries import Summary


class Gathered(Struct, frozen=True):
    games: list[Summary]  # The earliest first.
    left_out: list[str]


def game_files(places: Sequence[Path] = ()) -> list[Path]:
    """These files, and the games in these folders. With none, every game that the opening list knows."""
    if not places:
        return folder.saved_games()[::-1]
    paths = (path for place in places for path in (sorted(place.glob("*.game")) if place.is_dir() else [place]))
    return list(dict.fromkeys(paths))


def gather(paths: Sequence[Path], found: Iterable[Summary | FileTrouble], since: date | None = None) -> Gathered:
    """Of the copies of one game, the one that was played last speaks for it."""
    left_out: list[str] = []
    copies: dict[str, list[tuple[Path, Summary]]] = {}
    for path, summary in zip(paths, found, strict=True):
        if isinstance(summary, FileTrouble):
            left_out.append(str(summary))
        else:
            copies.setdefault(summary.id, []).append((path, summary))
    games = []
    for same in copies.values():
        (path, summary), *others = sorted(same, key=lambda copy: copy[1].played_to, reverse=True)
        left_out += [f"{other} is a copy of {path}." for other, _ in others]
        if not summary.ended:
            left_out.append(f"{path}{f' ({summary.title})' if summary.title else ''} is unfinished.")
        elif not since or summary.ended >= since.isoformat():
            games.append(summary)
    return Gathered(sorted(games, key=lambda game: game.ended), left_out)
