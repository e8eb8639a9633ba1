"""What this computer knows of the table's own box: its edition files, and the board that its games have learned."""

from pathlib import Path
from random import SystemRandom

from msgspec import Struct

from referee.core.game import FindGame
from referee.core.paths import name_for, shown
from referee.core.rules import Refusal
from referee.core.state import State
from referee.language.grammar import Grammar, ParseContext
from referee.language.opening import opening_with, stand_ins
from referee.setup.boxes import known_boxes
from referee.sitting.starting import best_taught


class Board(Struct, frozen=True):
    file: Path | None  # None for the board that was learned in play.
    state: State | None  # What a game that began with it would know. None if the file cannot be read.
    lines: frozenset[str]  # The `teach` lines that it adds to what the referee knows of every box.
    changed: float

    def label(self, grammar: Grammar[State]) -> str:
        name = f"The box in {shown(self.file)}" if self.file else "The board learned so far"
        if not self.state:
            return f"{name}, which cannot be read"
        return name if grammar.base_edition else f"{name}: {grammar.describe_edition(grammar.game.lessons(self.state))}"


def boards(grammar: Grammar[State], find_game: FindGame) -> list[Board]:
    """The best default comes first: the fullest, or a later version of it. The others follow, the latest first."""
    game, plain = grammar.game, _state_with(grammar, "")
    found = []
    for file in known_boxes(game.key):
        try:
            state = _state_with(grammar, name_for(file))
        except Refusal:
            found.append(Board(file, None, frozenset(), file.stat().st_mtime))
        else:
            found.append(Board(file, state, _differences(grammar, state, plain), file.stat().st_mtime))
    if not grammar.base_edition and (saved := best_taught(game, find_game)):
        state = saved.history.now.state
        lines = _differences(grammar, state, plain)
        if lines and not any(lines <= board.lines for board in found):
            found.append(Board(None, state, lines, saved.path.stat().st_mtime))
    fullest = max((board.lines for board in found), key=len, default=frozenset())
    return sorted(found, key=lambda board: (_is_a_version(board, fullest, grammar), board.changed), reverse=True)


def _is_a_version(board: Board, fullest: frozenset[str], grammar: Grammar[State]) -> bool:
    """A corrected copy has most of the same lines. Where the whole game is built in, any box that differs is whole."""
    return bool(board.lines) if grammar.base_edition else len(board.lines & fullest) * 2 > len(fullest)


def _differences(grammar: Grammar[State], state: State, plain: State) -> frozenset[str]:
    return frozenset(grammar.game.edition(state)) ^ frozenset(grammar.game.edition(plain))


def _state_with(grammar: Grammar[State], edition: str) -> State:
    game = grammar.game
    context = ParseContext(grammar, game.blank, (), SystemRandom())
    return game.decide(game.blank, opening_with(stand_ins(game), {"edition": edition}, context, list)).state
