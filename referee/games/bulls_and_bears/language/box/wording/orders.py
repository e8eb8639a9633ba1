"""The orders found so far in one wording, and how those with a condition become the branches of an `if`."""

from itertools import zip_longest

from msgspec import Struct
from msgspec.structs import replace

from referee.games.bulls_and_bears.language.box.wording.marks import CardWords
from referee.games.bulls_and_bears.language.box.wording.sums import Unclear
from referee.games.bulls_and_bears.rules.effects import NOTHING, Effect

HOLDS = ("IF_SEAT", "SEATED", "HOLDING", "HOLDERS")
LACKS = ("UNSEATED", "LACKING")
MONEY = ("pay", "collect")
_ABOUT_A_SEAT = ("IF_SEAT", "SEATED", "UNSEATED")


class Order(Struct):
    effect: Effect
    holds: bool | None  # Whether it is for a player who holds the seat or stock. None if it is for any.
    adds: bool = False  # It comes on top of an earlier sum, and does not take its place.


class ReadSoFar(Struct):
    """A wording that is being read, part by part."""

    parts: list[CardWords]
    whole: CardWords
    orders: list[Order] = []
    holds: bool | None = None  # The condition that the parts now being read are under.

    @property
    def last(self) -> Effect:
        return self.orders[-1].effect if self.orders else NOTHING


def effects_of(orders: list[Order], whole: CardWords) -> tuple[Effect, ...]:
    conditional = [order for order in orders if order.holds is not None]
    for_all = [order.effect for order in orders if order.holds is None]
    if not conditional:
        return tuple(for_all)
    holder = [order.effect for order in conditional if order.holds]
    other = [order.effect for order in conditional if not order.holds]
    stock = _stock_asked_about(conditional, whole)
    if not other and not whole.has(*_ABOUT_A_SEAT) and all(effect.per for effect in holder):
        return (*for_all, *holder)  # A rate comes to nothing for those who hold none.
    first = conditional[0]
    if not (holder and other) and not first.adds:
        # "Pay $500. Members pay $100": the usual order is for those whom the condition leaves out.
        usual = [effect for effect in for_all if _takes_the_place_of(first.effect, effect)]
        for_all = [effect for effect in for_all if effect not in usual]
        (other if holder else holder).extend(usual)
    pairs = zip_longest(holder, other, fillvalue=NOTHING)
    return (*for_all, *(_branching(stock, if_held, if_not) for if_held, if_not in pairs))


def _stock_asked_about(conditional: list[Order], whole: CardWords) -> str:
    """Empty if the condition is about a seat, or makes no difference."""
    if whole.has(*_ABOUT_A_SEAT):
        return ""
    if len(whole.stocks) == 1:
        return whole.stocks[0]
    if not all(order.effect.per for order in conditional):
        raise Unclear
    return ""


def _takes_the_place_of(special: Effect, usual: Effect) -> bool:
    return special.kind in ("nothing", usual.kind) or (special.kind in MONEY and usual.kind in MONEY)


def _branching(stock: str, if_held: Effect, if_not: Effect) -> Effect:
    branches = (replace(if_held, who=""), replace(if_not, who=""))
    return Effect("if", stock=stock, branches=branches, who=if_held.who or if_not.who)
