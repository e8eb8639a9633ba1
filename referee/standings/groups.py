"""Sorts games into groups, which are the people who play together. A person is a name within one group."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction

from msgspec import Struct

from referee.core.text import fold, listed, named_few
from referee.standings.summaries import Finisher, Summary

_NUMBERED_NAME = re.compile(r"(team|group|table|player|pair)?\d+|(team|group|table|player|pair)[a-z]")

Games = list[Summary]


class Person(Struct, eq=False):
    name: str  # As it was spelt last.
    group: str
    first_game: str  # The id of the first that has their name.
    results: list[tuple[Summary, Finisher]] = []  # One who was always away, or always left, has none.

    @property
    def described(self) -> str:
        return f"{self.name} ({self.group})"

    @property
    def is_a_referees_seat(self) -> bool:
        return bool(self.results) and all(finisher.is_the_referees for _, finisher in self.results)

    @property
    def share_of_taking_part(self) -> Fraction | None:
        """The mean over their games. None if they never had a year or a turn in which to take part."""
        attended = [finisher.attendance for _, finisher in self.results if finisher.attendance.possible]
        shares = [Fraction(attendance.took_part, attendance.possible) for attendance in attended]
        return sum(shares, Fraction()) / len(shares) if shares else None


class Group(Struct, frozen=True, eq=False):
    name: str
    games: Games  # The earliest first.
    people: list[Person]  # By name, so that no list of them shows who came last.
    remarks: list[str]  # Why some names were taken for one person, where the games do not say so.

    @property
    def labels(self) -> set[str]:
        """Whatever the host has called it."""
        return {game.group or game.title for game in self.games} - {""}


def groups_of(games: Sequence[Summary]) -> list[Group]:
    """A game without a group joins the one that its title names. The rest go by their titles and their players."""
    named: dict[str, Games] = {fold(game.group): [] for game in games if game.group}
    unnamed: Games = []
    for game in games:
        named.get(fold(game.group or game.title), unnamed).append(game)
    groups = [_group(next(game.group for game in own[::-1] if game.group), own, []) for own in named.values()]
    same_players = _joined([[game] for game in unnamed], _names, _are_mostly_alike)
    for together in _joined(same_players, _titles, lambda titles, others: bool(titles & others)):
        together.sort(key=lambda game: game.ended)
        parts = [part for part in same_players if part[0] in together]
        groups.append(_group(_name_for(together, [group.name for group in groups]), together, _remarks(parts)))
    return groups


def groups_played_with(game: Summary, games: Sequence[Summary]) -> list[Group]:
    """The group of a game that may not be among `games`, if it has any of them."""
    counting = {one.id for one in games}
    together = groups_of(games if game.id in counting else [*games, game])
    own = next(group for group in together if any(one.id == game.id for one in group.games))
    return groups_of([one for one in own.games if one.id in counting])


def _joined(
    parts: list[Games],
    marks: Callable[[Games], frozenset[str]],
    alike: Callable[[frozenset[str], frozenset[str]], bool],
) -> list[Games]:
    """Parts whose marks are alike are joined, also by way of a third."""
    joined: list[tuple[set[frozenset[str]], Games]] = []
    for part in parts:
        own = marks(part)
        every_mark, games, apart = {own}, [], []
        for other_marks, other_games in joined:
            if any(alike(own, other) for other in other_marks):
                every_mark |= other_marks
                games += other_games
            else:
                apart.append((other_marks, other_games))
        joined = [*apart, (every_mark, games + part)]
    return [games for _, games in joined]


def _people_in(game: Summary) -> list[str]:
    return [*(finisher.name for finisher in game.ranked), *game.away, *game.left]


def _names(games: Games) -> frozenset[str]:
    """Every section has a Team 1, so such a name says nothing about who played."""
    names = (fold(name) for game in games for name in _people_in(game))
    return frozenset(name for name in names if not _NUMBERED_NAME.fullmatch(name))


def _titles(games: Games) -> frozenset[str]:
    return frozenset(fold(game.title) for game in games if game.title)


def _are_mostly_alike(names: frozenset[str], others: frozenset[str]) -> bool:
    """They share most of the smaller game's players, and at least half of the larger one's."""
    smaller, larger = sorted((len(names), len(others)))
    shared = len(names & others)
    return 2 * shared > smaller and 2 * shared >= larger


def _distinct(names: Iterable[str]) -> list[str]:
    return list({fold(name): name for name in names if name}.values())


def _name_for(games: Games, taken: list[str]) -> str:
    name = " / ".join(_distinct(game.title for game in games)[-3:]) or named_few(sorted(_people_in(games[-1])), 3)
    return f"{name} ({len(taken) + 1})" if name in taken else name


def _remarks(parts: list[Games]) -> list[str]:
    """`parts` are the group's games, sorted by their players alone."""
    remarks = []
    for part in parts:
        if len(titles := _distinct(game.title for game in part)) > 1:
            remarks.append(f"{named_few(titles, 5)} count as one group, since most of their players are the same.")
    names = [_distinct(name for game in part for name in _people_in(game)) for part in parts]
    counts = Counter(fold(name) for own in names for name in own)
    if shared := sorted(_distinct(name for own in names for name in own if counts[fold(name)] > 1)):
        titles = _distinct(game.title for part in parts for game in part)
        remarks.append(
            f"Check {listed(shared)}: a name counts as one player in all games called {listed(titles, 'or')}."
        )
    return remarks


def _group(name: str, games: Games, remarks: list[str]) -> Group:
    people: dict[str, Person] = {}
    for game in games:
        for absent in (*game.away, *game.left):
            people.setdefault(fold(absent), Person(absent, name, game.id))
        for finisher in game.finishers:
            person = people.setdefault(fold(finisher.name), Person(finisher.name, name, game.id))
            person.name = finisher.name
            person.results.append((game, finisher))
    return Group(name, games, [people[key] for key in sorted(people)], remarks)
