"""The payments, trades and loans of Stocks & Bonds, as topics."""

from collections.abc import Iterator, Sequence
from functools import partial

from referee.core.events import Event
from referee.core.hooks.answers import MONEY_PARTS, Find, Happening, Happenings, Inquiry, cash_transfers, events_in
from referee.core.state import BANK
from referee.core.steps import Step
from referee.core.text import dollars
from referee.games.stocks_and_bonds.answers import figures, omissions
from referee.games.stocks_and_bonds.rules.events.money import (
    Bought,
    Dealt,
    DividendPaid,
    InterestPaid,
    MarginCalled,
    MarginCharged,
    MarginRepaid,
)
from referee.games.stocks_and_bonds.rules.state import BONDS, Market


def _cash_in(*kinds: type[Event]) -> Find:
    return lambda steps: cash_transfers(steps, *kinds)


def with_withheld(*kinds: type[Event]) -> Find:
    def find(steps: Sequence[Step]) -> Iterator[Happening]:
        yield from cash_transfers(steps, *kinds)
        for step in steps:
            for unpaid in omissions.withheld(step):
                yield Happening(step, unpaid, BANK, unpaid.player, unpaid.amount, ((unpaid.security, 0),), missed=True)

    return find


def _why_it_pays(steps: Sequence[Step], inquiry: Inquiry) -> list[str]:
    state = steps[-1].state
    assert isinstance(state, Market)
    if inquiry.player and (reasons := omissions.why_no_dividend(steps, inquiry.player, inquiry)):
        return reasons
    if not (security := inquiry.asset):
        return []
    lines = figures.what_it_pays(state, security)
    if security != BONDS and inquiry.when.last is not None:
        lines[0] += f" It stood at {dollars(state.prices[security])}."
    if inquiry.player and security == BONDS and not state.books.get(inquiry.player, {}).get(BONDS):
        lines[0] += f" {state.names.get(inquiry.player, 'That player')} held none by then."
    return lines


def trades(steps: Sequence[Step]) -> Iterator[Happening]:
    for step, deal in events_in(steps, Dealt):
        buyer, seller = (deal.player, BANK) if isinstance(deal, Bought) else (BANK, deal.player)
        yield Happening(step, deal, buyer, seller, deal.quantity * deal.price, ((deal.security, deal.quantity),))


def _loans(steps: Sequence[Step]) -> Iterator[Happening]:
    for step, bought in events_in(steps, Bought):
        if bought.borrowed:
            yield Happening(step, bought, BANK, bought.player, bought.borrowed, ((bought.security, 0),), "borrowed")


def _calls(steps: Sequence[Step]) -> Iterator[Happening]:
    for step, call in events_in(steps, MarginCalled):
        yield Happening(step, call, call.player, BANK, call.amount, ((call.security, 0),))


_money = partial(Happenings, is_money=True, parts=MONEY_PARTS)

DIVIDENDS = _money(
    name="dividends",
    words="dividend, div, divvy, divi, dividend payment, dividend income",
    find=with_withheld(DividendPaid),
    at_present=figures.RATE,
    remarks=_why_it_pays,
)
INTEREST = _money(
    name="interest",
    words="interest, interest payment, coupon",
    find=_cash_in(InterestPaid, MarginCharged),
    at_present=figures.RATE,
)
INCOME = _money(
    name="income",
    words="income, payout, earnings",
    covers=(DIVIDENDS, INTEREST),
    find=with_withheld(DividendPaid, InterestPaid),
    at_present=figures.RATE,
    remarks=_why_it_pays,
)
CHARGES = _money(
    name="charges",
    words="""charges, margin charge, margin charges, margin fee, margin fees, margin interest, interest on margin,
        fee, the charge""",
    parts=("player", "other"),
    covers=(INTEREST, figures.DEBTS),
    find=_cash_in(MarginCharged),
)
LOANS = _money(
    name="loans",
    words="loan, borrow, borrowed, buy on margin, bought on margin, margin purchase, margin purchases",
    covers=(figures.DEBTS,),
    find=_loans,
)
REPAYMENTS = _money(
    name="repayments",
    words="repayment, repay, repaid, pay off, paid off, pay back, paid back",
    covers=(figures.DEBTS, LOANS),
    find=_cash_in(MarginRepaid),
)
MARGIN = _money(
    name="margin",
    words="",
    covers=(figures.DEBTS, CHARGES, LOANS, REPAYMENTS),
    find=lambda steps: (*_loans(steps), *cash_transfers(steps, MarginCharged, MarginRepaid)),
)
CALLS = Happenings(
    name="calls", words="margin call, margin calls, margin called", parts=("player", "asset"), find=_calls
)
