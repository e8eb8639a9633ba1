"""Scores the answers to plain questions.

Each row of a .tsv file is a situation, a question, and the words or figures that its answer must hold, parted by
" & ". `!` means that it must be refused, with nothing offered.
"""

import re
from pathlib import Path

from referee.console.draw import draw, plain
from referee.core.rules import Refusal
from referee.core.views import Text
from referee.language.errors import Guessed
from referee.language.grammar import Query
from referee.sitting.sitting import Request
from tests.support.talk import TALK

QUESTIONS = Path(__file__).parent.parent / "audit" / "questions"
MOST_LINES = 6


def situation(name):
    paths = (folder / "situations" / f"{name}.txt" for folder in (QUESTIONS, TALK))
    return next(path for path in paths if path.exists()).read_text(encoding="utf-8")


def answer(table, line):
    """Nothing is saved. A line that would be an entry has no answer."""
    plan = table.plan(Request(line))
    return plain(plan.answer()) if isinstance(plan, Query) else ""


def rows(told):
    """How many it takes at a console of 80 columns."""
    lines = [Text(line.lstrip(), indent=len(line) - len(line.lstrip())) for line in told.splitlines()]
    return len(draw(lines, 79))


def verdict(table, question, expected):
    try:
        told, found = answer(table, question), "right"
    except Guessed as guessed:
        told, found = answer(table, guessed.line), "offered"
    except Refusal:
        return "right" if expected == "!" else "refused"
    patterns = (rf"(?<![\w,]){re.escape(part)}(?!\w|,\d)" for part in expected.split(" & "))
    if expected == "!" or not all(re.search(pattern, told, re.IGNORECASE) for pattern in patterns):
        return "WRONG"
    return found if rows(told) <= MOST_LINES else "buried"


def verdicts_on(file, play):
    rows = [line.split("\t") for line in file.read_text(encoding="utf-8").splitlines() if not line.startswith("#")]
    tables = {name: play(situation(name)).table for name in {row[0] for row in rows}}
    return [(verdict(tables[name], question, expected), name, question, expected) for name, question, expected in rows]
