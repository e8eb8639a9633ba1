"""Fills a gradebook with one mark for taking part, or with the standings, and says what it did."""

from collections.abc import Callable, Sequence
from decimal import ROUND_HALF_UP, Decimal

from referee.core.conversation import Conversation
from referee.core.text import counted, listed, named_few, stopped
from referee.core.views import Block, Text
from referee.standings import showing
from referee.standings.gradebook import columns
from referee.standings.gradebook.doubts import Doubts
from referee.standings.gradebook.layout import Layout, start_of_our_columns
from referee.standings.gradebook.rolls import MOST_NAMED, Roll, about_the_matches, one_for_each_class, rolls_in
from referee.standings.gradebook.sheets import Gradebook
from referee.standings.groups import Group, Person
from referee.standings.ranking import Ranking, rankings

USUAL_MAXIMUM = Decimal(100)


class Marking:
    """Filling may raise questions. It changes the gradebook only in memory."""

    def __init__(
        self, gradebook: Gradebook, groups: Sequence[Group], conversation: Conversation | None, ask_again: bool = False
    ) -> None:
        self._gradebook, self._groups, self._conversation = gradebook, groups, conversation
        self._rolls = rolls_in(gradebook, groups)
        self._doubts = Doubts(conversation, ask_again)
        self.marks_given = 0

    def headings(self) -> list[str]:
        """Those of the columns that a mark could go in."""
        return list(dict.fromkeys(one for roll in self._rolls for one in columns.columns_to_fill(roll.layout).values()))

    def fill_mark(self, wanted: str, out_of: Callable[[], Decimal]) -> list[Block]:
        """`out_of` is called only if the file gives no maximum."""
        rolls = self._settled(lambda layout: bool(columns.columns_called(layout, wanted)))
        told = [self._fill_mark(roll, wanted, out_of) for roll in rolls]
        people = list(dict.fromkeys(person for roll in rolls for person in roll.matches.certain.values()))
        return self._summary([*told, *_about_the_mark(people)], rolls)

    def fill_standings(self) -> list[Block]:
        rolls = self._settled(lambda layout: start_of_our_columns(layout.headings) < len(layout.headings))
        every_ranking = rankings(self._groups)
        told = [sentence for roll in rolls for sentence in _fill_standings(roll, every_ranking)]
        return self._summary([*told, "`--column` and a heading would fill in just one mark, for taking part."], rolls)

    def _settled(self, has_the_column: Callable[[Layout], bool]) -> list[Roll]:
        rolls = one_for_each_class(self._rolls, has_the_column)
        for roll in rolls:
            self._doubts.settle(roll.pupils, roll.matches, roll.layout.sheet.where)
        return rolls

    def _fill_mark(self, roll: Roll, wanted: str, out_of: Callable[[], Decimal]) -> str:
        layout = roll.layout
        if (column := columns.find_column(layout, wanted, self._conversation)) is None:
            (column,), heading, which = columns.add_columns(layout, [wanted]), wanted, "a new column,"
        else:
            heading, which = "".join(layout.headings[column : column + 1]) or wanted, "the column"
        given = columns.maximums(layout, column, heading, list(roll.matches.certain))
        maximums = []
        for row, person in roll.matches.certain.items():
            if (share := person.share_of_taking_part) is not None:
                maximums.append(given.get(row) or out_of())
                layout.sheet.changes[row, column] = _rounded(maximums[-1] * share.numerator / share.denominator)
        self.marks_given += len(maximums)
        told = f'Marks are in {counted(len(maximums), "row")}{roll.layout.sheet.where}, in {which} "{heading}".'
        scale = listed((str(_rounded(maximum)) for maximum in sorted(set(maximums))), "or")
        return f"{told} They are out of {scale}{', as the file says' if given else ''}." if maximums else told

    def _summary(self, told: list[str], rolls: list[Roll]) -> list[Block]:
        self._doubts.remember()
        told = [*told, *about_the_matches(rolls, self._groups), *self._gradebook.warnings]
        if self._doubts.recalled:
            told.append(f"Your earlier answers settled {counted(self._doubts.recalled, 'row')}.")
        if not self._conversation and any(roll.matches.doubtful for roll in rolls):
            told.append("At a terminal, this command asks who each of those is, and remembers.")
        people = {person for roll in rolls for person in roll.matches.people()}
        used = [group for group in self._groups if people.intersection(group.people)]
        return [*map(Text, told), *showing.assumptions(used)]


def _rounded(mark: Decimal) -> Decimal:
    """To two places, with no zeros at the end."""
    return Decimal(f"{mark.quantize(Decimal('0.01'), ROUND_HALF_UP).normalize():f}")


def _about_the_mark(people: list[Person]) -> list[str]:
    games = {game.id: game for person in people for game, _ in person.results}.values()
    ways = {
        "year": "the years in which the pupil traded or said that they were done",
        "turn": "the turns that they threw",
    }
    shares = listed((ways[period] for period in dict.fromkeys(game.period_name for game in games)), "or of")
    over = counted(len(games), "game") + ("" if len(games) == 1 else ". A pupil who played several gets the mean")
    told = [f"A mark is the share of {shares}, while they were in the game. It comes from {over}."] if games else []
    if names := [person.name for person in people if person.share_of_taking_part == 0]:
        told.append(
            stopped(f"Check {counted(len(names), 'mark')} of 0, for never taking part: {named_few(names, MOST_NAMED)}")
        )
    if names := [one.name for one in people if any(finisher.attendance.by_referee for _, finisher in one.results)]:
        told.append(stopped(f"What the referee played does not count for {named_few(names, MOST_NAMED)}"))
    if names := [person.name for person in people if person.share_of_taking_part is None]:
        told.append(
            stopped(
                f"Away, gone, or never had a turn, so their rows keep what they had: {named_few(names, MOST_NAMED)}"
            )
        )
    return told


def _fill_standings(roll: Roll, every_ranking: list[Ranking]) -> list[str]:
    """A game that none of the rows played adds no columns. Columns from an earlier run are used again."""
    layout, people = roll.layout, set(roll.matches.certain.values())
    played = [ranking for ranking in every_ranking if any(one.person in people for one in ranking.standings)]
    start, told, filled = start_of_our_columns(layout.headings), [], set()
    places = {heading: at for at, heading in enumerate(layout.headings) if at >= start}
    headings = {
        ranking.game: [f"{name} ({ranking.game})" if played[1:] else name for name in ranking.columns()]
        for ranking in played or every_ranking[:1]
    }
    if new := [heading for own in headings.values() for heading in own if heading not in places]:
        places.update(zip(new, columns.add_columns(layout, new), strict=True))
    if layout.heading_row is None:
        told.append(f"It has no row of headings. The new columns are {listed(new)}.")
    for ranking in played:
        cells = {standing.person: standing.cells() for standing in ranking.standings}
        for row, person in roll.matches.certain.items():
            if person in cells:
                own_places = ((row, places[heading]) for heading in headings[ranking.game])
                layout.sheet.changes.update(zip(own_places, cells[person], strict=True))
                filled.add(row)
    return [f"Marks are in {counted(len(filled), 'row')}{roll.layout.sheet.where}.", *told]
