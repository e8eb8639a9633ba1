"""Says that the entries being made come from a host's page, so that the record can say so too."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from msgspec import UNSET, UnsetType

_request: ContextVar[str | UnsetType] = ContextVar("request", default=UNSET)


@contextmanager
def sent_from_a_page(request: str) -> Iterator[None]:
    """`request` tells this line from all others, so that one that is sent again after a crash is recognised."""
    earlier = _request.set(request)
    try:
        yield
    finally:
        _request.reset(earlier)


def page_request() -> str | UnsetType:
    return _request.get()
