"""`rename OLD NEW`, which corrects a stock's name in every line of an edition."""

import re

from referee.box.edition import Edition
from referee.core import limits
from referee.core.rules import Refusal
from referee.core.text import quoted
from referee.language.words import Words


def with_a_stock_renamed(edition: Edition, line: str) -> tuple[Edition, str]:
    """The new edition, and the line in full."""
    words = Words.of(line)
    words.skip("rename")
    words.skip("stock")
    words.usage = "For example: rename acme Apex Copper"
    stocks = edition.state.assets()
    stock = words.name(stocks, "a stock")
    words.skip("to")
    old = next(named.name for named in stocks if named.id == stock)
    new = words.text("its new name", limits.NAME)
    whole_name = re.compile(rf"(?<!\w){re.escape(old)}(?!\w)")
    texts = [whole_name.sub(lambda _: new, line.text) if line.lesson else line.text for line in edition.lines]
    renamed = Edition.read(edition.grammar, texts)
    # A built-in stock is in no line of its own, and one name may be part of another.
    names = {named.id: named.name for named in stocks} | {stock: new}
    if {named.id: named.name for named in renamed.state.assets()} != names:
        raise Refusal(
            f"{old} cannot be renamed to {new}.", instead="Only a stock that you taught can take a free name."
        )
    return renamed, f"rename {quoted(old)} {quoted(new)}"
