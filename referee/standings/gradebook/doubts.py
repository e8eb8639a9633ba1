"""Asks who a doubtful row is, and remembers the answer in the data folder.

An answer is kept under a digest of the row's name, section and ids, so none of those is stored.
"""

from collections import Counter
from contextlib import closing, suppress
from hashlib import sha256

from msgspec import json

from referee.core.conversation import Conversation, Question, numbered
from referee.core.text import fold
from referee.core.views import Text
from referee.record.errors import FileTrouble
from referee.record.side_store import SideStore
from referee.standings.gradebook.layout import Pupil
from referee.standings.gradebook.matching import Matches
from referee.standings.groups import Person

_SCHEMA = "CREATE TABLE IF NOT EXISTS answers (row TEXT PRIMARY KEY, person TEXT)"
_NOBODY = "nobody"


class Doubts:
    def __init__(self, conversation: Conversation | None, ask_again: bool) -> None:
        self._conversation = conversation
        self._remembered: dict[str, str] = {}
        self._new: dict[str, str] = {}
        self.recalled = 0  # How many rows an earlier answer has settled.
        if not ask_again:
            with suppress(FileTrouble), closing(_store()) as store:
                self._remembered = dict(store.read("SELECT row, person FROM answers"))

    def settle(self, pupils: list[Pupil], matches: Matches, sheet: str) -> None:
        """Moves each row that has an answer out of the doubtful ones."""
        rows_alike = Counter(map(_identity, pupils))
        for pupil in (pupil for pupil in pupils if pupil.row in matches.doubtful):
            people = matches.doubtful[pupil.row]
            teams = set(map(fold, pupil.teams))
            key = sha256(json.encode([_identity(pupil), sorted(map(_reference, people))])).hexdigest()
            if rows_alike[_identity(pupil)] > 1:  # Such rows may have changed places by the next time.
                key = ""
            free = [one for one in people if fold(one.name) in teams or one not in matches.certain.values()]
            if key in self._remembered:
                answer = self._remembered[key]
                self.recalled += 1
            elif not free:
                answer = _NOBODY
            elif self._conversation:
                is_a_team = all(fold(person.name) in teams for person in free)
                if not (answer := _ask(self._conversation, pupil, free, sheet, is_a_team)):
                    continue
                self._new[key] = answer
            else:
                continue
            del matches.doubtful[pupil.row]
            if person := next((one for one in free if _reference(one) == answer), None):
                matches.certain[pupil.row] = person

    def remember(self) -> None:
        if answers := [(key, answer) for key, answer in self._new.items() if key]:
            with suppress(FileTrouble), closing(_store()) as store, store.writing() as connection:
                connection.executemany("INSERT OR REPLACE INTO answers VALUES (?, ?)", answers)


def _ask(conversation: Conversation, pupil: Pupil, people: list[Person], sheet: str, is_a_team: bool) -> str:
    """Empty if the teacher does not know. The rows of one team share a question, and so an answer."""
    answers = [*map(_reference, people), _NOBODY, ""]
    labels = [*(person.described for person in people), "Someone who did not play", "I don't know"]
    details = " · ".join(filter(None, (pupil.name, *pupil.section[:1], *pupil.ids)))
    label = f"Who is {pupil.name}, in row {pupil.row + 1}{sheet}?"
    question = Question(
        key=f"{pupil.section} {pupil.teams}" if is_a_team else f"row {pupil.row} {sheet}",
        label=f"Which {people[0].name} is {pupil.name} in?" if is_a_team else label,
        prompt="Who",
        intro=(Text(details, "faint"),) if any(pupil.ids) else (),
        choices=numbered(labels),
    )
    return answers[int(conversation.choose(question)) - 1]


def _identity(pupil: Pupil) -> tuple[str, ...]:
    return fold(pupil.name), *pupil.section, *pupil.teams, *pupil.ids


def _reference(person: Person) -> str:
    """A group that has no name of its own is called after its latest game, so its first game identifies it."""
    return f"{person.first_game} {fold(person.name)}"


def _store() -> SideStore:
    return SideStore("gradebook-answers", _SCHEMA)
