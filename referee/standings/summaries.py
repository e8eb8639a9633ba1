"""What the standings need of each game's file, kept in the data folder so that the file is replayed only once.

A summary is kept under a fingerprint of the file's every byte and of this program's code, so it is never stale.
"""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from datetime import datetime
from functools import cache
from hashlib import file_digest, sha256
from pathlib import Path

from msgspec import Struct, msgpack

import referee
from referee.core.events import Finished
from referee.core.game import FindGame
from referee.record.errors import FileTrouble
from referee.record.history import History
from referee.record.saved import SavedGame
from referee.record.side_store import SideStore
from referee.views.results import player_results

_SCHEMA = "CREATE TABLE IF NOT EXISTS summaries (path BLOB PRIMARY KEY, fingerprint BLOB, summary BLOB)"


class Finisher(Struct, frozen=True, array_like=True):
    name: str
    place: int
    worth: int
    starting_worth: int


class Summary(Struct, frozen=True, kw_only=True):
    id: str  # Copies of one game share it.
    key: str  # Of its kind of game.
    game: str  # Such as "Stocks & Bonds".
    title: str
    played_to: tuple[float, int]  # The time and the number of its last entry.
    ended: str  # When, as the record has it. Empty if it is unfinished.
    finishers: list[Finisher]  # In rank order.
    yardstick: tuple[str, int] | None  # The name and the final worth of the one to beat.


def summaries(paths: Sequence[Path], find_game: FindGame) -> Iterator[Summary | FileTrouble]:
    """One for each path, in order."""
    with ThreadPoolExecutor() as pool:  # Hashing lets other threads run.
        fingerprints = list(pool.map(_fingerprint, paths))
    with closing(SideStore("standings", _SCHEMA)) as store:
        kept: dict[bytes | None, bytes] = {}
        with suppress(FileTrouble):  # Without the store, every file is read.
            kept = dict(store.read("SELECT fingerprint, summary FROM summaries"))
        for path, fingerprint in zip(paths, fingerprints, strict=True):
            if fingerprint in kept:
                yield msgpack.decode(kept[fingerprint], type=Summary)
                continue
            summary = _read(path, find_game)
            if isinstance(summary, Summary) and fingerprint and _fingerprint(path) == fingerprint:
                row = os.fsencode(path.resolve()), fingerprint, msgpack.encode(summary)
                with suppress(FileTrouble), store.writing(survives_a_power_cut=False) as connection:
                    connection.execute("INSERT OR REPLACE INTO summaries VALUES (?, ?, ?)", row)
            yield summary


def _fingerprint(path: Path) -> bytes | None:
    with suppress(OSError):  # Reading it as a game will say what is wrong.
        if path.is_file():
            with path.open("rb", buffering=0) as file:
                return file_digest(file, "sha256").digest() + _fingerprint_of_the_code()
    return None


@cache
def _fingerprint_of_the_code() -> bytes:
    """Another version may work a result out differently."""
    return sha256(b"".join(map(Path.read_bytes, sorted(Path(referee.__file__).parent.rglob("*.py"))))).digest()


def _read(path: Path, find_game: FindGame) -> Summary | FileTrouble:
    try:
        with closing(SavedGame(path, find_game)) as saved:
            return saved.damage or _summary(saved.id, saved.history)
    except FileTrouble as trouble:
        return trouble


def _summary(game_id: str, history: History) -> Summary:
    game, now, steps = history.game, history.now, history.now.head.path()
    last = next((step for step in steps[::-1] if any(isinstance(event, Finished) for event in step.events)), None)
    yardsticks = game.results.yardsticks(game.decide, steps) if last else []
    return Summary(
        id=game_id,
        key=game.key,
        game=game.title,
        title=now.state.title,
        played_to=(datetime.fromisoformat(now.record.header.at).timestamp(), now.number),
        ended=history.at(last.number).record.header.at if last else "",
        finishers=_finishers(history) if last else [],
        yardstick=(yardsticks[-1].name, yardsticks[-1].worths[-1]) if yardsticks else None,
    )


def _finishers(history: History) -> list[Finisher]:
    """A bankrupt is placed below all who lasted longer. One who went home has no result."""
    state = history.now.state
    results = [result for result in player_results(history.game, history.now.head) if result.status != "left"]
    return [
        Finisher(state.seat_name(result.player), result.place or place, result.worth, result.starting_worth)
        for place, result in enumerate(results, 1 if state.playing else 2)  # If nobody is left, nobody has won.
    ]
