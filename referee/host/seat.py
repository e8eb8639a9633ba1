"""`host`: which player the host is, and so whose books their screens hide."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property, partial

from referee.core.sight import Sight
from referee.core.state import TABLE, State
from referee.core.views import Document, Text
from referee.joining.links import Links
from referee.language.grammar import ParseContext, Query, Verb, always, command
from referee.language.words import Words
from referee.record.errors import FileTrouble
from referee.table.table import Table
from referee.tickets.kinds import MoveTicket
from referee.tickets.queue import TicketQueue

_HOST, _OPENED = "host's seat", "opened pages"  # The names of the two settings that are kept with the links.
_NOTE = (
    "Unless the books are open, this screen then hides those of the referee's seats and of players with phones. "
    "That is manners, not secrecy: pipes, `referee show` and exports keep everything."
)


class HostSeat:
    """It is kept with the links and not in the record, so `undo` does not touch it."""

    def __init__(self, table: Table, links: Links, queue: TicketQueue) -> None:
        self._table, self._links, self._queue = table, links, queue

    @cached_property
    def _chosen(self) -> str:
        return self._links.setting(_HOST)

    @cached_property
    def _opened(self) -> frozenset[str]:
        return frozenset(self._links.setting(_OPENED).split())

    @property
    def player(self) -> str | None:
        """None if the host does not play."""
        return self._chosen if self._chosen in self._table.state.names else None

    def note_an_opened_page(self, viewer: str) -> None:
        """A player who has once had their own page keeps that standing when their link is renewed."""
        if viewer != TABLE and viewer not in self._opened:
            self._opened |= {viewer}
            with suppress(FileTrouble):  # The page must open even so.
                self._links.keep_setting(_OPENED, " ".join(self._opened))

    def with_phones(self) -> frozenset[str]:
        """The players whose own page has been opened."""
        senders = {ticket.player for ticket in list(self._queue.store.all.values()) if isinstance(ticket, MoveTicket)}
        return (self._opened | self._links.claimed() | senders) - {TABLE}

    def answers_for(self, player: str) -> bool:
        """Whether the host may agree to an offer that is made to this player."""
        return player == self.player or player not in self.with_phones()

    def sight(self) -> Sight:
        state = self._table.state
        if not self.player or state.finished or state.house["books"] == "open":
            return Sight(is_a_screen=True)
        return Sight(is_a_screen=True, hidden=self.with_phones().union(state.autoplay) - {self.player})

    def inherit(self, old: "HostSeat", ids: Mapping[str, str]) -> None:
        """After a rematch. `ids` gives each player's id here, by their id there."""
        self._chosen = ids.get(old._chosen, "")
        self._opened = frozenset(ids[player] for player in old._opened if player in ids)
        self._links.keep_setting(_HOST, self._chosen)
        self._links.keep_setting(_OPENED, " ".join(self._opened))

    def verb(self) -> Verb[State]:
        return command("host", self._read, "say which player you are", ("host ann", "host none"), always, note=_NOTE)

    def _read(self, words: Words, context: ParseContext[State]) -> Query:
        if words.ended:
            return Query(lambda: [Text(self._in_words(self.player))], "says who the host is")
        player = None if words.take("none") or words.skip("off", "nobody") else context.player(words)
        return Query(partial(self._choose, player), self._in_words(player))

    def _choose(self, player: str | None) -> Document:
        self._links.keep_setting(_HOST, player or "")
        self._chosen = player or ""
        self._table.changed()
        return [Text(self._in_words(player))]

    def _in_words(self, player: str | None) -> str:
        state = self._table.state
        if not player:
            return "The host does not play, and sees everyone's books."
        if state.house["books"] == "open":
            return f"{state.name(player)} is the host. The books are open, so nothing is hidden."
        return f"{state.name(player)} is the host. Rivals with phones, and the referee's seats, are hidden here."
