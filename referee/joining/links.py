"""Who holds which secret link. Links are kept apart from the game file, where only their owner can read them."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from hashlib import sha256
from secrets import token_urlsafe
from sqlite3 import Connection
from typing import Any

from referee.core.state import TABLE
from referee.joining import migration
from referee.joining.seatings import seating_of, viewer_in
from referee.record.errors import FileTrouble
from referee.record.history import History
from referee.record.side_store import SideStore, Warn

# All copies of a game share its rows. A rematch is another game, whose rows hold the same tokens.
_SCHEMA = """
CREATE TABLE IF NOT EXISTS links (
    game TEXT, seating TEXT, token TEXT NOT NULL, claimed INTEGER NOT NULL,
    PRIMARY KEY (game, seating), UNIQUE (token, game)
);
CREATE TABLE IF NOT EXISTS ended (token TEXT PRIMARY KEY);
CREATE TABLE IF NOT EXISTS settings (game TEXT, name TEXT, value TEXT NOT NULL, PRIMARY KEY (game, name));
"""


class Links:
    """Nothing is cached, because a console that has another copy of the game open may change a link at any time."""

    def __init__(self, game_id: str, history: History, warn: Warn) -> None:
        self._history = history
        self.key = sha256(game_id.encode()).hexdigest()[:32]
        """Identifies the game in the stores beside its record, and in a browser's storage."""
        self.on_ended: list[Callable[[str], None]] = []
        """Each of these is called with the player, or `TABLE`, whose link has just been replaced."""
        self._store = SideStore(
            "links", _SCHEMA, lambda sentence: warn(f"{sentence} `qr join` lets a phone back in."), is_small=True
        )
        self._has_migrated = False

    def token(self, viewer: str, renew: bool = False) -> str:
        """The secret of a player's link, or of the table screen's. Renewing ends the old one in every game."""
        seat = self.key, seating_of(viewer, self._history)
        with self._writing() as store:
            old = store.execute("SELECT token FROM links WHERE game = ? AND seating = ?", seat).fetchone()
            if old and not renew:
                return str(old[0])
            if old:
                store.execute("DELETE FROM links WHERE token = ?", old)
                store.execute("INSERT OR IGNORE INTO ended VALUES (?)", old)
            store.execute("INSERT INTO links VALUES (?, ?, ?, FALSE)", (*seat, token := token_urlsafe(16)))
        if renew:
            for follower in self.on_ended:
                follower(viewer)
        return token

    def viewer(self, token: str) -> str | None:
        """Whose link it is in this copy of the game: a player's id, or `TABLE`."""
        return self.viewers(token).get(token)

    def viewers(self, *tokens: str) -> dict[str, str | None]:
        """The viewer of each token that any copy of the game has given out. It is None if this copy lacks them."""
        query = f"SELECT token, seating FROM links WHERE game = ? AND token IN ({', '.join('?' * len(tokens))})"
        return {token: viewer_in(seating, self._history) for token, seating in self._read(query, self.key, *tokens)}

    def is_from_another_copy(self, token: str) -> bool:
        """Whether the link was given to a latecomer whose joining is not in this record."""
        return self.viewers(token) == {token: None}

    def any_given(self) -> bool:
        """Whether another device may have a link. The table screen's may only have been opened on this computer."""
        seatings = {seating for (seating,) in self._read("SELECT seating FROM links WHERE game = ?", self.key)}
        return bool(seatings - {TABLE} or (seatings and self.setting("host")))

    def claimed(self) -> set[str]:
        """The viewers whose link has been open on a phone, in this sitting or an earlier one."""
        found = self._read("SELECT seating FROM links WHERE game = ? AND claimed", self.key)
        return {viewer for (seating,) in found if (viewer := viewer_in(seating, self._history))}

    def claim(self, token: str) -> None:
        """Notes that a phone has had this link open."""
        if self._read("SELECT 1 FROM links WHERE token = ? AND NOT claimed", token):
            with suppress(FileTrouble), self._writing() as store:  # The phone still gets its page.
                store.execute("UPDATE links SET claimed = TRUE WHERE token = ?", (token,))

    def setting(self, name: str) -> str:
        """A setting that is stored with the links, such as the address that phones use. Empty if it was never set."""
        found = self._read("SELECT value FROM settings WHERE game = ? AND name = ?", self.key, name)
        return found[0][0] if found else ""

    def keep_setting(self, name: str, value: str) -> None:
        if value != self.setting(name):
            with self._writing() as store:
                store.execute("REPLACE INTO settings VALUES (?, ?, ?)", (self.key, name, value))

    def inherit(self, old: "Links", ids: Mapping[str, str]) -> None:
        """Takes over another game's links and settings. `ids` gives each player's id here, by their id there."""
        old._migrate()
        with self._writing() as store:
            store.execute(
                "REPLACE INTO settings SELECT ?, name, value FROM settings WHERE game = ?", (self.key, old.key)
            )
            for there, here in {**ids, TABLE: TABLE}.items():
                store.execute(
                    "REPLACE INTO links SELECT ?, ?, token, claimed FROM links WHERE game = ? AND seating = ?",
                    (self.key, seating_of(here, self._history), old.key, seating_of(there, old._history)),
                )

    def close(self) -> None:
        self._store.close()

    def _read(self, query: str, *values: str) -> list[Any]:
        """Gives no rows if the file cannot be read, so that play goes on. Asking for a code reports the trouble."""
        try:
            self._migrate()
            return self._store.read(query, *values)
        except FileTrouble:
            return []

    @contextmanager
    def _writing(self) -> Iterator[Connection]:
        self._migrate()
        with self._store.writing() as store:
            yield store

    def _migrate(self) -> None:
        if not self._has_migrated:
            migration.move_in(self._store, self.key, self._history)
            self._has_migrated = True
