"""Answers a question in a few lines, of which the first says what question it is."""

from contextlib import suppress

from msgspec.structs import replace

from referee.audit.questions import exact, figures, happenings
from referee.audit.questions.stretch import Stretch, stretch_of
from referee.core.hooks.answers import Answer, Figure, Happenings, Question
from referee.core.rules import Refusal
from referee.core.state import State
from referee.core.steps import Step
from referee.core.text import stopped
from referee.core.views import Text
from referee.language.grammar import ParseContext
from referee.record.history import History

MOST_LINES = 6


def answer(question: Question, history: History, context: ParseContext[State]) -> list[Text]:
    exact.require_sense(question)
    stretch, told = _at(history.now.head, question, context)
    when = stretch.name
    if isinstance(question.topic, Figure) and question.when.by_entry and question.when.first == question.when.last:
        when = f"after {when}"
    more, note = list(told.more), _repair_note(question, stretch, told, history, context)
    room = MOST_LINES - 1 - len(note)
    if question.pick != "all" and len(more) > room:
        # A list ends in its latest lines, and a figure's lines only add to the first.
        more = more[-room:] if isinstance(question.topic, Happenings) else [*more[: room - 1], "`show` has the rest."]
    return [
        Text(stopped(f"{told.subject}, {when}: {told.short}"), "loud"),
        *(Text(line, indent=2) for line in more),
        *(Text(line, "loud", 2) for line in note),
    ]


def _at(head: Step, question: Question, context: ParseContext[State]) -> tuple[Stretch, Answer]:
    topic, answers = question.topic, context.game.answers
    if isinstance(topic, Figure):
        stretch = stretch_of(
            question.when, head, context.state, "so far" if question.pick in ("highest", "lowest") else "now"
        )
        return stretch, figures.answer(topic, question, stretch, answers)
    assert isinstance(topic, Happenings)
    stretch, in_full = (
        stretch_of(question.when, head, context.state, "so far"),
        exact.spell(replace(question, pick="all"), context),
    )
    return stretch, happenings.answer(topic, question, stretch, answers, in_full)


def _repair_note(
    question: Question, stretch: Stretch, told: Answer, history: History, context: ParseContext[State]
) -> list[str]:
    """Says so if the table knew another answer when that time was the present."""
    last = stretch.steps[-1]
    if question.when.last is None:
        return []
    # A step that a repair put in was not there at the time.
    as_made = (history.at(step.number) for step in reversed(stretch.steps))
    then = next(moment for moment in as_made if moment.head.number == moment.number)
    if then.head is last:
        return []
    with suppress(Refusal):
        _, known = _at(then.head, question, context)
        if known.short != told.short:
            return [stopped(f"A repair has changed this since. At the time it was: {known.short}")]
    return []
