"""How figures and names are written."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

# Control characters, line separators and the marks that reorder text on a screen.
UNSAFE = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")

# Letters and symbols that are drawn as blank space.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0\ufffc\U0001d159"
# Those, and accents and the other marks that leave two names looking alike.
_UNSEEN = f"[{_BLANKS}\u0300-\u036f\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]"


def is_visible(text: str) -> bool:
    return any(unicodedata.category(c)[0] in "LNPS" and c not in _BLANKS for c in text)


def dollars(amount: int) -> str:
    return f"${amount:,}" if amount >= 0 else f"-${-amount:,}"


def signed_dollars(amount: int) -> str:
    return f"+{dollars(amount)}" if amount > 0 else dollars(amount)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def ordinal(number: int) -> str:
    ending = "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def listed(items: Iterable[str], joiner: str = "and") -> str:
    *others, last = list(items) or [""]
    return f"{', '.join(others)} {joiner} {last}" if others else last


def named_few(names: Sequence[str], most: int) -> str:
    """As `listed`, but past `most` names the rest are only counted."""
    return listed(names if len(names) <= most else [*names[: most - 1], f"{len(names) - most + 1:,} more"])


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def stopped(text: str) -> str:
    """The text with a full stop. A name such as "Radio Corp." at its end brings its own."""
    return text if text.endswith(".") else f"{text}."


def quoted(name: str) -> str:
    """The name as it must be typed to be read as one word."""
    return f'"{name}"' if re.search(r"[\s,:;=]", name) else name


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """The name without case, accents or punctuation: what two spellings of it share."""
    letters = unicodedata.normalize("NFKD", name).casefold()
    kept = (c for c in letters if unicodedata.category(c)[0] in "LNM" and (c.isascii() or not re.match(_UNSEEN, c)))
    return "".join(kept) or letters
