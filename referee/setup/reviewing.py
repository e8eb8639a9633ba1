"""Shows who a pasted list would seat, and lets the host drop rows and choose the name columns."""

import re
from collections.abc import Callable
from functools import partial
from itertools import count
from string import ascii_lowercase

from msgspec import Struct
from msgspec.structs import replace

from referee.core.conversation import Conversation, Question, numbered
from referee.core.rules import Refusal
from referee.core.text import counted, fold
from referee.core.views import Block, Grid, Text
from referee.setup.class_list import MOST_COLUMNS, ClassList

_NAMES_ACROSS = 3
_MOST_NAMES_SHOWN = 60
_MOST_LEFT_OUT_SHOWN = 5
_MOST_ROWS_OFFERED = 200
_ROWS, _COLUMNS = "rows", "columns"
_CELL_WIDTH = 20
_PASSING_WORDS = ("drop", "keep", "row", "rows", "column", "columns", "and")


class Selection(Struct, frozen=True):
    class_list: ClassList
    checked_name: Callable[[str], str]
    switched: frozenset[int] = frozenset()  # The rows that the host has dropped, or brought back.

    def rows(self) -> tuple[dict[int, str], dict[int, str]]:
        """By the number of the row: who is seated, and what is left out and why."""
        seated: dict[int, str] = {}
        left_out: dict[int, str] = {}
        taken: set[str] = set()
        listed_already: set[tuple[str, ...]] = set()
        for number, row in enumerate(self.class_list.rows, 1):
            name, switched = self.class_list.name_in(row), number in self.switched
            why = ""
            if number <= self.class_list.headings:
                why = "heading"
            elif not self.class_list.is_a_pupil(row):
                why = "not a pupil"
            elif self.class_list.identity_in(row) in listed_already:
                why = "again"
            if not name:
                left_out[number] = f"{_short(' '.join(row))} ({why or 'no name'})"
            elif bool(why) != switched:
                left_out[number] = f"{_short(name)} ({why or 'dropped'})"
            else:
                try:
                    seated[number] = self.checked_name(f"{name} {number}" if fold(name) in taken else name)
                    taken.add(fold(seated[number]))
                    listed_already.add(self.class_list.identity_in(row))
                except Refusal as refusal:
                    left_out[number] = f"{_short(name)} ({refusal.reason})"
        return seated, left_out

    def players(self) -> tuple[str, ...]:
        return tuple(self.rows()[0].values())


def one_section(conversation: Conversation, key: str, selection: Selection) -> tuple[Selection, str]:
    """A gradebook may list several sections, which play apart. Gives the one that is chosen, with its name."""
    sections = selection.class_list.sections()
    if not 0 < 2 * len(sections) <= sum(map(len, sections.values())):  # Such a column holds something else.
        return selection, ""
    names = numbered(list(sections))
    if len(names) == 1:
        return selection, names["1"]
    choices = {number: f"{name}: {counted(len(sections[name]), 'pupil')}" for number, name in names.items()}
    choices["all"] = "All of them together"
    question = Question(key=key, label="Which section is playing?", prompt="Section", choices=choices, default="1")
    if not (name := names.get(conversation.choose(question))):
        return selection, ""
    return replace(selection, class_list=replace(selection.class_list, rows=sections[name], headings=0)), name


def review(conversation: Conversation, key: str, selection: Selection, most_players: int) -> tuple[str, ...]:
    for round_ in count(1):
        question = _question(f"{key} {round_}", selection)
        answer = conversation.ask(question, partial(_read, question, selection, most_players))
        if answer == _ROWS:
            answer = _ask_for_rows(conversation, question.key, selection)
        elif answer == _COLUMNS:
            answer = _ask_for_columns(conversation, question.key, selection)
        if not isinstance(answer, Selection):
            break
        selection = answer
    return selection.players()


def _question(key: str, selection: Selection) -> Question:
    choices = {"y": "Seat them", _ROWS: "Drop some, or bring some back"}
    hint = "Or type the numbers to drop or bring back, as in `1 4-6`."
    if len(_columns(selection.class_list)) > 1:
        choices |= {_COLUMNS: "Take the names from other columns", "each": "Every cell is a player"}
    intro = tuple(_shown(selection))
    return Question(
        key=key, label="Is that right?", prompt="Seat", intro=intro, choices=choices, default="y", hint=hint
    )


def _read(question: Question, selection: Selection, most_players: int, answer: str) -> Selection | str | None:
    if (key := answer.lower()) in (_ROWS, _COLUMNS) and key in question.choices:
        return key
    return _corrected(selection, most_players, answer)


def _ask_for_rows(conversation: Conversation, key: str, selection: Selection) -> Selection:
    seated, left_out = selection.rows()
    labels = {number: f"Drop {name}" for number, name in seated.items()}
    labels |= {number: f"Bring back {what}" for number, what in left_out.items()}
    choices = {str(number): labels[number] for number in sorted(labels)[:_MOST_ROWS_OFFERED]}
    question = Question(key=f"{key} rows", label="Which rows?", prompt="Rows", choices=choices)
    return replace(selection, switched=selection.switched ^ set(map(int, conversation.choose_several(question))))


def _ask_for_columns(conversation: Conversation, key: str, selection: Selection) -> Selection:
    choices = {ascii_lowercase[at]: _short(cell) for at, cell in _columns(selection.class_list).items()}
    label = "Which of these is the first name, or the whole name?"
    first = conversation.choose(Question(key=f"{key} first", label=label, prompt="Column", choices=choices))
    choices = {letter: cell for letter, cell in choices.items() if letter != first} | {"none": "None of them"}
    label = "Which is the last name?"
    last = conversation.choose(Question(key=f"{key} last", label=label, prompt="Column", choices=choices))
    columns = tuple(ascii_lowercase.index(letter) for letter in (first, last) if letter != "none")
    return replace(selection, class_list=replace(selection.class_list, columns=columns))


def _corrected(selection: Selection, most_players: int, answer: str) -> Selection | None:
    """None once the host is content."""
    if answer.lower() in ("", "y", "yes", "ok", "none"):
        if not selection.players():
            raise Refusal("That seats nobody.", instead="Bring some rows back, or take other columns.")
        if (extra := len(selection.players()) - most_players) > 0:
            raise Refusal(f"This game seats up to {most_players}.", instead=f"Drop {extra} more, or play in teams.")
        return None
    if answer.lower() == "each":
        cells = [[cell] for row in selection.class_list.rows[selection.class_list.headings :] for cell in row if cell]
        return Selection(ClassList(cells, (0,), headings=0, is_of_teams=False), selection.checked_name)
    class_list, rows, columns = selection.class_list, set[int](), []
    for word in re.findall(r"\d{1,9}(?:-\d{1,9})?|[^\W\d]+", answer.lower()):
        if word[0].isdecimal():
            first, *last = map(int, word.split("-"))
            if not 1 <= first <= max([first, *last]) <= len(class_list.rows):
                raise Refusal(f"The rows run from 1 to {len(class_list.rows)}.")
            rows.update(range(first, max([first, *last]) + 1))
        elif word not in _PASSING_WORDS:
            columns += [_column(letter, word, class_list) for letter in word]
    class_list = replace(class_list, columns=tuple(dict.fromkeys(columns)) or class_list.columns)
    return replace(selection, class_list=class_list, switched=selection.switched ^ rows)


def _column(letter: str, word: str, class_list: ClassList) -> int:
    if (at := ascii_lowercase.find(letter)) not in _columns(class_list):
        raise Refusal(f'"{word}" is no row or column here.', instead="Type a row's number, or a column's letter.")
    return at


def _columns(class_list: ClassList) -> dict[int, str]:
    """Each column that has any word in it, with a sample. The middle of the list is the likeliest to be pupils."""
    found: dict[int, str] = {}
    rows = class_list.rows[class_list.headings :]
    for row in rows[len(rows) // 2 :] + rows:
        for at, cell in enumerate(row[:MOST_COLUMNS]):
            if at not in found and re.search(r"[^\W\d]", cell):
                found[at] = cell
    return dict(sorted(found.items()))


def _shown(selection: Selection) -> list[Block]:
    seated, left_out = selection.rows()
    cells = [f"{number:>2} {name}" for number, name in seated.items()][:_MOST_NAMES_SHOWN]
    height = -(-len(cells) // _NAMES_ACROSS)
    cells += [""] * (height * _NAMES_ACROSS - len(cells))
    rows = tuple(tuple(cells[top::height]) for top in range(height))
    blocks: list[Block] = [Grid(f"This seats {counted(len(seated), 'player')}", (), rows, "<" * _NAMES_ACROSS)]
    if left_out:
        shown = [f"{number} {what}" for number, what in left_out.items()][:_MOST_LEFT_OUT_SHOWN]
        more = [f"{len(left_out) - len(shown):,} more"] if len(shown) < len(left_out) else []
        blocks.append(Text(f"Left out: {' · '.join(shown + more)}", "loud", 2))
    return blocks


def _short(text: str) -> str:
    text = text.strip()
    return text if len(text) <= _CELL_WIDTH else f"{text[: _CELL_WIDTH - 1]}…"
