"""What the repairs that stand have done to each entry."""

from typing import NamedTuple

from referee.core.entries import Entry
from referee.record.history import Moment


class Fate(NamedTuple):
    entry: Entry | None  # As it now stands. There is none if it was struck or dropped.
    last_by: int  # The latest repair that changed its words or its outcome.
    reworded_by: int  # If its words are no longer its first, the repair that gave it these or took it out.


def fates(moment: Moment) -> dict[int, Fate]:
    """By number, for each entry that a standing repair has put in, changed or taken out."""
    found: dict[int, Fate] = {}
    for repair in reversed(list(moment.last_in_force.stack())):
        for marker, _ in repair.record.outcomes:
            earlier = found.get(marker.number)
            reworded_by = earlier.reworded_by if earlier and earlier.entry == marker.entry else repair.number
            found[marker.number] = Fate(marker.entry, repair.number, reworded_by)
    return found
