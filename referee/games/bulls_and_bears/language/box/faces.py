"""Reads what a space or a card says: effects with an optional label, or the box's own wording where it is certain."""

import re
from copy import copy

from msgspec.structs import replace

from referee.core import limits
from referee.core.rules import Refusal
from referee.games.bulls_and_bears.language.box.effects import read_effects
from referee.games.bulls_and_bears.language.box.wording import sums
from referee.games.bulls_and_bears.language.box.wording.marks import card_words
from referee.games.bulls_and_bears.language.box.wording.orders import HOLDS, LACKS
from referee.games.bulls_and_bears.language.box.wording.reader import Meaning, meaning_of
from referee.games.bulls_and_bears.rules.effects import Effect, Face
from referee.games.bulls_and_bears.rules.state import Exchange
from referee.language.words import Words

_LABEL_ADVICE = "If those words are only its name, put them in quotes."


def as_label(wording: str) -> str:
    text = _quotable(wording)
    return text if len(text) <= limits.LABEL else f"{text[: limits.LABEL - 1]}…"


def _quotable(wording: str) -> str:
    return " ".join(wording.replace('"', "'").split())


def worded(effects: tuple[Effect, ...], label: str, wording: str) -> Face:
    """A face that keeps the box's words. They are its label too, if it has no other."""
    wording = _quotable(wording[1:-1] if re.fullmatch('"[^"]*"', wording) else wording)
    label = label or as_label(wording)
    return Face(effects, label, "" if wording == label else wording)


def read_face(words: Words, state: Exchange, on_card: bool = False) -> Face:
    """In full, a face ends with `printed "its words"`."""
    if [word.key for word in words.items[words.at :][-2:]] != ["printed", ""]:
        return _face(words, state, on_card)
    wording, words.items = words.items[-1].text, words.items[:-2]
    return replace(_face(words, state, on_card), wording=wording)


def _face(words: Words, state: Exchange, on_card: bool) -> Face:
    words.skip(":")
    everything = words.remaining()
    is_quoted = not words.peek() and [word.key for word in words.items[words.at + 1 : words.at + 2]] == [":"]
    label = words.label()
    after_label = copy(words)
    wording = after_label.remaining() if is_quoted else everything
    try:
        effects = read_effects(words, state)
    except Refusal as refusal:
        if after_label.done:
            raise
        meaning = _certain(wording, state, on_card, refusal)
        if not meaning and label and not is_quoted:
            # The label may be only a name, though it has words that a story could not have.
            meaning = _certain(after_label.remaining(), state, on_card, refusal)
            if meaning and _bears_on(label, meaning.effects, state, on_card):
                meaning = None
        if not meaning:
            raise
        words.at = len(words.items)
        return worded(meaning.effects, label, wording)
    if label and not is_quoted and _bears_on(label, effects, state, on_card):
        raise Refusal(f'"{label}" may change what that does.', instead=_LABEL_ADVICE)
    # "Rent: Pay $300" is good as effects, but a capital or a dollar sign shows that it was copied from the box.
    is_copied = re.match(r'[A-Z]|[^"]*\$', after_label.remaining())
    return Face(effects, label, _quotable(wording) if is_copied else "")


def _certain(wording: str, state: Exchange, on_card: bool, refusal: Refusal) -> Meaning | None:
    """If the wording is unclear for a reason that can be told, that becomes the refusal's reason."""
    try:
        meaning = meaning_of(wording, state, on_card)
    except sums.Unclear as unclear:
        if unclear.args:
            refusal.reason = f'I cannot tell what "{wording}" does. {unclear}'
        return None
    return meaning if meaning.certain and len(meaning.effects) <= limits.ITEMS else None


def _bears_on(label: str, effects: tuple[Effect, ...], state: Exchange, on_card: bool) -> bool:
    """Whether the label says something of who, when or how much, that the effects leave out."""
    words = card_words(label, state)
    leaves = [leaf for effect in effects for leaf in effect.leaves]
    if all(leaf.kind in ("manual", "nothing", "warrant", "clock", "seat") for leaf in leaves):
        return False
    has_condition = any(effect.branches for effect in effects)
    has_rate = any(leaf.per for leaf in leaves)
    is_for_many = any(effect.who for effect in effects) or any(leaf.each for leaf in leaves)
    left_out = (
        words.has(*sums.CROWDS) and not is_for_many,
        words.says(r"EACH (\S+ )?(HOLDERS|SEATED|UNSEATED)") and not is_for_many,
        words.has("HOLDERS") and on_card and not is_for_many and not has_condition,
        words.has(*HOLDS, *LACKS) and not (has_condition or has_rate),
        words.has("IF_SEAT", "SEATED", "UNSEATED", "IF", "EXEMPT") and not has_condition,
        words.has("LEFT", "RIGHT") and not any(leaf.party for leaf in leaves),
        words.says("^TREASURER$|(to|PAY|from) TREASURER") and not any(leaf.party for leaf in leaves),
        words.has(*sums.RATES) and not has_rate,
        words.stocks and any(leaf.per in ("share", "certificate") and not leaf.stock for leaf in leaves),
    )
    if any(left_out):
        return True
    if not words.says(r"[$#]\d+|SKIP|AGAIN|DRAW|to START"):
        return False
    try:
        ordered = meaning_of(label, state, on_card).effects
    except sums.Unclear:
        return False
    kinds = {"nothing", *(leaf.kind for leaf in leaves)}
    return any(leaf.kind not in kinds for effect in ordered for leaf in effect.leaves)
