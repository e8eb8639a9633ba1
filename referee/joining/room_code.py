"""The one code by which a whole room joins. It is typed as six letters, or scanned as a longer secret."""

from hmac import compare_digest
from secrets import choice, token_urlsafe

from referee.core.rules import Refusal
from referee.core.text import fold
from referee.joining.rates import Rate

_LETTERS = "ACDEFGHJKMNPQRTUVWXY34679"  # No two of these look alike on a far screen.
CODE_LENGTH = 6
# Six letters could be guessed, so wrong tries are limited. The secret is too long to guess, and needs no limit.
WRONG_CODES_A_MINUTE = 10  # For one browser.
WRONG_CODES_FROM_AN_ADDRESS = 200  # Also for each minute. A school's router can give a whole room one address.


class RoomCode:
    """`letters` and `secret` are both empty while joining is closed."""

    def __init__(self) -> None:
        self.letters = self.secret = ""
        self._wrong_by_browser = Rate(WRONG_CODES_A_MINUTE)
        self._wrong_by_address = Rate(WRONG_CODES_FROM_AN_ADDRESS)

    def make(self) -> None:
        self.letters = "".join(choice(_LETTERS) for _ in range(CODE_LENGTH))
        self.secret = token_urlsafe(16)

    def end(self) -> None:
        self.letters = self.secret = ""

    def admits(self, secret: str) -> bool:
        return bool(self.secret) and compare_digest(secret.encode(), self.secret.encode())

    def secret_for(self, typed: str, address: str, visitor: str = "") -> str:
        """Gives the secret to a browser that typed the letters. `visitor` is that browser's cookie."""
        browser = f"{address} {visitor[:30]}"
        if self._wrong_by_browser.has_reached_the_limit(browser) or self._wrong_by_address.has_reached_the_limit(
            address
        ):
            raise Refusal("Too many wrong codes. Wait a minute, or scan the QR code.")
        if not self.letters or not compare_digest(fold(typed[:100]).upper().encode(), self.letters.encode()):
            self._wrong_by_browser.count(browser)
            self._wrong_by_address.count(address)
            raise Refusal("That is not the room's code.")
        return self.secret
