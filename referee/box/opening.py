"""Settles which edition file is meant, and which game it is for."""

from collections.abc import Sequence
from itertools import chain
from pathlib import Path

from msgspec import Struct

from referee.box.edition import BadLine, Edition
from referee.box.file import read_lines
from referee.core.conversation import Conversation
from referee.core.game import FindGame
from referee.core.state import State
from referee.language.grammar import Grammar
from referee.setup.boards import boards
from referee.setup.boxes import known_boxes, unused_box_path

GrammarList = Sequence[Grammar[State]]


class Box(Struct, frozen=True):
    path: Path
    grammar: Grammar[State]
    learned: Sequence[str] = ()  # The lines that a new file begins with.


def which_box(
    grammars: GrammarList,
    find_game: FindGame,
    path: Path | None,
    conversation: Conversation | None,
    first_line: str = "",
) -> Box:
    """With no path, the default is the box that set-up would offer first. That may be a board learned in play."""
    if path:
        return Box(path, _which_game(grammars, path, conversation, first_line))
    by_game = [[(board, grammar) for board in boards(grammar, find_game)] for grammar in grammars]
    known = list(chain(*sorted(filter(None, by_game), key=lambda pairs: pairs[0][0].changed, reverse=True)))
    options = [*(board.label(grammar) for board, grammar in known), "A new one"]
    place = conversation.pick("Which box?", options) if known and conversation else 0
    if place < len(known):
        board, grammar = known[place]
        if board.file:
            return which_box(grammars, find_game, board.file, conversation, first_line)
        if board.state and (conversation or _which_game(grammars, None, None, first_line) is grammar):
            return Box(unused_box_path(grammar.game.key), grammar, grammar.game.edition(board.state))
    grammar = _which_game(grammars, None, conversation, first_line)
    return Box(unused_box_path(grammar.game.key), grammar)


def _which_game(
    grammars: GrammarList, path: Path | None, conversation: Conversation | None, first_line: str
) -> Grammar[State]:
    """The game that can read most of the file, or else the first piped line. If that is a tie, a terminal asks."""
    lines = [*(read_lines(path) if path else ()), first_line]
    reach = [
        (_lines_read(grammar, lines), bool(path and path.resolve() in known_boxes(grammar.game.key)))
        for grammar in grammars
    ]
    fitting = [grammar for grammar, its_reach in zip(grammars, reach, strict=True) if its_reach == max(reach)]
    fitting.sort(key=lambda grammar: grammar.base_edition is not None)  # A game with no built-in box is likelier.
    if len(fitting) > 1 and conversation:
        return fitting[conversation.pick("Which game is the box for?", [grammar.game.title for grammar in fitting])]
    return fitting[0]


def _lines_read(grammar: Grammar[State], lines: list[str]) -> int:
    try:
        return len(Edition.read(grammar, lines).lines)
    except BadLine as bad:
        return bad.number - 1
