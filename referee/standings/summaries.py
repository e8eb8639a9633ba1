"""What the standings need of each game's file, kept in the data folder so that the file is replayed only once.

A summary is kept under a fingerprint of the file's every byte and of this program's code, so it is never stale.
"""

import os
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from datetime import datetime
from functools import cache
from hashlib import file_digest, sha256
from pathlib import Path

from msgspec import DecodeError, Struct, msgpack

import referee
from referee.core.events import Finished, WentOut
from referee.core.game import FindGame
from referee.record.errors import FileTrouble
from referee.record.history import History
from referee.record.saved import SavedGame
from referee.record.side_store import SideStore
from referee.views.results import Attendance, Results, attendances, player_results, results

_SCHEMA = "CREATE TABLE IF NOT EXISTS summaries (path BLOB PRIMARY KEY, fingerprint BLOB, summary BLOB)"


class Finisher(Struct, frozen=True, array_like=True):
    name: str
    place: int
    worth: int
    starting_worth: int
    attendance: Attendance
    is_the_referees: bool  # The referee made most of this seat's moves, so the seat is not ranked.
    yardsticks_worth: int | None  # What the plan to beat came to, from when this player joined.


class Summary(Struct, frozen=True, kw_only=True):
    id: str  # Copies of one game share it.
    key: str  # Of its kind of game.
    game: str  # Such as "Stocks & Bonds".
    period_name: str
    title: str
    group: str
    played_to: tuple[float, int]  # The time and the number of its last entry.
    ended: str  # When, as the record has it. Empty if it is unfinished.
    finishers: list[Finisher]  # In rank order, as far as the game has come.
    away: list[str]
    left: list[str]
    yardstick: str  # The name of the plan to beat, if the game has one.

    @property
    def ranked(self) -> list[Finisher]:
        return [finisher for finisher in self.finishers if not finisher.is_the_referees]

    @property
    def was_played_alone(self) -> bool:
        return len(self.ranked) + len(self.left) < 2


class Summaries:
    """Those of some files. `unread` lists the files that must be replayed first."""

    def __init__(self, paths: Sequence[Path]) -> None:
        with ThreadPoolExecutor() as pool:  # Hashing lets other threads run.
            self._fingerprints = dict(zip(paths, pool.map(_fingerprint, paths), strict=True))
        self._found: dict[Path, Summary | FileTrouble] = {}
        with suppress(FileTrouble), closing(_store()) as store:  # Without the store, every file is read.
            kept = dict(store.read("SELECT fingerprint, summary FROM summaries"))
            for path, fingerprint in self._fingerprints.items():
                with suppress(KeyError, DecodeError):
                    self._found[path] = msgpack.decode(kept[fingerprint], type=Summary)
        self.unread = [path for path in paths if path not in self._found]

    def read(
        self, find_game: FindGame, with_progress: Callable[[list[Path]], Iterable[Path]] = iter
    ) -> dict[Path, Summary | FileTrouble]:
        with closing(_store()) as store:
            for path in with_progress(self.unread):
                summary = self._found[path] = _read(path, find_game)
                if isinstance(summary, Summary) and _fingerprint(path) == self._fingerprints[path]:
                    _keep(store, path, self._fingerprints[path], summary)
        return {path: self._found[path] for path in self._fingerprints}


def keep_summary(saved: SavedGame) -> None:
    """For a game that is open, so that nobody later waits for it to be replayed."""
    with closing(_store()) as store:
        _keep(store, saved.path, _fingerprint(saved.path), summary_of(saved))


def _store() -> SideStore:
    return SideStore("standings", _SCHEMA)


def _keep(store: SideStore, path: Path, fingerprint: bytes | None, summary: Summary) -> None:
    if fingerprint:
        row = os.fsencode(path.resolve()), fingerprint, msgpack.encode(summary)
        with suppress(FileTrouble), store.writing(survives_a_power_cut=False) as connection:
            connection.execute("INSERT OR REPLACE INTO summaries VALUES (?, ?, ?)", row)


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
            return saved.damage or summary_of(saved)
    except FileTrouble as trouble:
        return trouble


def summary_of(saved: SavedGame) -> Summary:
    history = saved.history
    game, now, state, steps = history.game, history.now, history.now.state, history.now.head.path()
    last = next((step for step in steps[::-1] if any(isinstance(event, Finished) for event in step.events)), None)
    found = results(game, now.head) if last else None
    left = [player for player, why in state.out.items() if why == "left" and player not in state.former_names]
    return Summary(
        id=saved.id,
        key=game.key,
        game=game.title,
        period_name=state.period_name,
        title=state.title,
        group=state.group,
        played_to=(datetime.fromisoformat(now.record.header.at).timestamp(), now.number),
        ended=history.at(last.number).record.header.at if last else "",
        finishers=_finishers(history, found),
        away=state.still_away,
        left=[state.name(player) for player in left if player not in state.autoplay],
        yardstick=found.yardsticks[-1].name if found and found.yardsticks else "",
    )


def _finishers(history: History, found: Results | None) -> list[Finisher]:
    """A bankrupt is placed below all who lasted longer. One who went home has no result."""
    game, head, state = history.game, history.now.head, history.now.state
    ruined_at = {
        event.player: step.depth
        for step in head.path()
        for event in step.events
        if isinstance(event, WentOut) and event.why == "bankrupt"
    }
    finishers = []
    for result in (result for result in player_results(game, head) if result.status != "left"):
        player, place = result.player, result.place
        if not place:  # If nobody is left, nobody has won, so the places of bankrupts begin at 2.
            place = max(len(state.playing), 1) + 1 + sum(depth > ruined_at[player] for depth in ruined_at.values())
        attendance = attendances(game, head)[player]
        never_played = player in state.autoplay and not attendance.took_part
        is_the_referees = never_played or 2 * attendance.by_referee > attendance.possible
        to_beat = found.yardsticks_of(player)[-1].worths[-1] if found and found.yardsticks else None
        finishers.append(
            Finisher(result.name, place, result.worth, result.starting_worth, attendance, is_the_referees, to_beat)
        )
    return finishers
