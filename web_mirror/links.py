"""Each viewer's secret link. They are kept apart from the game file, where only their owner can read them."""

import os
from base64 import urlsafe_b64encode
from hashlib import sha256
from hmac import compare_digest

from msgspec import DecodeError, Struct, json
from msgspec.structs import replace

from referee.core.rules import Refusal
from referee.record.folder import data_folder


class Saved(Struct):
    tokens: dict[str, str] = {}
    host: str = ""
    chosen: bool = False  # The host was asked for, not found.
    port: int = 0


class Links:
    def __init__(self, game_id: str) -> None:
        self.key = sha256(game_id.encode()).hexdigest()[:32]
        self._path = data_folder("links") / f"{self.key}.json"
        try:
            self.saved = json.decode(self._path.read_bytes(), type=Saved)
        except (OSError, DecodeError):
            self.saved = Saved()

    def token(self, viewer: str, renew: bool) -> str:
        tokens = self.saved.tokens
        if renew or viewer not in tokens:
            self.save(tokens={**tokens, viewer: urlsafe_b64encode(os.urandom(16)).decode().rstrip("=")})
        return self.saved.tokens[viewer]

    def viewer(self, token: str) -> str | None:
        return next(
            (v for v, known in self.saved.tokens.items() if compare_digest(known.encode(), token.encode())), None
        )

    def save(self, **changes: object) -> None:
        saved, draft = replace(self.saved, **changes), self._path.with_suffix(".new")
        try:
            with open(draft, "wb", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
                file.write(json.encode(saved))
                file.flush()
                os.fsync(file.fileno())
            draft.replace(self._path)
        except OSError as error:
            raise Refusal(f"The links cannot be saved in {self._path.parent}: {error.strerror}.") from None
        self.saved = saved
