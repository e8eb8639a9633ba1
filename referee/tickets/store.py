"""Every ticket of one game, and who is muted. They are kept beside the record, in SQLite."""

from collections.abc import Iterable
from zlib import crc32

from msgspec import DecodeError, json
from msgspec.structs import replace

from referee.core.text import counted
from referee.record.errors import FileTrouble
from referee.record.history import History
from referee.record.side_store import SideStore, Warn
from referee.tickets.kinds import AnswerTicket, AnyTicket, Fate, MoveTicket, Offer, QuestionTicket, Ticket, TicketKey

LONGEST_LINE, LONGEST_ID = 500, 100
MOST_WAITING = 20  # For one player.
MOST_A_MINUTE = 240  # For one link.
_RECENT = 3  # How many of a player's tickets stay on their page when they send another.

# All copies of a game share its rows, whose order is the order of arrival.
_SCHEMA = """
CREATE TABLE IF NOT EXISTS tickets (game TEXT, player TEXT, id TEXT, ticket BLOB, UNIQUE (game, player, id));
CREATE TABLE IF NOT EXISTS muted (game TEXT, player TEXT, PRIMARY KEY (game, player));
CREATE TABLE IF NOT EXISTS damaged (game TEXT, ticket BLOB);
"""
_READ = "SELECT rowid, player, id, CAST(IFNULL(ticket, '') AS BLOB) FROM tickets WHERE game = ? ORDER BY rowid"
_WRITE = "INSERT INTO tickets VALUES (?, ?, ?, ?) ON CONFLICT (game, player, id) DO UPDATE SET ticket = excluded.ticket"


class TicketStore:
    """`stage` notes a change in memory, and `commit` stores it. The caller holds the table's lock across both."""

    def __init__(self, game: str, warn: Warn) -> None:
        self._game, self._warn = game, warn
        self._database = SideStore("tickets", _SCHEMA, warn)
        self._as_stored: dict[TicketKey, Ticket | None] = {}  # What the disk has of each changed ticket.
        self.muted: frozenset[str] = frozenset()
        self._index(())

    def load(self) -> None:
        muted = self._database.read("SELECT player FROM muted WHERE game = ?", self._game)
        self.muted = frozenset(player for (player,) in muted)
        tickets = {
            row: _unpacked(stored, (player, id)) for row, player, id, stored in self._database.read(_READ, self._game)
        }
        whole = {ticket.key: ticket for ticket in tickets.values() if ticket}
        self._index(one for one in whole.values() if not isinstance(one, AnswerTicket) or one.subject in whole)
        if damaged := [(row,) for row, ticket in tickets.items() if not ticket]:
            self._set_aside(damaged)

    def _set_aside(self, rows: list[tuple[int]]) -> None:
        self._warn(
            f"The referee has set aside {counted(len(rows), 'damaged ticket')}. The game itself is whole. "
            "A player whose ticket was still waiting must send it again."
        )
        with self._database.writing() as database:
            database.executemany("INSERT INTO damaged SELECT game, ticket FROM tickets WHERE rowid = ?", rows)
            database.executemany("DELETE FROM tickets WHERE rowid = ?", rows)

    def match_the_record(self, history: History) -> None:
        """Takes from the record which tickets were entered. After a crash, or in another copy, the store differs."""
        tickets = self.all.copy()
        entered: dict[TicketKey, list[int]] = {}
        for moment in history.moments:
            if source := moment.record.header.ticket:
                recorded = MoveTicket(player=source.player, id=source.id, line=moment.record.header.typed)
                tickets.setdefault(recorded.key, recorded)
                entered.setdefault(recorded.key, []).append(moment.number)
        for key, ticket in tickets.items():
            if key in entered:
                tickets[key] = replace(ticket, fate=Fate.ENTERED, entries=tuple(entered[key]))
            elif ticket.fate is Fate.ENTERED and not history.contains(ticket.seal):
                tickets[key] = ticket.ended(Fate.NOT_IN_THIS_COPY)
        self._index(tickets.values())

    def waiting_from(self, player: str) -> list[Ticket]:
        return [ticket for ticket in self.waiting.values() if ticket.player == player]

    def ready_for(self, player: str) -> list[Ticket]:
        """The player's moves, and the agreed offers to or from them, that lack only the host's `accept`."""
        return [ticket for ticket in self.waiting.values() if player in ticket.concerns and ticket.is_ready_to_accept]

    def questions_from(self, player: str) -> list[QuestionTicket]:
        """Whether they wait or have ended, oldest first."""
        return list(self._questions.get(player, {}).values())

    def offers_to(self, player: str) -> list[Offer]:
        """The offers that wait for this player's answer."""
        offers = (ticket for ticket in self.waiting.values() if isinstance(ticket, Offer))
        return [offer for offer in offers if offer.terms.other == player and not offer.agreed]

    def recent(self, player: str) -> list[Ticket]:
        """The player's last few tickets, and all that concern them and have changed since. The latest is last."""
        return [self.all[key] for key in self._recent.get(player, ())]

    def stage(self, ticket: Ticket) -> None:
        """Notes a new ticket, or a change to one, in memory. Only `commit` reaches the disk."""
        self._as_stored.setdefault(ticket.key, self.all.get(ticket.key))
        self._add_to_the_index(ticket)

    def commit(self) -> None:
        """If storing fails, every change is taken back, except that a ticket in the record stays entered."""
        if not (changed := [self.all[key] for key in self._as_stored]):
            return
        # No sync is needed for a ticket that the record has anyway, or for one that was refused as it came.
        is_safe = all(one.fate is Fate.ENTERED or self._never_waited(one) for one in changed)
        try:
            with self._database.writing(survives_a_power_cut=not is_safe) as database:
                database.executemany(_WRITE, [(self._game, *ticket.key, _packed(ticket)) for ticket in changed])
        except FileTrouble:
            self._take_back()
            raise
        self._as_stored = {}

    def set_muted(self, player: str, is_muted: bool) -> None:
        with self._database.writing() as database:
            database.execute("DELETE FROM muted WHERE game = ? AND player = ?", (self._game, player))
            if is_muted:
                database.execute("INSERT INTO muted VALUES (?, ?)", (self._game, player))
        self.muted = self.muted | {player} if is_muted else self.muted - {player}

    def close(self) -> None:
        self._database.close()

    def _never_waited(self, ticket: Ticket) -> bool:
        return ticket.fate is not Fate.WAITING and not self._as_stored[ticket.key]

    def _take_back(self) -> None:
        lost = {key: was for key, was in self._as_stored.items() if self.all[key].fate is not Fate.ENTERED}
        self._as_stored = {key: was for key, was in self._as_stored.items() if key not in lost}
        self._index([ticket for ticket in (self.all | lost).values() if ticket])

    def _index(self, tickets: Iterable[Ticket]) -> None:
        """Replaces all that is in memory with these tickets."""
        self.all: dict[TicketKey, Ticket] = {}
        self.waiting: dict[TicketKey, Ticket] = {}  # In order of arrival.
        self.sent: dict[str, list[str]] = {}  # The ids of each player's tickets.
        self.last_entered: dict[str, Ticket] = {}
        self._recent: dict[str, list[TicketKey]] = {}
        self._questions: dict[str, dict[str, QuestionTicket]] = {}  # By player, and then by id.
        for ticket in tickets:
            self._add_to_the_index(ticket)

    def _add_to_the_index(self, ticket: Ticket) -> None:
        key, is_new = ticket.key, ticket.key not in self.all
        self.all[key] = ticket
        if is_new:
            self.sent.setdefault(ticket.player, []).append(ticket.id)
        if isinstance(ticket, AnswerTicket):
            return
        if isinstance(ticket, QuestionTicket):
            self._questions.setdefault(ticket.player, {})[ticket.id] = ticket
        if ticket.fate is Fate.WAITING:
            self.waiting[key] = ticket
        else:
            self.waiting.pop(key, None)
        for player in ticket.concerns:
            if ticket.fate is Fate.ENTERED:
                self.last_entered[player] = ticket
            # A player who sends a new ticket has seen the older notices. Until then, all of them are kept.
            most = _RECENT if is_new and player == ticket.player else 2 * MOST_WAITING
            self._recent[player] = [*(other for other in self._recent.get(player, ()) if other != key), key][-most:]


def _packed(ticket: Ticket) -> bytes:
    """A checksum follows on a second line, since one spoiled digit could otherwise make a different order."""
    text = json.encode(ticket)
    return b"%s\n%d" % (text, crc32(text))


def _unpacked(stored: bytes, key: TicketKey) -> Ticket | None:
    """None if it is damaged. A ticket that version 0.3 stored has no checksum."""
    text, has_a_checksum, checksum = stored.partition(b"\n")
    if has_a_checksum and checksum != b"%d" % crc32(text):
        return None
    try:
        ticket: Ticket = json.decode(text, type=AnyTicket)
    except (DecodeError, UnicodeDecodeError):
        return None
    return ticket if ticket.key == key else None
