"""The throws, cards, splits and bankruptcies of Stocks & Bonds, as topics."""

from collections.abc import Iterator, Sequence
from functools import partial

from referee.core.events import Event, WentOut
from referee.core.hooks.answers import Happening, Happenings, events_in
from referee.core.steps import Step
from referee.games.stocks_and_bonds.rules.events.money import Ruined, SharesLost, SharesSplit
from referee.games.stocks_and_bonds.rules.events.year import CalculatorThrown, CardDrawn, MarketThrown, PricePosted
from referee.games.stocks_and_bonds.rules.state import LABELS, Market

_MOST_HOLDERS = 4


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


def is_a_split(event: Event) -> bool:
    return isinstance(event, PricePosted) and 0 < event.price < event.start + event.calculator + event.card


def why_a_price(step: Step, posted: Event) -> str:
    state = step.state
    assert isinstance(state, Market) and isinstance(posted, PricePosted)
    throw = f"A throw of {state.throws[posted.stock]} in a {state.trend} market gave {posted.calculator:+}"
    return f"{throw}, and the card {posted.card:+}." if posted.card else f"{throw}."


def _to_its_holders(step: Step, posted: PricePosted) -> Happening:
    holders = tuple(player for player in step.before.playing if step.before.held(player, posted.stock))
    return Happening(step, posted, goods=((posted.stock, 0),), holders=holders)


def _splits(steps: Sequence[Step]) -> Iterator[Happening]:
    return (_to_its_holders(step, posted) for step, posted in events_in(steps, PricePosted) if is_a_split(posted))


def _bankruptcies(steps: Sequence[Step]) -> Iterator[Happening]:
    yield from (_to_its_holders(step, posted) for step, posted in events_in(steps, PricePosted) if not posted.price)
    for step, event in events_in(steps, Ruined, WentOut):
        if isinstance(event, Ruined) or (isinstance(event, WentOut) and event.why == "left"):
            yield Happening(step, event, event.player)


def _tell_with_the_holders(happening: Happening, state: Market) -> str:
    stock = happening.event.subject()
    shares = [e for e in happening.step.events if isinstance(e, SharesSplit | SharesLost) and e.security == stock]
    told = [event.tell(state) for event in (happening.event, *shares[:_MOST_HOLDERS])]
    if len(shares) > _MOST_HOLDERS:
        told.append(f"Others held {LABELS[shares[0].security]} too.")
    return " ".join(told)


_yearly = partial(Happenings, once_a_period=True)

THROWS = _yearly(
    name="throws",
    is_public=True,
    words="throw, threw, thrown, roll, rolled, dice",
    parts=("asset", "number"),
    find=partial(_draws, (MarketThrown, CalculatorThrown)),
)
MARKET = _yearly(
    name="market",
    is_public=True,
    words="market, trend, bullish, bearish",
    parts=("label", "number"),
    covers=(THROWS,),
    find=_markets,
)
CALCULATOR = _yearly(
    name="calculator",
    is_public=True,
    words="calculator, calc",
    parts=("asset", "number"),
    covers=(THROWS,),
    find=partial(_draws, (CalculatorThrown,)),
)
CARDS = _yearly(
    name="cards",
    is_public=True,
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
    words="split, stock split",
    parts=("player", "asset"),
    find=_splits,
    befalls_holders=True,
    tell=_tell_with_the_holders,
)
BANKRUPTCIES = Happenings(
    name="bankruptcies",
    words="bankrupt, bankruptcy, bankruptcies, bust, broke, go under, went under, gone under, wiped out",
    parts=("player", "asset"),
    find=_bankruptcies,
    tell=_tell_with_the_holders,
)
