"""Who holds which secret link. Links are kept apart from the game file, where only their owner can read them."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import datetime
from hashlib import sha256
from pathlib import Path
from secrets import token_urlsafe
from typing import Literal

from msgspec import DecodeError, Struct, json

from referee.core.rules import Refusal
from referee.record.folder import data_folder
from referee.record.history import History
from referee.views.screens import TABLE

Mode = Literal["ask", "auto", "off"]


class Saved(Struct):
    """All copies of a game share this, so a link is filed under a seating, which only one person ever has."""

    tokens: dict[str, str] = {}  # By seating.
    unclaimed: set[str] = set()  # The seatings whose link no phone has had yet.
    host: str = ""
    chosen: bool = False  # The host address was asked for, not found.
    port: int = 0
    tickets: Mode | None = None  # None until the host chooses.
    plain_ids_until: float = 0  # Format 1's release filed a latecomer's link under a bare id. This is when it last did.


class _Known(Struct, frozen=True):
    """The file as it was last read."""

    stamp: tuple[int, ...]
    saved: Saved
    seatings: dict[str, str]  # By token.


class Links:
    def __init__(self, game_id: str, history: History) -> None:
        self.key, self._history = sha256(game_id.encode()).hexdigest()[:32], history
        self._file: Path | None = None
        self._known: _Known | None = None
        self._just_checked = False

    @property
    def saved(self) -> Saved:
        """As it is on disk now: a console on another copy of the game may have changed it."""
        return self._load().saved

    def token(self, viewer: str, renew: bool = False) -> str:
        """The secret of a player's link, or of the table screen's. Renewing it also frees the seat."""
        seating = self._seating(viewer)
        if not renew and seating in self.saved.tokens:
            return self.saved.tokens[seating]
        with self.changing() as saved:
            earlier = saved.tokens.pop(viewer, None) if self._is_filed_plainly(viewer) else None
            if earlier and not renew:
                saved.tokens[seating] = earlier
            elif renew or seating not in saved.tokens:
                saved.tokens[seating] = token_urlsafe(16)
                saved.unclaimed.add(seating)
        return saved.tokens[seating]

    def viewer(self, token: str) -> str | None:
        """Whose link it is in this copy of the game."""
        if not (seating := self._load().seatings.get(token)):
            return None
        viewer = seating.partition("@")[0]
        if seating == self._seating(viewer):
            return viewer
        if seating == viewer and self._is_filed_plainly(viewer):
            with suppress(Refusal):
                self.token(viewer)  # Files it under its seating from now on.
            return viewer
        return None

    def is_claimed(self, viewer: str) -> bool:
        saved, seating = self.saved, self._seating(viewer)
        return self._is_filed_plainly(viewer) or (seating in saved.tokens and seating not in saved.unclaimed)

    def claim(self, viewer: str) -> None:
        """Notes that a phone has the link, so that the room's code no longer offers that seat."""
        if not self.is_claimed(viewer):
            with self.changing() as saved:
                saved.unclaimed.discard(self._seating(viewer))

    def inherit(self, old: "Links", ids: Mapping[str, str]) -> None:
        """Takes over another game's links. `ids` gives each player's id here, by their id there."""
        was = old.saved
        viewers = {old.viewer(token): token for token in was.tokens.values()}
        with self.changing() as saved:
            saved.host, saved.chosen, saved.port, saved.tickets = was.host, was.chosen, was.port, was.tickets
            for there, here in {**ids, TABLE: TABLE}.items():
                if there in viewers:
                    saved.tokens[self._seating(here)] = viewers[there]
                    if not old.is_claimed(there):
                        saved.unclaimed.add(self._seating(here))

    @contextmanager
    def changing(self) -> Iterator[Saved]:
        """Gives what is on disk, to be changed, and writes it back. No other console writes meanwhile."""
        from filelock import FileLock

        path, draft = self._path, self._path.with_suffix(".new")
        try:
            with FileLock(data_folder("locks") / f"links-{self.key}", timeout=5):
                saved = self._read()
                yield saved
                with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
                    file.write(json.encode(saved))
                    file.flush()
                    os.fsync(file.fileno())
                draft.replace(path)
                self._known = None
        except OSError as error:
            raise Refusal(f"The links cannot be saved in {path.parent}: {error.strerror or error}.") from None

    @contextmanager
    def checked_once(self) -> Iterator[None]:
        """For a quick run of questions, such as one for each open page: the disk is asked only at its start."""
        self._load()
        self._just_checked = True
        try:
            yield
        finally:
            self._just_checked = False

    def _seating(self, viewer: str) -> str:
        """A player's id, with the hash of the entry that seated them. Entry 1 is the same in every copy."""
        number = _seated_by(viewer)
        if number == 1:
            return viewer
        moments = self._history.moments
        return f"{viewer}@{moments[number - 1].record.digest.hex()[:32] if number <= len(moments) else ''}"

    def _is_filed_plainly(self, viewer: str) -> bool:
        """Whether a link under this latecomer's bare id can be theirs: it cannot if they were seated after it."""
        number, saved = _seated_by(viewer), self.saved
        if not 1 < number <= len(self._history.moments) or viewer not in saved.tokens:
            return False
        return datetime.fromisoformat(self._history.at(number).record.header.at).timestamp() <= saved.plain_ids_until

    @property
    def _path(self) -> Path:
        self._file = self._file or data_folder("links") / f"{self.key}.json"
        return self._file

    def _load(self) -> _Known:
        """The file is read again only when it has changed."""
        known = self._known
        if known and self._just_checked:
            return known
        try:
            status = self._path.stat()
        except OSError:
            self._known = None
            return _Known((), Saved(), {})
        stamp = status.st_ino, status.st_mtime_ns, status.st_size
        if not known or stamp != known.stamp:
            saved = self._read()
            known = self._known = _Known(stamp, saved, {token: seating for seating, token in saved.tokens.items()})
        return known

    def _read(self) -> Saved:
        try:
            saved = json.decode(self._path.read_bytes(), type=Saved)
            saved.plain_ids_until = saved.plain_ids_until or self._path.stat().st_mtime
        except (FileNotFoundError, DecodeError):
            return Saved(plain_ids_until=-1)
        return saved


def _seated_by(viewer: str) -> int:
    """A player's id begins with the number of the entry that seated them."""
    return 1 if viewer == TABLE else int(viewer.partition(".")[0])
