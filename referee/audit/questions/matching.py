"""Picks out the happenings that a question is about."""

from collections.abc import Iterable

from referee.audit.questions.period import Period
from referee.core.hooks.answers import Happening, Happenings, Inquiry
from referee.core.state import BANK
from referee.language.names import words_of


def matching(happenings: Iterable[Happening], question: Inquiry, period: Period) -> list[Happening]:
    found = [one for one in happenings if one.step.depth >= period.start]
    if question.side or question.player:
        found = [one for one in found if _is_between(one, question)]
    if question.asset:
        found = [one for one in found if any(asset == question.asset for asset, _ in one.goods)]
    if question.number is not None:
        found = [one for one in found if question.number in _numbers(one)]
    if question.label:
        found = [one for one in found if set(words_of(question.label)) <= set(words_of(one.label))]
    if question.missed:
        found = [one for one in found if one.missed]
    return _picked(sorted(found, key=lambda one: one.step.depth), question)


def _numbers(happening: Happening) -> list[int | None]:
    return [happening.number, *filter(None, (happening.amount, *(quantity for _, quantity in happening.goods)))]


def _is_between(happening: Happening, question: Inquiry) -> bool:
    player, other, actor, payee = question.player, question.other, happening.actor, happening.payee
    if player in happening.holders:
        return bool(question.asset) or (isinstance(question.topic, Happenings) and question.topic.befalls_holders)
    paid = (actor == player if player else actor != BANK) and other in (None, payee)
    received = (payee == player if player else payee not in ("", BANK)) and other in (None, actor)
    return (paid and question.side != "received") or (received and question.side != "paid")


def _picked(found: list[Happening], question: Inquiry) -> list[Happening]:
    real = [one for one in found if one.missed == question.missed]
    if question.pick in ("highest", "lowest") and real:
        amount = (max if question.pick == "highest" else min)(one.amount for one in real)
        return [one for one in real if one.amount == amount]
    if not question.nth:
        return found
    steps = list(dict.fromkeys(one.step for one in real))
    chosen = steps[-1:] if question.nth < 0 else steps[question.nth - 1 : question.nth]
    return [one for one in real if one.step in chosen]
