"""Ranks people over several games."""

from collections.abc import Iterable, Sequence
from decimal import Decimal

from msgspec import Struct

from referee.core.text import fold
from referee.papers.spreadsheets import Cell
from referee.standings.groups import Group, Person
from referee.standings.summaries import Finisher, Summary

COLUMNS = ("player", "games", "wins", "average_place", "worth", "return_percent")


class Standing(Struct, frozen=True, kw_only=True, eq=False):
    """One person's record at one of the two games. The figures are means."""

    person: Person
    places: dict[str, int]  # By the game's id.
    titles: list[str]
    wins: int
    average_place: Decimal
    worth: Decimal
    return_percent: Decimal
    beyond_yardstick: Decimal | None  # In points of return.
    by_referee: int  # The years or turns that the referee played for them, in all.

    @property
    def name(self) -> str:
        return self.person.name

    @property
    def fair_return(self) -> Decimal:
        """The figure that can be compared between groups."""
        return self.return_percent if self.beyond_yardstick is None else self.beyond_yardstick

    @property
    def merit(self) -> tuple[int, Decimal, Decimal]:
        """Within a group, the least is the best."""
        return -self.wins, self.average_place, -self.fair_return

    def record_against(self, rival: "Standing") -> tuple[int, int] | None:
        """How often they finished ahead of the rival, and how often behind. None if the two never met."""
        gaps = [rival.places[game] - place for game, place in self.places.items() if game in rival.places]
        return (sum(gap > 0 for gap in gaps), sum(gap < 0 for gap in gaps)) if gaps else None

    def cells(self) -> list[Cell]:
        worth = round(self.worth) if self.worth == round(self.worth) else round(self.worth, 2)
        percents = [self.return_percent, *([] if self.beyond_yardstick is None else [self.beyond_yardstick])]
        return [self.name, len(self.places), self.wins, round(self.average_place, 2), worth, *map(_cents, percents)]


class Ranking(Struct, frozen=True):
    """For one of the two games."""

    played: list[Summary]  # The earliest first.
    groups: list[Group]
    standings: list[Standing]  # The best first.

    @property
    def game(self) -> str:
        return self.played[0].game

    @property
    def yardstick(self) -> str:
        return self.played[0].yardstick.lower()

    def columns(self) -> list[str]:
        """The names of `Standing.cells`."""
        return [*COLUMNS, *([f"return_beyond_{self.yardstick.replace(' ', '_')}"] if self.yardstick else [])]

    def leaders(self) -> list[Standing]:
        return [standing for standing in self.standings if standing.merit == self.standings[0].merit]


def rankings(groups: Sequence[Group]) -> list[Ranking]:
    games = sorted((game for group in groups for game in group.games), key=lambda game: game.ended)
    return [ranking(groups, [game for game in games if game.key == key]) for key in dict.fromkeys(g.key for g in games)]


def ranking(groups: Sequence[Group], played: list[Summary]) -> Ranking:
    """Over those of the groups' games that are in `played`. Wins against different rivals cannot be compared."""
    ids = {game.id for game in played}
    groups = [group for group in groups if any(game.id in ids for game in group.games)]
    standings = []
    for person in (person for group in groups for person in group.people):
        if results := [(game, one) for game, one in person.results if game.id in ids and not one.is_the_referees]:
            standings.append(_standing(person, results))
    standings.sort(key=lambda standing: (standing.merit, fold(standing.name)))
    if len(groups) > 1:
        standings.sort(key=lambda standing: -standing.fair_return)
    return Ranking(played, groups, standings)


def _standing(person: Person, results: list[tuple[Summary, Finisher]]) -> Standing:
    own = [finisher for _, finisher in results]
    beyond = [_percent_over(one.yardsticks_worth, one) for one in own if one.yardsticks_worth is not None]
    return Standing(
        person=person,
        places={summary.id: one.place for summary, one in results},
        titles=list(dict.fromkeys(summary.title for summary, _ in results if summary.title)),
        wins=sum(one.place == 1 for one in own),
        average_place=_mean(one.place for one in own),
        worth=_mean(one.worth for one in own),
        return_percent=_mean(_percent_over(one.starting_worth, one) for one in own),
        beyond_yardstick=_mean(beyond) if beyond else None,
        by_referee=sum(one.attendance.by_referee for one in own),
    )


def _percent_over(worth: int, finisher: Finisher) -> Decimal:
    return Decimal(100 * (finisher.worth - worth)) / finisher.starting_worth


def _mean(figures: Iterable[int | Decimal]) -> Decimal:
    figures = list(figures)
    return Decimal(sum(figures)) / len(figures)


def _cents(figure: Decimal) -> Decimal:
    return round(figure, 2) + 0  # Adding nothing turns -0.00 into 0.00.
