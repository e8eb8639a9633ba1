"""Keeps a name in Hebrew, Arabic or another right-to-left script from reordering the English around it."""

import re

_LEFT_TO_RIGHT_MARK = "\u200e"  # Unseen, and dropped from any line that is pasted back into the referee.
_LETTER = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
# What may stand between the letters of one name: a space, a joining mark, or the stop after an initial.
_WITHIN_A_NAME = rf"[-. '\u200c\u200d]|(?<!{_LETTER}{_LETTER})\. "
_NAME = rf"{_LETTER}+(?:(?:{_WITHIN_A_NAME}){_LETTER}+)*"  # Slow to compile, and seldom needed.


def is_right_to_left(name: str) -> bool:
    return not name.isascii() and bool(re.search(_LETTER, name))


def kept_in_order(text: str) -> str:
    """Without a mark on each side, such a name draws the figures and the names beside it into its own direction."""
    if not is_right_to_left(text):
        return text
    return re.sub(_NAME, rf"{_LEFT_TO_RIGHT_MARK}\g<0>{_LEFT_TO_RIGHT_MARK}", text)
