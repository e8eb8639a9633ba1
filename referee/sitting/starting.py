"""Starts a game's file from a `new` line."""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from random import SystemRandom

from referee.core.entries import Entry, Lesson, New
from referee.core.game import Game
from referee.core.rules import Refusal
from referee.core.state import State
from referee.host.verbs import new_example, verbs
from referee.language.grammar import Grammar, ParseContext, Verb
from referee.language.grammars import Grammars
from referee.language.opening import opening_with, read_game, read_players_and_settings
from referee.language.words import Words
from referee.record import folder
from referee.record.history import History
from referee.record.judge import judge
from referee.record.saved import SavedGame, saved_games
from referee.throws.copying import with_source

_GAMES_SEARCHED_FOR_A_BOARD = 30


def opening(line: str, grammars: Grammars, reserved: Sequence[Verb[State]]) -> tuple[Grammar[State], New[Entry]]:
    """Reads a `new` line. No player may be called as one of the game's verbs, or as one of `reserved`."""
    words = Words.of(line)
    words.usage = f"For example: {new_example(grammars.first())}"
    if not words.skip("new"):
        raise Refusal("There is no game yet: the first entry is `new`.", instead=words.usage)
    grammar = read_game(words, list(grammars))
    context = ParseContext(grammar, grammar.game.blank, verbs(grammar, History(grammar.game), reserved), SystemRandom())
    players, settings = read_players_and_settings(words, context)
    new = opening_with(players, settings, context, lambda: learned(grammar))
    return grammar, with_source(new, settings, grammar.game)


def create(grammar: Grammar[State], new: New[Entry], typed: str, path: Path | None) -> Path:
    first = judge(History(grammar.game), new, typed).record
    path = path or folder.fresh_path(grammar.game.key)
    SavedGame.create(path, grammar.game, first)
    if new.group:
        folder.remember_for_group(new.group, path)
    return path


def learned(grammar: Grammar[State]) -> list[str]:
    """The most that any recent game has learned of the table's own box, as teach lines."""
    return grammar.game.edition(saved.history.now.state) if (saved := best_taught(grammar.game)) else []


def best_taught(game: Game[State]) -> SavedGame | None:
    """A game that a later one began from is passed over, so that what was forgotten since stays forgotten."""
    recent = islice(saved_games({game.key: game}.get), _GAMES_SEARCHED_FOR_A_BOARD)
    candidates, inherited = [], set[frozenset[Lesson]]()
    for saved in recent:
        if isinstance(saved, SavedGame) and not saved.history.now.state.invented:
            if frozenset(game.lessons(saved.history.now.state)) not in inherited:
                candidates.append(saved)
            inherited.add(frozenset(game.lessons(saved.history.at(1).state)))
    return max(candidates, key=lambda saved: len(game.lessons(saved.history.now.state)), default=None)
