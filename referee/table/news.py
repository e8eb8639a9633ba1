"""What the host has yet to be told of things that came from phones."""

from collections import deque
from collections.abc import Iterable

from msgspec import Struct

from referee.core.views import Block


class _Item(Struct):
    told: Iterable[Block]
    on_the_panel: bool


class News:
    """Any thread may add to it."""

    def __init__(self) -> None:
        self._items: deque[_Item] = deque()

    def add(self, told: Iterable[Block], on_the_panel: bool = False) -> None:
        """A terminal leaves out what its panel shows anyway. An iterator is not read until the news is taken."""
        if told:
            self._items.append(_Item(told, on_the_panel))

    def is_waiting(self) -> bool:
        return bool(self._items)

    def take(self, has_a_panel: bool = False) -> list[Block]:
        items = [self._items.popleft() for _ in range(len(self._items))]
        return [block for item in items if not (has_a_panel and item.on_the_panel) for block in item.told]
