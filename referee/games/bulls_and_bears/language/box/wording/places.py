"""Finds the space that some words name."""

from referee.games.bulls_and_bears.language.box.wording.marks import CardWords, card_words
from referee.games.bulls_and_bears.rules.effects import Effect, EffectKind
from referee.games.bulls_and_bears.rules.state import Exchange

_KINDS: dict[str, EffectKind] = {"SEAT": "seat", "CLOCK": "clock", "POOL": "draw"}
_IDLE = {"SPACES", "marked", "on", "of", "at", "to", "once", "AND", "ONLY", "SHARES", "#100"}


def space_named(place: CardWords, state: Exchange) -> int | None:
    """None unless exactly one known space fits."""
    if place.has("START"):
        return 0
    if number := place.says(r"^(?:SPACES )?(?:NOT |number )?#(\d+)$"):
        return int(number[1])
    if place.says("(last|4th|fourth) CORNER") and state.toll:
        return state.toll
    wanted = [Effect(kind) for mark, kind in _KINDS.items() if place.has(mark)]
    wanted += [Effect("sell" if place.has("SELL") else "buy", stock=stock) for stock in place.stocks]
    fitting = [space for space, face in state.spaces.items() if any(effect in face.effects for effect in wanted)]
    if not wanted and (words := set(place.marks) - _IDLE):
        for space, face in state.spaces.items():
            if words <= set(card_words(face.label, state).marks):
                fitting.append(space)
    return fitting[0] if len(fitting) == 1 else None
