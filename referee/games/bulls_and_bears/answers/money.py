"""The payments and trades of Bulls and Bears. A bill is paid as one sum, so its charges say what the money was for."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

from referee.core.events import HandTransferred
from referee.core.hooks.answers import MONEY_PARTS, Happening, Happenings, cash_transfers, events_in
from referee.core.state import BANK, CASH
from referee.core.steps import Step
from referee.core.text import dollars, stopped
from referee.games.bulls_and_bears.answers import figures
from referee.games.bulls_and_bears.answers.omissions import FeeForgone, SoldOut, TollExcused, TollForgone, in_place_of
from referee.games.bulls_and_bears.rules.events.charges import (
    Billed,
    Charged,
    DifferenceCharged,
    FeeCharged,
    FeeLapsed,
    Fined,
    Levied,
    PurchaseOrdered,
    TollCharged,
)
from referee.games.bulls_and_bears.rules.events.money import (
    Collected,
    Discharged,
    Sold,
    Traded,
    WarrantUsed,
    WrittenOff,
)
from referee.games.bulls_and_bears.rules.events.turns import Exempted, Passed
from referee.games.bulls_and_bears.rules.state import CERTIFICATE, SEAT, Exchange

CLOCK_LABELS = ("3 P.M. clock", "Statistical Service")  # The rules name these, whatever the space is called.
_DEALS = (Sold, Traded, WarrantUsed, HandTransferred)
_KINDS: dict[type[Charged], str] = {
    PurchaseOrdered: "purchases",
    DifferenceCharged: "Sell orders",
    TollCharged: "tolls",
    FeeCharged: "corner fees",
    Fined: "fines",
    Levied: "spaces and cards",
    Billed: "bills by hand",
}


def charges_paid(steps: Sequence[Step]) -> Iterator[tuple[Step, Charged, int]]:
    """Each charge and how much of it was paid, in cash or in kind. A payment meets the oldest charge first."""
    bills: defaultdict[tuple[str, str], list[tuple[Charged, int]]] = defaultdict(list)
    for step, event in events_in(steps, Charged, Discharged):
        if isinstance(event, Charged):
            bills[event.debtor, event.creditor].append((event, event.amount))
        elif isinstance(event, Discharged):
            bill, left = bills[event.debtor, event.creditor], event.amount
            while bill and left:
                oldest, unpaid = bill.pop(0)
                part = min(left, unpaid)
                left -= part
                if part < unpaid:
                    bill.insert(0, (oldest, unpaid - part))
                yield step, oldest, 0 if isinstance(event, WrittenOff) else part


def paid_for(steps: Sequence[Step], kind: type[Charged] = Charged) -> Iterator[Happening]:
    for step, charge, amount in charges_paid(steps):
        if amount and isinstance(charge, kind):
            stock = charge.effect.stock if isinstance(charge, Levied) else charge.subject()
            goods, noun = ((stock, 0),) if stock else (), _KINDS[type(charge)]
            yield Happening(step, charge, charge.debtor, charge.creditor, amount, goods, noun, _label(charge))


def _label(charge: Charged) -> str:
    if isinstance(charge, Levied):
        return charge.label
    return " ".join(CLOCK_LABELS) if charge.rule == "clock" else ""


def fees(steps: Sequence[Step]) -> Iterator[Happening]:
    yield from paid_for(steps, FeeCharged)
    yield from _lapsed_fees(steps)


def tolls(steps: Sequence[Step]) -> Iterator[Happening]:
    yield from paid_for(steps, TollCharged)
    yield from _excused_tolls(steps)


def payments(steps: Sequence[Step]) -> Iterator[Happening]:
    yield from paid_for(steps)
    # One search of a long game is quicker than one for each kind.
    others = events_in(steps, *_DEALS, Collected, FeeLapsed, Exempted, Passed)
    steps = list(dict.fromkeys(step for step, _ in others))
    yield from cash_transfers(steps, *_DEALS)
    for step, event in events_in(steps, Collected):
        goods = ((event.effect.stock, 0),) if event.effect.stock else ()
        yield Happening(step, event, BANK, event.player, event.amount, goods, _KINDS[Levied], event.label)
    yield from (*_lapsed_fees(steps), *_excused_tolls(steps), *_sold_out(steps))


def trades(steps: Sequence[Step]) -> Iterator[Happening]:
    for step, order, amount in charges_paid(steps):
        if isinstance(order, PurchaseOrdered) and amount == order.amount:
            goods = ((order.asset, 1 if order.asset == SEAT else CERTIFICATE),)
            yield Happening(step, order, order.debtor, BANK, amount, goods)
    for step, event in events_in(steps, Sold, Traded, WarrantUsed):
        if isinstance(event, Sold):
            yield Happening(step, event, BANK, event.player, event.price, ((event.asset, event.quantity),))
        elif isinstance(event, WarrantUsed):
            yield Happening(step, event, event.player, BANK, event.price, ((event.stock, CERTIFICATE),))
        elif isinstance(event, Traded):
            yield from _each_way(step, event)
    yield from _sold_out(steps)


def _each_way(step: Step, deal: Traded) -> Iterator[Happening]:
    """In a swap, both players buy."""
    sides = ((deal.other, deal.player, deal.gives, deal.takes), (deal.player, deal.other, deal.takes, deal.gives))
    for buyer, seller, bought, price in sides:
        if goods := tuple(good for good in bought if good[0] != CASH):
            yield Happening(step, deal, buyer, seller, dict(price).get(CASH, 0), goods)


def _lapsed_fees(steps: Sequence[Step]) -> Iterator[Happening]:
    for step, lapsed in events_in(steps, FeeLapsed):
        fee = lapsed.fee
        yield Happening(step, FeeForgone(fee), fee.debtor, fee.holder, fee.amount, ((fee.stock, 0),), missed=True)


def _excused_tolls(steps: Sequence[Step]) -> Iterator[Happening]:
    for step, exempted in events_in(steps, Exempted):
        told = in_place_of(step, exempted, for_the_host=True)
        for event in told:
            if isinstance(event, TollForgone):
                yield Happening(step, event, event.debtor, event.player, event.amount, ((event.stock, 0),), missed=True)
            elif isinstance(event, TollExcused) and len(told) == 1:
                yield Happening(step, event, event.player, missed=True)


def _sold_out(steps: Sequence[Step]) -> Iterator[Happening]:
    for step, passed in events_in(steps, Passed):
        event = passed if passed.owned else SoldOut(passed.player, passed.asset, passed.rule)
        yield Happening(step, event, passed.player, BANK, goods=((passed.asset, 0),), missed=True)


def tell(happening: Happening, state: Exchange) -> str:
    """A charge is told as the payment that met it."""
    charge = happening.event
    if not isinstance(charge, Charged):
        return charge.tell(state)
    pays = f"{state.subject(charge.debtor)} pays {state.party(charge.creditor)} {dollars(happening.amount)}"
    if happening.amount < charge.amount:
        pays += f" of {dollars(charge.amount)}"
    if isinstance(charge, Levied) and charge.label:
        pays += f' for "{charge.label}"'
    return stopped(f"{pays}: {why}" if (why := charge.why(state)) else pays)


_money = partial(Happenings, is_money=True, parts=MONEY_PARTS, tell=tell, remarks=figures.bills_left_open)

FEES = _money(
    name="fees",
    words="fee, corner fee, claim, claimed, claiming, unclaimed, lapse, lapsed",
    covers=(figures.CORNERS,),
    find=fees,
    at_present=figures.CORNERS,
)
TOLLS = _money(name="tolls", words="toll", covers=(figures.CORNERS,), find=tolls, at_present=figures.CORNERS)
CORNER_MONEY = _money(
    name="fees-and-tolls",
    words="",
    covers=(FEES, TOLLS, figures.CORNERS),
    find=lambda steps: (*fees(steps), *tolls(steps)),
    at_present=figures.CORNERS,
)
FINES = _money(name="fines", words="fine, fined", find=partial(paid_for, kind=Fined))
