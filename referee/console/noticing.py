"""Keeps track of what the host had in front of them as they began a line."""

from time import monotonic

from msgspec.structs import replace

from referee.table.requests import Shown
from referee.tickets.kinds import Ticket

_SECONDS_TO_NOTICE = 0.5  # An entry printed more lately than this is not what the host was looking at.


class Noticed:
    def __init__(self, last_entry: int) -> None:
        self.seen = last_entry
        """The last entry that the host had noticed. `undo` means that one."""
        self.shown = Shown(frozenset(), 0)
        """The tickets and newcomers that they had been shown. `accept` takes only those."""
        self._on_the_screen = self.shown
        self._printed: list[tuple[float, int]] = []  # When phones' entries were printed, and the last one's number.

    def new_prompt(self, last_entry: int, tickets: list[Ticket], follows_news: bool) -> None:
        self.shown = self._on_the_screen = replace(self._on_the_screen, tickets=frozenset(tickets))
        if follows_news:
            self._printed.append((monotonic(), last_entry))
        elif not self._printed or self._printed[-1][1] != last_entry:  # The host has typed `accept` or `rematch`.
            self.own_entry(last_entry)

    def panel_drawn(self) -> None:
        """The panel lists those who ask for a seat as soon as they come."""
        self._on_the_screen = replace(self._on_the_screen, requests_until=monotonic())

    def line_begun(self) -> None:
        self.shown = self._on_the_screen
        while self._printed and monotonic() - self._printed[0][0] > _SECONDS_TO_NOTICE:
            self.seen = self._printed.pop(0)[1]

    def own_entry(self, number: int) -> None:
        self.seen, self._printed = number, []
