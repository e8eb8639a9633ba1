"""Finds who each row of a gradebook is. A row that could be someone else is left in doubt."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import combinations

from msgspec import Struct
from rapidfuzz.fuzz import ratio

from referee.language.names import plain_letters, words_of
from referee.setup.class_list import is_wordy, name_and_suffix
from referee.standings.gradebook.layout import Pupil
from referee.standings.gradebook.sections import sections_of
from referee.standings.groups import Group, Person

_MOST_WORDS_IN_A_NAME = 8
_LEAST_LIKENESS = 85  # Of 100, for a name that may be mistyped.
_MOST_ROWS_THAT_ARE_NO_PUPILS = 3  # Such as Points Possible, and a test student.


class Matches(Struct, frozen=True):
    """Each is by the row's place."""

    certain: dict[int, Person] = {}
    doubtful: dict[int, list[Person]] = {}
    by_team: set[int] = set()
    by_part_of_a_name: set[int] = set()

    def people(self) -> set[Person]:
        """Everyone who has a row, if only in doubt."""
        return set(self.certain.values()).union(*self.doubtful.values())


def spellings_of(groups: Sequence[Group]) -> dict[str, list[Person]]:
    """`Ana de la Cruz` may be written `de la Cruz Ana`, so a name may begin at any of its words."""
    spellings: dict[str, list[Person]] = {}
    for person in (person for group in groups for person in group.people):
        words, suffix = name_and_suffix(person.name)
        for spelling in {plain_letters(" ".join([*words[at:], *words[:at], *suffix])) for at in range(len(words))}:
            spellings.setdefault(spelling, []).append(person)
    return spellings


class Matcher:
    def __init__(self, pupils: list[Pupil], groups: Sequence[Group]) -> None:
        self._pupils, self._groups, self._spellings = pupils, groups, spellings_of(groups)
        self._matches = Matches()
        self._sections = sections_of(pupils, groups, self._spellings)

    def matches(self) -> Matches:
        """Each way of matching gets only the rows and the people that the surer ways have left."""
        matches = self._matches
        self._settle(self._candidates(lambda pupil: [pupil.name]), is_whole=True)
        matches.by_team.update(self._settle(self._candidates(lambda pupil: pupil.teams), is_whole=True, may_share=True))
        for clues in (_without_middle_names, _single_names):
            matches.by_part_of_a_name.update(self._settle(self._candidates(clues, in_part=True), is_whole=False))
        taken = matches.people()
        for pupil in self._undecided():
            groups = filter(self._sections[pupil.section].may_be, self._groups)
            people = (person for group in groups for person in group.people)
            free = (person for person in people if person not in taken and not person.is_a_referees_seat)
            if alike := [person for person in free if _resembles(pupil.name, person.name)]:
                matches.doubtful[pupil.row] = alike
        self._doubt_absentees()
        self._doubt_namesakes()
        return matches

    def _undecided(self) -> list[Pupil]:
        matches = self._matches
        return [one for one in self._pupils if one.row not in matches.certain and one.row not in matches.doubtful]

    def _candidates(
        self, clues: Callable[[Pupil], list[str]], in_part: bool = False
    ) -> list[tuple[Pupil, list[Person]]]:
        taken, found = self._matches.people(), []
        for pupil in self._undecided():
            named = dict.fromkeys(one for clue in clues(pupil) for one in self._spellings.get(plain_letters(clue), ()))
            if people := [one for one in named if one not in taken and not (in_part and one.is_a_referees_seat)]:
                found.append((pupil, people))
        return found

    def _settle(self, found: list[tuple[Pupil, list[Person]]], is_whole: bool, may_share: bool = False) -> list[int]:
        """Returns the rows that it was certain of."""
        fitting = {pupil.row: self._sections[pupil.section].allows(people, is_whole) for pupil, people in found}
        claims = Counter(person for people in fitting.values() for person in people)
        certain = {row: one[0] for row, one in fitting.items() if len(one) == 1 and (may_share or claims[one[0]] == 1)}
        self._matches.certain.update(certain)
        for pupil, people in found:
            # Someone of another section may have moved, unless a row of their own section claims them.
            maybe = [one for one in people if one in fitting[pupil.row] or (is_whole and not claims[one])]
            if maybe and pupil.row not in certain:
                self._matches.doubtful[pupil.row] = maybe
        return list(certain)

    def _doubt_absentees(self) -> None:
        """Ada Okafor may have been marked away, and then have joined late as Ada."""
        matches, taken = self._matches, self._matches.people()
        without_a_row = [one for group in self._groups for one in group.people if one.results and one not in taken]
        for row, person in list(matches.certain.items()):
            classmates = (one for one in without_a_row if one.group == person.group and not one.is_a_referees_seat)
            if not person.results and (alike := [one for one in classmates if _resembles(person.name, one.name)]):
                matches.doubtful[row] = alike
                del matches.certain[row]
                matches.by_team.discard(row)
                matches.by_part_of_a_name.discard(row)

    def _doubt_namesakes(self) -> None:
        """If many rows are nobody's, and just one of a group has a row, the gradebook is probably another class's."""
        matches, with_a_row = self._matches, Counter(person.group for person in self._matches.people())
        if len(self._undecided()) <= _MOST_ROWS_THAT_ARE_NO_PUPILS:
            return
        barely_listed = {one.name for one in self._groups if with_a_row[one.name] == 1 and len(one.people) > 2}
        for pupil in self._pupils:
            person = None if pupil.row in matches.by_team else matches.certain.get(pupil.row)
            if person and person.group in barely_listed - self._sections[pupil.section].called:
                matches.doubtful[pupil.row] = [matches.certain.pop(pupil.row)]
                matches.by_part_of_a_name.discard(pupil.row)


def _without_middle_names(pupil: Pupil) -> list[str]:
    """A school lists `Maya R. Patel` and `José Álvarez García`, who may play as Maya Patel and José Álvarez."""
    words = pupil.name.split()[:_MOST_WORDS_IN_A_NAME]
    return [" ".join([words[0], *words[start:end]]) for start, end in combinations(range(1, len(words) + 1), 2)]


def _single_names(pupil: Pupil) -> list[str]:
    return [*(part for cell in pupil.name_parts for part in cell.split(",")), *pupil.name.split()[:1]]


def _resembles(listed_as: str, plays_as: str) -> bool:
    """Benjamin Lee may be Ben Lee, Ben L or Ben, or may have been mistyped."""
    listed, played = words_of(listed_as), words_of(plays_as)
    if not (listed and played and is_wordy(listed_as)):
        return False
    if all(any(word.startswith(part) or part.startswith(word) for word in listed if word[1:]) for part in played):
        return True
    same_surname_and_initial = len(played) > 1 and played[-1] in listed and played[0][0] == listed[0][0]
    return same_surname_and_initial or ratio("".join(listed), "".join(played)) >= _LEAST_LIKENESS
