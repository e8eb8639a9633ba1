"""Scores typed lines and the box's wordings by the figures that they leave.

Each row of a .tsv file is a situation (a transcript in `language/talk/situations/`), a line, and what it means:
    entries in full, parted by " ; "    it must leave the same figures as they do
    -                                   it is accepted, and changes no figure, floor or turn
    ? TEXT                              it is answered with TEXT somewhere, and changes nothing
    !                                   it must be refused, or at least change nothing
"""

from pathlib import Path

from referee.console.draw import plain
from referee.core.rules import Refusal
from referee.language.errors import Guessed
from referee.language.grammar import Query
from referee.sitting.sitting import Request

TALK = Path(__file__).parent.parent / "language" / "talk"


def figures(table, state):
    books = {player: {asset: n for asset, n in held.items() if n} for player, held in state.books.items()}
    places = [state.figures(player) for player in state.names]
    turn = state.period, state.on_turn(), {player: n for player, n in getattr(state, "skips", {}).items() if n}
    return state.names, state.out, books, places, state.quotes(), turn, table.game.waiting(state).need


def heard(table, line):
    """The figures that the line would leave in a pipe, and its answer. Nothing is saved."""
    plan = table.plan(Request(line))
    if isinstance(plan, Query):
        return figures(table, table.state), plain(plan.answer())
    return figures(table, plan[-1].state), ""


def verdict(table, typed, means):
    unchanged = means in ("-", "!") or means.startswith("? ")
    expected = figures(table, table.state) if unchanged else heard(table, means)[0]

    def fits(left, answer):
        return left == expected and (not means.startswith("? ") or means[2:] in answer)

    try:
        left, answer = heard(table, typed)
    except Guessed as guessed:
        return "offered" if fits(*heard(table, guessed.line)) else f"misguessed as {guessed.line}"
    except Refusal:
        return "right" if means == "!" else "refused"
    if fits(left, answer):
        return "right"
    return "refused" if unchanged and left == expected else "WRONG"


def verdicts_on(file, play, retype=str):
    rows = [line.split("\t") for line in file.read_text(encoding="utf-8").splitlines() if not line.startswith("#")]
    situations = {row[0] for row in rows}
    tables = {name: play((TALK / "situations" / f"{name}.txt").read_text()).table for name in situations}
    return [(verdict(tables[name], retype(typed), means), name, typed, means) for name, typed, means in rows]
