"""The host's own links, and how another device comes by one.

A pairing code may be on a projector, so scanning it only gives a device a number. The host's own device is the one
whose number the host can read.
"""

from contextlib import suppress
from hmac import compare_digest
from secrets import choice, token_urlsafe
from threading import Lock
from time import monotonic

from referee.core.rules import Refusal
from referee.record.errors import FileTrouble
from referee.record.side_store import SideStore, Warn

CODE_SECONDS = 120
MOST_ASKING = 60  # With few numbers in use, a mistyped one is unlikely to be somebody's.
_NUMBERS = range(1000, 10000)
_SCHEMA = """
CREATE TABLE IF NOT EXISTS hosts (token TEXT PRIMARY KEY, is_paired INTEGER NOT NULL);
CREATE TABLE IF NOT EXISTS settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
"""


class Pairing:
    """The links belong to this computer and not to a game, so they outlast a rematch and a restart."""

    def __init__(self, warn: Warn) -> None:
        self._store = SideStore("hosts", _SCHEMA, warn, is_small=True)
        self._lock = Lock()
        self._secret, self._ends = "", 0.0
        self._asking: dict[str, int] = {}  # The number of each device that has opened the code, by its link's token.

    def own_token(self) -> str:
        """For the browser on this computer. `pair off` leaves it working."""
        with self._store.writing() as store:
            if found := store.execute("SELECT token FROM hosts WHERE NOT is_paired").fetchone():
                return str(found[0])
            store.execute("INSERT INTO hosts VALUES (?, FALSE)", (token := token_urlsafe(16),))
        return token

    def is_a_hosts(self, token: str) -> bool:
        """Raises if the store cannot be read. A page then tries again, and is not told that its link has ended."""
        return bool(self._store.read("SELECT 1 FROM hosts WHERE token = ?", token))

    def is_a_paired_devices(self, token: str) -> bool:
        return bool(self._store.read("SELECT 1 FROM hosts WHERE token = ? AND is_paired", token))

    def devices(self) -> int:
        """How many are paired."""
        return len(self._read("SELECT 1 FROM hosts WHERE is_paired"))

    def new_code(self) -> str:
        """Gives its secret. Any earlier code ends."""
        with self._lock:
            self._secret, self._ends, self._asking = token_urlsafe(16), monotonic() + CODE_SECONDS, {}
            return self._secret

    def admits(self, secret: str) -> bool:
        return monotonic() < self._ends and compare_digest(secret.encode(), self._secret.encode())

    def ask(self, secret: str) -> str | None:
        """Gives a device the token of a link that only shows its number. None if the code has ended."""
        with self._lock:
            if not self.admits(secret):
                return None
            if len(self._asking) >= MOST_ASKING:
                raise Refusal("Too many devices have opened this code. Ask for a new one, where only you can see it.")
            taken = set(self._asking.values())
            self._asking[token := token_urlsafe(16)] = choice([number for number in _NUMBERS if number not in taken])
            return token

    def number_of(self, token: str) -> int | None:
        with self._lock:
            return self._asking.get(token) if monotonic() < self._ends else None

    def pair(self, number: int) -> None:
        with self._lock:
            if monotonic() >= self._ends:
                raise Refusal("No pairing code is open. Each lasts two minutes.", instead="`pair` shows a new one.")
            if not (token := next((token for token, its in self._asking.items() if its == number), None)):
                raise Refusal(f"No device shows {number}.", instead="Give the number that your own device shows.")
            with self._store.writing() as store:
                store.execute("INSERT INTO hosts VALUES (?, TRUE)", (token,))
            self._ends = 0

    def unpair_all(self) -> int:
        """Gives how many there were. An open code ends too."""
        with self._lock, self._store.writing() as store:
            self._ends = 0
            return store.execute("DELETE FROM hosts WHERE is_paired").rowcount

    def setting(self, name: str) -> str:
        """Something that the host's links depend on, such as their port. It is empty until it has been kept."""
        found = self._read("SELECT value FROM settings WHERE name = ?", name)
        return found[0][0] if found else ""

    def keep_setting(self, name: str, value: str) -> None:
        if value != self.setting(name):
            with self._store.writing() as store:
                store.execute("REPLACE INTO settings VALUES (?, ?)", (name, value))

    def close(self) -> None:
        self._store.close()

    def _read(self, query: str, *values: str) -> list[tuple[str]]:
        """The console plays on without this store. The host hears of the trouble on pairing a device."""
        with suppress(FileTrouble):
            return self._store.read(query, *values)
        return []
