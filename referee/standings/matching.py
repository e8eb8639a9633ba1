"""Finds each player's rows in a gradebook. Whatever is short of certain is said."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

from msgspec import Struct

from referee.core.text import listed
from referee.language.names import plain_letters
from referee.setup.class_list import Cells, ClassList, as_said, is_wordy, name_and_suffix

_CELLS_PAIRED = 8
_MOST_WORDS_IN_A_NAME = 8


class Matches(Struct, frozen=True):
    players: dict[int, str]  # By the row's place.
    teams: set[str]  # Those players that were found in some other cell than a name.
    claimed: set[str]  # Every player that some row may be, if only in doubt.
    remarks: list[str]


def match(class_list: ClassList, players: Sequence[str]) -> Matches:
    """First by a row's whole name, then by its team, then without its middle names, and last by one name alone."""
    spellings: defaultdict[str, set[str]] = defaultdict(set)
    for player in players:
        for spelling in _in_any_order(player):
            spellings[spelling].add(player)
    matches, decided = Matches({}, set(), set(), []), set[int]()
    for clues in (_whole_names, _team_cells, _shorter_names, _part_names):
        candidates: dict[int, set[str]] = {}
        for at, row in enumerate(class_list.rows):
            if at >= class_list.headings and at not in decided:
                spelt = (plain_letters(as_said(clue)) for clue in clues(class_list, row))
                named = {player for spelling in spelt for player in spellings.get(spelling, ())}
                if unclaimed := named - matches.claimed:
                    candidates[at] = unclaimed
        decided.update(candidates)
        matches.claimed.update(*candidates.values())
        found = _certain(candidates, clues is _team_cells, matches.remarks)
        matches.players.update(found)
        if clues is _team_cells:
            matches.teams.update(found.values())
        elif clues is not _whole_names:
            for at, player in found.items():
                name = class_list.name_in(class_list.rows[at])
                matches.remarks.append(f"Check row {at + 1}: {name} has the marks of {player}, by part of the name.")
    return matches


def _certain(candidates: dict[int, set[str]], may_share: bool, remarks: list[str]) -> dict[int, str]:
    rows_of: defaultdict[str, list[int]] = defaultdict(list)
    for at, players in candidates.items():
        for player in players:
            rows_of[player].append(at)
        if len(players) > 1:
            remarks.append(f"Row {at + 1} stays empty: it could be {listed(sorted(players), 'or')}.")
    found: dict[int, str] = {}
    for player, rows in rows_of.items():
        if len(rows) > 1 and not may_share:
            remarks.append(f"Rows {listed(str(at + 1) for at in rows)} stay empty: each could be {player}.")
        else:
            found |= {at: player for at in rows if len(candidates[at]) == 1}
    return found


def _whole_names(class_list: ClassList, row: Cells) -> Iterator[str]:
    """Two cells do not spell a player by chance, so any two are tried, whatever their headings say."""
    yield class_list.name_in(row)
    yield from map(" ".join, combinations(list(filter(is_wordy, row))[:_CELLS_PAIRED], 2))


def _team_cells(class_list: ClassList, row: Cells) -> Iterator[str]:
    headings = class_list.rows[class_list.headings - 1] if class_list.headings else []
    for at, cell in enumerate(row):
        if cell and at not in class_list.columns:
            yield cell
            if at < len(headings):
                yield f"{headings[at]} {cell}"  # A 3 under "Team".


def _shorter_names(class_list: ClassList, row: Cells) -> Iterator[str]:
    """A school lists `Maya R. Patel` and `José Álvarez García`, who may play as Maya Patel and José Álvarez."""
    words = class_list.name_in(row).split()[:_MOST_WORDS_IN_A_NAME]
    for start, end in combinations(range(1, len(words) + 1), 2):
        yield " ".join([words[0], *words[start:end]])


def _part_names(class_list: ClassList, row: Cells) -> list[str]:
    return [part for at in class_list.columns if at < len(row) for part in row[at].split(",")]


def _in_any_order(name: str) -> Iterator[str]:
    """`Ana de la Cruz` may be written `de la Cruz, Ana`."""
    words, suffix = name_and_suffix(name)
    return (plain_letters(" ".join([*words[at:], *words[:at], *suffix])) for at in range(len(words)))
