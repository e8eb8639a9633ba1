"""Shows the phones' codes at a terminal, one at a time, and moves on as each phone arrives."""

from __future__ import annotations

from typing import TYPE_CHECKING

from referee.core.rules import Refusal
from referee.core.state import State
from referee.core.views import Block, Document, Text
from referee.hosting import progress
from referee.hosting.codes import ROOM, Codes, Mirror, viewers_name
from referee.hosting.verbs import hosts_verbs
from referee.language.grammar import Verb
from referee.record.errors import FileTrouble

if TYPE_CHECKING:  # The first question of set-up does not wait for the features.
    from referee.sitting.sitting import Sitting
    from referee.tickets.kinds import Ticket


class Phones:
    def __init__(self, sitting: Sitting, mirror: Mirror) -> None:
        self._sitting, self.mirror = sitting, mirror
        self._codes = Codes(sitting, mirror, self._show)
        self._queue: list[str] = []  # Whose code is on the screen, and who comes next.
        self._big = False
        # These three are as they were when the latest code was shown.
        self._connected_before: set[str] = set()
        self._seats_were_free = False
        self._tickets_before: list[Ticket] = []
        self.codes_shown = 0

    @property
    def showing(self) -> str | None:
        """Whose code is on the screen."""
        return self._queue[0] if self._queue else None

    def verbs(self) -> tuple[Verb[State], ...]:
        return hosts_verbs(self._sitting, self.mirror, self._codes)

    def name(self, viewer: str) -> str:
        return viewers_name(self._sitting.state, viewer)

    def _connected(self) -> set[str]:
        return self._sitting.seat_requests.presence.connected()

    def newly_connected(self) -> set[str]:
        """Since the latest code was shown."""
        return self._connected() - self._connected_before

    def has_arrived(self) -> bool:
        """Whether the code on the screen has done its work."""
        if self.showing == ROOM:  # Play can begin on the phones, and the host must then see it.
            has_new_ticket = any(ticket not in self._tickets_before for ticket in self._sitting.queue.waiting())
            return self._everyone_is_in() or not self._sitting.seat_requests.code or has_new_ticket
        return self.showing in self.newly_connected()

    def _everyone_is_in(self) -> bool:
        """A class that types its own names is never known to be complete."""
        seat_requests = self._sitting.seat_requests
        return self._seats_were_free and not seat_requests.missing() and not seat_requests.asking()

    def stop_showing(self) -> None:
        self._queue = []

    def next_code(self) -> list[Block]:
        welcome: list[Block] = []
        if self.showing == ROOM and self._everyone_is_in():
            welcome.append(Text("Everyone is in.", "loud"))
        elif self._queue[0] in self.newly_connected():
            welcome.append(Text(f"Connected: {self.name(self._queue[0])}.", "loud"))
        self._queue = self._queue[1:]
        return [*welcome, *self._code()] if self._queue else welcome

    def same_code(self) -> list[Block]:
        """For when other words have pushed it off the screen."""
        return [] if self.has_arrived() else self._code()

    def larger_code(self) -> list[Block]:
        self._big = True
        return self._code()

    def status(self) -> list[str]:
        return progress.phones(self._sitting, self.mirror)

    def _show(self, viewers: list[str], big: bool, renew: bool) -> Document:
        self._queue, self._big = viewers, big
        return self._code(renew)

    def _code(self, renew: bool = False) -> list[Block]:
        try:
            code = self._codes.code(self._queue[0], self._big, renew)
        except (Refusal, FileTrouble):
            self._queue = []
            raise
        self._connected_before = self._connected()
        self._seats_were_free = bool(self._sitting.seat_requests.missing())
        self._tickets_before = self._sitting.queue.waiting()
        self.codes_shown += 1
        return code
