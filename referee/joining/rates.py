"""Counts how often something has happened lately."""

from collections import deque
from time import monotonic

_MINUTE = 60


class Rate:
    """A limit on how often each sender may do one thing in a minute."""

    def __init__(self, most_a_minute: int) -> None:
        self._most = most_a_minute
        self._times: dict[str, deque[float]] = {}

    def has_reached_the_limit(self, who: str) -> bool:
        """Whether this sender has reached the limit."""
        times = self._times.get(who, deque())
        return len(times) == self._most and monotonic() - times[0] < _MINUTE

    def count(self, who: str) -> None:
        self._times.setdefault(who, deque(maxlen=self._most)).append(monotonic())
