"""Whose page is open now."""

from collections.abc import Callable
from time import monotonic

from referee.joining.links import Links
from referee.table.table import Table

GONE_AFTER_SECONDS = 3


class Presence:
    def __init__(self, table: Table, links: Links, on_arrival: Callable[[str], None]) -> None:
        self._table, self._links, self._on_arrival = table, links, on_arrival
        self._until: dict[str, float] = {}  # When each viewer will count as gone, unless heard from again.
        links.on_ended.append(self._forget)

    def connected(self) -> set[str]:
        now = monotonic()
        return {viewer for viewer, until in self._until.copy().items() if until > now}

    def have_come(self) -> set[str]:
        """At any time since this console opened the game."""
        return set(self._until.copy())

    def saw(self, token: str, seconds: float = GONE_AFTER_SECONDS) -> bool:
        """A page is really open on this link, and not just fetched by a chat's preview. False if the link has ended."""
        if not (viewer := self._links.viewer(token)):
            return False
        now, until = monotonic(), self._until.get(viewer, 0)
        self._until[viewer] = max(until, now + seconds)
        if until <= now:
            with self._table.writing():
                self._on_arrival(viewer)
                self._table.changed()
            self._links.claim(token)
        return True

    def _forget(self, viewer: str) -> None:
        self._until.pop(viewer, None)
        self._table.changed()
