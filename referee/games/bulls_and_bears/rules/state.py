"""The state of a game of Bulls and Bears."""

from msgspec import Struct

from referee.core.state import BANK, CASH, Named, State
from referee.core.text import counted, dollars
from referee.games.bulls_and_bears.rules.effects import Effect, Face

SEAT, WARRANT = "seat", "warrant"
CERTIFICATE = 100  # Stock is counted in shares.
CERTIFICATES = 9
STOCK_COUNT = 8
SEAT_PRICE, SEAT_VALUE = 500, 300
CORNER, DOUBLE_CORNER = 5, 8


class Stock(Struct, frozen=True):
    name: str
    par: int


class Bill(Struct, frozen=True):
    """All that one player owes."""

    charges: tuple[tuple[str, str], ...] = ()  # Each one's creditor, and its rule or label.
    owed: dict[str, int] = {}
    goods: tuple[str, ...] = ()  # They are set aside, and arrive when the Exchange is paid.
    holds_turn: bool = False


class Fee(Struct, frozen=True):
    debtor: str
    holder: str
    stock: str
    certificates: int
    amount: int


class Instruction(Struct, frozen=True):
    """An effect, and where it is printed."""

    effect: Effect
    label: str
    on_card: bool


class Pause(Struct, frozen=True):
    """A move that has stopped on an unknown space, with what is left of it."""

    space: int
    rest: tuple[Instruction, ...]
    visited: tuple[int, ...]


class Exchange(State, kw_only=True):
    bank_name = "Exchange"
    period_name = "turn"

    stocks: dict[str, Stock] = {}
    size: int = 0
    toll: int = 0
    spaces: dict[int, Face] = {}
    cards: dict[str, Face] = {}
    drawn: frozenset[str] = frozenset()
    walk: int | None = None  # The space to be read out next.

    contenders: tuple[str, ...] = ()
    opening: dict[str, int] = {}
    treasurer: str | None = None  # It is the bank if no player is Treasurer.
    starter: str = ""  # Who moved first. Each round begins at their place.
    last_round: bool = False
    round_ended: bool = False  # The last round is over, and only open bills keep the game going.
    guests_without_a_seat: int = 0  # Latecomers for whom the Exchange got no further seat.
    turn: str = ""
    has_thrown: bool = False  # The player on turn has thrown in this turn.
    dice: tuple[int, ...] = ()
    last_thrower: str = ""
    doubles: int = 0
    throwing: bool = False
    pause: Pause | None = None
    orders: tuple[str, ...] = ()
    manuals: tuple[str, ...] = ()
    seat_offered: bool = False
    cards_due: int = 0
    extra_throw: bool = False  # A space or a card has given another throw.

    positions: dict[str, int] = {}
    exempt: frozenset[str] = frozenset()
    skips: dict[str, int] = {}
    bills: dict[str, Bill] = {}
    fees: tuple[Fee, ...] = ()

    @property
    def under_way(self) -> bool:
        return bool(self.dice)

    @property
    def throw_price(self) -> int:
        return sum(self.dice) * CERTIFICATE

    def when(self) -> str:
        return f"Turn {self.period}" if self.period else "Set-up"

    def on_turn(self) -> str | None:
        """Before there is a Treasurer, whoever throws next for it."""
        rivals = (player for player in self.contenders or self.playing if player in self.playing)
        return self.turn or next((player for player in rivals if player not in self.opening), None)

    def position(self, player: str) -> int:
        return self.positions.get(player, 0)

    def certificates(self, player: str, stock: str) -> int:
        return self.books[player].get(stock, 0) // CERTIFICATE

    def unit(self, asset: str) -> int:
        return CERTIFICATE if asset in self.stocks else 1

    def par(self, asset: str) -> int:
        """What the Exchange gives for one."""
        return self.stocks[asset].par if asset in self.stocks else SEAT_VALUE if asset == SEAT else 0

    def leftward(self, player: str) -> list[str]:
        """The other players still in, starting on this one's left."""
        seating = list(self.names)
        at = seating.index(player)
        others = seating[at + 1 :] + seating[:at]
        return [other for other in others if other not in self.out] if self.out else others

    def playing_order(self) -> list[str]:
        """Those still in, as they play in a round."""
        return [player for player in (self.starter, *self.leftward(self.starter)) if player in self.playing]

    def ends_the_round(self, player: str) -> bool:
        """Whether nobody plays after this player, who may have just gone out, in a round."""
        seating = list(self.names)
        places = {one: (at - seating.index(self.starter)) % len(seating) for at, one in enumerate(seating)}
        return all(places[other] <= places[player] for other in self.playing)

    @property
    def seats(self) -> int:
        """How many there are, sold or not."""
        return len(self.names) - self.guests_without_a_seat - 1

    @property
    def salary(self) -> int:
        """What Start pays. Nothing, unless the box has been taught to."""
        start = self.spaces.get(0)
        return sum(effect.amount for effect in start.effects if effect.kind == "salary") if start else 0

    def count(self, account: str, asset: str) -> int:
        if account != BANK or asset in (CASH, WARRANT):
            return self.held(account, asset)
        made = self.seats if asset == SEAT else CERTIFICATES * CERTIFICATE
        set_aside = sum(bill.goods.count(asset) for bill in self.bills.values())
        return made + self.held(BANK, asset) - set_aside * self.unit(asset)

    def imbalance(self) -> str | None:
        for asset in (*self.stocks, SEAT):
            if self.count(BANK, asset) < 0:
                return f"more {self.label(asset)} is out than exists"
        if any(self.held(player, SEAT) > 1 for player in self.playing):
            return "a player has two seats"
        return super().imbalance()

    def remove(self, player: str, why: str) -> None:
        super().remove(player, why)
        self.fees = tuple(fee for fee in self.fees if player not in (fee.debtor, fee.holder))
        if player == self.turn:
            self.pause, self.orders, self.manuals, self.seat_offered, self.cards_due = None, (), (), False, 0

    def assets(self) -> tuple[Named, ...]:
        stocks = (Named(key, stock.name) for key, stock in self.stocks.items())
        return (*stocks, Named(SEAT, SEAT), Named(WARRANT, "Warrant"))

    def label(self, asset: str) -> str:
        return self.stocks[asset].name if asset in self.stocks else "Warrant" if asset == WARRANT else asset

    def describe(self, asset: str, amount: int) -> str:
        if asset in self.stocks:
            return f"{amount // CERTIFICATE:,} {self.stocks[asset].name}"
        return dollars(amount) if asset == CASH else counted(amount, self.label(asset))

    def figures(self, player: str) -> dict[str, int]:
        return {"space": self.position(player)}

    def quotes(self) -> dict[str, int]:
        return {key: stock.par for key, stock in self.stocks.items()}

    def values(self, player: str) -> dict[str, int]:
        return {
            asset: amount if asset == CASH else amount // self.unit(asset) * self.par(asset)
            for asset, amount in self.books[player].items()
            if amount or asset == CASH
        }
