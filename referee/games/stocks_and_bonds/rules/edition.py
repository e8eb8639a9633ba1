"""Teaching the box's numbers, and reading them back as lessons."""

from referee.core.entries import Lesson
from referee.core.rules import Refusal
from referee.core.steps import Draft
from referee.games.stocks_and_bonds.rules.entries import TeachCalculator, TeachCard, TeachDividend
from referee.games.stocks_and_bonds.rules.events.year import CalculatorTaught, CardTaught, DividendTaught
from referee.games.stocks_and_bonds.rules.state import Market, Trend

THROWS = range(2, 13)
MOST_CARDS = 200


def teach_calculator(draft: Draft[Market], lesson: TeachCalculator) -> None:
    known = draft.state.calculator.get(lesson.trend, {})
    scales = {stock: list(known.get(stock, [0] * len(THROWS))) for stock, _, _ in lesson.cells}
    for stock, throw, points in lesson.cells:
        scales[stock][THROWS.index(throw)] = points
    for stock, scale in scales.items():
        draft.emit(CalculatorTaught(lesson.trend, stock, tuple(scale)))


def teach_dividend(draft: Draft[Market], lesson: TeachDividend) -> None:
    draft.emit(DividendTaught(lesson.stock, lesson.rate))


def teach_card(draft: Draft[Market], lesson: TeachCard) -> None:
    deck = draft.state.deck
    label = next((label for label in deck if label.casefold() == lesson.label.casefold()), lesson.label)
    if label not in deck and len(deck) >= MOST_CARDS:
        raise Refusal(f"A deck holds up to {MOST_CARDS} cards.", "edition", "Reuse a label to replace its card.")
    draft.emit(CardTaught(label, lesson.card))


def lessons(state: Market) -> list[Lesson]:
    trends: tuple[Trend, ...] = ("bull", "bear")
    return [
        *(TeachDividend(stock, rate) for stock, rate in state.dividends.items()),
        *(
            TeachCalculator(trend, tuple((stock, *cell) for cell in zip(THROWS, scale, strict=True)))
            for trend in trends
            for stock, scale in state.calculator[trend].items()
        ),
        *(TeachCard(label, card) for label, card in state.deck.items()),
    ]
