"""One browser's request for a seat, and what the host is told of it."""

from time import monotonic

from msgspec import Struct, field

from referee.core.text import quoted
from referee.core.views import Text


class Newcomer(Struct, eq=False):
    """It waits until the host gives it a `token` or a `refusal`."""

    name: str
    seat: str = ""  # The id of the player whom they say they are. Empty if they ask for a new seat.
    must_be_named: bool = False  # The seat was in use in this sitting, so a bare `accept` passes it over.
    arrived: float = field(default_factory=monotonic)
    token: str = ""  # The secret of the link that they were given. It stays the same if that link is replaced.
    refusal: str = ""

    @property
    def is_waiting(self) -> bool:
        return not (self.token or self.refusal)

    def asks(self) -> str:
        if not self.seat:
            return f"{self.name} asks to join."
        in_use = ", which was in use just now" if self.must_be_named else ""
        return f"A phone asks for {self.name}'s seat{in_use}."


def waits(newcomer: Newcomer) -> Text:
    if newcomer.must_be_named:
        return Text(
            newcomer.asks(), "loud", to_type=f"If it really is {newcomer.name}'s, `accept {quoted(newcomer.name)}`."
        )
    return Text(newcomer.asks(), to_type="`accept` lets them in.")


def asked_for_twice(name: str) -> Text:
    advice = f"`qr {quoted(name)} new` shows a code for the right one."
    return Text(f"More than one phone asks for {name}'s seat, so neither is let in.", "loud", to_type=advice)
