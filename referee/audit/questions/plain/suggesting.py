"""Finds the exact questions that come nearest to a plain one that was not understood."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from referee.audit.questions import exact
from referee.audit.questions.plain import times
from referee.audit.questions.plain.cueing import words_in
from referee.audit.questions.plain.question_words import NotUnderstood, QuestionWords
from referee.audit.questions.topics import HOLDINGS, PRICE, STANDINGS, WORTH
from referee.core.hooks.answers import Figure, GameAnswers, Inquiry, Pick, When
from referee.core.rules import Refusal
from referee.core.state import BANK, State
from referee.core.steps import Step
from referee.language.grammar import ParseContext


def nearest_inquiries(line: str, context: ParseContext[State], head: Step) -> list[Inquiry]:
    """The likeliest first. Each is narrowed to the players, the stock and the time that the line names."""
    question, when = QuestionWords([]), When()
    with suppress(NotUnderstood, Refusal):
        question = QuestionWords(words_in(line, context))
        when = times.take_time(question, head).when
    players = list(dict.fromkeys(word.ids[0] for word in question.all("player") if word.ids != (BANK,)))
    asset = next((word.ids[0] for word in question.all("asset")), None)
    answers = context.game.answers
    hinted = list(_hinted_at(question, answers))
    usual = [Inquiry(STANDINGS), Inquiry(PRICE), Inquiry(HOLDINGS), Inquiry(answers.trades), Inquiry(answers.payments)]
    if players and not asset:  # A question about a player is most often about how they have done.
        usual.insert(1, Inquiry(WORTH, when=When(0, None)))
    narrowed = [_narrowed(inquiry, question, players, asset, when) for inquiry in (*hinted, *usual)]
    names = {*players, asset} - {None}

    def names_left_out(inquiry: Inquiry) -> int:
        return len(names - {inquiry.player, inquiry.other, inquiry.asset})

    best = [*sorted(narrowed[: len(hinted)], key=names_left_out), *sorted(narrowed[len(hinted) :], key=names_left_out)]
    return [inquiry for inquiry in dict.fromkeys(best) if not names or names_left_out(inquiry) < len(names)]


def _hinted_at(question: QuestionWords, answers: GameAnswers) -> Iterator[Inquiry]:
    """The topics that the question names, and those that its verbs suggest."""
    yield from (Inquiry(word.topic) for word in question.words if word.topic)
    for word in question.all("label"):
        labelled = (topic for topic in (answers.payments, *answers.topics) if "label" in topic.parts)
        yield from (Inquiry(topic, label=word.text) for topic in labelled)
    if question.has("buy"):
        yield Inquiry(answers.trades, side="paid")
    if question.has("sell"):
        yield Inquiry(answers.trades, side="received")
    if question.has("pay", "give", "cost", "charge"):
        yield Inquiry(answers.payments, side="paid")
    if question.has("up", "down", "change", "earn"):
        figure = PRICE if question.has("asset", "shares") and not question.has("player") else WORTH
        yield Inquiry(figure, when=When(0, None))
    if question.has("get", "earn"):
        yield Inquiry(answers.income) if answers.income else Inquiry(answers.payments, side="received")
    if question.has("shares"):
        yield Inquiry(HOLDINGS if question.has("player", "who") else PRICE)


def _narrowed(inquiry: Inquiry, question: QuestionWords, players: list[str], asset: str | None, when: When) -> Inquiry:
    """The inquiry with as much of what was named as its topic allows."""
    parts = inquiry.topic.parts
    player, other = [*players, None, None][:2]
    is_a_change = inquiry.when.has_two_ends
    if is_a_change and when.is_one and when.first and not when.by_entry:
        when = When(when.first - 1, when.first)  # The change in Year 3 runs from the end of Year 2.
    inquiry = replace(
        inquiry,
        player=player if "player" in parts else None,
        other=other if "other" in parts and inquiry.topic is not STANDINGS else None,
        asset=asset if "asset" in parts else None,
        when=inquiry.when if when == When() else when,
    )
    return replace(inquiry, pick=_pick(inquiry, question))


def _pick(inquiry: Inquiry, question: QuestionWords) -> Pick:
    if not question.has("most", "least") or inquiry.topic is STANDINGS:
        return ""
    names_one = inquiry.player or (inquiry.topic is PRICE and inquiry.asset)
    is_one_sum = question.has("peak") and not isinstance(inquiry.topic, Figure) and not question.has("who")
    # A fall is a change below zero, so the biggest fall is the least change.
    is_most = question.has("most") != (question.has("down") and inquiry.when.has_two_ends)
    if names_one or is_one_sum:
        pick: Pick = "highest" if is_most else "lowest"
    else:
        pick = "most" if is_most else "least"
    return pick if pick in exact.picks_for(inquiry.topic) else ""
