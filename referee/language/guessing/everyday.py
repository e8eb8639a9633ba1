"""Proposes the entries that every game has: throws, payments, and comings and goings."""

import re
from contextlib import suppress

from referee.core.entries import Finish, HandTransfer, Leave
from referee.core.rules import Refusal
from referee.core.state import BANK, CASH
from referee.core.steps import S
from referee.language.grammar import ParseContext
from referee.language.shared import joins
from referee.language.speech.kinds import Kind, Kinds
from referee.language.speech.order_words import ASSET, NUMBER, PLAYER, UNKNOWN, OrderWords, Proposal, Term

MOST_UNKNOWN = 3  # With more words than this unaccounted for, a line may well say something else.
_DICE: Kinds = (NUMBER, "roll", "double", "snake eyes", "boxcars", "both")
_PAYING: Kinds = ("pay", "give", "owe", "get", "charge", "add")


def dice(words: OrderWords) -> list[int]:
    """The throw that the line gives, as a total or as two dice. Empty if it gives none."""
    numbers = _faces(words)
    if len(numbers) == 3 and not re.search(r"\d\s+\d+\s+\d", words.line):  # Three bare numbers show no total.
        first, second, third = numbers
        if first + second == third:
            numbers = [first, second]
        elif first == second + third:
            numbers = [second, third]
    is_a_false_double = words.has("double") and len(set(numbers)) != 1
    if len(numbers) > 2 or is_a_false_double or any(token.in_dollars for token in words):
        return []
    return numbers


def _faces(words: OrderWords) -> list[int]:
    numbers = words.numbers
    if numbers[:1] == [2] and words.has_run(NUMBER, "roll") and words.uses("dice"):
        numbers = numbers[1:]  # "Two dice" is no throw.
    if words.has("snake eyes", "boxcars"):
        return ([1, 1] if words.has("snake eyes") else [6, 6]) + numbers
    if words.has("double", "both") and len(numbers) == 1:
        is_the_total = words.has("for") or numbers[0] > 6
        if is_the_total and numbers[0] % 2 == 0 and not words.has_run("double", NUMBER):
            return [numbers[0] // 2] * 2
        return numbers * 2
    if len(numbers) == 2 and numbers[0] == 2 and words.line[words.all(NUMBER)[1].start :].rstrip(" .!").endswith("s"):
        return [numbers[1]] * 2  # As in `two fours`.
    return numbers


def is_about_dice(words: OrderWords, *more_kinds: Kind) -> bool:
    kinds: Kinds = (*_DICE, PLAYER, UNKNOWN, "get", "he", "it", "for", "up", "own", "has", "with", *more_kinds)
    if words.has("roll", "double"):
        is_a_wish = words.has_run("to", "roll")
        return words.only(*kinds, "to", "each", "progress") and words.unknowns <= MOST_UNKNOWN and not is_a_wish
    return words.only(*kinds) and words.unknowns <= 1


def is_a_plain_throw(words: OrderWords) -> bool:
    return words.is_shaped("(player |he )?(roll number ((and |up )?number )?|(roll )?double number )")


def account_of(token: Term) -> str:
    return token.id if token.kind == PLAYER else BANK


def proposals(words: OrderWords, context: ParseContext[S]) -> list[Proposal]:
    if words.has("finish") and words.only("finish", "game", "everyone"):
        return [Proposal((Finish(),))]
    if words.has("random") and words.has("roll", "card") and words.only("random", "roll", "card", "it"):
        return [Proposal(command="roll random" if words.has("roll") else "card random")]
    players, newcomers = words.ids(PLAYER), words.all(UNKNOWN)
    small_words: Kinds = ("game", "has", "get", "to")
    if words.has("leave", "left") and len(players) == 1 and words.only("leave", "left", PLAYER, *small_words):
        return [Proposal((Leave(players[0]),))]
    if words.has("join", "add") and newcomers and words.only("join", "add", UNKNOWN, *small_words):
        names = words.line[newcomers[0].start : newcomers[-1].end]
        with suppress(Refusal):
            return [Proposal(joins(names, context))] if len(names.split()) <= 3 and not words.uses("the", "a") else []
    return _payment(words)


def _payment(words: OrderWords) -> list[Proposal]:
    """Cash from one account to another. Whatever follows the sum and the two accounts is the reason."""
    length = _length_of_the_payment(words)
    payment, rest = words.part(0, length), words.part(length)
    if not payment.only(PLAYER, "bank", NUMBER, *_PAYING, "to", "from", "books", "has"):
        return []
    if len(payment.numbers) != 1 or not payment.has(*_PAYING, "to") or not 0 < len(payment.all(PLAYER, "bank")) <= 2:
        return []
    source, target = _payer_and_payee(payment)
    if source == target or rest.has(ASSET, NUMBER, "each", "per share") or rest.denies:
        return []
    reason = re.sub(r'[";]', "", words.line[payment.tokens[-1].end :]).strip(" ,.:-()") or "by hand"
    return [Proposal((HandTransfer(source, target, CASH, payment.numbers[0], reason),))]


def _length_of_the_payment(words: OrderWords) -> int:
    for length in range(words.first(NUMBER) + 1, len(words.tokens)):
        if len(words.part(0, length).all(PLAYER, "bank")) == 2 or words.kind_at(length) in ("and", "for", "because"):
            return length
    return len(words.tokens)


def _payer_and_payee(payment: OrderWords) -> tuple[str, str]:
    first, other, *_ = *map(account_of, payment.all(PLAYER, "bank")), BANK
    for at, token in enumerate(payment):
        if token.kind in (PLAYER, "bank") and payment.kind_at(at - 1) in ("to", "from"):
            named = account_of(token)
            unnamed = other if named == first else first
            return (named, unnamed) if payment.kind_at(at - 1) == "from" else (unnamed, named)
    verbs = [token.kind for token in payment.all(*_PAYING)]
    is_the_object = len(payment.all(PLAYER, "bank")) == 1 and payment.first(*_PAYING) < payment.first(PLAYER, "bank")
    if verbs[-1:] == ["charge"]:
        return (first, other) if is_the_object else (other, first)
    return (other, first) if is_the_object or verbs[-1:] == ["get"] else (first, other)
