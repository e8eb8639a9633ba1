"""Keys that arrive before their prompt: a paste, with or without the marks that bracket one."""

import re
from collections.abc import Iterable

from prompt_toolkit.input import Input
from prompt_toolkit.input.typeahead import get_typeahead, store_typeahead
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

_LINES_IN_A_LONG_PASTE = 4


def lines_of(text: str) -> list[str]:
    """Splits pasted text into lines. The last one has had no Enter, and may be empty."""
    return re.split(r"\r\n|\r|\n", text)


def is_second_half(key: str) -> bool:
    """Windows' console sends an emoji as two keys, one for each half."""
    return "\udc00" <= key <= "\udfff"


def whole_characters(text: str) -> str:
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")


def stopped_by_ctrl_c(keyboard: Input, pasting: bool) -> list[str] | None:
    """A Ctrl-C waits in line behind a long paste, so this looks ahead for one. Gives the lines that it drops."""
    keys = get_typeahead(keyboard)
    while more := keyboard.read_keys():
        keys += more
    stop = next((at for at, press in enumerate(keys) if press.key == Keys.ControlC), None)
    dropped = lines_of(_text(keys[:stop]))
    if stop is None or not (pasting or len(dropped) > _LINES_IN_A_LONG_PASTE):
        store_typeahead(keyboard, keys)
        return None
    store_typeahead(keyboard, keys[stop + 1 :])
    return dropped


def a_name_follows(waiting: Iterable[KeyPress]) -> bool:
    """Whether the keys that came in with an Enter go on with a list, rather than answer the next question."""
    line = lines_of(_text(waiting).removeprefix("\n"))[0].strip()
    return any(map(str.isalpha, line)) and "=" not in line and line.lower() not in ("y", "n", "yes", "no")


def _text(keys: Iterable[KeyPress]) -> str:
    return "".join(press.data for press in keys if len(press.data) == 1)
