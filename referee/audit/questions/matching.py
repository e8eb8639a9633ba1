"""Picks out the happenings that a question is about."""

from collections.abc import Iterable

from referee.audit.questions.period import Period
from referee.core.hooks.answers import Happening, Happenings, Inquiry
from referee.core.state import BANK
from referee.language.names import words_of


def matching(happenings: Iterable[Happening], inquiry: Inquiry, period: Period) -> list[Happening]:
    found = [one for one in happenings if one.step.depth >= period.start]
    if inquiry.side or inquiry.player:
        found = [one for one in found if _is_between(one, inquiry)]
    if inquiry.asset:
        found = [one for one in found if any(asset == inquiry.asset for asset, _ in one.goods)]
    if inquiry.number is not None:
        found = [one for one in found if inquiry.number in _numbers(one)]
    if inquiry.label:
        found = [one for one in found if set(words_of(inquiry.label)) <= set(words_of(one.label))]
    if inquiry.missed:
        found = [one for one in found if one.missed]
    return _picked(sorted(found, key=lambda one: one.step.depth), inquiry)


def _numbers(happening: Happening) -> list[int | None]:
    """Each number that a question could pick it out by: its throw or space, its sum, and its quantities."""
    return [happening.number, *filter(None, (happening.amount, *(quantity for _, quantity in happening.goods)))]


def _is_between(happening: Happening, inquiry: Inquiry) -> bool:
    """Whether it concerns the players who are named, each on the side that is asked about."""
    player, other, actor, payee = inquiry.player, inquiry.other, happening.actor, happening.payee
    if player in happening.holders:
        return bool(inquiry.asset) or (isinstance(inquiry.topic, Happenings) and inquiry.topic.befalls_holders)
    paid = (actor == player if player else actor != BANK) and other in (None, payee)
    received = (payee == player if player else payee not in ("", BANK)) and other in (None, actor)
    return (paid and inquiry.side != "received") or (received and inquiry.side != "paid")


def _picked(found: list[Happening], inquiry: Inquiry) -> list[Happening]:
    """Narrows the list to the highest, the lowest, the nth or the last, if the question asks for one."""
    real = [one for one in found if one.missed == inquiry.missed]
    if inquiry.pick in ("highest", "lowest") and real:
        amount = (max if inquiry.pick == "highest" else min)(one.amount for one in real)
        return [one for one in real if one.amount == amount]
    if not inquiry.nth:
        return found
    steps = list(dict.fromkeys(one.step for one in real))
    chosen = steps[-1:] if inquiry.nth < 0 else steps[inquiry.nth - 1 : inquiry.nth]
    return [one for one in real if one.step in chosen]
