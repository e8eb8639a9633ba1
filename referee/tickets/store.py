"""Every ticket of one game, and who is muted. They are kept beside the record, in SQLite."""

from collections.abc import Iterable

from msgspec import json
from msgspec.structs import replace

from referee.record.errors import FileTrouble
from referee.record.history import History
from referee.record.side_store import SideStore
from referee.tickets.kinds import AnswerTicket, AnyTicket, Fate, MoveTicket, Offer, Ticket, TicketKey

LONGEST_LINE, LONGEST_ID = 500, 100
MOST_WAITING = 20  # For one player.
MOST_A_MINUTE = 240  # For one link.
_RECENT = 3

# All copies of a game share its rows, whose order is the order of arrival.
_SCHEMA = """
CREATE TABLE IF NOT EXISTS tickets (game TEXT, player TEXT, id TEXT, ticket BLOB, UNIQUE (game, player, id));
CREATE TABLE IF NOT EXISTS muted (game TEXT, player TEXT, PRIMARY KEY (game, player));
"""
_WRITE = "INSERT INTO tickets VALUES (?, ?, ?, ?) ON CONFLICT (game, player, id) DO UPDATE SET ticket = excluded.ticket"


class TicketStore:
    """`keep` notes a change and `commit` stores it. The table is held between the two, so nobody hears of it sooner."""

    def __init__(self, game: str) -> None:
        self._game = game
        self._synced = SideStore("tickets", _SCHEMA)
        self._unsynced = SideStore("tickets", _SCHEMA, survives_a_power_cut=False)
        self._as_stored: dict[TicketKey, Ticket | None] = {}  # Those that have changed since the last commit.
        self.muted: frozenset[str] = frozenset()
        self._index(())

    def load(self) -> None:
        self.muted = frozenset(
            row[0] for row in self._unsynced.read("SELECT player FROM muted WHERE game = ?", self._game)
        )
        rows = self._unsynced.read("SELECT ticket FROM tickets WHERE game = ? ORDER BY rowid", self._game)
        self._index(json.decode(row[0], type=AnyTicket) for row in rows)

    def match_the_record(self, history: History) -> None:
        """Only the record says what was entered: the store may be behind it after a crash, or be another copy's."""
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

    def waiting_verbs(self, player: str) -> set[str]:
        return {verb for one in self.waiting_from(player) if isinstance(one, MoveTicket) for verb in one.verbs}

    def offers_to(self, player: str) -> list[Offer]:
        """Those that wait for this player's answer."""
        offers = (ticket for ticket in self.waiting.values() if isinstance(ticket, Offer))
        return [offer for offer in offers if offer.terms.other == player and not offer.agreed]

    def recent(self, player: str) -> list[Ticket]:
        """The player's last few tickets, and all that concern them and have changed since. The latest is last."""
        return [self.all[key] for key in self._recent.get(player, ())]

    def keep(self, ticket: Ticket) -> None:
        """Notes a new ticket, or a change to one."""
        self._as_stored.setdefault(ticket.key, self.all.get(ticket.key))
        self._file(ticket)

    def commit(self) -> None:
        """If it fails, every change is taken back, but for what is in the record anyway."""
        if not (changed := [self.all[key] for key in self._as_stored]):
            return
        # A power cut can safely lose what the record has, and a refusal that was the ticket's first answer.
        is_safe = all(one.fate is Fate.ENTERED or self._never_waited(one) for one in changed)
        try:
            with (self._unsynced if is_safe else self._synced).writing() as database:
                database.executemany(_WRITE, [(self._game, *ticket.key, json.encode(ticket)) for ticket in changed])
        except FileTrouble:
            self._take_back()
            raise
        self._as_stored = {}

    def set_muted(self, player: str, is_muted: bool) -> None:
        with self._synced.writing() as database:
            database.execute("DELETE FROM muted WHERE game = ? AND player = ?", (self._game, player))
            if is_muted:
                database.execute("INSERT INTO muted VALUES (?, ?)", (self._game, player))
        self.muted = self.muted | {player} if is_muted else self.muted - {player}

    def close(self) -> None:
        self._synced.close()
        self._unsynced.close()

    def _never_waited(self, ticket: Ticket) -> bool:
        return ticket.fate is not Fate.WAITING and not self._as_stored[ticket.key]

    def _take_back(self) -> None:
        lost = {key: was for key, was in self._as_stored.items() if self.all[key].fate is not Fate.ENTERED}
        self._as_stored = {key: was for key, was in self._as_stored.items() if key not in lost}
        self._index([ticket for ticket in (self.all | lost).values() if ticket])

    def _index(self, tickets: Iterable[Ticket]) -> None:
        self.all: dict[TicketKey, Ticket] = {}
        self.waiting: dict[TicketKey, Ticket] = {}  # In order of arrival.
        self.sent: dict[str, list[str]] = {}  # The ids of each player's tickets.
        self.last_entered: dict[str, Ticket] = {}
        self._recent: dict[str, list[TicketKey]] = {}
        for ticket in tickets:
            self._file(ticket)

    def _file(self, ticket: Ticket) -> None:
        key, is_new = ticket.key, ticket.key not in self.all
        self.all[key] = ticket
        if is_new:
            self.sent.setdefault(ticket.player, []).append(ticket.id)
        if isinstance(ticket, AnswerTicket):
            return
        if ticket.fate is Fate.WAITING:
            self.waiting[key] = ticket
        else:
            self.waiting.pop(key, None)
        for player in ticket.concerns:
            if ticket.fate is Fate.ENTERED:
                self.last_entered[player] = ticket
            # Sending shows that a player has read the older ones. Until then, none is dropped that ended together.
            most = _RECENT if is_new and player == ticket.player else 2 * MOST_WAITING
            self._recent[player] = [*(other for other in self._recent.get(player, ()) if other != key), key][-most:]
