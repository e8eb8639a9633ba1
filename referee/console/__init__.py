"""The terminal: the prompt, its dialogues, and piped input."""

import gc


def loaded() -> None:
    """Turns garbage collection on, leaving out all that is loaded so far: a long game then causes no long pause."""
    gc.freeze()
    gc.enable()
