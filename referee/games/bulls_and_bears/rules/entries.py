"""The entries of Bulls and Bears."""

from referee.core.entries import ByChance, Entry, Lesson, who
from referee.core.state import BANK, CASH, Goods
from referee.core.text import quoted
from referee.games.bulls_and_bears.rules.effects import Effect, Face
from referee.games.bulls_and_bears.rules.state import Exchange


def _spell(state: Exchange, goods: Goods, whole: tuple[str, ...] = ()) -> str:
    def one(asset: str, amount: int) -> str:
        name = quoted(state.label(asset))
        if asset == CASH:
            return str(amount)
        if asset in whole:
            return f"all {name}"
        return name if amount == state.unit(asset) else f"{amount} {name}"

    return " and ".join(one(*good) for good in goods)


class TeachStock(Lesson, frozen=True, tag="teach-stock"):
    name: str
    par: int

    def spell(self, state: Exchange) -> str:
        return f'teach stock "{self.name}" {self.par}'


class TeachBoard(Lesson, frozen=True, tag="teach-board"):
    size: int
    toll: int

    def spell(self, state: Exchange) -> str:
        return f"teach board {self.size} toll {self.toll}"


class Walk(Lesson, frozen=True, tag="walk"):
    done: bool = False

    def spell(self, state: Exchange) -> str:
        return "teach board done" if self.done else "teach board"


class TeachSpace(Lesson, frozen=True, tag="teach-space"):
    space: int
    face: Face

    def spell(self, state: Exchange) -> str:
        if self.space == 0 and self.face == Face(self.face.effects, "Start"):
            return f"teach start {self.face.spell(state)}"
        return f"teach space {self.space}{' ' if self.face.label else ': '}{self.face.labelled(state)}"


class TeachCard(Lesson, frozen=True, tag="teach-card"):
    is_a_card = True

    face: Face

    def spell(self, state: Exchange) -> str:
        return f"teach card {self.face.labelled(state)}"


class ForgetSpace(Lesson, frozen=True, tag="forget-space"):
    space: int

    def spell(self, state: Exchange) -> str:
        return f"forget space {self.space}"


class ForgetCard(Lesson, frozen=True, tag="forget-card"):
    """A card by its name, or by its effects if it has none."""

    name: str = ""
    effects: tuple[Effect, ...] = ()

    def spell(self, state: Exchange) -> str:
        return "forget card " + (f'"{self.name}"' if self.name else Face(self.effects).spell(state))


class FinishAfterRound(Entry, frozen=True, tag="finish-after-round"):
    def spell(self, state: Exchange) -> str:
        return "finish after round"


class Appoint(Entry, frozen=True, tag="treasurer"):
    player: str

    def spell(self, state: Exchange) -> str:
        return f"treasurer {'none' if self.player == BANK else who(state, self.player)}"


class Draw(ByChance, frozen=True, tag="card"):
    """A card by its name, so that a repair to its lesson carries over; or else by its face."""

    name: str = ""
    face: Face | None = None

    def spell(self, state: Exchange) -> str:
        return self.marked("card " + (self.face.labelled(state) if self.face else f'"{self.name}"'))


class Settle(Entry, frozen=True, tag="settle"):
    def spell(self, state: Exchange) -> str:
        return "settle"


class SellBack(Entry, frozen=True, omit_defaults=True, tag="sell"):
    player: str
    goods: Goods
    whole: tuple[str, ...] = ()  # The goods that were sold as `all`. A repair can change how many that is.
    everything: bool = False

    def spell(self, state: Exchange) -> str:
        goods = "everything" if self.everything else _spell(state, self.goods, self.whole)
        return f"{who(state, self.player)} sell {goods}"


class TakeSeat(Entry, frozen=True, tag="buy-seat"):
    player: str

    def spell(self, state: Exchange) -> str:
        return f"{who(state, self.player)} buy seat"


class Deal(Entry, frozen=True, omit_defaults=True, tag="trade"):
    player: str
    other: str
    gives: Goods
    takes: Goods
    whole: tuple[str, ...] = ()  # What the player gave as `all`.

    def spell(self, state: Exchange) -> str:
        verb = "sell" if [asset for asset, _ in self.takes] == [CASH] else "trade"
        gives = _spell(state, self.gives, self.whole)
        terms = f"{gives} to {who(state, self.other)} for {_spell(state, self.takes)}"
        return f"{who(state, self.player)} {verb} {terms}"


class PayInKind(Entry, frozen=True, tag="pay"):
    player: str
    creditor: str
    goods: Goods
    amount: int

    def spell(self, state: Exchange) -> str:
        terms = f"{who(state, self.creditor)} with {_spell(state, self.goods)} for {self.amount}"
        return f"{who(state, self.player)} pay {terms}"


class HandBill(Entry, frozen=True, tag="bill"):
    debtor: str
    creditor: str
    amount: int
    reason: str

    def spell(self, state: Exchange) -> str:
        return f'bill {who(state, self.debtor)} {self.amount} to {who(state, self.creditor)} "{self.reason}"'


class Claim(Entry, frozen=True, tag="claim"):
    player: str
    debtor: str | None = None

    def spell(self, state: Exchange) -> str:
        return f"{who(state, self.player)} claim{f' {who(state, self.debtor)}' if self.debtor else ''}"


class UseWarrant(Entry, frozen=True, tag="warrant"):
    player: str
    stock: str
    price: int | None = None

    def spell(self, state: Exchange) -> str:
        price = "" if self.price is None else f" for {self.price}"
        return f"{who(state, self.player)} warrant {quoted(state.label(self.stock))}{price}"


class Move(Entry, frozen=True, tag="move"):
    player: str
    space: int

    def spell(self, state: Exchange) -> str:
        return f"move {who(state, self.player)} {self.space}"
