"""The two clients at the host's computer, a terminal and a pipe. They read keys and draw, and decide nothing."""

import gc


def loaded() -> None:
    """Turns garbage collection on. It skips all that is loaded so far, so that a long game causes no long pause."""
    gc.freeze()
    gc.set_threshold(10_000)  # The usual 700 would collect dozens of times while a class is served.
    gc.enable()
