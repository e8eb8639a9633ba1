"""What happens when a line is the box's own wording and is not certain: a guess, and at a terminal a menu."""

import re

from msgspec import Struct

from referee.core import limits
from referee.core.conversation import Conversation
from referee.core.entries import Entry
from referee.core.rules import Refusal
from referee.core.spelling import nearest
from referee.core.text import fold
from referee.games.bulls_and_bears.language.box.effects import read_effects
from referee.games.bulls_and_bears.language.box.faces import as_label, worded
from referee.games.bulls_and_bears.language.box.lessons import card_with_words, under_its_known_name
from referee.games.bulls_and_bears.language.box.menu import Menu
from referee.games.bulls_and_bears.language.box.wording.marks import card_words
from referee.games.bulls_and_bears.language.box.wording.reader import meaning_of
from referee.games.bulls_and_bears.language.box.wording.sums import Unclear, way_of
from referee.games.bulls_and_bears.rules import edition
from referee.games.bulls_and_bears.rules.effects import Effect, Face
from referee.games.bulls_and_bears.rules.entries import Draw, TeachBoard, TeachCard, TeachSpace
from referee.games.bulls_and_bears.rules.state import Exchange
from referee.games.bulls_and_bears.rules.waiting import need
from referee.language.grammar import ParseContext
from referee.language.splitting import clean
from referee.language.words import Words

_TAUGHT = re.compile(r"(?:teach\s+(?:space\s+(?P<space>\d{1,3})|(?P<start>start)|(?P<card>card))|card)\b[\s:]*", re.I)
_FORGET = re.compile(r"forget\s+(space|card)\b", re.I)
_RETOLD = re.compile(r"(?P<name>.+?) (?P<verb>pay|collect|get|receive|lose|miss|advance|move|go)e?s(?P<rest> .+)", re.I)
_QUOTED_LABEL = re.compile(r'"([^"]+)"\s*:\s*(.+)')


class _Wording(Struct, frozen=True):
    text: str
    label: str
    space: int | None  # None for a card.
    is_drawn: bool  # The card is being drawn, and not only taught.
    is_bare: bool  # The line has no verb, so it might be a mistyped command instead.

    def entry(self, effects: tuple[Effect, ...], state: Exchange) -> Entry:
        face = worded(effects, as_label(self.label), self.text)
        if self.space is not None:
            return TeachSpace(self.space, face)
        face = under_its_known_name(face, state)
        return Draw(face=face) if self.is_drawn else TeachCard(face)


def guess_wording(line: str, context: ParseContext[Exchange]) -> Entry | None:
    state = context.state
    if not (wording := _wording_in(line, state)):
        return _about_the_board(line, state)
    try:
        return wording.entry(_likeliest(wording, state), state)
    except Unclear:
        return _known_card(wording, state)


def _about_the_board(line: str, state: Exchange) -> Entry | None:
    """Before the first move, a sentence may give the board's two numbers, or what Start pays."""
    if state.under_way:
        return None
    words = card_words(line, state)
    numbers = sorted((int(mark[1:]) for mark in words.marks if mark[0] in "#$"), reverse=True)
    if words.has("NOT", "IF", "OR"):
        return None
    if need(state) == "board" and len(numbers) == 2:
        return TeachBoard(*numbers)
    if words.has("START") and len(numbers) == 1 and way_of(words) == "collect":
        return TeachSpace(0, Face((Effect("salary", numbers[0]),), "Start"))
    return None


def interview(line: str, context: ParseContext[Exchange], conversation: Conversation) -> Entry | None:
    state = context.state
    wording = _wording_in(line, state)
    if not wording or _is_effects(wording.text, state):
        return None  # Effects that the rules refuse need the rule, not a menu.
    try:
        guess, doubt = _likeliest(wording, state), ""
    except Unclear as unclear:
        if _known_card(wording, state) or (wording.is_bare and _looks_like_a_command(wording.text, context)):
            return None
        guess, doubt = (), str(unclear)
    menu = Menu(conversation, state, wording.text, is_start=wording.space == 0)
    return wording.entry(menu.effects(guess, doubt), state)


def _known_card(wording: _Wording, state: Exchange) -> Entry | None:
    label = card_with_words(wording.text, state) if wording.is_drawn else ""
    return Draw(label) if label else None


def _likeliest(wording: _Wording, state: Exchange) -> tuple[Effect, ...]:
    effects = meaning_of(wording.text, state, on_card=wording.space is None).effects
    if wording.space == 0 and [effect.kind for effect in effects] == ["collect"]:
        effects = (Effect("salary", effects[0].amount),)
    if len(effects) > limits.ITEMS:
        raise Unclear
    try:
        edition.require_sense(state, Face(effects), is_start=wording.space == 0)
    except Refusal as refusal:
        raise Unclear(refusal.reason) from None
    return effects


def _wording_in(line: str, state: Exchange) -> _Wording | None:
    try:
        text = clean(line).strip()
    except Refusal:
        return None
    now, space = need(state), None
    if taught := _TAUGHT.match(text):
        text = text[taught.end() :]
        is_drawn = not (taught["space"] or taught["start"] or taught["card"])
        if taught["space"] or taught["start"]:
            space = int(taught["space"] or 0)
    elif now in ("space", "card") and not (_FORGET.match(text) or _is_table_talk(text, state)):
        text = _addressed_to_you(text, state)
        is_drawn = now == "card"
        if now == "space":
            space = state.pause.space if state.pause else state.walk
    else:
        return None
    if (
        not re.search(r"[^\W\d_]|\$", text)
        or (is_drawn and now != "card")
        or (state.size and (space or 0) >= state.size)
    ):
        return None
    named = _QUOTED_LABEL.fullmatch(text)
    return _Wording(named[2] if named else text, named[1] if named else "", space, is_drawn, not taught)


def _is_table_talk(text: str, state: Exchange) -> bool:
    """It opens with a player's name, and is not the host retelling the card."""
    first_names = {fold(name.split()[0]) for name in state.names.values()}
    return bool(text) and fold(text.split()[0]) in first_names and _addressed_to_you(text, state) == text


def _addressed_to_you(text: str, state: Exchange) -> str:
    """Turns "Ann collects 500" into "collect 500", if Ann is the one who drew the card."""
    retold = _RETOLD.fullmatch(text)
    if not (retold and state.turn and fold(retold["name"]) == fold(state.name(state.turn))):
        return text
    names = {fold(word) for name in state.names.values() for word in name.split()}
    return text if names.intersection(map(fold, retold["rest"].split())) else f"{retold['verb']}{retold['rest']}"


def _is_effects(text: str, state: Exchange) -> bool:
    """Typed effects have no dollar sign. With one, they may be the box's words."""
    try:
        read_effects(Words.of(text), state)
    except Refusal:
        return False
    return "$" not in text


def _looks_like_a_command(text: str, context: ParseContext[Exchange]) -> bool:
    """A short line that opens with one of the referee's verbs, perhaps mistyped."""
    first, *rest = text.lower().split()
    verbs = [verb.name for verb in context.verbs if not (verb.everyday or verb.by_player)]
    if text.islower() and len(rest) <= 2 and any(verb.gives_way and verb.name == first for verb in context.verbs):
        return True  # `export next` is a command, but "Export boom" may be a card.
    if first in verbs:
        return len(rest) <= 3 or first in ("amend", "insert", "teach")
    return len(rest) <= 1 and len(first) > 3 and bool(nearest(first, verbs))
