"""Numbers as people type them: in digits for the grammar, and also in words for table talk and the box's wording."""

import re
from decimal import Decimal

from referee.core import limits
from referee.core.rules import Refusal

_UNITS = "one|two|three|four|five|six|seven|eight|nine"
_TO_NINETEEN = f"zero|{_UNITS}|ten|eleven|twelve|thirteen|fourteen|fifteen|sixteen|seventeen|eighteen|nineteen"
_TENS = "twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety"
NUMBER_WORDS = {word: number for number, word in enumerate(_TO_NINETEEN.split("|"))}
NUMBER_WORDS |= {word: 10 * tens for tens, word in enumerate(_TENS.split("|"), 2)}

_WHOLE = r"(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)"
_DIGITS = rf"{_WHOLE}(?:\.\d+)?"
_SMALL = rf"(?:(?:{_TENS})(?:[ -](?:{_UNITS}))?|{_TO_NINETEEN})(?![\w'])"
_HUNDREDS = rf"(?:(?:(?:{_DIGITS}|{_SMALL}|a)[ -])?hundred\b(?:(?: and)? {_SMALL})?|{_SMALL})"
_THOUSANDS = rf"(?:(?:{_HUNDREDS}|{_DIGITS}|a) (?:thousand|grand)|thousand)\b(?:(?: and)? {_HUNDREDS})?"
FIGURE = rf"\$?(?:{_THOUSANDS}|{_HUNDREDS}|{_DIGITS}(?: ?k\b)?)(?:\$| (?:dollars?|bucks?)\b)?"
"""The pattern of a number or a sum, such as `1,500`, `$1.5k` or `fifteen hundred dollars`."""


def as_number(text: str) -> int | None:
    if not (match := re.fullmatch(rf"\$?({_WHOLE})(?:\.00)?[.$]?", text)):
        return None
    number = int(match[1].replace(",", ""))
    if number > limits.AMOUNT:
        raise Refusal(f"Numbers go up to {limits.AMOUNT:,}.")
    return number


def value_of(figure: str) -> int | None:
    """None if it is not whole, or is past the limit."""
    total = part = Decimal(0)
    for word in re.findall(r"[\d.]+|[a-z]+", figure.casefold().replace(",", "")):
        if word == "hundred":
            part = (part or 1) * Decimal(100)
        elif word in ("thousand", "grand", "k"):
            total, part = total + (part or 1) * 1000, Decimal(0)
        else:
            part += Decimal(word) if word[0].isdigit() else NUMBER_WORDS.get(word, 0)
    total += part
    return int(total) if total <= limits.AMOUNT and total == int(total) else None


def is_in_dollars(figure: str) -> bool:
    return bool(re.search(r"\$|dollar|buck", figure.casefold()))
