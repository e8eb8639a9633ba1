"""Stocks & Bonds in few words, for the host's screens: above all, a year's posting as a table."""

from collections import Counter

from referee.core.events import Event
from referee.core.sight import Sight
from referee.core.steps import Step
from referee.core.text import counted, dollars, listed, sentence, signed_dollars
from referee.core.views import Block, Grid, Text
from referee.games.stocks_and_bonds.rules.entries import Repay, Sell
from referee.games.stocks_and_bonds.rules.events.money import (
    Bought,
    Dealt,
    DividendPaid,
    InterestPaid,
    MarginCharged,
    MarginRepaid,
    SharesLost,
    SharesSplit,
)
from referee.games.stocks_and_bonds.rules.events.year import (
    CalculatorThrown,
    CardDrawn,
    FloorOpened,
    MarketThrown,
    Passed,
    PricePosted,
)
from referee.games.stocks_and_bonds.rules.state import LABELS, Market


def in_few_words(event: Event, step: Step, sight: Sight) -> str | None:
    match event:
        case MarketThrown():
            return f"{event.trend.title()} market."
        case CalculatorThrown(rule="calculator") | Passed() | FloorOpened():
            return ""
        case PricePosted() | DividendPaid() | InterestPaid() | MarginCharged() | SharesSplit() | SharesLost():
            return ""
        case CardDrawn():
            return _card(event, step)
        case MarginRepaid() if isinstance(step.entry, Sell | Repay) and not sight.hides(event.player):
            return f"Repays {dollars(event.amount)}."
        case Dealt() if not (sight.hides(event.player) or step.state.is_a_class):
            return f"Borrows {dollars(event.borrowed)}." if isinstance(event, Bought) and event.borrowed else ""
    is_a_pupils = step.state.is_a_class and event.parties() and not event.announced
    return "" if is_a_pupils and not isinstance(event, Dealt) else None


def _card(drawn: CardDrawn, step: Step) -> str:
    """A posting has the headline in its title."""
    assert isinstance(step.state, Market)
    sentences = [f"A {step.state.trend} market."] if step.state.house["market"] == "card" else []
    if drawn.card.moves and not drawn.label:
        sentences.append("That card is not in the deck, and is recorded as typed.")
    return " ".join(sentences)


def tables(step: Step, sight: Sight) -> list[Block]:
    posted = [event for event in step.events if isinstance(event, PricePosted)]
    if not posted:
        return []
    rows = tuple((LABELS[one.stock], f"{one.calculator + one.card:+}", _price(one)) for one in posted)
    assert isinstance(step.state, Market)
    title = f"{step.state.when()}: {step.state.headline}" if step.state.headline else step.state.when()
    income = _summary(step, sight) if step.state.is_a_class else _income(step, sight)
    return [Grid(title, (), rows, look="narrow"), *_splits_and_bankruptcies(posted), *income]


def _price(posted: PricePosted) -> str:
    """A split is starred, as on the Stock Board, since its price is not the old one plus the points."""
    return f"{dollars(posted.price)}{'*' if posted.rule == 'split' else ''}"


def _income(step: Step, sight: Sight) -> list[Block]:
    state = step.state
    income: Counter[str] = Counter()
    charges: Counter[str] = Counter()
    for event in step.events:
        if isinstance(event, DividendPaid | InterestPaid) and not sight.hides(event.player):
            income[event.player] += event.amount
        elif isinstance(event, MarginCharged) and not sight.hides(event.player):
            charges[event.player] -= event.amount
    if not (income or charges):
        return []
    sums = {"Income": income, "Charge": charges} if charges else {"Income": income}
    shown = (player for player in state.playing if not sight.hides(player))
    rows = tuple((state.name(player), *(signed_dollars(of[player]) for of in sums.values())) for player in shown)
    return [Grid("", ("", *sums), rows, look="narrow")]


def _summary(step: Step, sight: Sight) -> list[Block]:
    """A row for each pupil would push the prices off the screen."""
    private = [event for event in step.events if event.parties() and not sight.hides(*event.parties())]
    players = {account for event in private for account in event.parties() if account in step.state.names}
    gists = sentence(listed(dict.fromkeys(event.gist for event in private)))
    summary = f"{gists}: {counted(len(players), 'player')}."
    return [Text(summary, indent=2, to_type=f"`why {step.number}` lists each one.")] if private else []


def _splits_and_bankruptcies(posted: list[PricePosted]) -> list[Block]:
    sentences = []
    if split := [LABELS[one.stock] for one in posted if one.rule == "split"]:
        sentences.append(f"* {listed(split)} {'splits' if len(split) == 1 else 'split'} two for one.")
    if bankrupt := [LABELS[one.stock] for one in posted if not one.price]:
        sentences.append(f"{listed(bankrupt)} {'is' if len(bankrupt) == 1 else 'are'} bankrupt: all shares are lost.")
    return [Text(" ".join(sentences), "loud", 2)] if sentences else []
