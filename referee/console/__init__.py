"""The table's two clients at the host's computer, a terminal and a pipe: keys and drawing, and no policy."""

import gc


def loaded() -> None:
    """Turns garbage collection on, leaving out all that is loaded so far: a long game then causes no long pause."""
    gc.freeze()
    gc.set_threshold(10_000)  # The usual 700 would collect dozens of times while a class is served.
    gc.enable()
