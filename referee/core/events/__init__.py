"""Events: what followed from an entry. Each holds its numbers and its rule's id, never prose."""

from referee.core.events.base import BY_HAND, DEAL, EDITION, Event, Moved, Thrown
from referee.core.events.shared import (
    SHARED_EVENTS,
    AutoplaySet,
    Copied,
    Finished,
    Grouped,
    HandTransferred,
    MarkedInvented,
    Noted,
    Renamed,
    Seated,
    Started,
    Surrendered,
    Titled,
    WentOut,
)

__all__ = [
    "BY_HAND",
    "DEAL",
    "EDITION",
    "SHARED_EVENTS",
    "AutoplaySet",
    "Copied",
    "Event",
    "Finished",
    "Grouped",
    "HandTransferred",
    "MarkedInvented",
    "Moved",
    "Noted",
    "Renamed",
    "Seated",
    "Started",
    "Surrendered",
    "Thrown",
    "Titled",
    "WentOut",
]
