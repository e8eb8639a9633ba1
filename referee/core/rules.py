"""Rule citations, house rules, and the refusals that cite them."""

from typing import Literal, Self

from msgspec import Struct

RuleSource = Literal["printed", "ruling", "departure", "house"]
SOURCES: dict[RuleSource, str] = {
    "printed": "printed rule",
    "ruling": "our ruling",
    "departure": "our ruling, against the sheet's letter",
    "house": "house rule",
}

COPIED = "copied"  # What the record holds for `throws=FILE`.


class Rule(Struct, frozen=True):
    id: str
    source: RuleSource
    text: str

    @property
    def citation(self) -> str:
        return f"{self.id}: {SOURCES[self.source]}"


class HouseRule(Struct, frozen=True):
    """A choice made at `new`: one of some words, or a number in a range."""

    name: str
    default: str
    choices: tuple[str, ...] | range
    about: str
    title: str = ""  # What set-up calls it. Set-up does not offer a rule that has none.
    answers: tuple[tuple[str, str], ...] = ()  # Each choice with its label for set-up, the advised one first.
    is_common: bool = False  # A family decides it, so set-up shows it unasked.

    @property
    def options(self) -> str:
        words = (self.default, "N") if isinstance(self.choices, range) else self.choices
        return f"{self.name}={'|'.join('FILE' if word == COPIED else word for word in words)}"


class Refusal(Exception):
    """A line that changes nothing: what is wrong, the rule that says so, and what would work."""

    books_of: tuple[str, ...] = ()

    def __init__(self, reason: str, rule: str = "", instead: str = "", *, for_anyone: bool = False) -> None:
        """What would work is for the host alone, unless it names nothing to type and no rival's figure."""
        super().__init__(reason)
        self.reason, self.rule, self.instead, self.for_anyone = reason, rule, instead, for_anyone

    def about(self, *players: str) -> Self:
        """Marks a refusal that tells of these players' books, which a host who plays may not be shown."""
        self.books_of = players
        return self

    def told_on_a_phone(self) -> str:
        return self.told() if self.for_anyone else self.reason

    def told(self, citation: str = "") -> str:
        """The citation ends the first line."""
        first, *more = self.instead.split("\n")
        return "\n".join([" ".join(filter(None, (self.reason, first, citation))), *more])


class Mismatch(Refusal):
    """A `check` that failed."""


def unexpected(error: Exception) -> str:
    """For a fault of the referee's own. Entries are stored whole or not at all, so the game is safe."""
    return f"Unexpected fault: {error!r}. The saved game is unharmed. Please report this, with the line you typed."


BOOKS = HouseRule(
    "books",
    "private",
    ("private", "open", "leaderboard"),
    "What a TV (`qr table`) shows: no money, all, or ranks.",
    "Table screen",
    (("private", "Shows nobody's money"), ("open", "Shows everyone's books"), ("leaderboard", "Shows a leaderboard")),
)
THROWS = HouseRule(
    "throws",
    "table",
    ("table", "referee"),
    "Who throws the dice and draws the cards.",
    "Throws",
    (("table", "The table's own dice and cards"), ("referee", "The referee throws and draws")),
)

SHARED_RULES = (
    Rule(
        "by-hand",
        "ruling",
        "The table may move cash or stock by hand. It takes a reason, it cannot take what a player "
        "does not have, and every screen shows it.",
    ),
    Rule("names", "ruling", "A name may not be a number, a word of the referee's own, or another player's name."),
    Rule(
        "seal",
        "ruling",
        "A seal code is a fingerprint of the whole record up to one entry. Note it down, and `referee verify "
        "--seal CODE` later proves that nothing up to there was altered.",
    ),
    Rule("autoplay", "ruling", "The referee may play a seat, by the same rules. It sees only what a player could."),
    Rule("notes", "ruling", "A note or a title goes into the record, and changes nothing in play."),
    Rule(
        "repairs",
        "ruling",
        "Nothing is erased. Undo, redo, amend, strike and insert are new entries. After a repair every "
        "later entry is ruled again, and must still be legal.",
    ),
)
