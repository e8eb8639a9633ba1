"""What a game is waiting for."""

from msgspec import Struct


class Key(Struct, frozen=True):
    label: str
    line: str  # What a tap on it sends.
    note: str = ""


class Keys(Struct, frozen=True):
    title: str
    keys: tuple[Key, ...]
    across: int = 1  # With 0, they stand in one row beside the title.


class Blank(Struct, frozen=True):
    """A line of which the host writes one part."""

    label: str
    before: str = ""
    after: str = ""
    is_a_number: bool = False


class Waiting(Struct, frozen=True):
    """What the rules need next. It drives the prompt, the host's page, refusals and the phones' headline."""

    need: str  # The game's own word for it, such as "throw". `show --json` prints it.
    prompt: str
    headline: str  # Every screen shows it, so it holds nobody's figures.
    hint: str = ""  # What can be typed. It names no key, since only the console has keys.
    examples: tuple[str, ...] = ()
    default: str = ""  # The line that an empty one stands for.
    players: tuple[str, ...] = ()  # Whom the table is waiting on.
    advice: str = ""  # Said once, when it first applies.
    setting_up: bool = False
    default_does: str = ""  # It reads on from the name of a key, as in "passes".
    suggests: str = ""  # What completion offers here, if that is worth saying.
    keys: tuple[Keys, ...] = ()  # The usual answers, for a client that has buttons.
    blanks: tuple[Blank, ...] = ()
    two_dice: str = ""  # If the face of each die is needed, the line that they follow.
