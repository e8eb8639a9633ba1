"""Reads a plain question: its time and names first, then its topic, and then whatever that topic can use."""

from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from referee.audit.questions.plain import figures, happenings, moments
from referee.audit.questions.plain.choosing import topic_of
from referee.audit.questions.plain.cueing import words_in
from referee.audit.questions.plain.question import PlainQuestion
from referee.audit.questions.plain.question_words import CuedWord, NotUnderstood
from referee.audit.questions.plain.vocabulary import Cue
from referee.audit.questions.topics import CASH_HELD, PRICE, STANDINGS, WORTH
from referee.core.hooks.answers import Figure, Happenings, Inquiry, When
from referee.core.rules import Refusal
from referee.core.state import BANK, State
from referee.core.steps import Step
from referee.core.text import quoted
from referee.language.grammar import ParseContext
from referee.record.reopening import number_before

_CANNOT_SAY: dict[Cue, str] = {
    "future": "what is still to come",
    "advice": "what is best, or what is right",
    "other game": "what happened in other games",
}


class Understood(Struct, frozen=True):
    """An inquiry, or the line of another verb that answers the question. A guess is only offered."""

    meaning: Inquiry | str
    is_a_guess: bool = False
    asks_overall: bool = False  # "Who leads overall?" may be about this game, or about all that have been played.


def understand(line: str, context: ParseContext[State], head: Step) -> Understood:
    try:
        words = words_in(line, context)
        for cue, what in _CANNOT_SAY.items():
            if any(word.has(cue) for word in words):
                raise Refusal(f"The record cannot say {what}.")
        if any(word.otherwise for word in words):  # A name that is also a topic or a stock is first tried as that.
            with suppress(NotUnderstood):
                return _read([word.otherwise or word for word in words], context, head)
        return _read(words, context, head)
    except NotUnderstood:
        raise Refusal("I am not sure what that asks.") from None


def _read(words: list[CuedWord], context: ParseContext[State], head: Step) -> Understood:
    try:
        question = PlainQuestion(words, context, head)
        if another_verb := _for_another_verb(question):
            return another_verb
        asks_overall = STANDINGS in question.topics and question.uses("overall") and not question.has_a_time
        if asks_overall:
            question.account_for("overall")
        inquiry = _inquiry(question)
        return Understood(inquiry, question.is_a_guess, asks_overall)
    except NotUnderstood:
        if not (at := moments.clause_at(words)):
            raise
    return _timed_by_a_clause(words[:at], words[at], words[at + 1 :], context, head)


def _timed_by_a_clause(
    main: list[CuedWord], opener: CuedWord, clause: list[CuedWord], context: ParseContext[State], head: Step
) -> Understood:
    """Reads "what did Ann have before she bought Metro". "When" may be just before or just after, so it is a guess."""
    event = PlainQuestion(moments.standing_alone(clause, main), context, head)
    happened = _inquiry(event)
    number = moments.the_one_entry(happened, head)
    entry = [CuedWord("entry", frozenset({"entry"})), CuedWord(str(number), frozenset({"number"}), number=number)]
    question = PlainQuestion([*main, *entry], context, head)
    inquiry = _inquiry(question)
    is_over_time = question.has("peak") or (inquiry.when.has_two_ends and not opener.has("when"))
    if not isinstance(inquiry.topic, Figure) or is_over_time:
        raise NotUnderstood
    if inquiry.topic is PRICE and moments.tells_the_price(happened, inquiry.asset):
        return Understood(happened, event.is_a_guess or question.is_a_guess)
    # "Who held Metro when it went bust?" is about just before, and "who was ahead" about just after.
    is_used_up = inquiry.topic.is_a_quantity and inquiry.topic not in (PRICE, WORTH, STANDINGS)
    if opener.has("before") or (opener.has("when") and is_used_up and inquiry.when.is_one):
        before = number_before(head, number)
        inquiry = replace(inquiry, when=When(before, before, by_entry=True))
    return Understood(inquiry, event.is_a_guess or question.is_a_guess or opener.has("when"))


def _inquiry(question: PlainQuestion) -> Inquiry:
    topic = topic_of(question)
    if question.names_several_stocks and topic is not PRICE:
        raise NotUnderstood
    if isinstance(topic, Happenings):
        inquiry = happenings.inquiry_about(topic, question)
    else:
        assert isinstance(topic, Figure)
        inquiry = figures.inquiry_about(topic, question)
    question.require_all_accounted_for()
    return inquiry


def _for_another_verb(question: PlainQuestion) -> Understood | None:
    """A question with no topic, which `why` or `log` answers. Those can run long, so most are only offered."""
    state, time = question.state, question.time
    asks_where_cash_went = question.has("where") and CASH_HELD in question.topics and len(question.players) == 1
    if not _is_bare(question, asks_where_cash_went):
        return None
    player = quoted(state.name(question.players[0])) if question.players else ""
    stock = quoted(state.label(question.asset)) if question.asset else ""
    if asks_where_cash_went:
        return None if question.has_a_time else Understood(f"why {player} cash", is_a_guess=True)
    if time.when.by_entry:
        return None if player or stock else Understood(f"why {time.when.first}", is_a_guess=True)
    if (question.has("happen") or question.last.text == "do") and not stock:
        only = f"{player} {state.period_name} {time.when.first}".strip() if question.has_a_time else player
        return Understood(f"log {only}".strip(), is_a_guess=bool(only))
    if stock and not question.has_a_time and question.has("why") and len(question.words) == 2:
        return Understood(f"why price {stock}", question.is_a_guess)
    return None


def _is_bare(question: PlainQuestion, asks_where_cash_went: bool) -> bool:
    """Whether the question has only small words, at most one name, and at most one year, turn or entry."""
    small: tuple[Cue, ...] = ("what", "why", "player", "asset", "be", "to", "happen")
    rest = [word for word in question.words if not (word.has(*small) or word.text in ("do", "did"))]
    if asks_where_cash_went:
        rest = [word for word in rest if not (word.has("where", "total") or word.topic is CASH_HELD)]
    has_one_name = len(question.all("player", "asset")) <= 1 and BANK not in question.players
    return not rest and has_one_name and question.time.relation in ("", "in")
