"""Reads a plain question: its time and names first, then its topic, and then whatever that topic can use."""

from msgspec import Struct

from referee.audit.questions.plain import figures, happenings
from referee.audit.questions.plain.asked import Asked
from referee.audit.questions.plain.choosing import topic_of
from referee.audit.questions.plain.heard import Unaccounted, words_in
from referee.audit.questions.plain.vocabulary import Cue
from referee.audit.questions.topics import PRICE
from referee.core.hooks.answers import Figure, Happenings, Question
from referee.core.rules import Refusal
from referee.core.state import BANK, State
from referee.core.steps import Step
from referee.core.text import quoted
from referee.language.grammar import ParseContext

_CANNOT_SAY: dict[Cue, str] = {
    "future": "what is still to come",
    "advice": "what is best, or what is right",
    "other game": "what happened in other games",
}


class Understood(Struct, frozen=True):
    """A question, or the line of another verb that answers it. A guess is only offered."""

    meaning: Question | str
    is_a_guess: bool = False


def understand(line: str, context: ParseContext[State], head: Step) -> Understood:
    try:
        words = words_in(line, context)
        for cue, what in _CANNOT_SAY.items():
            if any(word.has(cue) for word in words):
                raise Refusal(f"The record cannot say {what}.")
        asked = Asked(words, context, head)
        return _for_another_verb(asked) or Understood(_question(asked), asked.is_a_guess)
    except Unaccounted as doubt:
        instead = f"`ask` lists the exact questions, such as `ask standings {context.state.period_name} 1`."
        raise Refusal(f"I am not sure what that asks. {doubt}".strip(), instead=instead) from None


def _question(asked: Asked) -> Question:
    topic = topic_of(asked)
    if asked.names_several_stocks and topic is not PRICE:
        raise asked.stuck_on("asset")
    if isinstance(topic, Happenings):
        question = happenings.question_about(topic, asked)
    else:
        assert isinstance(topic, Figure)
        question = figures.question_about(topic, asked)
    asked.require_all_taken()
    return question


def _for_another_verb(asked: Asked) -> Understood | None:
    """A line with no topic, which `why` or `log` answers. Those can run long, so most are only offered."""
    state, time = asked.state, asked.time
    small: tuple[Cue, ...] = ("what", "why", "player", "asset", "be", "to", "happen")
    is_bare = all(word.has(*small) or word.text in ("do", "did") for word in asked.words)
    if not is_bare or BANK in asked.players or len(asked.all("player", "asset")) > 1 or time.relation not in ("", "in"):
        return None
    player = quoted(state.name(asked.players[0])) if asked.players else ""
    stock = quoted(state.label(asked.asset)) if asked.asset else ""
    if time.when.by_entry:
        return None if player or stock else Understood(f"why {time.when.first}", is_a_guess=True)
    if (asked.has("happen") or asked.at(len(asked.words) - 1).text == "do") and not stock:
        only = f"{player} {state.period_name} {time.when.first}".strip() if asked.has_a_time else player
        return Understood(f"log {only}".strip(), is_a_guess=bool(only))
    if stock and not asked.has_a_time and asked.has("why") and len(asked.words) == 2:
        return Understood(f"why price {stock}", asked.is_a_guess)
    return None
