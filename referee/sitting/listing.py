"""What set-up needs to know of each saved game. It is kept in the data folder, so that a file is replayed only once."""

import os
from bisect import insort
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import datetime
from hashlib import sha256
from itertools import pairwise
from pathlib import Path

from msgspec import DecodeError, Struct, msgpack

from referee.core.entries import ByChance
from referee.core.game import FindGame, Game
from referee.core.rules import COPIED, THROWS
from referee.core.state import State
from referee.core.text import fold, listed
from referee.core.views import Text
from referee.record import folder
from referee.record.errors import FileTrouble
from referee.record.saved import SavedGame, saved_games
from referee.views.standings import named_or_counted

NAMES_SHOWN = 6
_RECENT = 30
NAMES_FOR_THE_REFEREE = ("Robin", "Kit", "Lou", "Jay")


class Group(Struct, frozen=True):
    members: tuple[str, ...]  # Those who were away or went home are among them.
    name: str = ""
    title: str = ""  # A class's title, which its next game takes too.
    is_a_class: bool = False
    last_rules: dict[str, str] = {}  # Set-up adds these, if the group's last game was of the same kind.


class ListedGame(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """No field has a default, so what a version with other fields has kept is read afresh."""

    file: bytes
    stamp: tuple[int, int]  # The file's time and size when it was read.
    key: str  # Of its kind of game.
    title: str
    description: str
    began: float
    is_finished: bool
    group: Group
    house: dict[str, str]
    has_a_market: bool  # It has throws of its own, which another game could copy.
    is_invented: bool
    lessons: int
    box_at_first: str  # A fingerprint of all that it knew of the box when it began.
    box_now: str

    @property
    def path(self) -> Path:
        return Path(os.fsdecode(self.file))


def listed_games(find_game: FindGame, paths: Iterable[Path]) -> list[ListedGame | FileTrouble]:
    """Only a file that has changed since it was last listed is opened."""
    kept = listed_before()
    found: list[ListedGame | FileTrouble] = []
    fresh = {}
    for path in paths:
        stamp = _stamp(path)
        if path in kept and kept[path].stamp == stamp:
            found.append(kept[path])
        elif isinstance(saved := next(saved_games(find_game, [path])), SavedGame):
            fresh[path] = _listed(saved, stamp)
            found.append(fresh[path])
        else:
            found.append(saved)
    if fresh:
        with suppress(OSError):
            _store().write_bytes(msgpack.encode([game for path, game in (kept | fresh).items() if path.exists()]))
    return found


def recent_games(find_game: FindGame) -> list[ListedGame]:
    """The games that are searched for a board or a group, latest first."""
    return readable(listed_games(find_game, folder.saved_games()[:_RECENT]))


def listed_before() -> dict[Path, ListedGame]:
    """Each game as it was when it was last listed."""
    with suppress(OSError, DecodeError, UnicodeError):  # Without the store, every file is read.
        return {game.path: game for game in msgpack.decode(_store().read_bytes(), type=list[ListedGame])}
    return {}


def readable(found: Iterable[ListedGame | FileTrouble]) -> list[ListedGame]:
    return [game for game in found if isinstance(game, ListedGame)]


def newest_first(games: Iterable[ListedGame]) -> list[ListedGame]:
    """Sorts by when each game began, so that playing one never moves it. In a tie, `x-10` is newer than `x-9`."""
    return sorted(games, key=lambda game: (game.began, len(game.path.name), game.path), reverse=True)


def whole_list(find_game: FindGame) -> list[Text]:
    """For a pipe: each game with its path, after any trouble."""
    found = listed_games(find_game, folder.saved_games())
    troubles = [Text(str(trouble)) for trouble in found if isinstance(trouble, FileTrouble)]
    return [*troubles, *(Text(f"{game.description} · {game.path}") for game in newest_first(readable(found)))]


def _store() -> Path:
    return folder.data_folder("listing") / "games"


def _stamp(path: Path) -> tuple[int, int]:
    with suppress(OSError):  # Opening the file will say what is wrong with it.
        status = path.stat()
        return status.st_mtime_ns, status.st_size
    return 0, 0


def _listed(saved: SavedGame, stamp: tuple[int, int]) -> ListedGame:
    history = saved.history
    game, head, state = history.game, history.now.head, history.now.state
    has_throws = any(isinstance(step.entry, ByChance) for step in head.path())
    return ListedGame(
        file=os.fsencode(saved.path),
        stamp=stamp,
        key=game.key,
        title=state.title,
        description=_description(game, state, history.began),
        began=history.began.timestamp(),
        is_finished=state.finished,
        group=group_of(state),
        house=state.house,
        has_a_market=has_throws and state.house.get(THROWS.name) != COPIED,
        is_invented=state.invented,
        lessons=len(game.lessons(state)),
        box_at_first=_fingerprint_of_the_box(game, history.at(1).state),
        box_now=_fingerprint_of_the_box(game, state),
    )


def _fingerprint_of_the_box(game: Game[State], state: State) -> str:
    return sha256(repr(sorted(game.edition(state))).encode()).hexdigest()


def group_of(state: State) -> Group:
    referees = {player for player in state.autoplay if state.names[player] in NAMES_FOR_THE_REFEREE}
    seated = [name for player, name in state.names.items() if player not in {*referees, *state.former_names}]
    absent = state.still_away
    if state.is_a_class:
        return Group(_in_list_order(seated, absent), state.group, state.title, is_a_class=True)
    return Group((*seated, *absent), state.group)


def _in_list_order(seated: list[str], absent: list[str]) -> tuple[str, ...]:
    """A class list goes by surname or by first name, so each absent pupil is put back in that order."""

    def names_in_order(key: Callable[[str], str]) -> int:
        return sum(key(one) <= key(other) for one, other in pairwise(seated))

    keys: list[Callable[[str], str]] = [lambda name: fold(name.rpartition(" ")[2] + name), fold]
    key, members = max(keys, key=names_in_order), seated.copy()
    for name in absent:
        insort(members, name, key=key)
    return tuple(members)


def _description(game: Game[State], state: State, began: datetime) -> str:
    names = list(state.names.values())
    if len(names) > NAMES_SHOWN:
        names = [f"{len(names)} players"] if state.title else [*names[:3], f"{len(names) - 3} more"]
    winners = named_or_counted([state.name(player) for player in state.winners()])
    stands = (f"won by {winners}" if winners else "over") if state.finished else state.how_far()
    edition = " (invented edition)" if state.invented else ""
    who = f"{game.title}{edition}: {listed(names) or 'nobody yet'}"
    return " · ".join(filter(None, (state.title or state.group, who, stands, f"{began.day} {began:%b %H:%M}")))
