"""Knows whose page is open now, and whose has been open in this sitting."""

from collections.abc import Callable, Mapping
from time import monotonic

from referee.joining.links import Links
from referee.table.table import Table

GONE_AFTER_SECONDS = 3


class Presence:
    """A viewer is a player's id, or `TABLE`. Any thread may ask."""

    def __init__(self, table: Table, links: Links, on_arrival: Callable[[str], None]) -> None:
        """`on_arrival` is given a viewer whose page has just connected."""
        self._table, self._links, self._on_arrival = table, links, on_arrival
        self._gone_at: dict[str, float] = {}  # When each viewer will count as gone, unless their page is heard from.
        self.stepped_away: set[str] = set()  # Those who have left their page, or have yet to follow a rematch.
        links.on_ended.append(self._forget)

    def connected(self) -> set[str]:
        now = monotonic()
        return {viewer for viewer, gone_at in self._gone_at.copy().items() if gone_at > now}

    def have_come(self) -> set[str]:
        """The viewers whose present link has been open at any time in this sitting."""
        return set(self._gone_at.copy())

    def saw(self, token: str, seconds: float = GONE_AFTER_SECONDS) -> bool:
        """Notes that a page is open on this link. A chat's preview of the link never leads here.

        Returns False if the link has ended.
        """
        viewer = self._links.viewer(token)
        if not viewer:
            return False
        now, gone_at = monotonic(), self._gone_at.get(viewer, 0)
        self._gone_at[viewer] = max(gone_at, now + seconds)
        if gone_at <= now:
            with self._table.writing():
                self.stepped_away.discard(viewer)
                self._on_arrival(viewer)
                self._table.changed()
            self._links.claim(token)
        return True

    def inherit(self, old: "Presence", ids: Mapping[str, str]) -> None:
        """A rematch is part of the same sitting. `ids` gives each player's id here, by their id in the old game."""
        for player in old.have_come() & ids.keys():
            self._gone_at[ids[player]] = 0
            self.stepped_away.add(ids[player])

    def _forget(self, viewer: str) -> None:
        self._gone_at.pop(viewer, None)
        self._table.changed()
