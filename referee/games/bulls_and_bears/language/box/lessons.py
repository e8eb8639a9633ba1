"""Reads what the box says: its stocks, board, spaces and cards."""

import re
from copy import copy

from msgspec.structs import replace

from referee.core import limits
from referee.core.entries import Entry, Lesson
from referee.core.rules import Refusal
from referee.core.state import Named
from referee.core.text import counted, quoted
from referee.games.bulls_and_bears.language.box.effects import EFFECTS_HELP, read_effects
from referee.games.bulls_and_bears.language.box.faces import as_label, read_face
from referee.games.bulls_and_bears.language.box.wording.marks import same_wording
from referee.games.bulls_and_bears.rules.edition import card_key
from referee.games.bulls_and_bears.rules.effects import Effect, Face
from referee.games.bulls_and_bears.rules.entries import (
    Draw,
    ForgetCard,
    ForgetSpace,
    TeachBoard,
    TeachCard,
    TeachSpace,
    TeachStock,
    Walk,
)
from referee.games.bulls_and_bears.rules.state import WARRANT, Exchange
from referee.games.bulls_and_bears.rules.waiting import need
from referee.language import shared
from referee.language.errors import Unrecognised
from referee.language.grammar import ParseContext, Verb
from referee.language.numbers import as_number
from referee.language.words import Suggestion, Words


def _card(words: Words, context: ParseContext[Exchange]) -> Draw:
    state = context.state
    random = words.take_last("random")
    if random and words.done:
        return _draw_at_random(context)
    words.suggest(lambda: known_cards(state, words.column))
    if known := card_called(words.remaining(), state):
        words.at = len(words.items)
        return Draw(known, random=random)
    by_name = copy(words)
    try:
        face = read_face(words, state, on_card=True)
    except Refusal:
        named = [Named(face.label, face.label) for face in state.cards.values() if face.label]
        # A wording that only opens as a known card does is a new card.
        is_all_a_name = by_name.candidates(named)[1] == len(by_name.items) - by_name.at
        if is_all_a_name and (name := by_name.maybe_name(named)):
            words.at = by_name.at
            return Draw(name, random=random)
        raise
    return Draw(face=under_its_known_name(face, state), random=random)


def known_cards(state: Exchange, column: int) -> list[Suggestion]:
    """The known cards as completions. Each gives its own start, because completion lists such offers first."""
    return [
        Suggestion(quoted(face.label) or face.spell(state), face.meaning(state), column)
        for face in state.cards.values()
    ]


def card_called(typed: str, state: Exchange) -> str:
    """The label of the known card that has these words, however its sums and stops were typed."""
    if exact := state.cards.get(typed.strip('"').casefold()):
        return exact.label
    faces = [face for face in state.cards.values() if face.label]
    whole, as_a_label = same_wording(typed), same_wording(as_label(typed))
    fitting = [face.label for face in faces if whole and same_wording(face.printed) == whole]
    fitting += [face.label for face in faces if as_a_label and same_wording(face.label) == as_a_label]
    return fitting[0] if fitting else ""


def card_with_words(typed: str, state: Exchange) -> str:
    """The one known card whose wording has all these words, in any order. Words with a figure may be a new card."""
    wanted = set(same_wording(typed).split())
    if not wanted or any(word.isdigit() for word in wanted):
        return ""
    fitting = [face.label for face in state.cards.values() if wanted <= set(same_wording(face.printed).split())]
    return fitting[0] if len(fitting) == 1 else ""


def under_its_known_name(face: Face, state: Exchange) -> Face:
    return replace(face, label=card_called(face.printed, state) or card_called(face.label, state) or face.label)


def _draw_at_random(context: ParseContext[Exchange]) -> Draw:
    state = context.state
    kept = any(state.held(player, WARRANT) for player in state.playing)
    pack = [key for key, face in state.cards.items() if not (kept and Effect("warrant") in face.effects)]
    if not pack:
        raise Refusal("I know no cards to draw from.", "edition", "Type what a card says, or play edition=practice.")
    face = state.cards[context.chance.choice([key for key in pack if key not in state.drawn] or pack)]
    return Draw(face.label, None if face.label else face, random=True)


def _stock(words: Words) -> TeachStock:
    if words.done or len(words.items) - words.at < 2 or (par := as_number(words.items[-1].key)) is None:
        words.at = len(words.items)
        raise words.expected("the stock's name and its par value")
    words.items = words.items[:-1]
    for filler in ("value", "par", ",", ":"):
        words.take_last(filler)
    name = words.text("the stock's name", limits.NAME)
    return TeachStock(name.title() if name.islower() else name, par)


def _board(words: Words, state: Exchange) -> TeachBoard:
    size = words.number("the number of spaces")
    if words.done and state.size and not state.toll:
        return TeachBoard(state.size, size)
    words.skip("spaces")
    words.skip(",", "and")
    words.skip("toll", "corner")
    return TeachBoard(size, words.number("the number of the last corner"))


def read_lesson(words: Words, context: ParseContext[Exchange]) -> Lesson:
    match words.need("space", "card", "stock", "board", "start"):
        case "stock":
            return _stock(words)
        case "board":
            if words.done or words.peek() == "done":
                return Walk(bool(words.skip("done")))
            return _board(words, context.state)
        case "space":
            return TeachSpace(words.number("the space's number"), read_face(words, context.state))
        case "start":
            face = read_face(words, context.state)
            return TeachSpace(0, replace(face, label=face.label or "Start"))
    return TeachCard(under_its_known_name(read_face(words, context.state, on_card=True), context.state))


def _forget(words: Words, context: ParseContext[Exchange]) -> Lesson:
    state = context.state
    if re.match(r"(card|space \d+) ?:", words.remaining(), re.IGNORECASE):
        raise Unrecognised("")  # The word belongs to the name of a space or a card.
    if words.need("space", "card") == "space":
        return ForgetSpace(words.number("the space's number"))
    words.suggest(lambda: known_cards(state, words.column))
    if words.done:
        raise words.expected("the card's name, or some of its words")
    typed = words.remaining()
    label, unnamed = card_called(typed, state), _unnamed_card(copy(words), state)
    if (
        not label and typed.isdecimal() and 0 < int(typed) <= len(state.cards)
    ):  # `show cards` and the proof number the cards.
        face = list(state.cards.values())[int(typed) - 1]
        label, unnamed = face.label, () if face.label else face.effects
    if not (label or unnamed or (label := card_with_words(typed, state))):
        raise Refusal(f"I know no one card by the words {typed}.", instead="`show cards` lists them.")
    words.at = len(words.items)
    return ForgetCard(effects=unnamed) if unnamed else ForgetCard(label)


def _unnamed_card(words: Words, state: Exchange) -> tuple[Effect, ...]:
    """The effects of the card that has no name and does just what these words say, if there is one."""
    try:
        effects = read_effects(words, state)
    except Refusal:
        return ()
    return effects if card_key(state, Face(effects)) in state.cards else ()


def read_box_answer(words: Words, context: ParseContext[Exchange]) -> Entry | None:
    """A bare answer to a question about the box. None if no such question is open."""
    state, now = context.state, need(context.state)
    if now == "stock" and not shared.looks_like_a_throw(words):
        words.usage = "For example: Acme Copper 300"
        return _stock(words)
    if now == "board" and words.peek()[:1].isdigit():
        words.usage = "For example: 40 30"
        return _board(words, state)
    if now == "space" and state.walk and words.take("done"):
        return Walk(done=True)
    if now == "space" and not shared.looks_like_a_throw(words):
        return TeachSpace(state.pause.space if state.pause else state.walk or 0, read_face(words, state))
    if now == "card" and (words.peek() == "random" or not shared.looks_like_a_throw(words)):
        return _card(words, context)
    return None


BOX_VERBS: tuple[Verb[Exchange], ...] = (
    Verb(
        "card",
        _card,
        "enter a Stock Pool card, by name or by what it says",
        ("card collect 300", "card tip: collect 300, forward 2", "card tip", "card random"),
        lambda state, _: need(state) == "card",
    ),
    Verb(
        "teach",
        shared.read_lesson,
        "tell the referee what your box says",
        (
            "teach space 17: pay 500",
            'teach space 9 "Transfer Tax": pay 1 per share',
            "teach card tip: collect 300, forward 2",
            'teach stock "Acme Copper" 300',
            "teach board 40 toll 30",
            "teach board",
            "teach start salary 200",
        ),
        note=EFFECTS_HELP,
    ),
    Verb(
        "forget",
        _forget,
        "drop a space or a card that was taught wrongly",
        ("forget space 17", "forget card tip"),
        reserved=False,
        everyday=True,
    ),
)


def describe_edition(lessons: list[Lesson]) -> str:
    spaces, cards = (sum(isinstance(lesson, kind) for lesson in lessons) for kind in (TeachSpace, TeachCard))
    return f"{counted(spaces, 'space')} and {counted(cards, 'card')} taught"
