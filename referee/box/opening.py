"""Settles which edition file is meant, and which game it is for."""

from collections.abc import Sequence
from itertools import count
from pathlib import Path

from referee.box.edition import BadLine, Edition
from referee.box.file import read_lines
from referee.core.conversation import Conversation
from referee.core.state import State
from referee.language.grammar import Grammar
from referee.record import folder
from referee.setup.boxes import known_boxes

GrammarList = Sequence[Grammar[State]]


def known(grammars: GrammarList) -> list[Path]:
    """The latest first."""
    paths = {path for grammar in grammars for path in known_boxes(grammar.game.key)}
    return sorted(paths, key=lambda path: path.stat().st_mtime, reverse=True)


def which_file(grammars: GrammarList, conversation: Conversation | None) -> Path | None:
    """For a command that names none. None means a new one."""
    paths = known(grammars)
    place = conversation.pick("Which box?", [*map(str, paths), "A new one"]) if paths and conversation else 0
    return paths[place] if place < len(paths) else None


def which_game(
    grammars: GrammarList, path: Path | None, conversation: Conversation | None, first_line: str = ""
) -> Grammar[State]:
    """The one that can read most of the file, or else the first piped line. Failing that, a terminal asks."""
    lines = [*(read_lines(path) if path else ()), first_line]
    reach = [
        (_lines_read(grammar, lines), bool(path and path.resolve() in known_boxes(grammar.game.key)))
        for grammar in grammars
    ]
    fitting = [grammar for grammar, its_reach in zip(grammars, reach, strict=True) if its_reach == max(reach)]
    fitting.sort(key=lambda grammar: grammar.base_edition is not None)  # A game that comes with none needs a box most.
    if len(fitting) > 1 and conversation:
        return fitting[conversation.pick("Which game is the box for?", [grammar.game.title for grammar in fitting])]
    return fitting[0]


def fresh_path(grammar: Grammar[State]) -> Path:
    names = (f"{grammar.game.key}{f'-{number}' if number > 1 else ''}.txt" for number in count(1))
    return next(path for name in names if not (path := folder.data_folder("boxes") / name).exists())


def _lines_read(grammar: Grammar[State], lines: list[str]) -> int:
    try:
        return len(Edition.read(grammar, lines).lines)
    except BadLine as bad:
        return bad.number - 1
