"""A ticket, and the file that keeps those which are not in the record: the waiting and the refused."""

import os
from contextlib import suppress
from typing import Literal

from msgspec import DecodeError, Struct, json

from referee.record.folder import data_folder
from referee.record.history import History

Status = Literal["waiting", "entered", "refused"]

LONGEST_LINE, LONGEST_ID = 500, 100
MOST_WAITING = 20  # For one player.
MOST_A_MINUTE = 240  # For one link.


class Ticket(Struct, kw_only=True, omit_defaults=True):
    player: str
    id: str
    line: str
    seal: str = ""  # Of the moment that it was meant for.
    status: Status = "waiting"
    told: str = ""  # What it would do, or why it was refused.
    entries: tuple[int, ...] = ()  # Those that it became.
    other: str = ""  # The player who must agree, if it is an offer.
    agreed: bool = False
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


class Receipt(Struct, frozen=True):
    """What a phone is told of a ticket."""

    status: Status
    entry: int | None
    told: str


class TicketBook:
    """Every ticket of one game, in order of arrival. Its file has a line for each change, and the last line counts."""

    def __init__(self, key: str, history: History) -> None:
        self._path = data_folder("tickets") / f"{key}.jsonl"
        self.all: dict[tuple[str, str], Ticket] = {}
        self.by_player: dict[str, list[Ticket]] = {}
        self.waiting: dict[tuple[str, str], Ticket] = {}
        found = self._read()
        # Only the record says what was entered: the file may be behind it after a crash, or be another copy's.
        entered: dict[tuple[str, str], list[int]] = {}
        for moment in history.moments:
            if source := moment.record.header.ticket:
                entered.setdefault(key_ := (source.player, source.id), []).append(moment.number)
                line = moment.record.header.typed
                found.setdefault(key_, Ticket(player=source.player, id=source.id, line=line, other=source.agreed_by))
        for ticket in found.values():
            if ticket.key in entered:
                ticket.status, ticket.entries = "entered", tuple(entered[ticket.key])
            elif ticket.status == "entered" and not (ticket.seal and history.contains(ticket.seal)):
                ticket.status, ticket.told = "refused", "It is not in this copy of the game."
            self._file(ticket)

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
