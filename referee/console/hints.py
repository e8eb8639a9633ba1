"""Adds the console's own keys to what the rules say can be typed."""

from referee.core.waiting import Waiting


def hint_for(waiting: Waiting) -> str:
    enter = f"Enter {waiting.default_does}." if waiting.default else ""
    tab = f"Tab suggests {waiting.suggests}." if waiting.suggests else ""
    return " ".join(filter(None, (enter, waiting.hint, tab)))
