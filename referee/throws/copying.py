"""Finds the game to copy from, and the throw or card that stands at the same place in it.

That game is read afresh each time, since it may still be going on. Only the host's lines are read with any of this.
"""

from collections.abc import Hashable, Mapping
from contextlib import closing
from itertools import takewhile
from pathlib import Path

from msgspec import UNSET
from msgspec.structs import replace

from referee.core.entries import ByChance, Entry, New, Source
from referee.core.game import Game
from referee.core.paths import path_to_read, shown
from referee.core.rules import COPIED, THROWS, Refusal
from referee.core.state import State
from referee.core.steps import Step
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
        return own  # If no throw or card is due, the rules refuse it.
    assert game.throws
    path, other = _source(history)
    for rule in game.throws.dice_rules:
        if (their_rule := other.now.state.house[rule]) != state.house[rule]:
            reason = f"The game in {path} has other dice rules: {rule}={their_rule}, not {state.house[rule]}."
            raise Refusal(reason, instead=f"`{rule}={their_rule}` makes this game the same. {_TYPE_IT}")
    theirs = {game.throws.place(step.before): step for step in other.now.head.path() if _is_by_chance(step)}
    if (step := theirs.get(game.throws.place(state))) and isinstance(step.entry, ByChance):
        copy = replace(step.entry, random=False, copied=True)
        _require_the_same_prices(history, state, copy, theirs, path)
        return copy
    if other.now.state.period > state.period:  # A throw that was typed here has led to another being due.
        raise Refusal(f"The game in {path} has no throw at this place.", instead="Type this one yourself.")
    instead = "Play that game on first, or type `throws=referee` for throws of my own."
    raise Refusal(f"The game in {path} has not got this far.", instead=f"{instead} {_TYPE_IT}")


def _is_by_chance(step: Step) -> bool:
    return isinstance(step.entry, ByChance)


def _require_the_same_prices(
    history: History, state: State, copy: ByChance, theirs: Mapping[Hashable, Step], path: str
) -> None:
    """Refuses to copy on once the two games' prices would differ, unless the host of this one chose that."""
    game = history.game
    assert game.throws
    place = game.throws.place
    standing = history.now.head.path()
    earlier = list(takewhile(lambda step: place(step.before) != place(state), filter(_is_by_chance, standing)))
    posted = game.decide(state, copy).state
    unlike: list[tuple[Step, Step]] = []  # Ours and theirs, for each entry that differs since prices were last posted.
    for ours in [*earlier, None]:
        before, after = (ours.before, ours.state) if ours else (state, posted)
        if not (their_step := theirs.get(place(before))):
            return  # A throw that was typed here led to other throws being due.
        if ours and _unmarked(ours.entry) != _unmarked(their_step.entry):
            unlike.append((ours, their_step))
        if after.quotes() != their_step.state.quotes():
            if any(_is_the_hosts_choice(history, step) for step, _ in unlike):
                return
            raise _amended(*unlike[0], path) if unlike else _taught_differently(game, ours, after, their_step, path)
        if after.quotes() != before.quotes():
            unlike = []


def _unmarked(entry: Entry) -> Entry:
    return replace(entry, random=False, copied=False)


def _is_the_hosts_choice(history: History, step: Step) -> bool:
    """Whether it was typed here, or has been let stand with compensation."""
    is_a_copy = isinstance(step.entry, ByChance) and step.entry.copied
    return not is_a_copy or step.number in history.remedies()


def _amended(ours: Step, theirs: Step, path: str) -> Refusal:
    was, now = (_unmarked(step.entry).spell(step.before) for step in (ours, theirs))
    return Refusal(
        f"The game in {path} has changed since #{ours.number} was copied. {ours.before.when()} now has {now}.",
        instead=f"`amend {ours.number} {now} copied` gives this game the same prices, and "
        f"`amend {ours.number} {was}` keeps its own.",
    )


def _taught_differently(game: Game[State], ours: Step | None, state: State, theirs: Step, path: str) -> Refusal:
    """`ours` is the step that posted other prices, or None if the copy that is being made would do so."""
    known = game.lessons(state)
    lessons = [lesson for lesson in game.lessons(theirs.state) if lesson not in known and not lesson.is_a_card]
    repair = f"insert before {ours.number} " if ours else ""
    lines = "".join(f"\n  {repair}{lesson.spell(state)}" for lesson in lessons)
    return Refusal(
        f"The game in {path} was taught another box, so its prices for {theirs.before.when()} differ.",
        instead=f"Type the throw or card yourself, or make this game's box the same:{lines}",
    )


def _source(history: History) -> tuple[str, History]:
    first = history.now.head.path()[0].entry
    assert isinstance(first, New)
    if not first.source:  # The game was played again from its transcript.
        raise Refusal("This game copies its throws, but does not say from which game.", instead=_WHERE_IS_IT)
    other = _read(Path(first.source.path), history.game, _WHERE_IS_IT)
    if other.id != first.source.game_id:
        raise Refusal(f"{first.source.path} now holds another game than the one to copy.", instead=_WHERE_IS_IT)
    return shown(Path(first.source.path)), other.history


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
