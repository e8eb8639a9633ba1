"""Ranks people over several games. A person is a name, whatever its case, accents or spacing."""

from collections.abc import Iterable, Sequence
from decimal import Decimal

from msgspec import Struct

from referee.core.text import fold
from referee.papers.spreadsheets import Cell
from referee.standings.summaries import Finisher, Summary

COLUMNS = ("player", "games", "wins", "average_place", "worth", "return_percent")


class Standing(Struct, frozen=True, kw_only=True, eq=False):
    """One person's record. The figures are means over their games."""

    name: str  # As it was spelt last.
    places: dict[str, int]  # By the game's id.
    titles: list[str]
    wins: int
    average_place: Decimal
    worth: Decimal
    return_percent: Decimal
    beyond_yardstick: Decimal | None  # In points of return.

    @property
    def merit(self) -> tuple[int, Decimal, Decimal]:
        """The least is the best."""
        gain = self.return_percent if self.beyond_yardstick is None else self.beyond_yardstick
        return -self.wins, self.average_place, -gain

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

    game: str
    played: list[Summary]
    standings: list[Standing]  # The best first.

    @property
    def yardstick(self) -> str:
        return self.played[0].yardstick[0].lower() if self.played[0].yardstick else ""

    def columns(self) -> list[str]:
        """The names of `Standing.cells`."""
        return [*COLUMNS, *([f"return_beyond_{self.yardstick.replace(' ', '_')}"] if self.yardstick else [])]

    def leaders(self) -> list[Standing]:
        return [standing for standing in self.standings if standing.merit == self.standings[0].merit]


def rankings(games: Sequence[Summary]) -> list[Ranking]:
    kinds = dict.fromkeys(summary.key for summary in games)
    return [ranking([summary for summary in games if summary.key == kind]) for kind in kinds]


def ranking(played: list[Summary]) -> Ranking:
    results: dict[str, list[tuple[Summary, Finisher]]] = {}
    for summary in played:
        for finisher in summary.finishers:
            results.setdefault(fold(finisher.name), []).append((summary, finisher))
    standings = sorted(map(_standing, results.values()), key=lambda standing: (standing.merit, fold(standing.name)))
    return Ranking(played[0].game, played, standings)


def _standing(results: list[tuple[Summary, Finisher]]) -> Standing:
    own = [finisher for _, finisher in results]
    beyond = [_percent_over(summary.yardstick[1], one) for summary, one in results if summary.yardstick]
    return Standing(
        name=own[-1].name,
        places={summary.id: one.place for summary, one in results},
        titles=list(dict.fromkeys(summary.title for summary, _ in results if summary.title)),
        wins=sum(one.place == 1 for one in own),
        average_place=_mean(one.place for one in own),
        worth=_mean(one.worth for one in own),
        return_percent=_mean(_percent_over(one.starting_worth, one) for one in own),
        beyond_yardstick=_mean(beyond) if beyond else None,
    )


def _percent_over(mark: int, finisher: Finisher) -> Decimal:
    return Decimal(100 * (finisher.worth - mark)) / finisher.starting_worth


def _mean(figures: Iterable[int | Decimal]) -> Decimal:
    figures = list(figures)
    return Decimal(sum(figures)) / len(figures)


def _cents(figure: Decimal) -> Decimal:
    return round(figure, 2) + 0  # Adding nothing turns -0.00 into 0.00.
