"""What each of the host's clients has yet to be told, such as things that came from phones."""

from collections import deque
from collections.abc import Callable, Iterable
from threading import Lock

from referee.core.sight import EVERYTHING, Sight
from referee.core.views import Block
from referee.table.requests import CONSOLE, Client

_MOST_KEPT_FOR_A_PAGE = 50  # A page may stay closed for the whole game.


class _Item:
    def __init__(self, told: Iterable[Block], on_the_panel: bool) -> None:
        self._told, self.on_the_panel, self._lock = told, on_the_panel, Lock()

    def blocks(self) -> list[Block]:
        """An iterator is put into words by the first client to read it, and kept for the others."""
        with self._lock:
            self._told = blocks = list(self._told)
            return blocks


class News:
    """Any thread may add to it."""

    def __init__(self, sight: Callable[[], Sight] = lambda: EVERYTHING) -> None:
        self._sight = sight
        self._unread: dict[Client, deque[_Item]] = {CONSOLE: deque()}

    def follow(self, client: Client) -> None:
        """Keeps the news for this page from now on."""
        self._unread.setdefault(client, deque(maxlen=_MOST_KEPT_FOR_A_PAGE))

    def unfollow(self, client: Client) -> None:
        self._unread.pop(client, None)

    def add(self, told: Iterable[Block], on_the_panel: bool = False, *, but: Client | None = None) -> None:
        """`on_the_panel` marks what a terminal's panel and a page show anyway. `but` has been told already."""
        if told:
            item = _Item(told, on_the_panel)
            for client, unread in self._unread.copy().items():
                if client != but:
                    unread.append(item)

    def add_for_the_console(self, told: list[Block]) -> None:
        """For what a page shows in a place of its own, such as a ticket that waits."""
        if told and (unread := self._unread.get(CONSOLE)) is not None:
            unread.append(_Item(told, on_the_panel=False))

    def drop_for_pages(self) -> None:
        """A page shows its news as things that stand, which may be untrue of any from before a correction."""
        for client, unread in self._unread.copy().items():
            if client.is_a_page:
                unread.clear()

    def put_back(self, told: list[Block], client: Client) -> None:
        """For news that was taken for a reply that then failed."""
        if told and client in self._unread:
            self._unread[client].appendleft(_Item(told, on_the_panel=False))

    def is_waiting(self, client: Client = CONSOLE) -> bool:
        return bool(self._unread.get(client))

    def take(self, has_a_panel: bool = False, client: Client = CONSOLE) -> list[Block]:
        return [block for item in self.take_each(has_a_panel, client) for block in item]

    def take_each(self, has_a_panel: bool, client: Client) -> list[list[Block]]:
        unread = self._unread.get(client, deque())
        items = [unread.popleft() for _ in range(len(unread))]
        sight = self._sight() if has_a_panel and items else EVERYTHING
        return [sight.worded(item.blocks()) for item in items if not (has_a_panel and item.on_the_panel)]
