"""What `referee box` asks, checks and prints for Stocks & Bonds."""

from collections import Counter
from collections.abc import Hashable

from referee.core.entries import Lesson
from referee.core.hooks.box import BoxCard, GameBox
from referee.core.text import dollars, sentence
from referee.core.views import Block, Grid
from referee.core.waiting import Waiting
from referee.games.stocks_and_bonds.rules.edition import THROWS
from referee.games.stocks_and_bonds.rules.entries import ForgetCard, TeachCalculator, TeachCard, TeachDividend
from referee.games.stocks_and_bonds.rules.state import LABELS, STOCKS, Card, Market

_CARDS_OF_EACH_BANNER = 18


def prompt(state: Market) -> Waiting:
    hint = "Type a card, as in `bull Takeover bid: stryker +17`, or a `teach` line."
    advice = "3M's dividends, Calculator and cards are known. Teach only what differs in your box."
    return Waiting("card", "Box", "", hint, ("bull Takeover bid: stryker +17",), advice=advice)


def subject(lesson: Lesson) -> Hashable:
    match lesson:
        case TeachCard() | ForgetCard():
            return "card", lesson.label.casefold()
        case TeachDividend():
            return "dividend", lesson.stock
        case TeachCalculator():
            return lesson.trend, frozenset((stock, throw) for stock, throw, _ in lesson.cells)
    return type(lesson)


def against_the_sheet(state: Market) -> list[str]:
    counts = Counter(card.banner for card in state.deck.values())
    if counts["bull"] == counts["bear"] == _CARDS_OF_EACH_BANNER:
        return []
    return [f"The deck has {counts['bull']} bull and {counts['bear']} bear. 3M's has {_CARDS_OF_EACH_BANNER} of each."]


def board(state: Market) -> list[Block]:
    rates = tuple((stock.name, dollars(state.dividends[stock.id])) for stock in STOCKS)
    blocks: list[Block] = [Grid("Dividends", ("Stock", "A share"), rates)]
    for trend, scales in state.calculator.items():
        rows = tuple((stock.label, *(f"{points:+}" for points in scales[stock.id])) for stock in STOCKS)
        note = "A point is $1 a share."
        blocks.append(Grid(f"The Calculator: {trend} market", ("Throw", *map(str, THROWS)), rows, note=note))
    return blocks


def cards(state: Market) -> list[BoxCard]:
    return [BoxCard(label, _in_dollars(card), card) for label, card in state.deck.items()]


def _in_dollars(card: Card) -> str:
    parts = [f"{LABELS[stock]} {'down' if points < 0 else 'up'} {dollars(abs(points))}" for stock, points in card.moves]
    if card.dividend:
        parts.append(f"and {LABELS[card.dividend[0]]} pays {dollars(card.dividend[1])}")
    return sentence(f"{card.banner}: {', '.join(parts)} a share")


BOX = GameBox(
    prompt=prompt,
    subject=subject,
    against_the_sheet=against_the_sheet,
    board=board,
    cards=cards,
    about_the_cards="The cards that come with the referee go by a topic, not by their printed words.",
)
