"""Reads a line that is typed into the box, with the wording reader and the menu of a game."""

import re

from msgspec.structs import replace

from referee.box.edition import Edition
from referee.core.conversation import Cancelled, Conversation
from referee.core.entries import Lesson
from referee.core.events import DEAL, Event
from referee.core.rules import Refusal
from referee.core.state import State
from referee.core.views import Text
from referee.core.waiting import Waiting
from referee.language.errors import Ambiguous, Guessed
from referee.language.lines import read_part
from referee.language.splitting import clean

_IN_FULL = re.compile(r"(?i:teach\b|forget\s+(space|card)\b)|forget\b")
_LACKS_ONLY_TEACH = re.compile(r"card\b|[Ss]pace\s+\d")  # "Card party: pay $100" is a card's own wording.


def waiting(edition: Edition) -> Waiting:
    """The game's own questions about its box come first."""
    set_up = edition.grammar.game.waiting(edition.state)
    return set_up if set_up.setting_up else edition.hooks.prompt(edition.state)


def in_full(line: str, edition: Edition) -> str:
    """Where the game asks nothing, a bare line is a card."""
    line = clean(line).strip()
    if _LACKS_ONLY_TEACH.match(line):
        return f"teach {line}"
    if _IN_FULL.match(line) or edition.grammar.game.waiting(edition.state).setting_up:
        return line
    return f"teach card {line}"


def read_lesson(line: str, edition: Edition, conversation: Conversation | None) -> tuple[Lesson, str]:
    """The line's first lesson, and the text of the rest."""
    line = in_full(line, edition)
    try:
        (reading, *_), rest = read_part(line, edition.context())
        lesson = _as_a_lesson(reading)
        edition.grammar.game.decide(edition.state, lesson)
    except Ambiguous as doubt:
        if not conversation:
            raise
        lines, meanings = zip(*doubt.choices, strict=True)
        return read_lesson(lines[conversation.pick(doubt.reason, list(meanings))], edition, conversation)
    except Refusal as refusal:
        lesson, rest = _meant(line, refusal, edition, conversation), ""
    return _keeping_both_cards(lesson, edition, conversation), rest


def told(events: list[Event], state: State) -> list[Text]:
    """What a lesson has taught. What it deals to the stand-in players is left out."""
    return [Text(text, indent=2) for event in events if event.rule != DEAL and (text := event.tell(state))]


def _as_a_lesson(reading: object) -> Lesson:
    if not isinstance(reading, Lesson):
        raise Refusal("No game is running here.", instead="`help` says what the box takes.")
    return reading


def _meant(line: str, refusal: Refusal, edition: Edition, conversation: Conversation | None) -> Lesson:
    """Wording that is not certain counts only once the host has agreed to its meaning."""
    grammar, context = edition.grammar, replace(edition.context(), conversation=conversation)
    guess = grammar.guess_wording(line, context)
    if guess and not grammar.game.allows(edition.state, guess):
        guess = None
    if not conversation:
        raise Guessed(refusal, guess.spell(edition.state)) if guess else refusal
    chosen = grammar.interview(line, context, conversation)
    if not (meant := chosen or guess):
        raise refusal
    lesson = _as_a_lesson(meant)
    if chosen != guess:  # A guess that the host took has been read back by the menu.
        after, events = edition.taught(lesson)
        intro = Text(f"Did you mean: {lesson.spell(edition.state)}", "loud"), *told(events, after.state)
        if not conversation.confirm("Record it?", *intro, default=True):
            raise Cancelled
    return lesson


def _keeping_both_cards(lesson: Lesson, edition: Edition, conversation: Conversation | None) -> Lesson:
    if not (further := edition.hooks.as_a_further_card(edition.state, lesson)):
        return lesson
    options = ["Another card: keep both", "A correction: replace the first"]
    title = "A card with that heading is known, and reads differently. Which is this?"
    return lesson if conversation and conversation.pick(title, options) else further
