"""Works out which groups the sections of a gradebook are, so that two pupils with one name are told apart."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from msgspec import Struct

from referee.language.names import plain_letters, words_of
from referee.standings.gradebook.layout import Pupil
from referee.standings.groups import Group, Person


class Section(Struct, frozen=True):
    """Each field holds names of groups. A file that names no sections is all one section."""

    called: set[str]  # Those that the section is called after.
    mostly: set[str]  # Those that have most of its pupils, or most of whose players it has.
    partly: set[str]  # Those that have one of its pupils, whose name no other group has.
    elsewhere: set[str]  # Those that are called after some other section.
    is_the_only_one: bool

    def allows(self, people: list[Person], by_whole_name: bool) -> list[Person]:
        """Which of the people of one name a row of this section can be."""
        if own := [person for person in people if person.group in self.called]:
            return own
        if any(person.group in self.mostly for person in people):
            return [person for person in people if person.group in self.mostly | self.partly]
        # A file with no sections may hold several classes, so a whole name from any of them is believed.
        if self.called or (self.mostly and not (self.is_the_only_one and by_whole_name)):
            return []
        return [person for person in people if person.group not in self.elsewhere]

    def may_be(self, group: Group) -> bool:
        known = self.called | self.mostly
        return group.name in known | self.partly if known else group.name not in self.elsewhere


def sections_of(
    pupils: list[Pupil], groups: Sequence[Group], spellings: Mapping[str, list[Person]]
) -> dict[tuple[str, ...], Section]:
    """By what the file calls each."""
    rows: defaultdict[tuple[str, ...], list[Pupil]] = defaultdict(list)
    for pupil in pupils:
        rows[pupil.section].append(pupil)
    called = {names: {group.name for group in groups if _is_called(names, group)} for names in rows}
    claimed = set[str]().union(*called.values())
    sections = {}
    for names, own in rows.items():
        namesakes = [spellings.get(plain_letters(pupil.name), []) for pupil in own]
        shared = Counter(person.group for person in {person for people in namesakes for person in people})
        least = {group.name: max(1, min(len(group.people), len(own)) // 2) for group in groups}
        numbered_alike = {group.name for group in groups if _is_called(names, group, any_number=True)}
        sections[names] = Section(
            called=called[names],
            mostly={group for group, count in shared.items() if count > least[group]},
            partly={people[0].group for people in namesakes if len(people) == 1},
            elsewhere=(claimed | numbered_alike) - called[names] if names else set(),
            is_the_only_one=len(rows) == 1,
        )
    return sections


def _is_called(section: tuple[str, ...], group: Group, any_number: bool = False) -> bool:
    """A school may write Period 1 as `Economics - Period 1` or `Period 01`, but Period 10 is another."""

    def spaced(name: str) -> str:
        words = " ".join(words_of(re.sub(r"[\W_]+", " ", name)))
        numbers_apart = re.sub(r"0*(\d+)", " # " if any_number else r" \1 ", words)
        return f" {' '.join(numbers_apart.split())} "

    labels = [spaced(label) for label in group.labels if spaced(label).strip()]
    return any(label in spaced(name) for label in labels for name in section)
