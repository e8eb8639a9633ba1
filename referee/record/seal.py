"""The hash chain, and the short code that names one link of it."""

import re
from binascii import hexlify
from collections.abc import Sequence
from functools import lru_cache
from hashlib import sha256
from typing import Final

from msgspec import msgpack

from referee.core.rules import Refusal

StoredRow = tuple[str, int, str, bytes]
"""As stored: the aggregate's id, its version, the topic and the JSON."""

_TOPIC: Final = 2
START = b"table-referee 1"  # The same in every format, so a seal outlasts a change of format.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's: nothing that is misread aloud or in pencil.
_LENGTH = 12
_pack = msgpack.Encoder().encode


def link(previous: bytes, rows: Sequence[object]) -> bytes:
    return sha256(previous + _pack(rows)).digest()


def check(rows: Sequence[StoredRow], sequence: str) -> tuple[int, str]:
    """How many rows are under seals that hold, and what is wrong with the entry after them, if anything."""
    digest, whole = START, 0
    for end, row in enumerate(rows):
        if row[_TOPIC] != "sealed":
            continue
        digest = link(digest, rows[whole:end])
        if row != (sequence, end + 1, "sealed", b'{"type":"sealed","hash":"%s"}' % hexlify(digest)):
            return whole, "its events do not match its seal"
        whole = end + 1
    return whole, "its seal is missing" if whole < len(rows) else ""


@lru_cache(maxsize=8)  # Every page and ticket asks for the latest.
def code(number: int, digest: bytes) -> str:
    bits = int.from_bytes(digest[:8]) >> 4
    text = "".join([_ALPHABET[bits >> shift & 31] for shift in range(5 * _LENGTH - 5, -1, -5)])
    return _grouped(number, text)


def _grouped(number: int, text: str) -> str:
    return f"{number}-{text[:4]}-{text[4:8]}-{text[8:]}"


@lru_cache(maxsize=8)  # A class's tickets all carry the same few.
def parse(typed: str) -> tuple[int, str]:
    """The entry that a code names, and the code in its standard form."""
    plain = re.sub(r"[\W_]", "", typed[:100]).upper().translate(str.maketrans("OIL", "011"))
    if not (match := re.fullmatch(rf"([0-9]{{1,9}})([{_ALPHABET}]{{{_LENGTH}}})", plain)):
        raise Refusal("That is not a seal code.", instead="One looks like 12-7GQK-2M9X-D4TB.")
    return int(match[1]), _grouped(int(match[1]), match[2])
