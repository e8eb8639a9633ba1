"""Tells chat beside an order from words that could change it, by where they stand and not by what they are.

"Bob feels lucky, he takes 10" is an order. "Bob is afraid to take 10" and "Bob takes 10 someday" are not.
"""

import re
from collections.abc import Iterator

from referee.language.speech.kinds import Kinds
from referee.language.speech.order_words import ASSET, NUMBER, PLAYER, UNKNOWN, OrderWords

_NAMED: Kinds = (PLAYER, ASSET, NUMBER)
_TRADING: Kinds = ("buy", "sell", "trade", "get", "spend")
_STOP = re.compile(r"[.:!()]|\s[-—]\s")


def may_change_the_order(words: OrderWords) -> bool:
    *earlier, last = parts = list(clauses(words))
    if last.has(UNKNOWN) and last.only(UNKNOWN) and earlier and earlier[-1].has(*_TRADING):
        return True  # An afterthought: "Bob buys 10 Metro, in theory".
    return any(_may_change(clause) for clause in parts if clause.has(UNKNOWN) and clause.has(*_NAMED))


def _may_change(clause: OrderWords) -> bool:
    verb = clause.first(*_TRADING, "give", "pay", "roll", "up", "down")
    if clause.has("not"):
        return False  # A denial is weighed by whatever reads the line.
    if not clause.kind_at(verb):  # The unknown word is the verb: "Bob hides 10 Shady".
        return clause.is_shaped("player (unknown )+(own )?(number |asset )+")
    if clause.kind_at(verb) in ("up", "down") and not clause.part(0, verb).has(ASSET):
        return False  # "Write down 10 Growth"
    if clause.part(0, verb).has(UNKNOWN):
        return True
    # After the goods, only a reason is harmless.
    goods_end = max(at + 1 for at, term in enumerate(clause) if term.kind in _NAMED)
    tail = clause.part(goods_end)
    return clause.has(*_TRADING) and goods_end > verb and tail.part(0, tail.first("for", "to")).has(UNKNOWN)


def clauses(words: OrderWords) -> Iterator[OrderWords]:
    """Each begins at a stop, or with its "and", comma or "because"."""
    start = 0
    for at, term in enumerate(words.tokens[1:], 1):
        if term.kind in ("and", "because") or _STOP.search(words.line, words.tokens[at - 1].end, term.start):
            yield words.part(start, at)
            start = at
    yield words.part(start)
