"""What a game is waiting for."""

from msgspec import Struct


class Waiting(Struct, frozen=True):
    """What the rules need next. It drives the prompt, bare answers, refusals and the phones' headline."""

    need: str  # The game's own word for it, such as "throw". `show --json` prints it.
    prompt: str
    headline: str  # Every screen shows it, so it holds nobody's figures.
    hint: str = ""
    examples: tuple[str, ...] = ()
    default: str = ""  # The line that Enter alone stands for.
    players: tuple[str, ...] = ()  # Whom the table is waiting on.
    advice: str = ""  # Said once, when it first applies.
    setting_up: bool = False
