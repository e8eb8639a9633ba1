"""Decides which games count, and says why the other files do not."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from pathlib import Path

from msgspec import Struct

from referee.core.game import FindGame
from referee.core.paths import shown
from referee.record import folder
from referee.record.errors import FileTrouble
from referee.standings.summaries import Summaries, Summary

QUICKLY_READ = 5  # So many games can be replayed before anyone notices the wait.


class Gathered(Struct, frozen=True):
    games: list[Summary]  # The earliest first.
    left_out: list[str]
    damaged: int  # How many of the files could not be read.


def game_files(places: Sequence[Path] = ()) -> list[Path]:
    """These files, and the games in these folders. With none, every game that the opening list knows."""
    if not places:
        return folder.saved_games()[::-1]
    paths = (path for place in places for path in (sorted(place.glob("*.game")) if place.is_dir() else [place]))
    return list(dict.fromkeys(paths))


def gather(find_game: FindGame, places: Sequence[Path] = (), since: date | None = None) -> Gathered:
    return games_that_count(Summaries(game_files(places)).read(find_game, _with_progress), since)


def games_that_count(found: Mapping[Path, Summary | FileTrouble], since: date | None = None) -> Gathered:
    """Of the copies of one game, only the one that was played last is looked at."""
    left_out: list[str] = []
    copies: dict[str, list[tuple[Path, Summary]]] = {}
    for path, summary in found.items():
        if isinstance(summary, FileTrouble):
            left_out.append(str(summary))
        else:
            copies.setdefault(summary.id, []).append((path, summary))
    games, damaged = [], len(left_out)
    for same in copies.values():
        (path, summary), *others = sorted(same, key=lambda copy: copy[1].played_to, reverse=True)
        left_out += [f"{shown(other)} is a copy of {shown(path)}." for other, _ in others]
        named = f"{shown(path)} ({summary.title})" if summary.title else shown(path)
        if not summary.ended:
            left_out.append(f"{named} is unfinished.")
        elif since and summary.ended < since.isoformat():
            continue
        elif summary.was_played_alone:
            left_out.append(f"{named} was played alone, against the referee.")
        else:
            games.append(summary)
    return Gathered(sorted(games, key=lambda game: game.ended), left_out, damaged)


def _with_progress(paths: list[Path]) -> Iterator[Path]:
    """A terminal gets a count that is wiped away afterwards, and a script gets one line, on standard error."""
    if len(paths) <= QUICKLY_READ:
        yield from paths
    elif not sys.stderr.isatty():
        print(f"Reading {len(paths):,} games for the first time.", file=sys.stderr, flush=True)
        yield from paths
    else:
        for number, path in enumerate(paths, 1):
            line = f"Reading game {number:,} of {len(paths):,}, for the first time."
            print(f"\r{line}", end="", file=sys.stderr, flush=True)
            yield path
        print(f"\r{' ' * len(line)}\r", end="", file=sys.stderr, flush=True)
