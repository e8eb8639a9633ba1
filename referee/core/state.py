"""The books, and what every game's state has in common."""

from typing import ClassVar, Literal, Self

from msgspec import Struct

from referee.core import limits
from referee.core.text import dollars, fold, sentence

BANK = "bank"
CASH = "cash"
TABLE = "table"  # The table screen, among viewers that are otherwise players.

Level = Literal["gentle", "fair", "strong"]
"""How well the referee plays a seat."""
LEVELS: tuple[Level, ...] = ("gentle", "fair", "strong")

Goods = tuple[tuple[str, int], ...]
"""Each asset with its amount."""
Transfer = tuple[str, str, str, int]
"""From account, to account, asset, amount. An account is a player's id or the bank."""


class Named(Struct, frozen=True):
    """Something that can be typed by name. A prefix of `short` beats a prefix of another word."""

    id: str
    name: str
    short: str = ""

    @property
    def label(self) -> str:
        return self.short or self.name


class FormerSeat(Named, frozen=True, kw_only=True):
    """The old seat of someone who left and came back."""

    was: str  # The name, which went with them.


class Place(Struct, frozen=True):
    player: str
    rank: int
    worth: int


class State(Struct, kw_only=True):
    """The table after some entry.

    Forks share everything but the outer dict of `books`, so an event replaces a field and never
    changes one in place. That makes it cheap to keep the state after every entry.
    """

    bank_name: ClassVar[str]
    period_name: ClassVar[str]

    title: str = ""  # The table's own name for this game, such as "Period 1".
    group: str = ""  # The people who play together. Standings and marks stay within one group.
    away: tuple[str, ...] = ()  # The names of those who were marked away at the start. One may have joined since.
    house: dict[str, str] = {}
    names: dict[str, str] = {}
    playing: tuple[str, ...] = ()
    out: dict[str, str] = {}
    former_names: dict[str, str] = {}  # Of the old seats of those who left and came back.
    books: dict[str, dict[str, int]] = {}
    autoplay: dict[str, Level] = {}  # The seats that the referee plays.
    period: int = 0
    finished: bool = False
    invented: bool = False
    reader: str = ""  # The player whom sentences call "you". No state in the record has one.

    @property
    def is_a_class(self) -> bool:
        return self.house.get("class") == "on" or len(self.names) > limits.AT_A_TABLE

    @property
    def still_away(self) -> list[str]:
        seated = set(map(fold, self.names.values()))
        return [name for name in self.away if fold(name) not in seated]

    def as_a_class(self) -> Self:
        marked = self.fork()
        marked.house = {**self.house, "class": "on"}
        return marked

    def fork(self) -> Self:
        fork: Self = self.__copy__()  # type: ignore[attr-defined]
        fork.books = self.books.copy()
        return fork

    def post(self, source: str, target: str, asset: str, amount: int) -> None:
        books = self.books
        books[source] = giver = books[source].copy()
        giver[asset] = giver.get(asset, 0) - amount
        books[target] = taker = books[target].copy()
        taker[asset] = taker.get(asset, 0) + amount

    def held(self, account: str, asset: str) -> int:
        return self.books[account].get(asset, 0)

    def name(self, account: str) -> str:
        return self.bank_name if account == BANK else self.names[account]

    def seat_name(self, player: str) -> str:
        """The name as a list or a heading gives it, which marks a seat that the referee plays."""
        return f"{self.names[player]} (referee)" if player in self.autoplay else self.names[player]

    def party(self, account: str) -> str:
        """The account's name inside a sentence."""
        if account == self.reader:
            return "you"
        return f"the {self.bank_name}" if account == BANK else self.names[account]

    def subject(self, account: str) -> str:
        """The account's name where it opens a sentence. A player's own is never given a capital."""
        return sentence(self.party(account)) if account in (BANK, self.reader) else self.names[account]

    def does(self, account: str, verb: str, after_you: str, *, opening: bool = True) -> str:
        """The subject with its verb, as in "Ann buys" or "You buy"."""
        subject = self.subject(account) if opening else self.party(account)
        return f"{subject} {after_you if account == self.reader else verb}"

    def whose(self, player: str, *, opening: bool = True) -> str:
        if player == self.reader:
            return "Your" if opening else "your"
        return f"{self.names[player]}'s"

    def read_by(self, player: str) -> Self:
        """The same state, in which events and refusals speak to that player."""
        addressed = self.fork()
        addressed.reader = player
        return addressed

    def label(self, asset: str) -> str:
        return next((named.label for named in self.assets() if named.id == asset), asset)

    def describe(self, asset: str, amount: int) -> str:
        return dollars(amount) if asset == CASH else f"{amount:,} {self.label(asset)}"

    def when(self) -> str:
        return f"{self.period_name.title()} {self.period}"

    def how_far(self) -> str:
        """As `when`, with the length of the game if it has one."""
        return self.when()

    def standings(self) -> list[Place]:
        """Those still in, richest first. Ties share a place."""
        worths = {player: self.worth(player) for player in self.playing}
        ranked = sorted(worths.values(), reverse=True)
        places = [Place(player, ranked.index(worth) + 1, worth) for player, worth in worths.items()]
        return sorted(places, key=lambda place: place.rank)

    def out_in_order(self) -> list[str]:
        """The bankrupts, the one who lasted longest first, and then those who left."""
        return [player for why in ("bankrupt", "left") for player in reversed(self.out) if self.out[player] == why]

    def winners(self) -> list[str]:
        return [place.player for place in self.standings() if place.rank == 1] if self.finished else []

    def imbalance(self) -> str | None:
        """What is wrong with the books, if anything."""
        totals: dict[str, int] = {}
        for account, holdings in self.books.items():
            for asset, amount in holdings.items():
                totals[asset] = totals.get(asset, 0) + amount
                if amount < 0 and account != BANK:
                    return f"{self.name(account)} holds {self.describe(asset, amount)}"
        return next((f"{self.label(asset)} is out by {total}" for asset, total in totals.items() if total), None)

    def remove(self, player: str, why: str) -> None:
        self.playing = tuple(other for other in self.playing if other != player)
        self.out = {**self.out, player: why}

    def on_turn(self) -> str | None:
        """Whose turn it is, in a game that has turns."""
        return None

    def count(self, account: str, asset: str) -> int:
        """What a count at the table would find."""
        return self.held(account, asset)

    def in_hand(self, asset: str) -> bool:
        """Whether the asset is paper or metal that changes hands at the table."""
        return True

    def totals(self) -> dict[str, tuple[str, ...]]:
        """The sums of money that a player can ask about, each with the assets that make it up."""
        return {CASH: (CASH,)}

    def figures(self, player: str) -> dict[str, int]:
        """A player's figures that are neither money nor holdings."""
        return {}

    def assets(self) -> tuple[Named, ...]:
        """What a player can hold, cash aside."""
        raise NotImplementedError

    def quotes(self) -> dict[str, int]:
        """Each stock's price."""
        raise NotImplementedError

    def values(self, player: str) -> dict[str, int]:
        """What each of the player's assets adds to their worth."""
        raise NotImplementedError

    def worth(self, player: str) -> int:
        return sum(self.values(player).values())
