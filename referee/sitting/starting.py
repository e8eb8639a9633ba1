"""Starts a game's file from a `new` line."""

from collections.abc import Sequence
from pathlib import Path
from random import SystemRandom

from referee.core.entries import Entry, New
from referee.core.game import FindGame, Game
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
from referee.sitting.listing import recent_games
from referee.throws.copying import with_source


def opening(line: str, grammars: Grammars, reserved: Sequence[Verb[State]]) -> tuple[Grammar[State], New[Entry]]:
    """Reads a `new` line. No player may be called as one of the game's verbs, or as one of `reserved`."""
    words = Words.of(line)
    words.usage = f"For example: {new_example(grammars.first())}"
    if not words.skip("new"):
        raise Refusal("There is no game yet: the first entry is `new`.", instead=words.usage)
    grammar = read_game(words, list(grammars))
    context = ParseContext(grammar, grammar.game.blank, verbs(grammar, History(grammar.game), reserved), SystemRandom())
    players, settings = read_players_and_settings(words, context)
    new = opening_with(players, settings, context, lambda: learned(grammar.game, grammars.game))
    return grammar, with_source(new, settings, grammar.game)


def create(grammar: Grammar[State], new: New[Entry], typed: str, path: Path | None) -> Path:
    first = judge(History(grammar.game), new, typed).record
    path = path or folder.fresh_path(grammar.game.key)
    SavedGame.create(path, grammar.game, first)
    return path


def learned(game: Game[State], find_game: FindGame) -> list[str]:
    """The most that any recent game has learned of the table's own box, as teach lines."""
    return game.edition(saved.history.now.state) if (saved := best_taught(game, find_game)) else []


def best_taught(game: Game[State], find_game: FindGame) -> SavedGame | None:
    """A game that a later one began from is passed over, so that what was forgotten since stays forgotten."""
    candidates, inherited = [], set[str]()
    for one in recent_games(find_game):
        if one.key == game.key and not one.is_invented:
            if one.box_now not in inherited:
                candidates.append(one)
            inherited.add(one.box_at_first)
    fullest_first = (one.path for one in sorted(candidates, key=lambda one: -one.lessons))
    return next((saved for saved in saved_games(find_game, fullest_first) if isinstance(saved, SavedGame)), None)
