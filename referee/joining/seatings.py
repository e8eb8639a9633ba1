"""A link is filed under a seating, because two copies of a game can give one id to different latecomers."""

import re

from referee.core.state import TABLE
from referee.record.history import History


def seated_by(viewer: str) -> int:
    """A player's id begins with the number of the entry that seated them."""
    return 1 if viewer == TABLE else int(viewer.partition(".")[0])


def seating_of(viewer: str, history: History) -> str:
    """A player's id, with the hash of the entry that seated them. Entry 1 is the same in every copy."""
    number = seated_by(viewer)
    return viewer if number == 1 else f"{viewer}@{history.at(number).record.digest.hex()[:32]}"


def viewer_in(seating: str, history: History) -> str | None:
    """The viewer whom a seating stands for. None if this copy of the game lacks that seating."""
    viewer = seating.partition("@")[0]
    if viewer != TABLE and not re.fullmatch(r"[1-9][0-9]*\.[0-9]+", viewer):  # The stored row is damaged.
        return None
    return viewer if seated_by(viewer) <= history.now.number and seating == seating_of(viewer, history) else None
