"""What the teaching menu offers, and which answer the wording suggests."""

from referee.games.bulls_and_bears.language.box.wording import sums
from referee.games.bulls_and_bears.language.box.wording.marks import CardWords
from referee.games.bulls_and_bears.rules.effects import Effect, EffectKind

BY_HAND = "h"
HAPPENINGS = {
    BY_HAND: "By hand: ask me each time",
    "0": "Nothing happens",
    "p": "Pay a sum",
    "c": "Collect a sum",
    "x": "Pay a tax on shares held",
    "d": "Collect a dividend on shares",
    "b": "Buy a stock",
    "s": "Sell a stock",
    "g": "Give up shares or a seat",
    "t": "Take free shares or a seat",
    "m": "Move the piece",
    "l": "Lose a turn",
    "o": "Other: X, Seat, clock, Warrant…",
}
WHO_QUESTIONS = {
    "pay": "Who pays",
    "collect": "Who collects",
    "take": "Who takes it",
    "surrender": "Who gives it up",
    "skip": "Who loses a turn",
}
OTHERS: dict[str, EffectKind] = {"d": "draw", "a": "again", "s": "seat", "c": "clock", "w": "warrant"}
MOVES: dict[str, tuple[EffectKind, str]] = {
    "f": ("forward", "Forward so many spaces"),
    "b": ("back", "Back so many spaces"),
    "g": ("go", "Go forward to a space"),
    "r": ("return", "Return backward to a space"),
}
WHO_OBEYS = {
    "1": "This player",
    "e": "Every player",
    "o": "Every other player",
    "s": "This player, with a seat",
    "w": "This player, without a seat",
    "m": "Every player with a seat",
    "i": "This player, if holding a stock",
    "h": "Every holder of a stock",
}
OTHER_SIDES = {
    "a": "all the other players",
    "t": "the Treasurer",
    "l": "the player on the left",
    "r": "the player on the right",
}

_WHO_BY_MARK = {"UNSEATED": "w", "SEATED": "s", "IF_SEAT": "s", "HOLDING": "i", "HOLDERS": "h"}
_SIDE_BY_MARK = {"TREASURER": "t", "LEFT": "l", "RIGHT": "r"}


def likely_people(words: CardWords, kind: EffectKind) -> str:
    crowd = ""
    if words.has(*sums.CROWDS):
        is_the_other_side = kind != "skip" and words.says("(to|from|PAY|GIVE) (EVERYONE|OTHERS)|TO_YOU")
        crowd = "a" if is_the_other_side else "e" if words.has("EVERYONE") else "o"
    obeys = next((letter for mark, letter in _WHO_BY_MARK.items() if words.has(mark)), "")
    side = next((letter for mark, letter in _SIDE_BY_MARK.items() if words.has(mark) and kind != "skip"), "")
    return crowd or obeys or side or "1"


def likely_move(words: CardWords) -> str:
    if words.has("to"):
        return "r" if words.has("BACK") else "g"
    return "b" if words.has("BACK") else "f"


def people(kind: EffectKind) -> dict[str, str]:
    """The answers to "Who?". A lost turn has nobody on its other side."""
    if kind == "skip":
        return WHO_OBEYS
    way = "to" if Effect(kind).outgoing else "from"
    sides = {letter: f"{way.capitalize()} {side}" for letter, side in OTHER_SIDES.items()}
    return {**WHO_OBEYS, "1": f"This player, {way} the Exchange", **sides}
