"""Finds the game to copy from, and the throw or card that stands at the same place in it.

That game is read afresh each time, since it may still be going on. Only the host's lines are read with any of this.
"""

from collections.abc import Mapping
from contextlib import closing
from pathlib import Path

from msgspec import UNSET
from msgspec.structs import replace

from referee.core.entries import ByChance, Entry, New, Source
from referee.core.game import Game
from referee.core.paths import path_to_read
from referee.core.rules import COPIED, THROWS, Refusal
from referee.core.state import State
from referee.language.opening import market_file
from referee.record.errors import FileTrouble
from referee.record.history import History
from referee.record.saved import SavedGame

_TYPE_IT = "Or type the throw or card yourself."
_WHERE_IS_IT = f"`throws=FILE` says where that game is now. {_TYPE_IT}"


def with_source(new: New[Entry], settings: Mapping[str, str], game: Game[State]) -> New[Entry]:
    """The first entry, with the game that these settings name, if they name one."""
    if new.house.get(THROWS.name) != COPIED:
        return replace(new, source=UNSET)
    if not (typed := market_file(game, settings)):
        return new
    path = path_to_read(typed).resolve()
    other = _read(path, game, "throws= takes `table`, `referee`, or the file of another game.")
    return replace(new, source=Source(str(path), other.id))


def copy_in_place_of(history: History, own: ByChance, state: State) -> ByChance:
    """What stands in place of the referee's own throw or draw. That is itself, unless this game copies."""
    game = history.game
    if state.house.get(THROWS.name) != COPIED or not game.allows(state, own):
        return own  # If none is due, the rules will say so.
    assert game.throws
    path, other = _source(history)
    for rule in game.throws.dice_rules:
        if (theirs := other.now.state.house[rule]) != state.house[rule]:
            reason = f"The game in {path} has other dice rules: {rule}={theirs}, not {state.house[rule]}."
            raise Refusal(reason, instead=f"`{rule}={theirs}` makes this game the same. {_TYPE_IT}")
    place = game.throws.place(state)
    for step in other.now.head.path():
        if isinstance(step.entry, ByChance) and game.throws.place(step.before) == place:
            return replace(step.entry, random=False, copied=True)
    if other.now.state.period > state.period:  # A throw that was typed here has led to another being due.
        raise Refusal(f"The game in {path} has no throw at this place.", instead="Type this one yourself.")
    instead = "Play that game on first, or type `throws=referee` for throws of my own."
    raise Refusal(f"The game in {path} has not got this far.", instead=f"{instead} {_TYPE_IT}")


def _source(history: History) -> tuple[str, History]:
    first = history.now.head.path()[0].entry
    assert isinstance(first, New)
    if not first.source:  # The game was played again from its transcript.
        raise Refusal("This game copies its throws, but does not say from which game.", instead=_WHERE_IS_IT)
    other = _read(Path(first.source.path), history.game, _WHERE_IS_IT)
    if other.id != first.source.game_id:
        raise Refusal(f"{first.source.path} now holds another game than the one to copy.", instead=_WHERE_IS_IT)
    return first.source.path, other.history


def _read(path: Path, game: Game[State], instead: str) -> SavedGame:
    def this_game(key: str) -> Game[State]:
        if key != game.key:
            raise FileTrouble(f"{path} is not a game of {game.title}.")
        return game

    try:
        with closing(SavedGame(path, this_game)) as other:
            if other.damage:
                raise other.damage
            return other
    except FileTrouble as trouble:
        raise Refusal(f"No throws can be copied: {trouble}", instead=instead) from None
