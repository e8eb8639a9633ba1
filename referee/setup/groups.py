"""The groups that set-up offers, so that nobody gives the same names twice. A group is as its latest game left it."""

from collections.abc import Iterable

from msgspec import Struct

from referee.core.state import State
from referee.core.text import counted, fold, listed
from referee.language.grammars import Grammars
from referee.record import folder
from referee.record.saved import SavedGame, saved_games
from referee.setup.listing import NAMES_SHOWN

NAMES_FOR_THE_REFEREE = ("Robin", "Kit", "Lou", "Jay")
_MOST_NAMED = 12
_MOST_UNNAMED = 3


class Group(Struct, frozen=True):
    members: tuple[str, ...]  # Those who were away or went home are among them.
    name: str = ""
    title: str = ""  # A class's title, which its next game takes too.
    is_a_class: bool = False

    @property
    def label(self) -> str:
        who = listed(self.members) if len(self.members) <= NAMES_SHOWN else counted(len(self.members), "player")
        if name := self.name or self.title:
            return f"{name}: {who}"
        return who if len(self.members) <= NAMES_SHOWN else f"{', '.join(self.members[:3])}: {who} in all"


def known_groups(played_last: list[SavedGame], grammars: Grammars) -> list[Group]:
    """The latest first. A named group is found however long ago it played."""
    already_read = {saved.path for saved in played_last}
    older = [path for path in folder.latest_of_each_group()[:_MOST_NAMED] if path not in already_read]
    games = [*played_last, *(saved for saved in saved_games(grammars.game, older) if isinstance(saved, SavedGame))]
    games.sort(key=lambda saved: saved.history.began, reverse=True)
    groups = _each_once(_group_of(saved.history.now.state) for saved in games)
    too_old = [group for group in groups if not (group.name or group.title)][_MOST_UNNAMED:]
    return [group for group in groups if group not in too_old]


def _group_of(state: State) -> Group:
    referees = {player for player in state.autoplay if state.names[player] in NAMES_FOR_THE_REFEREE}
    seated = [name for player, name in state.names.items() if player not in {*referees, *state.former_names}]
    absent = [name for name in state.away if fold(name) not in map(fold, seated)]
    return Group((*seated, *absent), state.group, state.title if state.is_a_class else "", state.is_a_class)


def _each_once(groups: Iterable[Group]) -> list[Group]:
    by_identity: dict[str | frozenset[str], Group] = {}
    for group in groups:
        if group.members:
            name = group.name or group.title
            by_identity.setdefault(fold(name) if name else frozenset(map(fold, group.members)), group)
    return list(by_identity.values())
