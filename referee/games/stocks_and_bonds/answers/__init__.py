"""What can be asked about a game of Stocks & Bonds."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from referee.core.entries import Entry
from referee.core.events import Event, WentOut
from referee.core.hooks.answers import (
    MONEY_PARTS,
    PAYMENTS,
    TRADES,
    Find,
    GameAnswers,
    Happening,
    Happenings,
    Question,
    cash_transfers,
    events_in,
)
from referee.core.state import BANK
from referee.core.steps import Step
from referee.core.text import dollars
from referee.games.stocks_and_bonds.answers import figures, omissions
from referee.games.stocks_and_bonds.rules.entries import Sell
from referee.games.stocks_and_bonds.rules.events.money import (
    Bought,
    Dealt,
    DividendPaid,
    InterestPaid,
    MarginCalled,
    MarginCharged,
    MarginRepaid,
    Ruined,
    SharesLost,
    SharesSplit,
)
from referee.games.stocks_and_bonds.rules.events.year import CalculatorThrown, CardDrawn, MarketThrown, PricePosted
from referee.games.stocks_and_bonds.rules.state import BONDS, LABELS, Market

_MOST_HOLDERS = 4


def _cash_in(*kinds: type[Event]) -> Find:
    return lambda steps: cash_transfers(steps, *kinds)


def _with_withheld(*kinds: type[Event]) -> Find:
    def find(steps: Sequence[Step]) -> Iterator[Happening]:
        yield from cash_transfers(steps, *kinds)
        for step in steps:
            for unpaid in omissions.withheld(step):
                yield Happening(step, unpaid, BANK, unpaid.player, unpaid.amount, ((unpaid.security, 0),), missed=True)

    return find


def _why_it_pays(state: Market, question: Question) -> list[str]:
    if not (security := question.asset):
        return []
    lines = figures.what_it_pays(state, security)
    if security != BONDS and question.when.last is not None:
        lines[0] += f" It stood at {dollars(state.prices[security])}."
    if question.player and not state.books.get(question.player, {}).get(security):
        lines[0] += f" {state.names.get(question.player, 'That player')} held none by then."
    return lines


def _trades(steps: Sequence[Step]) -> Iterator[Happening]:
    for step, deal in events_in(steps, Dealt):
        buyer, seller = (deal.player, BANK) if isinstance(deal, Bought) else (BANK, deal.player)
        yield Happening(step, deal, buyer, seller, deal.quantity * deal.price, ((deal.security, deal.quantity),))


def _loans(steps: Sequence[Step]) -> Iterator[Happening]:
    for step, bought in events_in(steps, Bought):
        if bought.borrowed:
            yield Happening(step, bought, BANK, bought.player, bought.borrowed, ((bought.security, 0),))


def _calls(steps: Sequence[Step]) -> Iterator[Happening]:
    for step, call in events_in(steps, MarginCalled):
        yield Happening(step, call, call.player, BANK, call.amount, ((call.security, 0),))


def _draws(kinds: tuple[type[Event], ...], steps: Sequence[Step]) -> Iterator[Happening]:
    """The throws and cards that set the prices."""
    for step, event in events_in(steps, *kinds):
        trend = step.state.trend or "" if isinstance(step.state, Market) else ""
        if isinstance(event, CardDrawn):
            yield Happening(step, event, goods=tuple((stock, 0) for stock, _ in event.card.moves))
        elif isinstance(event, CalculatorThrown):
            stocks = tuple((stock, 0) for stock in event.stocks)
            yield Happening(step, event, goods=stocks, label=trend, number=event.total)
        elif isinstance(event, MarketThrown):
            yield Happening(step, event, label=trend, number=event.total)


def _markets(steps: Sequence[Step]) -> Iterator[Happening]:
    """Under one house rule the card sets the market, and there is no market throw."""
    yield from _draws((MarketThrown,), steps)
    for step, drawn in events_in(steps, CardDrawn):
        if step.state.house["market"] == "card":
            yield Happening(step, drawn, label=drawn.card.banner or "")


def _is_a_split(event: Event) -> bool:
    return isinstance(event, PricePosted) and 0 < event.price < event.start + event.calculator + event.card


def _to_its_holders(step: Step, posted: PricePosted) -> Happening:
    holders = tuple(player for player in step.before.playing if step.before.held(player, posted.stock))
    return Happening(step, posted, goods=((posted.stock, 0),), holders=holders)


def _splits(steps: Sequence[Step]) -> Iterator[Happening]:
    return (_to_its_holders(step, posted) for step, posted in events_in(steps, PricePosted) if _is_a_split(posted))


def _bankruptcies(steps: Sequence[Step]) -> Iterator[Happening]:
    yield from (_to_its_holders(step, posted) for step, posted in events_in(steps, PricePosted) if not posted.price)
    for step, event in events_in(steps, Ruined, WentOut):
        if isinstance(event, Ruined) or (isinstance(event, WentOut) and event.why == "left"):
            yield Happening(step, event, event.player)


def _tell_with_the_holders(happening: Happening, state: Market) -> str:
    stock = happening.event.subject()
    shares = [e for e in happening.step.events if isinstance(e, SharesSplit | SharesLost) and e.security == stock]
    told = [event.tell(state) for event in (happening.event, *shares[:_MOST_HOLDERS])]
    return " ".join(told + [f"Others held {LABELS[shares[0].security]} too." for _ in shares[_MOST_HOLDERS:][:1]])


def _sells_all(entry: Entry, security: str) -> bool:
    return isinstance(entry, Sell) and any(lot.whole for lot in entry.lots if lot.security == security)


_money = partial(Happenings, is_money=True, parts=MONEY_PARTS)
_yearly = partial(Happenings, once_a_period=True)

DIVIDENDS = _money(
    name="dividends",
    words="dividend, div, divvy, divi, dividend payment, dividend income",
    find=_with_withheld(DividendPaid),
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
    find=_with_withheld(DividendPaid, InterestPaid),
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
THROWS = _yearly(
    name="throws",
    words="throw, threw, thrown, roll, rolled, dice",
    parts=("asset", "number"),
    find=partial(_draws, (MarketThrown, CalculatorThrown)),
)
MARKET = _yearly(
    name="market", words="market, trend, bullish, bearish", parts=("label", "number"), covers=(THROWS,), find=_markets
)
CALCULATOR = _yearly(
    name="calculator",
    words="calculator, calc",
    parts=("asset", "number"),
    covers=(THROWS,),
    find=partial(_draws, (CalculatorThrown,)),
)
CARDS = _yearly(
    name="cards",
    words="card, situation card, draw, drew, drawn, pull, pulled, news",
    parts=("asset",),
    find=partial(_draws, (CardDrawn,)),
)
DRAWS = _yearly(
    name="throws-and-card",
    words="",
    parts=(),
    covers=(THROWS, MARKET, CALCULATOR, CARDS),
    find=partial(_draws, (MarketThrown, CalculatorThrown, CardDrawn)),
)
SPLITS = Happenings(
    name="splits",
    words="split, stock split, before it split, after it split, when it split, before the split, after the split",
    parts=("player", "asset"),
    find=_splits,
    tell=_tell_with_the_holders,
)
BANKRUPTCIES = Happenings(
    name="bankruptcies",
    words="bankrupt, bankruptcy, bankruptcies, bust, broke, go under, went under, gone under, wiped out",
    parts=("player", "asset"),
    find=_bankruptcies,
    tell=_tell_with_the_holders,
)

ANSWERS = GameAnswers(
    topics=(
        *(figures.RATE, figures.DEBTS, figures.MEANS, figures.PROGRESS),
        *(DIVIDENDS, INTEREST, INCOME, MARGIN, CHARGES, LOANS, REPAYMENTS, CALLS),
        *(THROWS, MARKET, CALCULATOR, CARDS, DRAWS, SPLITS, BANKRUPTCIES),
    ),
    payments=replace(PAYMENTS, find=_with_withheld()),
    trades=replace(TRADES, find=_trades, covers=(figures.DEBTS,)),
    income=INCOME,
    means=figures.MEANS,
    is_a_split=_is_a_split,
    labels=lambda state: ("bull", "bear"),
    about_a_price=figures.what_it_pays,
    sells_all=_sells_all,
    explain=omissions.explain,
)
