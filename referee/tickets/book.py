"""A ticket, and the file that keeps those which are not in the record: the waiting and the refused."""

import os
from collections.abc import Sequence
from contextlib import suppress
from typing import Literal

from msgspec import DecodeError, Struct, json

from referee.record.folder import data_folder
from referee.record.history import History, Moment

Status = Literal["waiting", "entered", "refused"]

LONGEST_LINE, LONGEST_ID = 500, 100
MOST_WAITING = 20  # For one player.
MOST_A_MINUTE = 240  # For one link.
_RECENT = 3


class Ticket(Struct, kw_only=True, omit_defaults=True):
    player: str
    id: str
    line: str
    seal: str = ""  # Of the moment that it was meant for.
    status: Status = "waiting"
    told: str = ""  # What it would do, or why it was refused.
    entries: tuple[int, ...] = ()  # Those that it became.
    other: str = ""  # The player who must agree, if it is an offer.
    terms: str = ""  # What that player was offered. It is entered on these terms or not at all.
    agreed: bool = False
    ended_by: str = ""  # The player who withdrew or declined it.
    questions: int = 0  # The entry that it asks about, if it is a question.
    answers: tuple[str, str] | None = None  # The key of the ticket that it withdraws, agrees to or declines.

    @property
    def key(self) -> tuple[str, str]:
        return self.player, self.id

    @property
    def reference(self) -> str:
        """What `withdraw`, `agree` and `decline` call it. Two players may have chosen the same id."""
        return f"{self.player}/{self.id}"

    @property
    def is_ready(self) -> bool:
        """Whether it waits for the host alone."""
        return self.status == "waiting" and (self.agreed or not self.other)


class TicketBook:
    """Every ticket of one game, in order of arrival. Its file has a line for each change, and the last line counts."""

    def __init__(self, key: str, history: History) -> None:
        self._path = data_folder("tickets") / f"{key}.jsonl"
        self.all: dict[tuple[str, str], Ticket] = {}
        self.by_player: dict[str, list[Ticket]] = {}
        self.recent: dict[str, list[Ticket]] = {}  # Each player's few that were last sent or changed.
        self.waiting: dict[tuple[str, str], Ticket] = {}
        found = self._read()
        # Only the record says what was entered: the file may be behind it after a crash, or be another copy's.
        entered: dict[tuple[str, str], list[int]] = {}
        for moment in history.moments:
            if source := moment.record.header.ticket:
                line = moment.record.header.typed
                recorded = Ticket(player=source.player, id=source.id, line=line, other=source.agreed_by)
                found.setdefault(recorded.key, recorded)
                entered.setdefault(recorded.key, []).append(moment.number)
        for ticket in found.values():
            if ticket.key in entered:
                ticket.status, ticket.entries = "entered", tuple(entered[ticket.key])
            elif ticket.status == "entered" and not (ticket.seal and history.contains(ticket.seal)):
                ticket.status, ticket.told = "refused", "It is not in this copy of the game."
            self._file(ticket)

    def waiting_from(self, player: str) -> list[Ticket]:
        return [ticket for ticket in self.waiting.values() if ticket.player == player]

    def offers_to(self, player: str) -> list[Ticket]:
        """Those that wait for this player's answer."""
        return [ticket for ticket in self.waiting.values() if ticket.other == player and not ticket.agreed]

    def subject_of(self, ticket: Ticket) -> Ticket:
        """A ticket that answers another has no status of its own, and shares that one's."""
        return self.all.get(ticket.answers, ticket) if ticket.answers else ticket

    def refuse(self, ticket: Ticket, told: str) -> None:
        ticket.status, ticket.told = "refused", told
        self.keep(ticket)

    def note_entered(self, ticket: Ticket, moments: Sequence[Moment]) -> None:
        ticket.status, ticket.entries = "entered", tuple(moment.number for moment in moments)
        ticket.seal = moments[-1].seal
        self.keep(ticket)

    def keep(self, ticket: Ticket) -> None:
        """Notes a new ticket, or a change to one."""
        self._file(ticket)
        # Without the file, a ticket that waits is forgotten at a restart. None can be entered twice even so.
        with suppress(OSError), open(self._path, "ab", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(b"\n" + json.encode(ticket))

    def _file(self, ticket: Ticket) -> None:
        if ticket.key not in self.all:
            self.all[ticket.key] = ticket
            self.by_player.setdefault(ticket.player, []).append(ticket)
        others = [other for other in self.recent.get(ticket.player, []) if other is not ticket]
        self.recent[ticket.player] = [*others, ticket][-_RECENT:]
        if ticket.status == "waiting" and not ticket.answers:
            self.waiting[ticket.key] = ticket
        else:
            self.waiting.pop(ticket.key, None)

    def _read(self) -> dict[tuple[str, str], Ticket]:
        found = {}
        with suppress(FileNotFoundError):
            for line in self._path.read_bytes().splitlines():
                with suppress(DecodeError):  # A crash can leave half a line.
                    ticket = json.decode(line, type=Ticket)
                    found[ticket.key] = ticket
        return found
