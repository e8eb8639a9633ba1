"""The list of saved games: what it says of each, and their order."""

from collections.abc import Iterable
from datetime import datetime

from referee.core.text import listed
from referee.core.views import Text
from referee.record.errors import FileTrouble
from referee.record.saved import SavedGame
from referee.views.standings import named_or_counted

NAMES_SHOWN = 6


def newest_first(games: Iterable[SavedGame]) -> list[SavedGame]:
    """Sorts by when each game began, so that playing one never moves it. In a tie, `x-10` is newer than `x-9`."""
    return sorted(games, key=lambda saved: (saved.history.began, len(saved.path.name), saved.path), reverse=True)


def whole_list(found: Iterable[SavedGame | FileTrouble]) -> list[Text]:
    """For a pipe: each game with its path, after any trouble."""
    found = list(found)
    games = newest_first(saved for saved in found if isinstance(saved, SavedGame))
    troubles = [Text(str(saved)) for saved in found if isinstance(saved, FileTrouble)]
    return [*troubles, *(Text(f"{describe(saved)} · {saved.path}") for saved in games)]


def describe(saved: SavedGame) -> str:
    state = saved.history.now.state
    names = list(state.names.values())
    if len(names) > NAMES_SHOWN:
        names = [f"{len(names)} players"] if state.title else [*names[:3], f"{len(names) - 3} more"]
    winners = named_or_counted([state.name(player) for player in state.winners()])
    stands = (f"won by {winners}" if winners else "over") if state.finished else state.how_far()
    edition = " (invented edition)" if state.invented else ""
    who = f"{saved.history.game.title}{edition}: {listed(names) or 'nobody yet'}"
    return " · ".join(filter(None, (state.title, who, stands, _time(saved.history.began))))


def _time(moment: datetime) -> str:
    return f"{moment.day} {moment:%b %H:%M}"
