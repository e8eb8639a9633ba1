"""What a game file holds besides the games' own events."""

from typing import Any, Generic

from msgspec import UNSET, Struct, UnsetType, field

from referee.core.entries import E, Entry
from referee.core.events import Event


class Marker(Struct, frozen=True, gc=False, tag_field="type"):
    pass


class Opened(Marker, frozen=True, tag="opened"):
    """The first row. It says which game's events follow."""

    game: str
    id: str


class Sealed(Marker, frozen=True, tag="sealed"):
    """Ends an entry."""

    hash: str


class FromPhone(Struct, frozen=True):
    """The ticket that an entry came from."""

    player: str
    id: str
    accepted: bool  # By the host. Otherwise it went in by itself, under `tickets auto`.
    agreed_by: str = ""  # The other player, if it was an offer.


class Entered(Marker, Generic[E], frozen=True, tag="entered"):
    """Begins an entry. Its events follow."""

    number: int
    at: str
    typed: str
    canonical: str = field(name="said")  # The entry in full.
    rules: int
    entry: E
    ticket: FromPhone | UnsetType = UNSET
    by_referee: bool | UnsetType = UNSET  # The move of a seat that the referee plays.
    from_page: str | UnsetType = UNSET  # The request that it came by, if that was from a host's page.


class Reruled(Marker, Generic[E], frozen=True, tag="reruled"):
    """Within a repair, begins the new outcome of an entry. Without an entry, it no longer stands."""

    number: int
    canonical: str = field(name="said")  # The entry in full.
    entry: E | None


Outcome = tuple[Reruled[Any], tuple[Event, ...]]


class Record(Struct):
    """One entry as it is stored."""

    header: Entered[Entry]
    events: tuple[Event, ...] = ()
    outcomes: tuple[Outcome, ...] = ()
    digest: bytes = b""  # The hash chain up to and including it, once it is stored.

    def rows(self) -> list[Marker | Event]:
        rows: list[Marker | Event] = [self.header, *self.events]
        for marker, events in self.outcomes:
            rows += [marker, *events]
        return rows
