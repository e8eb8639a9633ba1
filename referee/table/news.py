"""What the host has yet to be told of things that came from phones."""

from collections import deque

from msgspec import Struct

from referee.core.views import Block, Document


class _Item(Struct):
    told: Document
    on_the_panel: bool


class News:
    """Any thread may add to it."""

    def __init__(self) -> None:
        self._items: deque[_Item] = deque()

    def add(self, told: Document, on_the_panel: bool = False) -> None:
        """A terminal leaves out what its panel shows anyway."""
        if told:
            self._items.append(_Item(told, on_the_panel))

    def is_waiting(self) -> bool:
        return bool(self._items)

    def take(self, has_a_panel: bool = False) -> list[Block]:
        items = [self._items.popleft() for _ in range(len(self._items))]
        return [block for item in items if not (has_a_panel and item.on_the_panel) for block in item.told]
