"""Moves a game's links out of the JSON file in which versions 0.1 and 0.2 kept them."""

from contextlib import suppress
from datetime import datetime

from msgspec import DecodeError, Struct, json

from referee.joining.seatings import seated_by, seating_of
from referee.record.errors import FileTrouble
from referee.record.folder import data_folder
from referee.record.history import History
from referee.record.side_store import SideStore


class _File(Struct):
    tokens: dict[str, str] = {}  # Version 0.2 filed each by its seating, and 0.1 by the player's id.
    unclaimed: set[str] = set()
    host: str = ""
    chosen: bool = False
    port: int = 0
    tickets: str | None = None
    plain_ids_until: float = 0  # When 0.1 last wrote the file, if 0.2 has written it since.


def move_in(store: SideStore, game: str, history: History) -> None:
    """Copies the old file's links. It is deleted unless it has one for a latecomer in another copy of the game."""
    path = data_folder("links") / f"{game}.json"
    try:
        old = json.decode(path.read_bytes(), type=_File)
        written = old.plain_ids_until or path.stat().st_mtime
    except (FileNotFoundError, DecodeError):
        return
    except OSError as error:
        raise FileTrouble(f"The links in {path} cannot be read: {error.strerror}.") from None
    seatings = {key: _seating(key, history, written) for key in old.tokens}
    settings = {
        "host": old.host,
        "chosen host": old.host if old.chosen else "",
        "port": old.port,
        "tickets": old.tickets,
    }
    with store.writing() as new:
        new.executemany(
            "INSERT OR IGNORE INTO settings VALUES (?, ?, ?)",
            [(game, name, value or "") for name, value in settings.items()],
        )
        # A link that has been replaced in a rematch must not come back to life here.
        new.executemany(
            "INSERT OR IGNORE INTO links SELECT ?, ?, ?, ? WHERE ? NOT IN ended",
            [
                (game, seatings[key], token, key not in old.unclaimed, token)
                for key, token in old.tokens.items()
                if seatings[key]
            ],
        )
    if all(seatings.values()):
        with suppress(OSError):  # Reading it again would change nothing.
            path.unlink()


def _seating(key: str, history: History, written: float) -> str | None:
    """The seating that an old file's key stands for. None if this copy seated that id after the file was written."""
    if "@" in key or (number := seated_by(key)) == 1:
        return key
    if number > history.now.number or datetime.fromisoformat(history.at(number).record.header.at).timestamp() > written:
        return None
    return seating_of(key, history)
