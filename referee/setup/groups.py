"""The groups that set-up offers, so that nobody gives the same names twice. A group is as its latest game left it."""

from msgspec.structs import replace

from referee.core.game import FindGame
from referee.core.text import counted, fold, listed
from referee.sitting.listing import NAMES_SHOWN, Group, listed_before, newest_first, recent_games

_MOST_OFFERED = 15
_MOST_UNNAMED = 3


def known_groups(key: str, find_game: FindGame) -> list[Group]:
    """Those for the game with this key, latest first. A named group is found even if its games are not recent."""
    recent = {game.path: game for game in recent_games(find_game)}
    older = {path: game for path, game in listed_before().items() if game.group.name and path.exists()}
    by_identity: dict[str | frozenset[str], Group] = {}
    for game in (game for game in newest_first((older | recent).values()) if game.group.members):
        group = replace(game.group, last_rules=game.house if game.key == key else {})
        name = group.name or group.title
        by_identity.setdefault(fold(name) if name else frozenset(map(fold, group.members)), group)
    too_old = [group for group in by_identity.values() if not (group.name or group.title)][_MOST_UNNAMED:]
    return [group for group in by_identity.values() if group not in too_old][:_MOST_OFFERED]


def label_of(group: Group) -> str:
    is_short = len(group.members) <= NAMES_SHOWN
    who = listed(group.members) if is_short else counted(len(group.members), "player")
    if name := group.name or group.title:
        return f"{name}: {who}"
    return who if is_short else f"{', '.join(group.members[:3])}: {who} in all"
