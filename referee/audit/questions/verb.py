"""`ask`, which takes an exact question or a plain one."""

from contextlib import suppress
from functools import partial

from msgspec.structs import asdict, replace

from referee.audit.questions import exact
from referee.audit.questions.topics import STANDINGS
from referee.core.hooks.answers import Figure, Inquiry
from referee.core.rules import Refusal
from referee.core.state import State
from referee.core.views import Document, Grid, Text
from referee.language.errors import Ambiguous, Guessed
from referee.language.grammar import ParseContext, Query, Verb, always, command
from referee.language.guessing.pointers import dispute_line
from referee.language.guessing.questions import PlainAnswer, QuestionVerb, Unanswerable
from referee.language.guessing.spotting import spot
from referee.language.reading import read
from referee.language.words import Words
from referee.record.history import History

_LONGEST_QUESTION = 300
_MOST_SUGGESTIONS = 3


def _ask(history: History, words: Words, context: ParseContext[State]) -> Query:
    if words.ended:
        return Query(partial(_overview, context), "lists what can be asked", shows=())
    if not (words.done or words.peek() in exact.first_words(context.game)):
        return in_plain_words(history, words, context)
    start = words.at
    try:
        inquiry = exact.read(words, context)
    except Refusal as refusal:
        if words.done or isinstance(refusal, Ambiguous):
            raise
        words.at = start  # A plain question can begin like an exact one: `ask price of metro last year`.
        try:
            return in_plain_words(history, words, context)
        except Refusal as other:
            raise other if isinstance(other, Guessed) else refusal from None
    return _answered(inquiry, history, context)


def in_plain_words(history: History, words: Words, context: ParseContext[State]) -> Query:
    return _plain_answer(history, words.text("a question", _LONGEST_QUESTION), context).query


def _plain_answer(history: History, line: str, context: ParseContext[State]) -> PlainAnswer:
    from referee.audit.questions.plain.understanding import understand  # Its vocabulary is slow to import.

    try:
        understood = understand(line, context, history.now.head)
        if isinstance(meaning := understood.meaning, Inquiry):
            answer = PlainAnswer(_answered(meaning, history, context), exact.spell(meaning, context))
        else:
            answer = PlainAnswer(_query(meaning, context), meaning)
    except Refusal as refusal:
        raise _with_suggestions(refusal, line, history, context) from None
    if understood.is_a_guess:
        raise Guessed(Refusal("I am not sure what that asks."), answer.exact_line)
    return replace(answer, query=_and_over_all_games(answer.query, context)) if understood.asks_overall else answer


def _query(line: str, context: ParseContext[State]) -> Query:
    reading = read(line, context)
    assert isinstance(reading, Query)
    return reading


def _and_over_all_games(in_this_game: Query, context: ParseContext[State]) -> Query:
    if not any(verb.name == "standings" for verb in context.verbs):
        return in_this_game
    overall = _query("standings all", context)
    return replace(
        in_this_game, answer=lambda: [*in_this_game.answer(), Text("Over all games", "title"), *overall.answer()]
    )


def _with_suggestions(refusal: Refusal, line: str, history: History, context: ParseContext[State]) -> Refusal:
    """The refusal, with a choice of the nearest exact questions that have an answer."""
    from referee.audit.questions.plain.suggesting import nearest_inquiries

    choices = []
    for inquiry in nearest_inquiries(line, context, history.now.head):
        with suppress(Refusal):
            _answered(inquiry, history, context)
            exact_line = exact.spell(inquiry, context)
            choices.append((exact_line, f"You could ask: {exact_line}"))
        if len(choices) == _MOST_SUGGESTIONS:
            break
    if not choices:
        return Refusal(refusal.reason, instead=refusal.instead or "`ask` lists the exact questions.")
    if dispute := dispute_line(spot(line, context), context):
        choices.append((dispute, f"Or, if something seems wrong: {dispute}"))
    return Unanswerable(refusal.told(), choices, "".join(f"\n{label}" for _, label in choices))


def _answered(inquiry: Inquiry, history: History, context: ParseContext[State]) -> Query:
    """The answer is worked out at once, so that it can be the preview, and a question without one is refused."""
    from referee.audit.questions.answering import answer

    shows = _whose_books(inquiry, context.state)
    if context.sight.hides(*shows):  # Even a refusal would tell something, so the answer waits for the host's word.
        return Query(partial(answer, inquiry, history, context), shows=shows)
    lines = answer(inquiry, history, context)
    return Query(lambda: lines, lines[0].text, shows)


def _whose_books(inquiry: Inquiry, state: State) -> list[str]:
    if inquiry.topic.is_public:
        return []
    # A split or a stock's bankruptcy is told with all its holders, and a ranking with everyone in it.
    is_of_a_stock = not isinstance(inquiry.topic, Figure) and not exact.has_sides(inquiry.topic)
    named = [player for player in (inquiry.player, inquiry.other) if player in state.names]
    return named if named and not (inquiry.pick or inquiry.topic is STANDINGS or is_of_a_stock) else list(state.names)


def get_ready_for_questions(history: History, context: ParseContext[State]) -> None:
    """Asks an easy question, so that the host's first one does not wait for the imports and the vocabulary."""
    with suppress(Refusal):
        in_plain_words(history, Words.of("who is winning"), context)


def _overview(context: ParseContext[State]) -> Document:
    first_words, period = exact.first_words(context.game), context.state.period_name
    figures = [word for word, inquiry in first_words.items() if isinstance(inquiry.topic, Figure)]
    rows = (
        ("How it stood", " ".join(figures)),
        ("What happened", " ".join(word for word in first_words if word not in figures)),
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
    ask = command("ask", partial(_ask, history), "answer a question, about now or the past", examples, always)
    return QuestionVerb(**asdict(ask), in_plain_words=partial(_plain_answer, history))
