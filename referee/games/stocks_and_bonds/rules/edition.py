"""Teaching the box's numbers, and reading them back as lessons."""

from referee.core.entries import Lesson
from referee.core.rules import Refusal
from referee.core.steps import Draft
from referee.games.stocks_and_bonds.rules.entries import ForgetCard, TeachCalculator, TeachCard, TeachDividend
from referee.games.stocks_and_bonds.rules.events.year import CalculatorTaught, CardForgotten, CardTaught, DividendTaught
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


def _known_label(state: Market, typed: str) -> str:
    return next((label for label in state.deck if label.casefold() == typed.casefold()), typed)


def teach_card(draft: Draft[Market], lesson: TeachCard) -> None:
    deck, label = draft.state.deck, _known_label(draft.state, lesson.label)
    if label not in deck and len(deck) >= MOST_CARDS:
        raise Refusal(f"A deck holds up to {MOST_CARDS} cards.", "edition", "Reuse a label to replace its card.")
    draft.emit(CardTaught(label, lesson.card))


def forget_card(draft: Draft[Market], lesson: ForgetCard) -> None:
    """A card that is not there is no fault: an edition may forget one that only its own table ever had."""
    deck, label = draft.state.deck, _known_label(draft.state, lesson.label)
    if list(deck) == [label]:
        raise Refusal("A deck keeps at least one card.", "edition", "Teach another first.")
    draft.emit(CardForgotten(label, deck.get(label)))


def lessons(state: Market) -> list[Lesson]:
    trends: tuple[Trend, ...] = ("bull", "bear")
    forgotten = [label for label in dict.fromkeys(state.forgotten) if _known_label(state, label) not in state.deck]
    return [
        *(TeachDividend(stock, rate) for stock, rate in state.dividends.items()),
        *(
            TeachCalculator(trend, tuple((stock, *cell) for cell in zip(THROWS, scale, strict=True)))
            for trend in trends
            for stock, scale in state.calculator[trend].items()
        ),
        *(TeachCard(label, card) for label, card in state.deck.items()),
        *map(ForgetCard, forgotten),
    ]
