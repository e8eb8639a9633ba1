"""The latest few things along a chain of entries, found without walking the whole chain each time."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar, cast

from referee.core.steps import Step
from referee.record.history import EntryInForce

Node = TypeVar("Node", bound=Step | EntryInForce)
T = TypeVar("T")


class Latest(Generic[Node, T]):
    """The last few things found along a chain. It looks only at links added since it was last asked."""

    def __init__(self, find: Callable[[Node], Sequence[T]], most: int) -> None:
        self._find: Callable[[Node], Sequence[T]] = find
        self._most = most
        self._known: tuple[Node | None, tuple[T, ...]] = (None, ())

    def __call__(self, head: Node) -> tuple[T, ...]:
        known_head, known = self._known
        found: list[T] = []
        node: Node | None = head
        while node and node is not known_head and len(found) < self._most:
            found += self._find(node)
            node = cast("Node | None", node.previous)
        if node is known_head:
            found += known
        latest = tuple(found[: self._most])
        self._known = head, latest
        return latest
