"""Hands an inquiry to the code for its kind of topic."""

from referee.audit.questions import figures, happenings
from referee.audit.questions.period import Period
from referee.core.hooks.answers import Figure, Finding, GameAnswers, Happenings, Inquiry


def find(inquiry: Inquiry, period: Period, game: GameAnswers) -> Finding:
    topic = inquiry.topic
    if isinstance(topic, Figure):
        return figures.answer(topic, inquiry, period, game)
    assert isinstance(topic, Happenings)
    return happenings.answer(topic, inquiry, period, game)
