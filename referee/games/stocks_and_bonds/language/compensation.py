"""Reads a compensation in full, as a transcript has it. A host asks for one by ending `amend` with `compensate`."""

from msgspec.structs import replace

from referee.core.entries import Roll
from referee.core.rules import Refusal
from referee.games.stocks_and_bonds.language.cards import read_card
from referee.games.stocks_and_bonds.rules.entries import Compensate, Draw
from referee.games.stocks_and_bonds.rules.state import STOCKS, Market
from referee.language.grammar import ParseContext
from referee.language.numbers import as_number
from referee.language.shared import read_roll
from referee.language.words import Words


def read_compensation(words: Words, context: ParseContext[Market]) -> Compensate:
    if not words.skip("year"):
        raise Refusal(
            "The referee works out the sums.",
            "compensation",
            "Give the throw or card as it should have been, as in `amend 9 roll 5 compensate`.",
        )
    year = words.number("the year")
    throw = words.need("market", "calculator", "card")
    stock = words.name(STOCKS, "a stock or `roll`") if throw == "calculator" and words.peek() != "roll" else ""
    should_be = _should_be(throw, words, context)
    sums: dict[str, int] = {}
    while words.skip(":", ","):
        player = context.player(words)
        sums[player] = sums.get(player, 0) + _signed_sum(words)
    return Compensate(year, throw, stock, should_be, tuple((player, sum_) for player, sum_ in sums.items() if sum_))


def _should_be(throw: str, words: Words, context: ParseContext[Market]) -> Roll | Draw:
    """The throw or card, which runs up to the colon before the sums."""
    if throw != "card":
        words.need("roll")
    colon = next((at for at in range(words.at, len(words.items)) if words.items[at].key == ":"), len(words.items))
    own_words = replace(words, items=words.items[:colon])
    if own_words.take_last("random"):
        raise Refusal("Type the throw or card as it should have been.", "compensation")
    entry = (
        read_card(own_words, replace(context, conversation=None)) if throw == "card" else read_roll(own_words, context)
    )
    own_words.end()
    words.at = colon
    return entry


def _signed_sum(words: Words) -> int:
    sign, digits = words.peek()[:1], words.peek()[1:]
    if sign not in ("+", "-") or (amount := as_number(digits)) is None:
        raise words.expected("a sum with its sign, such as `+120`")
    words.at += 1
    return amount if sign == "+" else -amount
