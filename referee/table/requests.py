"""A line from the host, with the client that sent it and what that client had shown them."""

from collections.abc import Hashable
from math import inf

from msgspec import Struct

from referee.core.conversation import Conversation


class Client(Struct, frozen=True):
    """One of the host's ways in. Each has its own place in the news."""

    name: str
    is_a_page: bool = False


CONSOLE = Client("console")
"""The terminal or the pipe, of which a sitting has at most one."""


class Shown(Struct, frozen=True):
    """What waited on the host's screen as they began a line. `accept` and `decline` take nothing else."""

    tickets: frozenset[Hashable] | None = None  # None in a pipe, which is shown everything.
    requests_until: float = inf  # When those who ask for a seat were last listed, on the monotonic clock.


class Request(Struct, frozen=True):
    """A line from a player's phone is no request. It goes to `Sitting.queue`."""

    line: str
    conversation: Conversation | None = None  # None from a pipe, where nothing can be asked.
    seen: int | None = None  # The last entry that the host had in front of them. None means the latest.
    shown: Shown = Shown()
    client: Client = CONSOLE
