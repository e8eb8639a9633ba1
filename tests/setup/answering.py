"""Ways to answer set-up's questions."""

from referee.core.conversation import Conversation
from referee.table.replies import Asked, Done
from tests.support.host import answered


def finished(set_up, *answers):
    """Gives these answers, and then takes every default."""
    while isinstance(reply := answered(set_up.submit, *answers), Asked):
        answers = (*answers, "")
    assert isinstance(reply, Done), reply
    return set_up.seated.sitting


def labels_at(set_up, *answers):
    return list(answered(set_up.submit, *answers).question.choices.values())


def tapped(set_up, *taps):
    """Answers as a page can. A tap is the start of a label, a list of them is ticked, and a dict is a field's text."""
    answers, reply = {}, set_up.submit(Conversation())
    for tap in taps:
        assert isinstance(reply, Asked), (tap, reply)
        question = reply.question
        if isinstance(tap, dict):
            ((kind, answer),) = tap.items()
            assert getattr(question, f"takes_{kind}"), question
        else:
            assert question.takes_several == isinstance(tap, list), question
            answer = " ".join(_key_of(label, question) for label in (tap if question.takes_several else [tap]))
        answers[question.key] = answer
        reply = set_up.submit(Conversation(answers.copy()))
    return reply


def _key_of(start, question):
    keys = [key for key, label in question.choices.items() if label.startswith(start)]
    assert len(keys) == 1, (start, question.choices)
    return keys[0]
