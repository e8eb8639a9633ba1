"""Reads `amend 1 new …`, which corrects the seating order or the house rules."""

import re

from msgspec.structs import replace

from referee.core.entries import Entry, New, Rename
from referee.core.events import Seated
from referee.core.rules import Refusal
from referee.core.spelling import nearest
from referee.core.state import State
from referee.core.steps import Step
from referee.core.text import fold
from referee.language.errors import Guessed
from referee.language.grammar import ParseContext
from referee.language.opening import (
    LEARNED,
    changed_rules,
    opening_with,
    read_game,
    read_players_and_settings,
    with_group,
)
from referee.language.splitting import first_part
from referee.language.words import Words
from referee.throws.copying import with_source


def read_amended_opening(words: Words, context: ParseContext[State], head: Step) -> tuple[New[Entry], str]:
    """The new first entry, and whatever follows its `;`. All that the line leaves out stays as it was."""
    steps = head.path()
    old = steps[0].entry
    assert isinstance(old, New)
    line, rest = first_part(words.remaining(), context.players())
    words.at = len(words.items)
    names, settings = _read(Words.of(line), context)
    _offer_to_respell(names, head.state)
    players = [_seat_of(name, steps) for name in names] or list(zip(old.player_ids(), old.players, strict=True))
    names, ids = [name for _, name in players], tuple(player for player, _ in players)
    edition = settings.pop("edition", old.edition)
    new = replace(old, players=tuple(names), house=changed_rules(context.game, old.house, settings))
    if edition.lower() != old.edition.lower():
        if edition.lower() == LEARNED:
            raise Refusal("Only a new game can start from the learned edition.", "repairs", "Name an edition file.")
        new = opening_with(names, new.house | {"edition": edition}, replace(context, state=context.game.blank), list)
    new = with_source(replace(new, source=old.source, group=old.group, away=old.away), settings, context.game)
    new = replace(with_group(new, settings), players=new.players)  # Only `remove` unseats a player.
    return new if ids == new.player_ids() else replace(new, ids=ids), rest.strip()


def _read(words: Words, context: ParseContext[State]) -> tuple[list[str], dict[str, str]]:
    in_full = words.skip("new")
    if in_full:
        read_game(words, [context.grammar])
    names, settings = read_players_and_settings(words, context) if in_full or "=" in words.line else ([], {})
    if not in_full and (names or not settings):
        instead = f"Correct it with `amend 1 new {context.game.key} …`, or give only a house rule."
        refusal = Refusal("Entry 1 sets up the game.", "repairs", instead)
        if sorted(map(fold, re.split(r"[\s,]+", words.line.strip()))) == sorted(
            map(fold, context.state.names.values())
        ):
            raise Guessed(refusal, f"amend 1 new {context.game.key} {words.line.strip()}")
        raise refusal
    return names, settings


def _offer_to_respell(names: list[str], state: State) -> None:
    """A new name is a new player, with no entries and no phone. That is seldom meant by a new spelling."""
    if len(names) != len(state.names):
        return
    changed = [Rename(player, name) for player, name in zip(state.names, names, strict=True)]
    changed = [rename for rename in changed if fold(rename.name) != fold(state.name(rename.player))]
    if len(changed) != 1:
        return
    rename, old = changed[0], state.name(changed[0].player)
    if nearest(fold(rename.name), [fold(old)]):
        refusal = Refusal(f"{rename.name} would be a new player, without {old}'s entries or phone.", "repairs")
        raise Guessed(refusal, rename.spell(state), rename)


def _seat_of(name: str, steps: list[Step]) -> tuple[str, str]:
    """The id of whoever has or had this name, and the name that they were seated under. A newcomer has no id yet."""
    seated = {event.player: event.name for step in steps for event in step.events if isinstance(event, Seated)}
    first, now = steps[0].state, steps[-1].state
    # One who left and came back has two seats, and only the old one was there at the start.
    left = {player: was for player, was in first.names.items() if now.out.get(player) == "left"}
    for names in (left, now.names, first.names):
        for player, known_as in names.items():
            if fold(known_as) == fold(name):
                return player, seated[player]
    return "", name
