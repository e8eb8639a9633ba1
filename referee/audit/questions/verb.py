"""`ask`, which takes an exact question or a plain one."""

from contextlib import suppress
from functools import partial

from referee.audit.questions import exact
from referee.core.hooks.answers import Figure, Inquiry
from referee.core.rules import Refusal
from referee.core.state import State
from referee.core.views import Document, Grid, Text
from referee.language.errors import Ambiguous, Guessed
from referee.language.grammar import ParseContext, Query, Verb, always, command
from referee.language.reading import read
from referee.language.words import Words
from referee.record.history import History

_LONGEST_QUESTION = 300


def _ask(history: History, words: Words, context: ParseContext[State]) -> Query:
    if words.ended:
        return Query(partial(_overview, context), "lists what can be asked")
    if not (words.done or words.peek() in exact.openings(context.game)):
        return in_plain_words(history, words, context)
    start = words.at
    try:
        inquiry = exact.read(words, context)
    except Refusal as refusal:
        if words.done or isinstance(refusal, Ambiguous):
            raise
        words.at = start  # It may only begin like an exact question: `ask price of metro last year`.
        try:
            return in_plain_words(history, words, context)
        except Refusal as other:
            raise other if isinstance(other, Guessed) else refusal from None
    return _answered(inquiry, history, context)


def in_plain_words(history: History, words: Words, context: ParseContext[State]) -> Query:
    from referee.audit.questions.plain.understanding import understand

    understood = understand(words.text("a question", _LONGEST_QUESTION), context, history.now.head)
    if isinstance(meaning := understood.meaning, Inquiry):
        query, exact_line = _answered(meaning, history, context), exact.spell(meaning, context)
    else:
        reading = read(meaning, context)
        assert isinstance(reading, Query)
        query, exact_line = reading, meaning
    if understood.is_a_guess:
        raise Guessed(Refusal("I am not sure what that asks."), exact_line)
    return query


def _answered(inquiry: Inquiry, history: History, context: ParseContext[State]) -> Query:
    """It is worked out at once, so that a question with no answer is never offered, and the preview is the answer."""
    from referee.audit.questions.answering import answer

    lines = answer(inquiry, history, context)
    return Query(lambda: lines, lines[0].text)


def get_ready_for_questions(history: History, context: ParseContext[State]) -> None:
    """Asks an easy question, so that the host's first one does not wait for the imports and the vocabulary."""
    with suppress(Refusal):
        in_plain_words(history, Words.of("who is winning"), context)


def _overview(context: ParseContext[State]) -> Document:
    openings, period = exact.openings(context.game), context.state.period_name
    figures = [word for word, inquiry in openings.items() if isinstance(inquiry.topic, Figure)]
    rows = (
        ("How it stood", " ".join(figures)),
        ("What happened", " ".join(word for word in openings if word not in figures)),
        ("Whose", "a player, `to` or `from` another, a stock, `paid`, `received`, `missed`"),
        ("When", f"`{period} 3`, `{period} 2 to 4`, `{period} start to 3`, `entry 9`"),
        ("Which", "`first`, `2nd`, `last`, `most`, `least`, `highest`, `lowest`, `all`"),
    )
    return [
        Grid("`ask`, a topic, and whatever narrows it", (), rows, "<<"),
        Text("Or just ask in plain words.", "faint"),
    ]


def verb(history: History) -> Verb[State]:
    examples = ("ask cash ann entry 9", "ask standings", "ask paid ann to bob", "ask who was winning after entry 9")
    return command("ask", partial(_ask, history), "answer a question, about now or the past", examples, always)
